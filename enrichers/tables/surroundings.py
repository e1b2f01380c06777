"""What stands above and below a table: its caption, or so much text that it cannot run on."""

import re
from typing import NamedTuple

from enrichers.layout.phrases import Phrase
from enrichers.tables.finding.regions import Region
from enrichers.tables.level_page import LevelPage

LABEL = re.compile(r"(?i:tab(?:le|leau|elle|ella|el|la)?|exhibit)\.? ?[A-Z]{0,2}[-.]?[\dIVX]")
MOST_LINES, MARGIN_LINES = 6, 5
REACH = 4.5
"""In heights of the text."""


class _Row(NamedTuple):
    text: str
    gap: float
    """To the table or the row before it, in heights of the text."""
    parts: int
    is_table: bool


class Surroundings:
    def __init__(self, page: LevelPage, region: Region, regions: list[Region]) -> None:
        left, top, right, bottom = region.box
        in_tables = {page.pieces[index] for other in regions for index in other.pieces}
        stacked = [piece for piece in page.pieces if piece.left < right and piece.right > left]
        above = [(top - piece.middle, piece) for piece in stacked if piece.middle < top]
        below = [(piece.middle - bottom, piece) for piece in stacked if piece.middle > bottom]
        self._above, self._below = (_rows(side, page.height, in_tables) for side in (above, below))

    @property
    def opens_page(self) -> bool:
        return _is_margin(self._above, MARGIN_LINES + len(self._caption_above()))

    @property
    def closes_page(self) -> bool:
        return _is_margin(self._below, MARGIN_LINES)

    @property
    def caption(self) -> str:
        rows = self._caption_above() or self._caption_below() or self._title()
        return " ".join(row.text for row in rows)

    def _caption_above(self) -> list[_Row]:
        near = _adjoining(self._above)
        place = next((place for place, row in enumerate(near) if LABEL.match(row.text)), None)
        if place is None:
            return []
        # Between two tables, a caption belongs to the nearer.
        beyond = self._above[place + 1 : place + 2]
        return (
            []
            if beyond and beyond[0].is_table and beyond[0].gap < near[0].gap / 2 + 0.5
            else near[place::-1]
        )

    def _caption_below(self) -> list[_Row]:
        near = _adjoining(self._below)
        if not near or not LABEL.match(near[0].text):
            return []
        end = next((place for place, row in enumerate(near) if place and row.gap > 1.5), len(near))
        following = self._below[end : end + 1]
        return (
            []
            if following and following[0].is_table and following[0].gap < near[0].gap + 1
            else near[:end]
        )

    def _title(self) -> list[_Row]:
        """Up to three lines that stand alone above it, and are no sentence."""
        near = _adjoining(self._above)
        end = next((place for place, row in enumerate(near) if place and row.gap > 1.6), len(near))
        title = near[:end][::-1]
        is_plain = all(row.parts < 3 and len(row.text) < 120 for row in title)
        return title if 0 < end <= 3 and is_plain and not title[-1].text.endswith(".") else []


def _rows(pieces: list[tuple[float, Phrase]], height: float, in_tables: set[Phrase]) -> list[_Row]:
    """Each piece comes with its distance from the table, and the nearest row is first."""
    groups: list[tuple[float, list[Phrase]]] = []
    for distance, piece in sorted(pieces, key=lambda entry: entry[0]):
        if not groups or distance - groups[-1][0] > 0.5 * height:
            groups.append((distance, []))
        groups[-1][1].append(piece)
    return [
        _Row(
            " ".join(piece.text for piece in sorted(row, key=lambda piece: piece.left)),
            (distance - before) / height,
            len(row),
            not in_tables.isdisjoint(row),
        )
        for (distance, row), before in zip(groups, [0, *(distance for distance, _ in groups)])
    ]


def _adjoining(rows: list[_Row]) -> list[_Row]:
    near = rows[:MOST_LINES]
    return near[: next((n for n, row in enumerate(near) if row.gap > REACH or row.is_table), None)]


def _is_margin(rows: list[_Row], most: int) -> bool:
    return len(rows) <= most and not any(row.is_table for row in rows)
