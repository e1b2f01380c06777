"""Places numbers in the coordinate system that a person has named for them."""

import math
from functools import cache

import numpy as np
import shapely
from pyproj import CRS

from enrichers.places.printed.systems import grid
from ingest.catalogue.questions import doubt
from outcrop.model.phrases import phrase

KM_A_DEGREE = 111
BORDER_KM = 60
REACH_KM, ZONE_REACH_KM = 300, 1300
"""How far beyond its official area a system is used. One UTM zone serves all of Norway or Spain."""


def in_degrees(geometry: shapely.Geometry, system: str) -> shapely.Geometry:
    """Raises ValueError for numbers that cannot be meant in this system."""
    if grid(system).is_projected:
        geometry = _east_first(geometry, system)
    return shapely.transform(geometry, grid(system).to_degrees.transform, interleaved=False)


def _east_first(geometry: shapely.Geometry, system: str) -> shapely.Geometry:
    crs, x, y = _crs(system), geometry.centroid.x, geometry.centroid.y
    numbers = f"{x:.10g} / {y:.10g}"
    if max(map(abs, geometry.bounds)) <= 360:
        raise ValueError(phrase(t"{numbers} look like degrees, and {crs.name} is a grid"))
    as_written, swapped = _km_outside(x, y, system), _km_outside(y, x, system)
    # Surveyors call the north axis X.
    if as_written > BORDER_KM >= swapped:
        return shapely.transform(geometry, np.fliplr)
    reach = ZONE_REACH_KM if "zone" in crs.name.lower() or "UTM" in crs.name else REACH_KM
    if as_written <= reach:
        return geometry
    if swapped <= reach:
        why = phrase(t"{numbers} lies far outside {crs.name}, unless the northing comes first")
        raise ValueError(doubt("axes", why))
    raise ValueError(
        phrase(t"{numbers} lies far outside {crs.name}; check the numbers and their system")
    )


def _km_outside(x: float, y: float, system: str) -> float:
    lon, lat = grid(system).to_degrees.transform(x, y)
    if not math.isfinite(lon + lat):
        return math.inf
    # A projection wraps around, so that a number with a digit too many may land anywhere.
    back = grid(system).to_degrees.transform(lon, lat, direction="INVERSE")
    if not math.dist(back, (x, y)) < 1000:
        return math.inf
    area = _crs(system).area_of_use
    west, south, east, north = area.bounds if area else (-180, -90, 180, 90)
    width = east - west + 360 * (west > east)
    across = max(0, abs((lon - west - width / 2 + 180) % 360 - 180) - width / 2)
    along = max(0, south - lat, lat - north)
    return KM_A_DEGREE * math.hypot(across * math.cos(math.radians(lat)), along)


@cache
def _crs(system: str) -> CRS:
    return CRS(system)
