"""Cuts each line of a table at the gutters."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from enrichers.tables.grid.columns import Gutter, partings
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
        self.lines = [self._entries(line, number) for number, line in enumerate(lines)]
        self.extents = self._extents(lines)
        """Of each column's text."""
        self.centres = self.extents.mean(axis=1)
        self.ruled = np.array(
            [ruling.crosses(*levels, self.centres) for levels in pairwise(self.levels)], bool
        ).reshape(-1, self.width)
        """Below each line but the last, whether a rule crosses each column."""

    def _entries(self, line: TextLine, number: int) -> list[Entry]:
        gaps = partings(line, self.ruling, self.height)
        is_heading = max(gaps, default=0) <= 0
        runs = [[line.tokens[0]]]
        for (before, after), parting in zip(pairwise(line.tokens), gaps):
            if not is_heading and self._are_parted(before, after, parting):
                runs.append([])
            runs[-1].append(after)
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

    def _are_parted(self, before: Token, after: Token, parting: float) -> bool:
        first, last = (bisect(self._xs, (t.left + t.right) / 2) for t in (before, after))
        slack = 0.3 * self.height
        return first != last and (
            parting > 0
            or any(
                gutter.left - slack < after.left and before.right < gutter.right + slack
                and gutter.right - gutter.left < after.left - before.right + 2 * slack
                and not gutter.is_ruled
                for gutter in self.gutters[first:last]
            )
        )  # fmt: skip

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
        first = np.searchsorted(self.centres, rules[rules < x].max(initial=-np.inf))
        stop = np.searchsorted(self.centres, rules[rules > x].min(initial=np.inf))
        return self.if_free(entry, range(int(first), int(stop)))

    def if_free(self, entry: Entry, columns: range) -> range | None:
        others = (other for other in self.lines[entry.line] if other is not entry)
        is_taken = any(shares_columns(other.columns, columns) for other in others)
        return columns if shares_columns(entry.columns, columns) and not is_taken else None


def shares_columns(a: range, b: range) -> bool:
    return max(a.start, b.start) < min(a.stop, b.stop)
