"""What stands above and below a table: its caption, or so much text that it cannot run on."""

import re
from typing import NamedTuple

from enrichers.layout.columns import MARGIN
from enrichers.layout.level_page import LevelPage
from enrichers.layout.phrases import Phrase
from enrichers.tables.finding.regions import Region

LABEL = re.compile(r"(?i:tab(?:le|leau|elle|ella|el|la)?|exhibit)\.? ?[A-Z]{0,2}[-.]?[\dIVX]")
MOST_LINES, TITLE_LINES, MARGIN_LINES = 6, 3, 5
REACH, LEADING = 4.5, 1.6
"""In heights of the text."""


class Surroundings(NamedTuple):
    caption: str
    opens_page: bool
    closes_page: bool


class _Row(NamedTuple):
    pieces: list[Phrase]
    gap: float
    """To the table or the row before it, in heights of the text."""
    is_table: bool

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


def surroundings_of(page: LevelPage, regions: list[Region]) -> list[Surroundings]:
    in_tables = {page.pieces[index] for region in regions for index in region.pieces}
    sides = [[_rows(page, region, way, in_tables) for way in (-1, 1)] for region in regions]
    labelled = [(_labelled_above(above), _labelled_below(below)) for above, below in sides]
    # A caption between two tables belongs to the one that the page's other captions suggest.
    counts = [sum(bool(pair[side]) for pair in labelled) for side in (0, 1)]
    usual = int(counts[1] > counts[0])
    taken = {pair[usual][0].pieces[0] for pair in labelled if pair[usual]}
    found = []
    for (above, below), pair in zip(sides, labelled):
        other = pair[1 - usual]
        is_free = bool(other) and other[0].pieces[0] not in taken
        rows = pair[usual] or (other if is_free else _title(above, page, taken))
        caption = " ".join(row.text for row in rows)
        found.append(Surroundings(caption, _is_margin(above, len(rows)), _is_margin(below, 0)))
    return found


def _rows(page: LevelPage, region: Region, way: int, in_tables: set[Phrase]) -> list[_Row]:
    """Upward (-1) or downward from the table, as far as a caption or a margin may reach."""
    left, top, right, bottom = region.box
    edge = top if way < 0 else bottom
    stacked = [p for p in page.pieces if p.left < right and p.right > left]
    groups: list[tuple[float, list[Phrase]]] = []
    for piece in sorted(stacked, key=lambda piece: way * piece.middle):
        if (distance := way * (piece.middle - edge) / page.height) > 0:
            if not groups or distance - groups[-1][0] > 0.5:
                groups.append((distance, []))
            groups[-1][1].append(piece)
    groups = groups[: MOST_LINES + MARGIN_LINES + 1]
    return [
        _Row(sorted(row, key=lambda p: p.left), distance - before, not in_tables.isdisjoint(row))
        for (distance, row), before in zip(groups, [0, *(distance for distance, _ in groups)])
    ]


def _adjoining(rows: list[_Row], reach: float) -> list[_Row]:
    """The first, if it is near, and those that follow it within `reach`."""
    for place, row in enumerate(rows[:MOST_LINES]):
        if row.is_table or row.gap > (reach if place else REACH):
            return rows[:place]
    return rows[:MOST_LINES]


def _labelled_above(rows: list[_Row]) -> list[_Row]:
    near = _adjoining(rows, REACH)
    return next((near[place::-1] for place, row in enumerate(near) if LABEL.match(row.text)), [])


def _labelled_below(rows: list[_Row]) -> list[_Row]:
    near = _adjoining(rows, LEADING)
    return near if near and LABEL.match(near[0].text) else []


def _title(above: list[_Row], page: LevelPage, taken: set[Phrase]) -> list[_Row]:
    """A few lines that stand alone above it, and are neither a paragraph nor the page's header."""
    rows = _adjoining(above, LEADING)[::-1]
    text = " ".join(row.text for row in rows)
    is_header = (
        bool(rows) and rows[-1].gap > 2 and rows[-1].pieces[0].bottom < MARGIN * page.frame.height
    )
    is_title = (
        len(rows) <= TITLE_LINES
        and all(len(row.pieces) < 3 and row.pieces[0] not in taken for row in rows)
        and re.search(r"[^\W\d]{3}", text)
        and not re.search(r"\.$|[a-z\d]{2}\. ", text)
    )
    return rows if is_title and not is_header else []


def _is_margin(rows: list[_Row], caption_lines: int) -> bool:
    return len(rows) <= MARGIN_LINES + caption_lines and not any(row.is_table for row in rows)
