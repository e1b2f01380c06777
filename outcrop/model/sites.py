"""How sure a place is: what it rests on, and the radius within which the true place lies."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
import shapely
from shapely.geometry import shape

from outcrop.geo.geometry import DECIMALS, short_bounds
from outcrop.geo.places import KM_PER_DEGREE, distances_km
from outcrop.model.phrases import joined, phrase

Basis = Literal["person", "catalogue", "file", "coordinates", "name"]
BASIS_WORDS = {
    "person": phrase("set by a person"),
    "catalogue": phrase("from the catalogue"),
    "file": phrase("from the file's own position"),
    "coordinates": phrase("from coordinates in the text"),
    "name": phrase("from a place name"),
}
AREA_WORDS = {
    "catalogue": phrase("Catalogue footprint"),
    "blocks": phrase("Blocks of the tenure"),
    "limits": phrase("Limits in degrees"),
    "sheet": phrase("Map sheet"),
    "frame": phrase("Ticks on a map's frame"),
}
"""What a site without a name is called. The words that it rests on may follow a colon."""
FINEST_KM = 0.01


def site_of(geometry: Mapping[str, Any]) -> dict[str, float]:
    """An area's middle and radius. A point is as precise as its decimals."""
    whole = shape(geometry)
    west, south, east, north = short_bounds(whole)
    lon, lat = ((west + east) / 2 + 180) % 360 - 180, (south + north) / 2
    if (west, south) == (east, north):
        lon, lat = whole.bounds[:2]
        decimals = sum((round(lon, n), round(lat, n)) != (lon, lat) for n in range(DECIMALS))
        radius = KM_PER_DEGREE * math.sqrt(0.5) / 10**decimals
    else:
        radius = distances_km(np.array([lon, lat]), shapely.get_coordinates(whole)).max()
    return {
        "lon": round(lon, DECIMALS),
        "lat": round(lat, DECIMALS),
        "precision_km": rounded_up(radius),
    }


def completed(place: Mapping[str, Any]) -> dict[str, Any]:
    """The first release, and plugins, give places that do not say how sure they are."""
    kind = place.get("kind")
    basis = kind and ("coordinates" if kind == "coordinates" else "name")
    return {**place, "basis": place.get("basis", basis), "precision_km": place.get("precision_km")}


def sureness(place: Mapping[str, Any]) -> str:
    """In words, as in "within 5 km, from a place name"."""
    km = place.get("precision_km")
    reach = None if km is None else phrase(t"within {distance(km)}")
    return joined(filter(None, [reach, BASIS_WORDS.get(place.get("basis") or "")]))


def distance(km: float) -> str:
    rounded = rounded_up(km)
    return f"{rounded * 1000:g} m" if rounded < 1 else phrase(t"{rounded:,g} km")


def rounded_up(km: float) -> float:
    """To two digits, and never down."""
    km = max(km, FINEST_KM)
    digits = 1 - math.floor(math.log10(km))
    return float(round(math.ceil(round(km * 10**digits, 4)) / 10**digits, digits))
