"""Geometries in the form that OpenSearch accepts: one invalid shape would reject a whole row."""

from typing import Any

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import mapping, shape


def valid_geometry(value: Any) -> dict[str, Any]:
    try:
        geometry = shapely.force_2d(shape(value))
        geometry = shapely.make_valid(shapely.remove_repeated_points(geometry))
    except (ShapelyError, AttributeError, LookupError) as error:
        raise ValueError(f"not a GeoJSON geometry: {error}") from error
    west, south, east, north = geometry.bounds
    if not (-180 <= west <= east <= 180 and -90 <= south <= north <= 90):
        raise ValueError("a geometry must be in degrees of longitude and latitude, and not empty")
    return mapping(shapely.orient_polygons(geometry))
