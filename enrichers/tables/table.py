"""A table as it is stored."""

from pydantic import BaseModel

from outcrop.enricher import Box, Item

TABLES = "tables"
UNSURE = 0.8
"""A cell of less confidence is marked for people to check."""


class Cell(BaseModel):
    """Where an entry of `rows` stands on the page. The places that it spans have no cell."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    box: Box
    confidence: float = 1.0


class Table(Item):
    caption: str = ""
    header_rows: int = 0
    rows: list[list[str]]
    """Rectangular, and as printed. A spanning cell stands at its first place."""
    cells: list[Cell] = []
    turn: int = 0
    """Degrees by which it is turned clockwise on the page."""
    opens_page: bool = False
    closes_page: bool = False
    """Whether no more than a few lines stand above it; below it. Only such tables run over pages."""
