"""Puts the words of a table into rows and columns."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from enrichers.layout.rules import Rules
from enrichers.tables.grid.columns import find_gutters
from enrichers.tables.grid.entries import Entry, Lattice
from enrichers.tables.grid.false_columns import dirt_in, spare_gutter
from enrichers.tables.grid.header_cells import header_cells
from enrichers.tables.grid.headers import header_lines, is_header, title_lines
from enrichers.tables.grid.rows import body_rows
from enrichers.tables.grid.ruling import Ruling
from enrichers.tables.grid.text_lines import Token, height_of, text_lines
from outcrop.enricher import Box


@dataclass(eq=False)
class GridCell:
    rows: range
    columns: range
    entries: list[Entry]
    has_unread_ink: bool = False

    @property
    def text(self) -> str:
        lines = "\n".join(entry.text for entry in self.entries)
        return re.sub(r"(?<=[^\W\d]-)\n(?=[a-z])", "", lines).replace("\n", " ")

    @property
    def confidence(self) -> float:
        return min((entry.confidence for entry in self.entries), default=1) / (
            1 + self.has_unread_ink
        )


@dataclass
class Grid:
    cells: list[GridCell]
    """In reading order, the empty ones too."""
    xs: list[float]
    ys: list[float]
    """The edges of the columns and of the rows."""
    header_rows: int
    title: str
    """What stands in its first lines, over all columns."""

    def box_of(self, cell: GridCell) -> Box:
        rows, columns = cell.rows, cell.columns
        return (
            self.xs[columns.start],
            self.ys[rows.start],
            self.xs[columns.stop],
            self.ys[rows.stop],
        )


def grid_of(pieces: list[list[Token]], rules: Rules, box: Box) -> Grid | None:
    """None if the words make no two rows and two columns."""
    if not pieces:
        return None
    height = height_of(token for piece in pieces for token in piece)
    lines, ruling = text_lines(pieces, height), Ruling(rules, box, height)
    if len(lines) < 2 or not (gutters := find_gutters(lines, ruling, height)):
        return None
    lattice = Lattice(lines, gutters, ruling, height)
    while (spare := spare_gutter(lattice)) is not None:
        lattice = Lattice(lines, gutters := gutters[:spare] + gutters[spare + 1 :], ruling, height)
    if not gutters:
        return None
    if dirt := dirt_in(lattice):
        kept = [[token for token in piece if token not in dirt] for piece in pieces]
        return grid_of([piece for piece in kept if piece], rules, box)
    head = header_lines(lattice)
    if head is None:
        head = body_rows(lattice, 0)[0].stop
    if head == len(lines):
        return None
    if head and not is_header(lattice, head):
        head = 0
    title = title_lines(lattice, head)
    cells = [GridCell(*cell) for cell in header_cells(lattice, title, head)]
    header_rows = max((cell.rows.stop for cell in cells), default=0)
    rows = body_rows(lattice, head)
    if header_rows + len(rows) < 2:
        return None
    tops = [
        min(e.line for c in cells if c.rows.start == row for e in c.entries)
        for row in range(header_rows)
    ]
    cells += _body_cells(lattice, rows, header_rows)
    starts = [*tops, *(row.start for row in rows)][1:]
    top = _edge_above(lattice, title) if title else box[1]
    ys = np.maximum.accumulate([top, *(_edge_above(lattice, line) for line in starts), box[3]])
    xs = [box[0], *(gutter.x for gutter in gutters), box[2]]
    words = " ".join(line[0].text for line in lattice.lines[:title])
    edges = _without_empty_rows(cells, ys.tolist())
    return Grid(_completed(cells, len(edges) - 1, lattice.width), xs, edges, header_rows, words)


def _without_empty_rows(cells: list[GridCell], ys: list[float]) -> list[float]:
    """One is left where all its text has gone to cells that span it. Returns the new edges."""
    kept = sorted({cell.rows.start for cell in cells})
    for cell in cells:
        cell.rows = range(*(bisect_left(kept, row) for row in (cell.rows.start, cell.rows.stop)))
    return [*(ys[row] for row in kept), ys[-1]]


def _edge_above(lattice: Lattice, line: int) -> float:
    upper, lower = lattice.levels[line - 1 : line + 1]
    rules = lattice.ruling.between(upper, lower)
    return float(rules[:, 1].max()) if len(rules) else (upper + lower) / 2


def _body_cells(lattice: Lattice, rows: list[range], first_row: int) -> list[GridCell]:
    cells: list[GridCell] = []
    for number, lines in enumerate(rows, first_row):
        own: dict[int, GridCell] = {}
        for entry in (entry for line in lines for entry in lattice.lines[line]):
            columns = lattice.walled(entry) or entry.columns
            if not all(gutter.is_ruled for gutter in lattice.gutters[columns.start : columns[-1]]):
                columns = entry.columns
            cell = own.setdefault(columns.start, GridCell(range(number, number + 1), columns, []))
            cell.entries.append(entry)
        cells += own.values()
    return _with_row_spans(cells, lattice, rows, first_row)


def _with_row_spans(
    cells: list[GridCell], lattice: Lattice, rows: list[range], first_row: int
) -> list[GridCell]:
    """A cell spans rows where the rules between them stop short of its column."""
    ruled = lattice.ruled[[row.start - 1 for row in rows[1:]]]
    at = {(cell.rows.start - first_row, cell.columns.start): cell for cell in cells}
    for column in range(lattice.width):
        is_open = ruled.any(axis=1) & ~ruled[:, column]
        if not ruled[:, column].any() and is_open.sum() < 2:
            continue
        for start, stop in pairwise([0, *(np.flatnonzero(~is_open) + 1).tolist(), len(rows)]):
            own = [at[row, column] for row in range(start, stop) if (row, column) in at]
            lines = [entry.line for cell in own for entry in cell.entries]
            steps = np.diff([lattice.levels[line] for line in lines])
            is_one_text = len(own) < min(stop - start, 2) or (
                own and steps.max(initial=0) < 1.3 * lattice.height
                and not any(cell.entries[0].is_value for cell in own)
            )  # fmt: skip
            is_heading = any(len(cell.columns) > 1 for cell in own)
            if own and stop - start > 1 and is_one_text and not is_heading:
                own[0].rows = range(start + first_row, stop + first_row)
                for cell in own[1:]:
                    own[0].entries += cell.entries
                    cell.entries = []
    return [cell for cell in cells if cell.entries]


def _completed(cells: list[GridCell], height: int, width: int) -> list[GridCell]:
    """So that each place belongs to exactly one cell. A span gives way to another cell's text."""
    starts: dict[tuple[int, int], GridCell] = {}
    for cell in cells:
        if (other := starts.setdefault((cell.rows.start, cell.columns.start), cell)) is not cell:
            other.entries += cell.entries
    is_taken = np.zeros((height, width), bool)
    for place in starts:
        is_taken[place] = True
    for (row, column), cell in starts.items():
        is_taken[row, column] = False
        while is_taken[row, column : cell.columns.stop].any():
            cell.columns = cell.columns[:-1]
        while is_taken[row : cell.rows.stop, column : cell.columns.stop].any():
            cell.rows = cell.rows[:-1]
        is_taken[row : cell.rows.stop, column : cell.columns.stop] = True
    for row, column in np.argwhere(~is_taken).tolist():
        starts[row, column] = GridCell(range(row, row + 1), range(column, column + 1), [])
    return [starts[place] for place in sorted(starts)]
