"""Cuts each line of a table at the gutters."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from enrichers.tables.grid.columns import ENOUGH, SPACE, Gutter, partings
from enrichers.tables.grid.ruling import Ruling
from enrichers.tables.grid.text_lines import TextLine, Token, is_value


@dataclass(eq=False)
class Entry:
    """One line of a cell."""

    tokens: list[Token]
    line: int
    columns: range

    @cached_property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @cached_property
    def is_value(self) -> bool:
        return is_value(self.text)

    @cached_property
    def is_atom(self) -> bool:
        """A value, or a code such as `BH12`."""
        return self.is_value or bool(re.fullmatch(r"[A-Z\d][^\s,]*\d[A-Za-z]?", self.text))

    @property
    def confidence(self) -> float:
        return min(token.confidence for token in self.tokens)

    def reword(self, text: str, confidence: float) -> None:
        self.text = text
        for token in self.tokens:
            token.confidence = confidence

    @property
    def left(self) -> float:
        return self.tokens[0].left

    @property
    def right(self) -> float:
        return self.tokens[-1].right


class Lattice:
    """A table as lines by columns, before it is known which lines form a row."""

    def __init__(
        self, lines: list[TextLine], gutters: list[Gutter], ruling: Ruling, height: float
    ) -> None:
        self.gutters, self.ruling, self.height = gutters, ruling, height
        self.levels, self.width = [line.middle for line in lines], len(gutters) + 1
        self._xs = [gutter.x for gutter in gutters]
        self.lines = [self._entries(lines, number) for number in range(len(lines))]
        self.extents = self._extents(lines)
        """Of each column's text."""
        self.centres = self.extents.mean(axis=1)
        for level, line in zip(self.levels, self.lines):
            ruling.drop_underlining(level, [(entry.left, entry.right) for entry in line], height)
        self.ruled = np.array(
            [ruling.crosses(*levels, self.centres) for levels in pairwise(self.levels)], bool
        ).reshape(-1, self.width)
        """Below each line but the last, whether a rule crosses each column."""

    def _entries(self, lines: list[TextLine], number: int) -> list[Entry]:
        line, others = lines[number], lines[max(number - 2, 0) : number + 4]
        near = [token for other in others if other is not line for token in other.tokens]
        gaps = partings(line, self.ruling, self.height)
        pieces = [[line.tokens[0]]]
        for token, parting in zip(line.tokens[1:], gaps):
            if parting > ENOUGH:
                pieces.append([])
            pieces[-1].append(token)
        runs: list[list[Token]] = []
        for piece in pieces:
            # A heading runs over the gutters, though some of its spaces may fall on one.
            crossing = sum(len(self._columns(token.left, token.right)) > 1 for token in piece)
            is_heading = max(gaps, default=0) <= 0 or crossing > len(piece) / 5
            runs.append([piece[0]])
            for before, after in pairwise(piece):
                if not is_heading and self._are_parted(before, after, line.unit, near):
                    runs.append([])
                runs[-1].append(after)
        runs = self._joined(runs)
        entries: list[Entry] = []
        for run in runs:
            columns = self._columns(run[0].left, run[-1].right)
            if entries and entries[-1].columns.stop > columns.start:
                last = entries[-1]
                if len(columns) > 1:
                    columns = columns[1:]
                elif len(last.columns) > 1:
                    last.columns = last.columns[:-1]
                else:
                    last.tokens += run
                    continue
            entries.append(Entry(run, number, columns))
        return entries

    def _joined(self, runs: list[list[Token]]) -> list[list[Token]]:
        """A wide gap parts nothing within a column."""
        joined = runs[:1]
        for run in runs[1:]:
            if self._column_of(joined[-1][-1]) == self._column_of(run[0]) and not self._spans(
                run, joined[-1]
            ):
                joined[-1] += run
            else:
                joined.append(run)
        return joined

    def _spans(self, *runs: list[Token]) -> bool:
        return all(len(self._columns(run[0].left, run[-1].right)) > 1 for run in runs)

    def _column_of(self, token: Token) -> int:
        return bisect(self._xs, (token.left + token.right) / 2)

    def _are_parted(self, before: Token, after: Token, unit: float, near: list[Token]) -> bool:
        """Whether a narrow gap is all that a gutter leaves between two cells.

        Unlike the words of a group's name, these line up with the words `near` them.
        """
        slack, gap = 0.3 * self.height, after.left - before.right
        return any(
            gutter.left - slack < after.left and before.right < gutter.right + slack
            and (gap > SPACE * unit or all(self._lines_up(token, near) for token in (before, after)))
            and not gutter.is_ruled
            for gutter in self.gutters[self._column_of(before) : self._column_of(after)]
        )  # fmt: skip

    def _lines_up(self, token: Token, near: list[Token]) -> bool:
        shifts = ((other.left - token.left, other.right - token.right) for other in near)
        return any(min(abs(a), abs(b), abs(a + b) / 2) < 0.4 * self.height for a, b in shifts)

    def _columns(self, left: float, right: float) -> range:
        """A word may stick out into a gutter without spanning it."""
        first = last = bisect(self._xs, (left + right) / 2)
        slack = min(0.5 * self.height, (right - left) / 4)
        while first and left < self.gutters[first - 1].left - slack:
            first -= 1
        while last < len(self.gutters) and right > self.gutters[last].right + slack:
            last += 1
        return range(first, last + 1)

    def _extents(self, lines: list[TextLine]) -> np.ndarray:
        left = min(line.tokens[0].left for line in lines)
        right = max(line.tokens[-1].right for line in lines)
        edges = [left, *(x for gutter in self.gutters for x in (gutter.left, gutter.right)), right]
        extents, own = np.array(edges).reshape(-1, 2), dict[int, list[Entry]]()
        for entry in (entry for line in self.lines for entry in line if len(entry.columns) == 1):
            own.setdefault(entry.columns.start, []).append(entry)
        for column, entries in own.items():
            extents[column] = min(e.left for e in entries), max(e.right for e in entries)
        return extents

    def walled(self, entry: Entry) -> range | None:
        """The columns between the rules to its left and right, if no other entry shares them."""
        rules = self.ruling.passing(self.levels[entry.line])
        if not len(rules):
            return None
        x = (entry.left + entry.right) / 2
        left = rules[rules < x].max(initial=self.extents[0, 0])
        right = rules[rules > x].min(initial=self.extents[-1, 1])
        first, stop = np.searchsorted(self.centres, (left, right)).tolist()
        if abs((left + right) / 2 - x) > self.height + 0.03 * (right - left):
            # The rule on its left may only be too faint to see.
            is_shifted = entry.left > left + 2 * self.height and first < entry.columns.start
            if is_shifted or not all(gutter.is_ruled for gutter in self.gutters[first : stop - 1]):
                return None
        return self.if_free(entry, range(first, stop))

    def if_free(self, entry: Entry, columns: range) -> range | None:
        others = (other for other in self.lines[entry.line] if other is not entry)
        is_taken = any(shares_columns(other.columns, columns) for other in others)
        return columns if shares_columns(entry.columns, columns) and not is_taken else None


def shares_columns(a: range, b: range) -> bool:
    return max(a.start, b.start) < min(a.stop, b.stop)
