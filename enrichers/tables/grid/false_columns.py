"""Columns that a stray stroke, a wide space or dirt has made. One shifts all cells to its right."""

from enrichers.tables.grid.entries import Entry, Lattice
from enrichers.tables.grid.text_lines import Token

CLOSE = 2.5
"""In heights of the text."""


def spare_gutter(lattice: Lattice) -> int | None:
    """One beside a column that is empty, or has only the end of its neighbour's text."""
    starting = _by_column([entry for line in lattice.lines for entry in line])
    for column in range(1, lattice.width):
        own = starting.get(column, [])
        if not own or (len(own) == 1 and _is_tail(lattice, own[0])):
            return column - 1
    return None


def _is_tail(lattice: Lattice, entry: Entry) -> bool:
    line = lattice.lines[entry.line]
    return (
        entry.line > 0 and entry is not line[0]
        and entry.left - line[line.index(entry) - 1].right < CLOSE * lattice.height
        and any(other.is_atom for other in line) and not entry.is_value
        and not lattice.gutters[entry.columns.start - 1].is_ruled
    )  # fmt: skip


def dirt_in(lattice: Lattice) -> set[Token]:
    """A few scraps of a scan, such as punched holes, that make a column with no name."""
    single = [entry for line in lattice.lines for entry in line if len(entry.columns) == 1]
    return {
        token
        for own in _by_column(single).values()
        if len(own) < len(lattice.lines) / 4 and own[0].line > 0
        and all(len(entry.text) < 3 for entry in own)
        and any(entry.confidence < 1 or entry.tokens[0].blots for entry in own)
        and not all(map(_is_clear, own))
        for entry in own
        for token in entry.tokens
    }  # fmt: skip


def _is_clear(entry: Entry) -> bool:
    return entry.text.isalnum() and entry.text not in "1Il" and entry.confidence > 0.9


def _by_column(entries: list[Entry]) -> dict[int, list[Entry]]:
    columns: dict[int, list[Entry]] = {}
    for entry in entries:
        columns.setdefault(entry.columns.start, []).append(entry)
    return columns
