"""Decides which lines of a table's body form a row, since cells wrap."""

import re
from itertools import pairwise

import numpy as np

from enrichers.layout.cells import is_left_open
from enrichers.tables.grid.entries import Entry, Lattice

_AXIS = re.compile(r"\d\W?m? ?([NSEW])\W?$")
_BULLET = re.compile(r"[•·▪■●◦*–-] ")


def body_rows(lattice: Lattice, first: int) -> list[range]:
    """The lines of each row, from the line `first` on. The likeliest joins are made first."""
    count = len(lattice.lines)
    judge = _Judge(lattice, first)
    odds = {line: judge.odds(line) for line in range(first + 1, count)}
    start_of, end_of = {n: n for n in range(first, count)}, {n: n for n in range(first, count)}
    values = {n: judge.value_columns(n) for n in range(first, count)}
    for line in sorted((line for line in odds if odds[line] > 0), key=lambda line: -odds[line]):
        start, end = start_of[line - 1], end_of[line]
        stacked = values[start] & values[line]
        if not stacked or judge.allows_stacking(start, end):
            del end_of[line]
            start_of[end], end_of[start] = start, end
            values[start] |= values[line]
    return [range(start, end + 1) for start, end in end_of.items()]


def _are_one_position(upper: Entry, lower: Entry) -> bool:
    """An easting above its northing, or the other way round."""
    axes = (_AXIS.search(entry.text) for entry in (upper, lower))
    return {axis[1] in "NS" for axis in axes if axis} == {True, False}


