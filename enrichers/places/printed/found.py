"""A position or an area that is printed in a text."""

from dataclasses import dataclass, replace

import shapely

from outcrop.geo.systems import UNKNOWN_DATUM_KM

Point = tuple[float, float]
"""Longitude and latitude."""


@dataclass
class Found:
    start: int
    end: int
    points: list[Point]
    """Each way to read it, where it leaves the hemisphere or the order open; the likeliest first."""
    system: str
    score: float
    precision_km: float = UNKNOWN_DATUM_KM
    is_usual: bool = False
    """Whether the first of several readings stands when no known place decides."""
    is_bare: bool = False
    """Whether nothing says that the numbers are coordinates, so that only a place nearby can."""
    words: str = ""
    """How to quote it, where other boxes of a form stand between its numbers."""

    def shifted(self, by: int) -> Found:
        return replace(self, start=self.start + by, end=self.end + by)


@dataclass
class Area:
    start: int
    end: int
    shape: shapely.Geometry
    kind: str
    """What gives it: blocks, limits, sheet or frame."""
    is_guess: bool = False
    """Whether it stands only if a place that the document names lies near it."""
