"""Finds the one place that someone means by what they typed."""

import math
import re
from collections.abc import Callable

import numpy as np

from enrichers.places.extents import area_name
from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.toponyms import holds
from outcrop.errors import BadInput
from outcrop.geo.places import Place, distances_km, name_key
from outcrop.geo.systems import local_grids
from outcrop.settings import Settings

Covered = Callable[[list[Place]], list[Place]]
"""Picks the places near which the archive has documents."""
_REGION = r"kanton|cantone?|(?:bundes)?land|state|provinc(?:e|ia)|provinz|r[eé]gione?|territory"
_COUNTY = r"county|(?:land)?kreis|bezirk|district|distretto|d[eé]partement"
CALLED_AREA = re.compile(
    rf"(?:({_REGION})|{_COUNTY}) (?:(?:of|de la|de|du|des|di|del|della|dei) |d'|de l')?(?P<after>.+)"
    rf"|(?P<before>[^,]+) (?:({_REGION})|{_COUNTY})(?P<around>,.*)?",
    re.IGNORECASE,
)
SEAT_SHARE = 0.02
"""A town with this much of its namesake area's people is what the bare name means."""
MOST_READINGS = 4


def locate(text: str, settings: Settings, covered: Covered | None = None) -> tuple[str, Place]:
    """A label that says which place was taken, and the place."""
    # Its patterns take long to compile, and every process that loads the chain would pay.
    from enrichers.places.typed import readings_of

    text = text.strip()
    if readings := readings_of(text, local_grids(settings)):
        places = [Place(one.described, "own", *one.point) for one in readings]
        place = _only_reading(text, places, covered)
        return (f"{text} = {place.name}" if places[1:] else text), place
    place = meant_place(text, settings, covered)
    return ", ".join(filter(None, (place.name, place.country * (place.kind != "country")))), place


def _only_reading(text: str, places: list[Place], covered: Covered | None) -> Place:
    likely = (covered(places) if covered and places[1:] else []) or places
    if likely[1:]:
        listed = "; ".join(place.name for place in likely[:MOST_READINGS])
        raise BadInput(
            t"{text} leaves its grid or its hemisphere open, and may mean {listed}.",
            "Add N or S and E or W, or name the grid, as in LV03, OSGB, UTM 32N or EPSG:28992.",
        )
    return likely[0]


def meant_place(text: str, settings: Settings, covered: Covered | None = None) -> Place:
    """Plain "Bern" is the city, and "Kanton Bern" is the canton."""
    gazetteer = Gazetteer.of(settings)
    home = home_places(settings.enrichers.get("places", {}).get("home"), gazetteer)
    if not gazetteer.named(text.partition(",")[0]) and (called := CALLED_AREA.fullmatch(text)):
        name = called["after"] or called["before"] + (called["around"] or "")
        kind = "region" if called[1] or called[4] else "county"
        namesakes = _candidates(name, gazetteer)
        areas = {one: main for one, main in namesakes.items() if one.kind == kind}
        place = _likeliest(text, areas or namesakes, home, covered)
        if place.bounds:
            return place
        # The gazetteer knows the canton as Lucerne alone, but the town as Luzern too.
        around = gazetteer.named(area_name(place, kind))
        return next((one for one in around if one.kind == kind and holds(one, place)), place)
    candidates = _candidates(text, gazetteer)
    return seat_or_itself(_likeliest(text, candidates, home, covered), candidates)


def seat_or_itself(place: Place, namesakes: dict[Place, bool]) -> Place:
    """The town after which a region or a county is named."""
    seats = (
        town
        for town, is_main in namesakes.items()
        if town.kind == "town" and is_main and place.kind != "country" and holds(place, town)
        if town.population >= SEAT_SHARE * place.population
    )
    return next(seats, place)


def home_places(home: str | None, gazetteer: Gazetteer) -> list[Place]:
    return [_likeliest(home, _candidates(home, gazetteer), [], None)] if home else []


def _candidates(text: str, gazetteer: Gazetteer) -> dict[Place, bool]:
    """Those of its name, within what follows a comma."""
    name, *around = (part.strip() for part in text.split(","))
    candidates = dict(gazetteer.named(name))
    for outer in filter(None, around):
        areas = gazetteer.named(outer)
        candidates = {
            place: is_main
            for place, is_main in candidates.items()
            if outer.upper() in place.region.split(".") or any(holds(a, place) for a in areas)
        }
    return candidates if name_key(name) else {}


def _likeliest(
    text: str, candidates: dict[Place, bool], home: list[Place], covered: Covered | None
) -> Place:
    """The largest, and rather at home than abroad."""
    if not candidates and re.search(r"\d\D+\d|\d{4}", text):
        raise BadInput(
            t"{text} is no position: the numbers fit no grid, or it lacks a zone.",
            "Write it as 46.75, 7.63, as LV95 2614000 1178000, or as MGA 55 606570 7591345.",
        )
    if not candidates:
        raise BadInput(
            t"No place named {text} is known.",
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
