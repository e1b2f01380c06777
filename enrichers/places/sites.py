"""A document's list of places, its site first, and its footprint."""

import bisect
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from enrichers.places.clues.clue import Clue
from enrichers.places.clues.weighing import Verdict
from outcrop.geo.geometry import circle, earth
from outcrop.geo.places import distances_km
from outcrop.model.sites import rounded_up

MOST_NAMES, COMPASS = 30, ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
SURE_POINT, SAME_GROUND_KM, LIKELY = 0.9, 60, 0.5


def listed_places(
    text: str, starts: Sequence[int], verdict: Verdict, clues: list[Clue], points: list[Clue]
) -> list[dict[str, Any]]:
    """The site, the other printed positions, and the other names. Without a site there are none."""
    if not (site := verdict.site):
        return []
    names = [(c, odds) for c, odds in zip(clues, verdict.chances) if c.source in ("name", "region")]
    names.sort(key=lambda named: (named[0].source == "region", -named[0].odds))
    others = [(point, SURE_POINT * min(point.odds, 1)) for point in points]
    others += [(clue, chance * clue.odds / (1 + clue.odds)) for clue, chance in names[:MOST_NAMES]]
    ranked = sorted((one for one in others if one[0].point != site.point), key=lambda one: -one[1])
    entries = [
        _entry(text, starts, clue, min(score, verdict.confidence))
        for clue, score in [(site, verdict.confidence), *ranked]
    ]
    if site.kind == "area" and (name := _by_town(site, [clue for clue, _ in names])):
        entries[0]["name"] = name
    return entries


def _by_town(site: Clue, names: list[Clue]) -> str | None:
    """A list of blocks or ticks tells a reader less than "40 km SE of Cloncurry" does."""
    for town in (clue.place for clue in names if clue.place and not clue.place.bounds):
        bearing, _, metres = earth().inv(town.lon, town.lat, *site.point)
        if (km := metres / 1000) < max(SAME_GROUND_KM, town.spacing_km):
            side = COMPASS[round(bearing / 45) % 8]
            return (
                f"Around {town.name}"
                if km < site.radius_km
                else f"{km:.0f} km {side} of {town.name}"
            )
    return None


def footprint(verdict: Verdict, clues: list[Clue]) -> shapely.Geometry | None:
    """The site's ground, and what else the document gives coordinates for."""
    if not (site := verdict.site) or site.basis == "file":
        return site.shape if site else None
    most = max((clue.odds for clue in clues if clue.source == "coordinates"), default=0)
    # A lone position far from all others is more likely misread, or a comparison.
    printed = [
        clue.shape
        for clue, chance in zip(clues, verdict.chances)
        if (clue.source == "coordinates" and clue.odds > most / 4)
        or (clue.source in ("coordinates", "blocks", "limits") and chance > LIKELY)
    ]
    return shapely.union_all([_ground(site, clues), *printed])


def _ground(site: Clue, clues: list[Clue]) -> shapely.Geometry:
    if site.shape or not site.place:
        return site.shape
    if site.kind == "offset":
        return circle(*site.point, site.radius_km)
    if site.place.bounds:
        return site.place.shape
    names = [c for c in clues if c.source == "name" and c.place and not c.place.bounds]
    most = max((clue.odds for clue in names), default=0)
    towns = np.array([site.point, *(clue.point for clue in names if clue.odds > most / 2)])
    return shapely.MultiPoint(towns[distances_km(towns[0], towns)[0] < SAME_GROUND_KM])


def _entry(text: str, starts: Sequence[int], clue: Clue, score: float) -> dict[str, Any]:
    is_filed, place = clue.basis == "file", clue.place
    context = "" if is_filed else _context(text, clue.position)
    named = {"name": clue.text if clue.kind == "offset" else place.name} if place else {}
    return {
        "text": clue.text,
        "page": None if is_filed else bisect.bisect_right(starts, clue.position),
        "lon": round(float(clue.point[0]), 6),
        "lat": round(float(clue.point[1]), 6),
        "score": round(float(score), 3),
        "basis": clue.basis,
        "precision_km": rounded_up(clue.radius_km),
        "kind": clue.kind,
        "evidence": ": ".join(filter(None, (clue.note, context))),
        **named,
        **({"country": place.country} if place else {}),
    }


def _context(text: str, position: int) -> str:
    return " ".join(text[max(0, position - 60) : position + 90].split()[position > 60 : -1])
