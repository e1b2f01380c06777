"""Carries the words that a search marked in a page's text over to the scan."""

import re
from collections.abc import Iterator, Sequence

from enrichers.layout.boxes import around
from outcrop.enricher import Box, Line
from search.showing.snippets import MarkedText

TOKEN = re.compile(r"[^\W_]+")


def marked_pieces(marked: MarkedText) -> Iterator[tuple[str, bool]]:
    """The whole text in runs, each with whether it is marked."""
    place = 0
    for start, end in marked.spans:
        yield marked.text[place:start], False
        yield marked.text[start:end], True
        place = end
    yield marked.text[place:], False


def passage_boxes(lines: Sequence[Line], passage: str) -> list[Box]:
    """One for each line's share of it."""
    found = set(marked_boxes(lines, [passage]))
    shares = ([box for _, box in line.words if box in found] for line in lines)
    return [around(share) for share in shares if share]


def marked_boxes(lines: Sequence[Line], marked: list[str]) -> list[Box]:
    """Matching ignores where tokens end, so a word that a line end splits is found in both parts."""
    words = [word for line in lines for word in line.words]
    letters, starts = "", {}
    for text, box in words:
        for token in TOKEN.findall(text.casefold()):
            starts[len(letters)] = box
            letters += token
    boxes: list[Box] = []
    for run in {"".join(TOKEN.findall(text.casefold())) for text in marked} - {""}:
        for found in re.finditer(f"(?={re.escape(run)})", letters):
            start, end = found.start(), found.start() + len(run)
            if start in starts and (end in starts or end == len(letters)):
                boxes += [starts[place] for place in range(start, end) if place in starts]
    return sorted(set(boxes), key=lambda box: (box[1], box[0]))
