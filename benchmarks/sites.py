"""Scores a document's site and its printed coordinates against its label."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import shapely

from enrichers.places.printed.systems import grid
from outcrop.geo.places import distances_km

NEAR_KM, FAR_KM = 5, 100
SAME_KM = 0.3
"""Datums that documents seldom name lie up to 200 m apart."""
Label = Mapping[str, Any]


def site_km(label: Label, places: list[Any]) -> float | None:
    if not label.get("site") or not places:
        return None
    true, found = ([one["lon"], one["lat"]] for one in (label["site"], places[0]))
    return distances_km(np.array(true), np.array(found)).item()


def score_site(label: Label, places: list[Any]) -> dict[str, bool]:
    if label.get("site") is False:
        return {"no site where there is none": not places}
    if "site" not in label:
        return {}
    km, extent = site_km(label, places), label["site"]["extent_km"]
    marks = {"site": km is not None and km <= max(NEAR_KM, extent), "far off": False}
    if km is not None:
        precision = places[0].get("precision_km", 0)
        marks["far off"] = km > max(FAR_KM, extent, precision)
        marks["within its precision"] = km <= precision + extent + SAME_KM
    return marks


def count_coordinates(label: Label, places: list[Any]) -> tuple[int, int, int, int]:
    """Found ones that are right, all found, true ones that are found, and all true.

    Of a long table only the first and last rows are labelled, so its other rows do not count.
    """
    true = np.array([_degrees(one) for one in label["coordinates"]])
    printed = [one for one in places if one.get("kind") == "coordinates" and one["page"]]
    same = distances_km(np.array([[one["lon"], one["lat"]] for one in printed]), true) < SAME_KM
    counted = [
        is_right
        for one, is_right in zip(printed, same.any(axis=1))
        if not any(_is_in(table, one) for table in label.get("long_tables", []))
    ]
    return int(sum(counted)), len(counted), int(same.any(axis=0).sum()), len(true)


def _degrees(one: Label) -> tuple[float, float]:
    if "lon" in one:
        return one["lon"], one["lat"]
    return grid(one["crs"]).to_degrees.transform(one["x"], one["y"])


def _is_in(table: Label, place: Label) -> bool:
    box = shapely.transform(
        shapely.box(*table["box"]), grid(table["crs"]).to_degrees.transform, interleaved=False
    )
    point = shapely.Point(place["lon"], place["lat"])
    return place["page"] in table["pages"] and box.distance(point) < SAME_KM / 100
