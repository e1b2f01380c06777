"""A table's rows and cells taken together, as it is drawn."""

from itertools import groupby, product
from typing import NamedTuple

from outcrop.enricher import UNSURE, Box, Table


class Place(NamedTuple):
    """A cell with its text. It has no box if the plugin gives no cells."""

    row: int
    column: int
    text: str
    row_span: int = 1
    column_span: int = 1
    box: Box | None = None
    is_unsure: bool = False

    def positions(self) -> list[tuple[int, int]]:
        rows = range(self.row, self.row + self.row_span)
        return list(product(rows, range(self.column, self.column + self.column_span)))


def places_of(table: Table) -> list[list[Place]]:
    """Row by row, without the positions that another cell spans."""
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    spanned: set[tuple[int, int]] = set()
    rows: list[list[Place]] = [[] for _ in table.rows]
    for row, texts in enumerate(table.rows):
        for column, text in enumerate(texts):
            if (row, column) in spanned:
                continue
            place = Place(row, column, text)
            if cell := cells.get((row, column)):
                spans = cell.row_span, cell.column_span
                place = Place(row, column, text, *spans, cell.box, cell.confidence < UNSURE)
                under = place.positions()[1:] if spans != (1, 1) else []
                # A span must hide no text, and cross no other span.
                if any(table.rows[r][c] or (r, c) in spanned for r, c in under):
                    place = place._replace(row_span=1, column_span=1)
                else:
                    spanned.update(under)
            rows[row].append(place)
    return rows


def filled_rows(table: Table) -> list[list[str]]:
    """Each row complete in itself: a cell stands in every row that it spans, on one line.

    In the header it also stands over every column that it spans.
    """
    rows = [[one_line(text) for text in row] for row in table.rows]
    if any(cell.row_span > 1 or cell.column_span > 1 for cell in table.cells):
        for place in (place for row in places_of(table) for place in row):
            for row, column in place.positions():
                if row < table.header_rows or column == place.column:
                    rows[row][column] = rows[place.row][place.column]
    return rows


def column_names(table: Table) -> list[str]:
    """One for each column, such as `Depth from` for two rows. Empty if there is no header."""
    columns = zip(*filled_rows(table)[: table.header_rows]) if table.header_rows else ()
    return [" ".join(text for text, _ in groupby(column) if text) for column in columns]


def one_line(text: str) -> str:
    return " ".join(text.split())
