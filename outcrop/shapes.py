"""The shapes of things found on pages: any item, a table and a borehole log.

They are part of the plugin contract, and so `outcrop.enricher` offers them too.
"""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator
from pydantic.dataclasses import dataclass as checked_dataclass

Box = tuple[float, float, float, float]
"""x0, y0, x1, y1 as fractions of the page as the file shows it, from the top left."""

UNSURE = 0.8
"""A cell of less confidence is marked for people to check."""


class Item(BaseModel):
    """A thing found on a page. Subclass it to give it further, checked entries."""

    model_config = ConfigDict(extra="allow")

    page: int | None = None
    """A page enricher may leave it out."""
    box: Box
    words: str = ""
    type: str | None = None
    score: FiniteFloat = 1.0
    """From 0 to 1, how sure it is that the thing is there."""
    certainty: FiniteFloat | None = None
    """How sure all its entries are, if that is less. Review shows the least sure first."""
    vector: Any = None
    lon: FiniteFloat | None = None
    lat: FiniteFloat | None = None
    annotated: bool = False
    """Set by Outcrop on what a person has confirmed."""


@checked_dataclass(slots=True, kw_only=True)  # a fifth of a model's size
class Cell:
    """Where an entry of `rows` stands on the page. The places that it spans have no cell."""

    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    box: Box
    confidence: float = 1.0


class Table(Item):
    """Items of this shape are searched by row, shown as grids and exported as spreadsheets.

    Give those of a page in reading order.
    """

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

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        if len({len(row) for row in self.rows}) != 1 or not self.rows[0]:
            raise ValueError("a table needs rows, all with the same number of cells")
        height, width = len(self.rows), len(self.rows[0])
        if not 0 <= self.header_rows <= height:
            raise ValueError("`header_rows` must be between 0 and the number of rows")
        if not all(
            0 <= cell.row < cell.row + cell.row_span <= height
            and 0 <= cell.column < cell.column + cell.column_span <= width
            for cell in self.cells
        ):
            raise ValueError("each cell must lie within `rows`")
        return self


class Spot(BaseModel):
    """Where a value is printed."""

    page: int
    box: Box | None = None
    """None in a file that has no look."""
    doubt: str | None = None
    """Why the value may be wrong, or how it was inferred."""


class Layer(Spot):
    from_m: FiniteFloat | None
    to_m: FiniteFloat | None
    description: str = ""
    lithology: str | None = None
    """The main one, as a term of the thesaurus."""


class Groundwater(Spot):
    depth_m: FiniteFloat
    date: str | None = None


class BoreholeLog(Item):
    """A hole and what it met. Its `page` and `box` are those of its first sheet."""

    name: str | None = None
    pages: list[int] = []
    elevation_m: FiniteFloat | None = None
    depth_m: FiniteFloat | None = None
    date: str | None = None
    coordinates: str | None = None
    """As printed, also where `lon` and `lat` cannot be worked out."""
    rock_m: FiniteFloat | None = None
    """The depth to rock."""
    layers: list[Layer] = []
    groundwater: list[Groundwater] = []
    spots: dict[str, Spot] = {}
    """For `name`, `position`, `elevation_m`, `depth_m` and `date`."""
