"""The cells of a header, and which columns each stands over."""

import numpy as np

from enrichers.tables.grid.entries import Entry, Lattice, shares_columns


def header_cells(
    lattice: Lattice, first: int, count: int
) -> list[tuple[range, range, list[Entry]]]:
    """The rows, columns and entries of each."""
    cells: list[list[Entry]] = []
    depths: list[int] = []
    lowest: dict[int, int] = {}
    """For each column, the last cell in it so far."""
    for number in range(first, count):
        for entry in lattice.lines[number]:
            entry.columns = ruled_span(lattice, entry)
        for entry in lattice.lines[number]:
            entry.columns = _centred_span(lattice, entry, count)
        for entry in lattice.lines[number]:
            above = {lowest[column] for column in entry.columns if column in lowest}
            if len(above) == 1 and _continues(lattice, cells[min(above)][-1], entry):
                cells[place := min(above)].append(entry)
            else:
                place = len(cells)
                cells.append([entry])
                depths.append(max((depths[other] + 1 for other in above), default=0))
            lowest |= dict.fromkeys(entry.columns, place)
    height = max(depths, default=-1) + 1
    found = []
    for place, (entries, depth) in enumerate(zip(cells, depths)):
        columns = max((entry.columns for entry in entries), key=len)
        is_last = all(lowest[column] == place for column in columns)
        found.append((range(depth, height if is_last else depth + 1), columns, entries))
    return found


def _continues(lattice: Lattice, upper: Entry, lower: Entry) -> bool:
    if lattice.ruled[upper.line : lower.line, lower.columns].any():
        return False
    if upper.columns == lower.columns:
        return True
    mates = [e for e in lattice.lines[lower.line] if shares_columns(e.columns, upper.columns)]
    shift = abs(upper.left + upper.right - lower.left - lower.right) / 2
    return len(mates) == 1 and shift < lattice.height


def ruled_span(lattice: Lattice, entry: Entry) -> range:
    """Rules at its sides, or one drawn under it, show how far it reaches."""
    columns = lattice.walled(entry)
    if columns and (len(columns) < lattice.width or all(g.is_ruled for g in lattice.gutters)):
        return columns
    level, x = lattice.levels[entry.line], (entry.left + entry.right) / 2
    for left, _, right, _ in lattice.ruling.between(level, level + 1.6 * lattice.height):
        first, stop = np.searchsorted(lattice.centres, (left, right)).tolist()
        is_own = left < x < right and stop - first > len(entry.columns)
        is_centred = (
            abs((left + right) / 2 - x) < 0.2 * (right - left) and stop - first < lattice.width
        )
        if is_own and is_centred and (columns := lattice.if_free(entry, range(first, stop))):
            return columns
    return entry.columns


def _centred_span(lattice: Lattice, entry: Entry, count: int) -> range:
    """Without rules, a group's name stands over the middle of the columns that are named below it."""
    below = {e.columns.start for line in lattice.lines[entry.line + 1 : count] for e in line}
    if not below or lattice.walled(entry) == entry.columns:
        return entry.columns
    x, extents, own = (entry.left + entry.right) / 2, lattice.extents, entry.columns

    def misfit(columns: range) -> float:
        return abs(extents[columns[0], 0] + extents[columns[-1], 1] - 2 * x) / 2 / lattice.height

    left, right = extents[own.start]
    is_aligned = (
        min(misfit(own) * lattice.height, abs(left - entry.left), abs(right - entry.right))
        < 0.6 * lattice.height
    )
    if len(own) == 1 and is_aligned:
        return own
    line = lattice.lines[entry.line]
    place = line.index(entry)
    low = (line[place - 1].left + line[place - 1].right + 2 * x) / 4 if place else -np.inf
    high = (
        (line[place + 1].left + line[place + 1].right + 2 * x) / 4
        if entry is not line[-1]
        else np.inf
    )
    free = [c for c in below if low < lattice.centres[c] < high and (c or not own.start)]
    spans = [
        span
        for first in free
        for last in free
        if first <= own.start and last >= own[-1] and misfit(span := range(first, last + 1)) < 1.0 + 0.15 * len(span)
        and lattice.if_free(entry, span)
    ]  # fmt: skip
    return max(spans, key=len, default=own)
