"""Finds the one place that someone means by what they typed."""

import math
import re
from collections.abc import Callable

import numpy as np

from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.toponyms import holds
from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.grids import find_grid_pairs
from enrichers.places.printed.systems import SWISS_GRIDS
from outcrop.errors import BadInput
from outcrop.geo.places import Place, distances_km, name_key
from outcrop.settings import Settings

Covered = Callable[[list[Place]], list[Place]]
"""Picks the places near which the archive has documents."""
DECIMAL_PAIR = re.compile(
    r"(-?\d{1,2}(?:[.,]\d+)?)(?:, +|[ ;/]+|,(?=-?\d+\.))(-?\d{1,3}(?:[.,]\d+)?)"
)


def locate(text: str, settings: Settings, covered: Covered | None = None) -> tuple[str, Place]:
    """A label that says which place was taken, and the place."""
    options, text = settings.enrichers.get("places", {}), text.strip()
    points = [found.points[0] for found in find_degrees(text, None)]
    if pair := DECIMAL_PAIR.fullmatch(text):
        lat, lon = (float(number.replace(",", ".")) for number in pair.groups())
        points = [(lon, lat)] if abs(lat) <= 90 and abs(lon) <= 180 else []
    grids = find_grid_pairs(
        f"Coordinates {text}", [options.get("local_grids", []), SWISS_GRIDS[1:]]
    )
    points += [found.points[0] for found in grids if found.is_usual or not found.points[1:]]
    if points:
        return text, Place(text, "own", *points[0])
    gazetteer = Gazetteer.of(settings)
    place = named_place(text, gazetteer, home_places(options.get("home"), gazetteer), covered)
    return ", ".join(filter(None, (place.name, place.country * (place.kind != "country")))), place


def home_places(home: str | None, gazetteer: Gazetteer) -> list[Place]:
    return [named_place(home, gazetteer, [])] if home else []


def named_place(
    text: str, gazetteer: Gazetteer, home: list[Place], covered: Covered | None = None
) -> Place:
    """The largest of its name, within what follows a comma, and rather at home than abroad."""
    name, *around = (part.strip() for part in text.split(","))
    candidates = dict(gazetteer.named(name))
    for outer in filter(None, around):
        areas = gazetteer.named(outer)
        candidates = {
            place: is_main
            for place, is_main in candidates.items()
            if outer.upper() in place.region.split(".") or any(holds(a, place) for a in areas)
        }
    if not candidates or not name_key(name):
        raise BadInput(
            f"No place named {text} is known.",
            "Try a town nearby, add its country after a comma, or give latitude and longitude.",
        )

    known = covered(list(candidates)) if covered and len(candidates) > 1 else []

    def likelihood(place: Place) -> float:
        km = distances_km(np.array(place[2:4]), np.array([near[2:4] for near in home]))
        at_home = (km < 150).any() or any(holds(area, place) for area in home)
        bonus = {"own": 9, "country": 2, "town": 0.9}.get(place.kind, 0)
        return (
            math.log10(place.population + 300)
            + bonus
            + 1.5 * candidates[place]
            + 3 * at_home
            + 2 * (place in known)
        )

    return max(candidates, key=likelihood)
