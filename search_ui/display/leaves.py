"""A page as the viewer needs it: its size, which way up it is, its words and its matches."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from outcrop.enricher import Box, Page
from search.showing.snippets import MarkedText
from search_ui.display.marks import marked_pieces, matches_on

SIDEWAYS_SHARE = 0.6


def upright_turn(page: Page) -> int:
    """Degrees clockwise. Numbers do not count, since those along an axis often stand on end."""
    turns = Counter(
        line.turn for line in page.lines for word in line.words if word.text[:3].isalpha()
    )
    turn, words = max(turns.items(), key=lambda pair: pair[1], default=(0, 0))
    return -turn % 360 if words >= SIDEWAYS_SHARE * turns.total() else 0


def leaf(page: Page, marked: MarkedText | None = None) -> dict[str, Any]:
    marked = marked or MarkedText(page.text, [])
    if not (pixels := page.values.get("pixels")):
        return {"number": page.number, "pieces": list(marked_pieces(marked))}
    lines = page.lines
    return {
        "number": page.number,
        "pixels": pixels,
        "turn": upright_turn(page),
        "lines": [
            {"turn": line.turn, "words": [(text, _short(box)) for text, box in line.words]}
            for line in lines
        ],
        "matches": [list(map(_short, boxes)) for boxes in matches_on(lines, marked.marked)],
    }


def _short(box: Box) -> Sequence[float]:
    return [round(side, 5) for side in box]
