"""An appendix's tables seldom name their UTM zone, which is that of its report's site."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import shapely

from outcrop.geo.geometry import valid_geometry
from outcrop.geo.places import distances_km
from outcrop.geo.systems import UNKNOWN_DATUM_KM, parse_system, transformed, utm_code
from outcrop.model.phrases import phrase
from outcrop.model.sites import site_of

GRID_PAIRS = "unplaced_pairs"
GridPair = tuple[int, int, int]
"""Easting, northing and page."""
MARGIN_KM, WIDEST_KM = 20, 150
"""The pairs must lie about the report's site, and that must be small enough to tell the zone."""


def in_zone_of(
    pairs: Sequence[GridPair], site: Mapping[str, Any], evidence: str
) -> tuple[list[dict[str, Any]], dict[str, Any]] | None:
    """The part's places and its footprint, if most of its pairs fit."""
    reach = site.get("precision_km") or WIDEST_KM
    zone = parse_system(utm_code(site["lon"], site["lat"]))
    if not pairs or not zone or reach >= WIDEST_KM:
        return None
    points = shapely.get_coordinates(transformed(shapely.MultiPoint([p[:2] for p in pairs]), zone))
    fits = distances_km(np.array([site["lon"], site["lat"]]), points)[0] < reach + MARGIN_KM
    if fits.mean() < 0.5:
        return None
    shared = {"score": site["score"], "basis": "coordinates", "evidence": evidence}
    places = [
        {"text": f"{x} / {y}", "page": page, "lon": round(lon, 6), "lat": round(lat, 6)}
        | {"precision_km": UNKNOWN_DATUM_KM, "kind": "coordinates", **shared}
        for (x, y, page), (lon, lat), is_in in zip(pairs, points.tolist(), fits)
        if is_in
    ]
    footprint = valid_geometry(shapely.MultiPoint(points[fits]).convex_hull)
    whole = {"text": phrase(t"{len(places)} positions"), "kind": "area", **site_of(footprint)}
    return [places[0] | whole, *places] if places[1:] else places, footprint
