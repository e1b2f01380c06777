"""A page as the viewer needs it: its size, which way up it is, its words and its matches."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from outcrop.enricher import WHOLE_PAGE, Box, Page
from search.showing.snippets import MarkedText
from search_ui.display.marks import marked_pieces, matches_on

PAGE_SHARE, PART_SHARE = 0.6, 1.0
PART_WORDS = 10
"""Fewer may be the name of an axis."""
HEADER_WORDS = 20
"""More are not just a running header."""


def upright_turn(page: Page, part: Box = WHOLE_PAGE) -> int:
    """Degrees clockwise. A part, such as a figure, follows its page unless all its words agree."""
    own = (
        _turn_of(_words_by_turn(page, part), PART_SHARE, PART_WORDS) if part != WHOLE_PAGE else None
    )
    return own if own is not None else _turn_of(_words_by_turn(page), PAGE_SHARE, 1) or 0


def _words_by_turn(page: Page, part: Box = WHOLE_PAGE) -> Counter[int]:
    """Numbers do not count, since those along an axis often stand on end."""
    return Counter(
        line.turn
        for line in page.lines
        for text, (x0, y0, x1, y1) in line.words
        if text[:3].isalpha() and x1 > part[0] and y1 > part[1] and x0 < part[2] and y0 < part[3]
    )


def _turn_of(words: Counter[int], share: float, least: int) -> int | None:
    turn, most = max(words.items(), key=lambda pair: pair[1], default=(0, 0))
    # A range chart has most words in its column heads, which read upward beside its other text.
    if turn and words[level := (turn + 90) % 360] >= HEADER_WORDS:
        return -level % 360
    return -turn % 360 if most >= max(least, share * words.total()) else None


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
