"""A document's coordinates, placed with the help of the places that it names."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from enrichers.places.degrees import find_degrees
from enrichers.places.found import Found
from enrichers.places.grids import COUNTRY_GRIDS, find_grid_pairs, named_grids, zone_of
from outcrop.geo.places import Place, distances_km

HEMISPHERE_KM, GRID_KM, ZONE_KM = 1500, 500, 200
"""How near a known place must be to confirm a hemisphere, a country's grid, or a UTM zone."""


def find_coordinates(
    pages: Sequence[str],
    language: str | None,
    named: list[Place],
    hinted: list[Place],
    local_grids: list[str],
) -> list[Found]:
    """`hinted` places, as in a letterhead, tell a country's grid but not where the site is."""
    starts = list(accumulate((len(page) + 1 for page in pages), initial=0))
    degrees = [
        _shifted(settled, start)
        for start, text in zip(starts, pages)
        for found in find_degrees(text, language)
        if (settled := with_hemisphere(found, [place[2:4] for place in named]))
    ]
    printed = [found.points[0] for found in degrees[:20]]
    sites = printed + [place[2:4] for place in named if place.kind in ("town", "own")]
    known = printed + [place[2:4] for place in named]
    national = [
        (COUNTRY_GRIDS[p.country], [p[2:4]], GRID_KM)
        for p in (*named, *hinted)
        if p.country in COUNTRY_GRIDS
    ]
    guesses = [
        (named_grids("\n".join(pages)), known, HEMISPHERE_KM),
        (local_grids, [], 0),
        *national,
    ]
    guesses += [([zone_of(*site)], [site], ZONE_KM) for site in sites]

    def is_plausible(group: int, point: tuple[float, float]) -> bool:
        _, near, reach = guesses[group]
        return not near or bool(distances_km(np.array(point), np.array(near)).min() < reach)

    return degrees + [
        _shifted(settled, start)
        for start, text in zip(starts, pages)
        for found in find_grid_pairs(text, [codes for codes, _, _ in guesses], is_plausible)
        if (settled := with_hemisphere(found, known))
    ]


def _shifted(found: Found, start: int) -> Found:
    return replace(found, start=found.start + start, end=found.end + start)


def with_hemisphere(found: Found, known: list[tuple[float, float]]) -> Found | None:
    """Where it is not printed, the known places decide."""
    points = found.points
    if found.unsure_side:
        points = [
            (east * points[0][0], north * points[0][1]) for east in (1, -1) for north in (1, -1)
        ]
    if len(points) == 1:
        return found
    nearest = distances_km(np.array(points), np.array(known)).min(axis=1, initial=np.inf)
    if nearest.min() < HEMISPHERE_KM:
        return replace(found, points=[points[nearest.argmin()]])
    return replace(found, score=0.6 * found.score) if found.unsure_side else None
