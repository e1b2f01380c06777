"""Geometries in the form that OpenSearch accepts: one invalid shape would reject a whole row."""

import math
from functools import cache
from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.errors import ShapelyError
from shapely.geometry import mapping, shape

from outcrop.model.phrases import phrase

# The engine takes a ring wider than 180° for one that crosses the date line, so none is as wide.
SLICES = [shapely.box(west, -90, west + 120, 90) for west in range(-540, 540, 120)]
DECIMALS = 7


def box(west: float, south: float, east: float, north: float) -> shapely.Geometry:
    """With the west side east of the east side, it crosses the date line."""
    east += 360 * (west > east)
    corners = shapely.MultiPoint([(west, south), (east, south), (east, north), (west, north)])
    return shapely.segmentize(corners.convex_hull, 90)


@cache
def earth() -> Any:
    from pyproj import Geod

    return Geod(ellps="WGS84")


def circle(lon: float, lat: float, radius_km: float) -> shapely.Geometry:
    bearings = np.linspace(0, 360, 72, endpoint=False)
    same = np.ones_like(bearings)
    lons, lats, _ = earth().fwd(lon * same, lat * same, bearings, 1000 * radius_km * same)
    if radius_km / 111 > 90 - abs(lat):  # it holds a pole
        return box(-180, lats.min(), 180, 90) if lat > 0 else box(-180, -90, 180, lats.max())
    return shapely.Polygon(np.column_stack([(lons - lon + 180) % 360 - 180 + lon, lats]))


def valid_geometry(value: Any) -> dict[str, Any]:
    """Repaired, and cut at the date line. Raises ValueError for what is not in degrees."""
    try:
        geometry = shapely.force_2d(shape(value))
        west, south, east, north = geometry.bounds
        if not (-540 <= west <= east <= 540 and -90 <= south <= north <= 90):
            raise ValueError(
                phrase("it must be in degrees of longitude and latitude, and not empty")
            )
        pieces = [piece for part in parts(geometry) for piece in _on_globe(part)]
        whole = pieces[0] if len(pieces) == 1 else _collected(pieces)
    except (ShapelyError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(phrase(t"not a GeoJSON geometry: {error}")) from error
    return mapping(shapely.orient_polygons(whole))


def parts(geometry: shapely.Geometry) -> list[shapely.Geometry]:
    if hasattr(geometry, "geoms"):
        return [part for member in geometry.geoms for part in parts(member)]
    return [] if geometry.is_empty else [geometry]


def short_bounds(geometry: shapely.Geometry) -> tuple[float, float, float, float]:
    """The east side lies past 180° where that is the shorter way round."""
    west, south, east, north = geometry.bounds
    sides = shapely.bounds(parts(geometry))[:, [0, 2]]
    sides += 360 * (sides[:, :1] < 0)
    if np.ptp(sides) < east - west - 1e-6:
        west, east = float(sides.min()), float(sides.max())
    return west, south, east, north


def extent_km(geometry: shapely.Geometry) -> float:
    west, south, east, north = short_bounds(geometry)
    width = (east - west) * math.cos(math.radians((south + north) / 2))
    return 111 * math.hypot(width, north - south)


def _on_globe(part: shapely.Geometry) -> list[shapely.Geometry]:
    part = shapely.transform(part, lambda points: points.round(DECIMALS))
    steps = np.abs(np.diff(shapely.get_coordinates(getattr(part, "exterior", part))[:, 0]))
    west, _, east, _ = part.bounds
    # A step from 170° to -170° crosses the date line; one from -180° to 180° circles the world.
    if ((steps > 180) & (steps < 360)).any() and west > -180 and east < 180:
        part = shapely.transform(part, lambda points: points + (points[:, :1] < 0) * [360, 0])
    pieces = []
    for valid in parts(shapely.make_valid(shapely.remove_repeated_points(_sound(part)))):
        west, _, east, _ = valid.bounds
        if west >= -180 and east <= 180 and east - west < 180:
            pieces.append(valid)
            continue
        for strip in SLICES:
            shift = -360 * round(strip.centroid.x / 360)
            cut = parts(valid & strip)
            pieces += [translate(c, shift) for c in cut if c.geom_type == valid.geom_type]
    return pieces


def _sound(part: shapely.Geometry) -> shapely.Geometry:
    """A ring that has collapsed is the point or line that is left of it."""
    hull = part.convex_hull
    return hull if shapely.get_dimensions(hull) < shapely.get_dimensions(part) else part


def _collected(pieces: list[shapely.Geometry]) -> shapely.Geometry:
    kinds = {piece.geom_type for piece in pieces}
    if kinds == {"Point"}:
        return shapely.MultiPoint(pieces)
    # Polygons that touch or overlap would make an invalid MultiPolygon.
    if kinds == {"Polygon"} and (joined := shapely.MultiPolygon(pieces)).is_valid:
        return joined
    return shapely.GeometryCollection(pieces)
