"""Names a site that a document gives only by coordinates, which OCR often leaves garbled."""

from typing import Any

import numpy as np

from outcrop.geo.places import distances_km

TOWNS, NEAR_KM = ("town", "locality", "own"), 10
Place = dict[str, Any]


def with_site_label(places: list[Place]) -> list[Place]:
    """Its `name` becomes its degrees, after a town near it that the document names."""
    site, *others = places or [{}]
    if site.get("basis") != "coordinates" or site.get("name") or "lon" not in site:
        return places
    lon, lat, digits = site["lon"], site["lat"], 3 if (site["precision_km"] or 0) < 1 else 2
    degrees = f"{abs(lat):.{digits}f}°{'NS'[lat < 0]} {abs(lon):.{digits}f}°{'EW'[lon < 0]}"
    town = next((one["name"] for one in others if _is_town_near(one, site)), None)
    return [site | {"name": f"{town} ({degrees})" if town else degrees}, *others]


def _is_town_near(place: Place, site: Place) -> bool:
    if place.get("kind") not in TOWNS or not place.get("name"):
        return False
    km = distances_km(*(np.array([one["lon"], one["lat"]]) for one in (place, site))).item()
    return km <= max(NEAR_KM, place["precision_km"] or 0)
