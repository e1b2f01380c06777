"""Tells from a table's headings which columns give depths, and which say what was met."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from enrichers.borehole_logs.heading.names import name_in
from enrichers.borehole_logs.inches import decimal_feet
from enrichers.borehole_logs.ranges import read_range
from enrichers.borehole_logs.vocabulary import (
    BOTTOM,
    DEPTH,
    DESCRIPTION,
    FOOT_M,
    HOLE,
    TOP,
    is_geological,
    metres_per_unit,
    pattern,
)
from outcrop.enricher import Table

UNITS = pattern(r"formati[oe]|formazion|\bunit|einheit|unité|member|eenheid|schicht|stratigra|seam")
MATERIAL = pattern(r"rock|soil|gestein|boden|terrain|terreno|geolog")
THICKNESS = pattern(r"thick|m[äa]chtig|[ée]paiss|spessore|dikte")
ELEVATION = pattern(r"^(?!depth).*(?:elev|\b[ck]ote|quota|höhe)|\bA[SH][LD]\b|\bNAP|\bRL\b")
NOT_DEPTH = pattern(
    r"sub ?-?sea|\bm?SS\b|TVDSS|differ|prognos|predict|\bage\b|\bMa\b|\btime|water|casing|\bcf\b"
)
VERTICAL = pattern(r"\bTVD?\b")
SAMPLES = pattern(r"sample|\bprobe|échantillon|campione|monster|\bplug|\bppm\b|\bppb\b|g/t")
HOLE_NAMES = pattern(rf"{HOLE}|^BH|\bID\b")
RUN_TOGETHER = pattern(
    r"((?:depth|tiefe|prof\w+|diepte)\W*(?:m|ft)?\W*) ((?:elev|[ck]ote|quota|höhe|level).*)"
)
"""The headings of two columns, read as one."""
SURFACE = pattern(r"surface|GL\b|spud")
MEASURE = re.compile(
    r"[~c. +]{0,3}(-?(?:\d{1,2}[,'’ ]\d{3}(?:\.\d+)?|\d{1,4}(?:[.,]\d{1,3})?))(?![\d/]|\.\d)"
)


class Roles(NamedTuple):
    """The columns of one hole."""

    name: str | None
    top: int | None
    bottom: int | None
    thickness: int | None
    elevation: int | None
    unit: float | None
    own: list[int]


def number_in(cell: str) -> float | None:
    if not (found := MEASURE.match(decimal_feet(cell))):
        return 0.0 if SURFACE.match(cell) else None
    # Depths are not given to the millimetre, so three digits after a comma are thousands.
    digits = re.sub(r"['’ ]|,(?=\d{3}\.)|(?<!^0),(?=\d{3}$)", "", found[1])
    return float(digits.replace(",", "."))


def names_depth(head: str) -> bool:
    return bool(DEPTH.search(head) or TOP.search(head) or BOTTOM.search(head))


class Columns:
    def __init__(self, table: Table) -> None:
        self.header_rows = count = max(table.header_rows, _heading_rows(table))
        self._body, stacks = table.rows[count:], _headings(table, count)
        self._full = [" ".join(stack) for stack in stacks]
        # Above a column's own heading, others may speak of the hole.
        self._heads = [
            stack[-1] if stack and DEPTH.search(stack[-1]) else " ".join(stack) for stack in stacks
        ]
        is_of_samples = any(map(SAMPLES.search, self._heads))
        self.described = [] if is_of_samples else list(self._described())
        """Those that say what was met."""
        self.of_holes = [
            column
            for column, head in enumerate(self._heads)
            if HOLE_NAMES.search(head) and column not in self.described and not names_depth(head)
        ]

    @property
    def are_formations(self) -> bool:
        return any(UNITS.search(self._heads[column]) for column in self.described)

    def _described(self) -> Iterator[int]:
        for column, head in enumerate(self._heads):
            geological = sum(is_geological(row[column]) for row in self._body)
            is_named = DESCRIPTION.search(head) or UNITS.search(head) or MATERIAL.search(head)
            if (is_named and geological) or geological >= max(2, 0.6 * len(self._body)):
                yield column

    def roles(self) -> Iterator[Roles]:
        """For each hole that has columns of its own."""
        by_hole: dict[str | None, list[int]] = {}
        for column, head in enumerate(self._full):
            filled = sum(number_in(row[column]) is not None for row in self._body)
            if column not in self.described and 2 * filled >= len(self._body):
                by_hole.setdefault(name_in(head), []).append(column)
        for name, own in by_hole.items() if self.described else ():
            thickness, elevation = (self._first(own, kind) for kind in (THICKNESS, ELEVATION))
            depths = [
                column
                for column in own
                if names_depth(head := self._heads[column])
                if not any(kind.search(head) for kind in (NOT_DEPTH, THICKNESS, ELEVATION))
            ]
            if depths := [c for c in depths if not VERTICAL.search(self._heads[c])] or depths:
                top, bottom = self._top_and_bottom(depths)
                yield Roles(name, top, bottom, thickness, elevation, self._unit(depths[0]), own)
            elif own == [thickness] and len(by_hole) == 1:
                yield Roles(name, None, None, thickness, None, self._unit(own[0]), own)

    def _first(self, columns: list[int], kind: re.Pattern[str]) -> int | None:
        return next((column for column in columns if kind.search(self._heads[column])), None)

    def _top_and_bottom(self, columns: list[int]) -> tuple[int | None, int | None]:
        bottom = self._first([c for c in columns if not TOP.search(self._heads[c])], BOTTOM)
        others = [column for column in columns if column != bottom]
        if (top := self._first(others, TOP)) is not None or not others:
            return top, bottom
        cells = [row[others[0]] for row in self._body if row[others[0]]]
        is_top = self.are_formations or bottom is not None or number_in(cells[0]) == 0
        return (others[0], bottom) if is_top or any(map(read_range, cells)) else (None, others[0])

    def _unit(self, column: int) -> float | None:
        if 2 * sum(decimal_feet(row[column]).endswith(("'", "ft")) for row in self._body) >= len(
            self._body
        ):
            return FOOT_M
        return metres_per_unit(self._heads[column]) or metres_per_unit(self._full[column])


def _heading_rows(table: Table) -> int:
    """Down to the last row near the top that names a depth."""
    return max(
        (
            count
            for count, row in enumerate(table.rows[:6], 1)
            if any(names_depth(cell) and len(cell) < 50 for cell in row)
            if not any(map(number_in, row))
        ),
        default=0,
    )


def _headings(table: Table, count: int) -> list[list[str]]:
    """Each column's from the top down, with those that span it."""
    heads = [[row[column] for row in table.rows[:count]] for column in range(len(table.rows[0]))]
    for cell in table.cells:
        if cell.row < count and cell.column_span < len(heads):
            for column in range(cell.column + 1, cell.column + cell.column_span):
                heads[column][cell.row] = table.rows[cell.row][cell.column]
    for left, right in pairwise(heads):
        for row, text in enumerate(left):
            if (both := RUN_TOGETHER.fullmatch(text)) and right[row] in ("", text):
                left[row], right[row] = both.groups()
    return [[" ".join(text.split()) for text in head if text] for head in heads]
