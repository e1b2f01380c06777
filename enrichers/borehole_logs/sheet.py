"""What is read from one sheet of a log, before the sheets are joined."""

from typing import Literal

from pydantic import BaseModel

from outcrop.enricher import Box, Groundwater, Layer, Spot


class Printed(Spot):
    """A value of the heading."""

    value: str | float


class Heading(BaseModel):
    values: dict[str, Printed] = {}
    """By their names in `BoreholeLog`: name, coordinates, elevation_m, depth_m and date."""
    groundwater: list[Groundwater] = []
    goes_on: bool = False
    """Whether it says that more sheets follow."""

    def number(self, name: str) -> float | None:
        return float(self.values[name].value) if name in self.values else None

    def text(self, name: str) -> str | None:
        return str(self.values[name].value) if name in self.values else None


class Strata(BaseModel):
    layers: list[Layer]
    """The first has no top if it runs on from an earlier sheet, and the last no bottom if it goes on."""
    form: Literal["drawn", "listed", "tabled"]
    is_to_scale: bool = False
    is_sure: bool = True
    """Otherwise it counts only if it goes on with the log of the page before."""
    start_m: float | None = None
    end_m: float | None = None
    """The depths at which the sheet's scale starts and ends."""
    pitch: float | None = None
    """Metres on the scale for each pixel of the page."""
    anchor_m: float | None = None
    """The last number of a scale too short to trust, whose pitch the sheet before corrects."""
    ground_m: float | None = None
    """What its depths and levels add up to."""
    groundwater: list[Groundwater] = []
    """Those that are drawn against the scale."""

    @property
    def reached(self) -> float:
        return max((layer.to_m or layer.from_m or 0 for layer in self.layers), default=0)


class LogSheet(BaseModel):
    page: int
    box: Box
    heading: Heading
    strata: Strata
