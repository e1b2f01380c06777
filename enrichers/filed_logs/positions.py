"""Turns a data file's coordinates into degrees. Without a known grid, a hole stays unplaced."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.mentions import find_mentions
from enrichers.places.printed.systems import (
    COUNTRY_GRIDS,
    IRISH_GRIDS,
    check_grid,
    grid,
    named_grids,
)
from outcrop.geo.places import Place, distances_km
from outcrop.geo.systems import local_grids
from outcrop.model.phrases import phrase
from outcrop.settings import Settings

ANGLE = re.compile(
    r"([-+NSEW]?) *(\d{1,3}(?:\.\d+)?)(?:[^\d.]+([\d.]+))?(?:[^\d.]+([\d.]+))?[^\dNSEW]*([NSEW]?)"
)
SITE_KM = 20


class Position(NamedTuple):
    lon: float | None = None
    lat: float | None = None
    coordinates: str | None = None
    doubt: str | None = None


def in_degrees(longitude: str, latitude: str) -> Position | None:
    """From decimals, or from degrees, minutes and seconds. Zeros stand for no position."""
    lon, lat = _angle(longitude), _angle(latitude)
    if lon is None or lat is None or abs(lon) > 180 or abs(lat) > 90 or lon == lat == 0:
        return None
    return Position(round(lon, 7), round(lat, 7), f"{latitude}, {longitude}")


def on_grid(
    x: float | None, y: float | None, system: str, settings: Settings, site: str = ""
) -> Position:
    """`system` is what the file calls its grid. `site` may name a town, which can tell the grid."""
    if not x or not y:
        return Position()
    printed = f"{x:.12g} / {y:.12g}"
    named = _grids_in(system)
    for code in named or map(check_grid, local_grids(settings)):
        if point := grid(code).place(x, y):
            return Position(round(point[0], 7), round(point[1], 7), printed)
    is_free = not named and "local" not in system.lower()
    for town in _towns(site, Gazetteer.of(settings)) if site and is_free else ():
        irish = IRISH_GRIDS if town.country == "GB" else ()
        for code in (*COUNTRY_GRIDS.get(town.country, ()), *irish):
            point = grid(code).place(x, y)
            if point and distances_km(np.array(point), np.array([town[2:4]])).min() < SITE_KM:
                name = grid(code).name
                doubt = phrase(t"The file names no grid. {name} puts it near {town.name}.")
                return Position(round(point[0], 7), round(point[1], 7), printed, doubt)
    doubt = phrase(
        "They lie outside the file's grid." if named else "The file names no known grid."
    )
    return Position(coordinates=printed, doubt=doubt)


@lru_cache(64)
def _grids_in(system: str) -> list[str]:
    named = named_grids(system.upper())
    # A zone without its hemisphere gives two grids, and both would hold the numbers.
    return [] if named[1:] and grid(named[0]).name.startswith("WGS") else named


@lru_cache(1)
def _towns(site: str, gazetteer: Gazetteer) -> list[Place]:
    gazetteer.prepare()
    named = (gazetteer.named(mention.name) for mention in find_mentions(site, gazetteer))
    return [one for places in named for one in places if one.kind == "town"]


def _angle(text: str) -> float | None:
    if not (found := ANGLE.fullmatch(text.strip().upper().replace("DEG", " ").replace(",", "."))):
        return None
    try:
        size = sum(float(part or 0) / 60**place for place, part in enumerate(found.groups()[1:4]))
    except ValueError:
        return None
    return -size if set(found[1] + found[5]) & set("-SW") else size