class _Judge:
    def __init__(self, lattice: Lattice, first: int) -> None:
        self._lattice, self._lines = lattice, lattice.lines
        self._at = [{entry.columns.start: entry for entry in line} for line in lattice.lines]
        body = range(first, len(lattice.lines))
        columns = [[at[c] for at in self._at[first:] if c in at] for c in range(lattice.width)]
        self._numeric = [sum(e.is_atom for e in own) > len(own) / 2 for own in columns]
        self._lower = [sum(e.text[0].islower() for e in own) > 0.85 * len(own) for own in columns]
        self._is_ruled = {line: lattice.ruled[line - 1].any() for line in body[1:]}
        pitches = {
            line: lattice.levels[line] - lattice.levels[line - 1]
            for line in body[1:]
            if self._at[line].keys() & self._at[line - 1].keys()
        }
        self._leading = max(min(pitches.values(), default=0), 0.95 * lattice.height)
        sure = [n for n in pitches if self.value_columns(n) and not self._is_ruled[n]]
        self._row_pitch = float(np.median([pitches[n] for n in sure])) if len(sure) > 1 else 0.0
        starts = [first, *(line for line in body[1:] if self._is_ruled[line]), body.stop]
        bands = [range(*ends) for ends in pairwise(starts)]
        single = [band for band in bands if self._may_be_one_row(band)]
        is_ruled_by_rows = len(single) >= max(2, 0.6 * len(bands)) or (
            len(single) == len(bands) and len(body) < 4 and any(g.is_ruled for g in lattice.gutters)
        )
        self._in_ruled_row = {line for band in single for line in band if is_ruled_by_rows}

    def value_columns(self, line: int) -> set[int]:
        """Where it has a number of which a row has but one."""
        above = self._at[line - 1] if line else {}
        return {
            column
            for column, entry in self._at[line].items()
            if entry.is_atom and self._numeric[column]
            if column not in above or not _are_one_position(above[column], entry)
        }

    def allows_stacking(self, start: int, end: int) -> bool:
        """Within a ruled row, or for a second number that is tucked under one cell."""
        is_ruled = start in self._in_ruled_row and end in self._in_ruled_row
        return is_ruled or self._is_tucked(end)

    def _is_tucked(self, line: int) -> bool:
        levels = self._lattice.levels
        is_close = levels[line] - levels[line - 1] < 0.7 * self._row_pitch
        return (
            is_close and 0 not in self._at[line] and len(self._at[line]) <= self._lattice.width / 4
        )

    def _may_be_one_row(self, band: range) -> bool:
        """Not if most of its columns hold several numbers, or it has three lines that all start anew."""
        filled = {column for line in band for column in self._at[line]}
        counts = np.zeros(self._lattice.width, int)
        for line in band:
            counts[[c for c in self.value_columns(line) if self._at[line][c].text[0] != "("]] += 1
        fresh = sum(
            len(pairs := self._pairs(line)) > 1 and max(pairs) < 0 and 0 in self._at[line]
            for line in band[1:]
        )
        stacked, numeric = np.count_nonzero(counts > 1), int(np.count_nonzero(counts))
        names = [self._at[line][0] for line in band if 0 in self._at[line]]
        if stacked > 1 and any(self._goes_on(*pair) < 0 for pair in pairwise(names)):
            return False
        return bool(stacked < max(1, min(len(filled) / 2, numeric))) and fresh < 2

    def odds(self, line: int) -> float:
        """Above zero if the line goes on with the row above it."""
        lattice = self._lattice
        if self._is_ruled[line]:
            return -9
        pitch = lattice.levels[line] - lattice.levels[line - 1]
        if pitch < 0.8 * lattice.height:  # a cell is centred beside a taller one
            return 9 - pitch / lattice.height
        if line in self._in_ruled_row or self._is_tucked(line):
            return 5
        pairs, own = self._pairs(line), self._at[line]
        is_keyed = 0 in own and 0 in self._at[line - 1]
        odds = (np.mean(pairs) + (pairs[0] if is_keyed else max(pairs))) / 2 if pairs else 0.0
        has_values = bool(self.value_columns(line))
        starts_left = min(own) <= self._first_column(line - 1)
        if not pairs:
            odds = 0.5 if not starts_left and pitch < 1.6 * lattice.height else -1.0
        elif 0 not in own and not has_values and len(own) < lattice.width:
            odds += 1.8 if len(own) <= lattice.width / 2 else 0.8
        elif len(own) == 1 and not has_values:
            odds += 0.2
        else:
            odds -= 0.4
        if pitch > 1.3 * self._leading:
            odds -= 1.0 + 2 * min(pitch / self._leading - 1.3, 1)
        elif pitch < 0.9 * self._row_pitch:
            odds += 1.0
        return float(odds)

    def _first_column(self, line: int) -> int:
        return min(self._at[line])

    def _pairs(self, line: int) -> list[float]:
        above = self._at[line - 1]
        return [self._goes_on(above[c], entry) for c, entry in self._at[line].items() if c in above]

    def _goes_on(self, upper: Entry, lower: Entry) -> float:
        """From -2 if the lower entry surely begins a cell to 2 if it surely continues one."""
        column, height = lower.columns.start, self._lattice.height
        if _are_one_position(upper, lower):
            return 2
        if upper.is_atom and lower.is_atom:
            return -2
        if is_left_open(upper.text) or upper.text.endswith((" &", " +", "/")):
            return 2
        if upper.text.endswith(":") or len(upper.columns) != len(lower.columns):
            return -1
        left, right = self._lattice.extents[column]
        word = lower.tokens[0]
        room = right - left - (upper.right - upper.left)
        room = (
            min(room, 2 * (right - upper.right))
            if upper.left > left + 3 * height
            else right - upper.right
        )
        is_full = room < word.right - word.left + height
        if lower.text[0].islower() and not self._lower[column]:
            return 1.5 if is_full else 0.6
        if lower.text[0] == "(" and upper.text[0] != "(":
            return 1.2
        if _BULLET.match(lower.text):
            return -0.3
        if not is_full or upper.is_value:
            return -1.5
        is_hanging = 0.4 * height < lower.left - upper.left < 3 * height
        return (
            -0.8 + 0.6 * (len(upper.tokens) > 2) + 0.6 * is_hanging - 0.4 * upper.text.endswith(".")
        )
