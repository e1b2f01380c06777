"""Ranks a document's coordinates and place names by how likely each is what it is about."""

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from enrichers.places.found import Found
from enrichers.places.toponyms import Toponym, holds
from outcrop.geo.places import Place, distances_km

SPECIFIC = {"own": 1.3, "town": 1.0, "county": 0.5, "region": 0.25, "country": 0.08}
FRONT_CHARACTERS, MOST_NAMES, SAME_GROUND_KM = 1500, 30, 60
NAMED_ABOVE = 0.6


@dataclass
class Site:
    place: Place
    text: str
    position: int
    evidence: str
    score: float

    @property
    def is_coordinate(self) -> bool:
        return self.place.kind == "coordinates"

    def as_json(self, page_starts: Sequence[int]) -> dict[str, Any]:
        named = (
            {} if self.is_coordinate else {"name": self.place.name, "country": self.place.country}
        )
        return {
            "text": self.text,
            "page": bisect.bisect_right(page_starts, self.position),
            "lon": round(self.place.lon, 6),
            "lat": round(self.place.lat, 6),
            "score": round(self.score, 3),
            "kind": self.place.kind,
            "evidence": self.evidence,
            **named,
        }


def ranked_sites(text: str, coordinates: list[Found], toponyms: list[Toponym]) -> list[Site]:
    weights = np.array([_weight(toponym, toponyms) for toponym in toponyms])
    named = [
        Site(
            toponym.place, toponym.name, (first := _telling(toponym)), _context(text, first),
            NAMED_ABOVE * weight / (weight + 2),
        )
        for toponym, weight in zip(toponyms, weights)
    ]  # fmt: skip
    named = sorted(named, key=lambda site: -site.score)[:MOST_NAMES]
    return sorted([*_coordinate_sites(text, coordinates), *named], key=lambda s: -s.score)


def footprint(sites: list[Site]) -> shapely.Geometry | None:
    """All coordinates, or where there are none, the best name and its likes on the same ground."""
    if points := [
        site.place[2:4] for site in sites if site.is_coordinate and site.score > NAMED_ABOVE
    ]:
        return shapely.MultiPoint(points)
    if not sites or sites[0].place.bounds:
        return sites[0].place.shape if sites else None
    towns = np.array(
        [s.place[2:4] for s in sites if not s.place.bounds and s.score > sites[0].score / 2]
    )
    return shapely.MultiPoint(towns[distances_km(towns[0], towns)[0] < SAME_GROUND_KM])


def _weight(toponym: Toponym, all_toponyms: list[Toponym]) -> float:
    """A town weighs more where the regions that the document names hold it."""
    inherited = sum(
        _attention(area) * (0.6 if area.place.kind != "country" else 0.3)
        for area in all_toponyms
        if area is not toponym and holds(area.place, toponym.place)
    )
    own = _attention(toponym)
    is_placed = any(mention.cue >= 2 for mention in toponym.mentions)
    # Capitals are where people meet and publish, more often than where they dig.
    fame = 0.45 if toponym.place.kind == "town" and toponym.place.population > 500_000 else 1
    return (
        SPECIFIC[toponym.place.kind]
        * fame
        * own
        * (1 + math.log1p(inherited))
        * (1 + is_placed / 2)
    )


def _attention(toponym: Toponym) -> float:
    used = [mention for mention in toponym.mentions if mention.cue > -3] or toponym.mentions
    front = 1 + 2 * math.exp(-used[0].start / FRONT_CHARACTERS)
    return toponym.belief * toponym.share * len(used) ** 0.7 * front


def _telling(toponym: Toponym) -> int:
    return max(toponym.mentions, key=lambda mention: mention.cue > 0).start


def _coordinate_sites(text: str, coordinates: list[Found]) -> list[Site]:
    distinct = {found.points[0]: found for found in reversed(coordinates)}
    if not distinct:
        return []
    points = np.array(list(distinct))
    sample = points[:: len(points) // 300 + 1]
    company = (distances_km(points, sample) < SAME_GROUND_KM).mean(axis=1)
    sites = []
    for (point, found), share in zip(distinct.items(), company):
        # A lone point far from all others is more likely misread, or a comparison.
        is_stray = len(points) > 4 and share < 0.1
        score = found.score * (0.6 if is_stray else 0.85 + 0.15 * share)
        printed = " ".join(text[found.start : found.end].split())
        evidence = f"{found.system}: {_context(text, found.start)}"
        sites.append(
            Site(Place(printed, "coordinates", *point), printed, found.start, evidence, score)
        )
    return sorted(sites, key=lambda site: site.position)


def _context(text: str, position: int) -> str:
    return " ".join(text[max(0, position - 60) : position + 90].split()[position > 60 : -1])
