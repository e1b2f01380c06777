"""Coordinate systems as files name them, and geometries brought from them into WGS 84."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from outcrop.geo.geometry import box, parts, valid_geometry

if TYPE_CHECKING:
    from pyproj import CRS, Transformer

    from outcrop.settings import Settings

CODE = re.compile(r"(?:(?:urn:\S*|http\S*/)?EPSG[:/](?:[\d.]*[:/])?)?(\d{4,6})", re.IGNORECASE)
OWN_CODE = re.compile(r'(?:AUTHORITY|ID)\["EPSG", ?"?(\d+)"?\]\s*\]\Z')
NAMES_A_FILE = re.compile(r"PARAMETERFILE|_GRIDS|(?:grids|init|file|model)\s*=(?!@null\s)", re.I)
"""PROJ would open whatever path such a definition gives."""
WIDEST_DEGREES, LEAST_GRID_NUMBER, GRID_MARGIN = 20, 10_000, 1.5
STRAIGHT_DEGREES, EDGE_PIECES = 1, 16
UNKNOWN_DATUM_KM = 0.25
"""Old datums lie up to this far from WGS 84."""


class NoSystem(ValueError):
    """The numbers may be sound, but nothing says what they mean."""


def local_grids(settings: Settings) -> list[str]:
    """The systems in which the admin has bare numbers read."""
    return list(map(str, settings.enrichers.get("places", {}).get("local_grids", [])))


def parse_system(text: str) -> CRS | None:
    """From WKT or an EPSG code. None for a site's own grid. Raises ValueError for anything else."""
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    text = text.strip()
    if NAMES_A_FILE.search(text):
        if not (own := OWN_CODE.search(text)):
            raise ValueError("its coordinate system refers to other files")
        text = own[1]
    try:
        code = CODE.fullmatch("4326" if text.endswith("CRS84") else text)
        system = CRS.from_epsg(code[1]) if code else CRS.from_wkt(text)
    except CRSError:
        raise ValueError("its coordinate system is not understood") from None
    return system.to_2d() if system.is_projected or system.is_geographic else None


def utm_zone(lon: float) -> int:
    return int((lon + 180) // 6) % 60 + 1


def utm_code(lon: float, lat: float) -> str:
    return f"EPSG:{(32600 if lat >= 0 else 32700) + utm_zone(lon)}"


def system_name(system: CRS) -> str:
    return " ".join((system.source_crs if system.is_bound else system).name.split("_"))[:80]  # type: ignore[union-attr]


def guessed_system(geometry: shapely.Geometry, grids: Sequence[str]) -> CRS:
    """Degrees, or the one local grid that the numbers fit. Raises `NoSystem` otherwise."""
    from pyproj import CRS

    if is_plainly_degrees(geometry):
        return CRS.from_epsg(4326)
    fitting = {}
    # Small numbers count from a peg on the site.
    for code in grids if max(map(abs, geometry.bounds)) > LEAST_GRID_NUMBER else ():
        system = CRS.from_user_input(code)
        middle = transformed(geometry.envelope.centroid, system)
        if system.area_of_use and box(*system.area_of_use.bounds).dwithin(middle, GRID_MARGIN):
            fitting[middle] = system
    if not fitting or shapely.MultiPoint(list(fitting)).envelope.length > 0.05:
        raise NoSystem
    return next(iter(fitting.values()))


def is_plainly_degrees(geometry: shapely.Geometry) -> bool:
    """A plan in metres has such small numbers too, but starts near zero or spans many of them."""
    west, south, east, north = geometry.bounds
    if west < -181 or east > 181 or south < -91 or north > 91:
        return False
    is_small = max(east - west, north - south) <= WIDEST_DEGREES
    return east - west > 355 or (is_small and geometry.envelope.distance(shapely.Point(0, 0)) > 1)


def in_wgs84(geometry: shapely.Geometry, system: CRS) -> dict[str, Any]:
    """As GeoJSON. Raises ValueError if the numbers cannot be in that system."""
    if system.is_projected and is_plainly_degrees(geometry):
        raise ValueError(f"its numbers are too small for {system_name(system)}")
    pieces = [_piece_in_wgs84(part, system) for part in parts(geometry)]
    return valid_geometry(shapely.GeometryCollection(pieces))


def _piece_in_wgs84(part: shapely.Geometry, system: CRS) -> shapely.Geometry:
    moved = transformed(part, system)
    west, south, east, north = moved.bounds
    if part.geom_type == "Polygon" and not max(east - west, north - south) < STRAIGHT_DEGREES:
        # A long edge is no longer straight in degrees, and may cross the date line.
        moved = transformed(part.segmentize(part.exterior.length / 4 / EDGE_PIECES), system)
    points = shapely.get_coordinates(moved)
    if not (np.abs(points) <= [540, 91]).all():
        raise ValueError(f"its numbers lie outside {system_name(system)}")
    if moved.geom_type == "Polygon":
        ring = shapely.get_coordinates(moved.exterior)
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        if abs(ring[0, 0] - ring[-1, 0]) > 180:  # it runs around a pole
            pole = math.copysign(90, ring[:, 1].mean())
            return box(-180, min(pole, ring[:, 1].min()), 180, max(pole, ring[:, 1].max()))
        moved = shapely.Polygon(ring)
    return shapely.transform(moved, lambda points: points.clip([-540, -90], [540, 90]))


def transformed(geometry: shapely.Geometry, system: CRS) -> shapely.Geometry:
    return shapely.transform(geometry, _transformer(system).transform, interleaved=False)


def from_wgs84(lon: np.ndarray, lat: np.ndarray, system: CRS) -> tuple[np.ndarray, np.ndarray]:
    """Infinite where the system has no such point."""
    return _transformer(system).transform(lon, lat, direction="INVERSE")


@lru_cache(16)
def _transformer(system: CRS) -> Transformer:
    from pyproj import Transformer

    return Transformer.from_crs(system, 4326, always_xy=True)
