"""How a georeferenced page lies on the ground, point for point."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry import shape

from outcrop.geo.geometry import short_bounds
from outcrop.geo.systems import from_wgs84, in_wgs84

if TYPE_CHECKING:
    from pyproj import CRS

PLACEMENTS = "placements"
"""Their name in a file's metadata."""
EDGE_PIECE = 1 / 16


@dataclass
class Placement:
    """Points of the page are fractions of it as it is shown, from the top left."""

    page: int
    system: str
    """As WKT."""
    matrix: list[list[float]]
    """Turns a point of the page, followed by 1, into x and y."""
    outline: list[list[float]]
    """Of the part that is map."""

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east and north. The east side may lie past 180°."""
        edge = shapely.get_coordinates(shapely.Polygon(self.outline).segmentize(EDGE_PIECE))
        ground = shapely.Polygon(applied(np.array(self.matrix), edge))
        return short_bounds(shape(in_wgs84(ground, self._crs)))

    def on_page(self, lon: np.ndarray, lat: np.ndarray) -> np.ndarray:
        """Points of the page, in a last axis. They are NaN where the system has none."""
        x, y = from_wgs84(lon, lat, self._crs)
        matrix = np.array(self.matrix)
        with np.errstate(invalid="ignore"):
            if self._crs.is_geographic:  # a sheet may count on past 180°
                middle = applied(matrix, np.array([0.5, 0.5]))[0]
                x = (x - middle + 180) % 360 - 180 + middle
            points = (np.stack([x, y], -1) - matrix[2]) @ np.linalg.inv(matrix[:2])
        return np.where(np.isfinite(points), points, np.nan)

    @cached_property
    def _crs(self) -> CRS:
        from pyproj import CRS

        return CRS.from_wkt(self.system)


def applied(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return points @ matrix[:2] + matrix[2]


def placements_text(placements: Iterable[Placement]) -> str:
    return json.dumps(list(map(asdict, placements)))


@lru_cache(256)
def placements_in(text: str) -> dict[int, Placement]:
    """By page."""
    return {entry["page"]: Placement(**entry) for entry in json.loads(text)}
