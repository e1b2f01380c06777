"""How tables are scored: by neighbouring cells, as in ICDAR 2013, and by whole rows."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from outcrop.enricher import Table

Placed = tuple[str, range, range]
"""A cell's text, rows and columns."""


def placed_cells(table: Table) -> list[Placed]:
    return [
        (
            table.rows[cell.row][cell.column],
            range(cell.row, cell.row + cell.row_span),
            range(cell.column, cell.column + cell.column_span),
        )
        for cell in table.cells
    ]


def without_spans(cells: Iterable[Placed]) -> list[Placed]:
    return [(text, rows[:1], columns[:1]) for text, rows, columns in cells]


def relations(cells: Iterable[Placed]) -> Counter[tuple[str, str, int]]:
    """Each cell with the next one that has text, to its right (0) and below it (1)."""
    filled = [cell for cell in cells if cell[0].strip()]
    texts = [re.sub(r"[\W_]", "", text).casefold() for text, _, _ in filled]
    tracks: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for index, (_, rows, columns) in enumerate(filled):
        for way, (across, along) in enumerate([(rows, columns), (columns, rows)]):
            for track in across:
                tracks.setdefault((way, track), []).append((along.start, index))
    pairs = {
        (first, second, way)
        for (way, _), track in tracks.items()
        for (_, first), (_, second) in pairwise(sorted(track))
    }
    return Counter((texts[first], texts[second], way) for first, second, way in pairs)


def f1(wanted: Counter, found: Counter) -> float:
    return 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)


def row_digest(row: Sequence[str]) -> str:
    """Equal for rows whose cells differ only in spaces, or in the length of dashes and the like."""
    plain = "\t".join("".join(cell.split()) for cell in row)
    plain = plain.translate(str.maketrans("–—−‘’′“”″", "---'''\"\"\""))
    return hashlib.sha256(plain.encode()).hexdigest()[:8]
