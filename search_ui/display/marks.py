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


def matches_on(lines: Sequence[Line], marked: list[str]) -> list[list[Box]]:
    """Each match in reading order, with a box for each line's share of it.

    It ignores where tokens end, so a word that a line end splits is found in both parts.
    """
    letters, starts = "", {}
    for row, line in enumerate(lines):
        for text, box in line.words:
            for token in TOKEN.findall(text.casefold()):
                starts[len(letters)] = row, box
                letters += token
    ends: dict[int, int] = {}
    for run in {"".join(TOKEN.findall(text.casefold())) for text in marked} - {""}:
        for found in re.finditer(f"(?={re.escape(run)})", letters):
            start, end = found.start(), found.start() + len(run)
            if start in starts and (end in starts or end == len(letters)):
                ends[start] = max(end, ends.get(start, 0))
    matches, reached = [], 0
    for start, end in sorted(ends.items()):
        if end > reached:
            shares: dict[int, list[Box]] = {}
            for row, box in filter(None, map(starts.get, range(start, end))):
                shares.setdefault(row, []).append(box)
            matches.append([around(share) for share in shares.values()])
            reached = end
    return [one for one, before in zip(matches, [None, *matches]) if one != before]
