"""One piece of evidence for where a document's ground is."""

from dataclasses import dataclass
from typing import Self

import shapely
from shapely.geometry import mapping

from enrichers.places.printed.found import Point
from outcrop.geo.places import Place
from outcrop.model.sites import Basis, site_of


@dataclass
class Clue:
    source: str
    """Clues of one source tend to be wrong together, so they do not confirm each other."""
    basis: Basis
    point: Point
    radius_km: float
    """If the clue is about the site at all, the site lies within this of the point."""
    odds: float
    """That it is about the site, before other clues are heard."""
    text: str
    position: int
    kind: str = "coordinates"
    shape: shapely.Geometry | None = None
    place: Place | None = None
    note: str = ""
    """Its coordinate system, or how else it was worked out."""
    share: float = 1.0
    """The probability of this place among its namesakes, which nothing else can confirm."""

    @classmethod
    def of_area(
        cls, source: str, shape: shapely.Geometry, odds: float, text: str, position: int, note: str
    ) -> Self:
        site = site_of(mapping(shape))
        middle, radius = (site["lon"], site["lat"]), site["precision_km"]
        return cls(
            source, "coordinates", middle, radius, odds, text, position, "area", shape, None, note
        )
