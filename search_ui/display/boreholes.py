"""Lays out borehole logs as columns, to scale, and words their values."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from flask_babel import gettext

from outcrop.chain import digest
from outcrop.enricher import BoreholeLog, Layer
from outcrop.geo.places import distances_km
from outcrop.model.boreholes.edits import facts
from outcrop.model.boreholes.materials import is_solid
from outcrop.model.phrases import phrase
from search_ui.languages import language, translated
from search_ui.languages.formats import metres, regrouped

HEIGHT, TOP, FOOT, AXIS, WIDTH, PITCH = 520, 44, 26, 50, 88, 132
"""In pixels. A column is `WIDTH` wide, and the next begins `PITCH` further on."""
TICKS = 10
OPEN_END = 1.1
"""How far beyond its top a layer is drawn whose bottom is not known."""
COLOURS = {
    "#c9c9c9": "backfill concrete asphalt", "#b9a184": "topsoil soil", "#b08d6e": "peat mud",
    "#c7aed6": "clay", "#bfd0a0": "silt loam loess", "#f6df8e": "sand",
    "#f0b877": "gravel pebble cobble boulder scree", "#cfc6ae": "moraine", "#e7c65a": "sandstone",
    "#d99a62": "conglomerate breccia", "#a99bc4": "claystone shale", "#9db583": "siltstone",
    "#a9cfc6": "marl", "#9cc4e4": "limestone dolomite chalk marble", "#969696": "coal lignite",
    "#eda3a3": "granite granodiorite diorite gneiss",
}  # fmt: skip
OTHER_ROCK, OTHER_SOIL, UNKNOWN = "#cfa9b8", "#e4dcc3", "#ffffff"
LABELS = {
    "name": phrase("Name"), "lon": phrase("Longitude"), "lat": phrase("Latitude"),
    "elevation_m": phrase("Ground level"), "depth_m": phrase("Depth"), "date": phrase("Date"),
    "from_m": phrase("From"), "to_m": phrase("To"), "description": phrase("Description"),
}  # fmt: skip
ABOUT_A_ROW = re.compile(r"(?P<name>.*), (?:layer|groundwater)(?: at (?P<depth>\S+) m)?")
"""An edit keeps what it is about in English."""
_COLOUR_OF = {term: colour for colour, terms in COLOURS.items() for term in terms.split()}


class Band(NamedTuple):
    place: int
    layer: Layer
    start: float
    length: float


class Column(NamedTuple):
    place: int
    """Among the logs that were given."""
    log: BoreholeLog
    x: float
    top: float
    bottom: float
    bands: list[Band]
    water: list[float]
    distance: str
    """From the column before it."""


class Drawing(NamedTuple):
    width: int
    height: int
    column_width: int
    is_by_level: bool
    ticks: list[tuple[float, str]]
    columns: list[Column]


def drawing(logs: Mapping[int, BoreholeLog], *, by_level: bool = False) -> Drawing:
    """On one scale: of elevation, which each log must then have, or of depth."""
    grounds = {place: log.elevation_m or 0 if by_level else 0 for place, log in logs.items()}
    highest = max(grounds.values())
    span = max(highest - grounds[place] + deepest(log) for place, log in logs.items())
    scale, columns = HEIGHT / span, []
    order = _along_their_line(logs)
    distances = ["", *(_distance(logs[first], logs[second]) for first, second in pairwise(order))]
    for position, place in enumerate(order):
        log, top = logs[place], TOP + (highest - grounds[place]) * scale
        own = [band._replace(start=top + band.start) for band in bands(log, scale)]
        water = sorted({top + max(reading.depth_m, 0) * scale for reading in log.groundwater})
        x, bottom = AXIS + position * PITCH, top + deepest(log) * scale
        columns.append(Column(place, log, x, top, bottom, own, water, distances[position]))
    ticks = [
        (TOP + (highest - level) * scale, metres(level if by_level else -level))
        for level in _round_numbers(highest - span, highest)
    ]
    width = AXIS + (len(logs) - 1) * PITCH + WIDTH + 22
    return Drawing(width, TOP + HEIGHT + FOOT, WIDTH, by_level, ticks, columns)


def bands(log: BoreholeLog, scale: float) -> Iterator[Band]:
    """A last layer without a bottom reaches the column's foot. Others need both their depths."""
    for place, layer in enumerate(log.layers):
        bottom = deepest(log) if layer.to_m is None and layer is log.layers[-1] else layer.to_m
        if layer.from_m is not None and bottom is not None and bottom > layer.from_m:
            yield Band(place, layer, layer.from_m * scale, (bottom - layer.from_m) * scale)


def deepest(log: BoreholeLog) -> float:
    depths = [log.depth_m, *(one.to_m for one in log.layers), *(w.depth_m for w in log.groundwater)]
    if log.depth_m is None and log.layers and log.layers[-1].to_m is None:
        depths.append((log.layers[-1].from_m or 0) * OPEN_END)
    return max(0.1, *(depth or 0 for depth in depths))


def colour(lithology: str | None) -> str:
    other = OTHER_ROCK if is_solid(lithology) else OTHER_SOIL
    return _COLOUR_OF.get(lithology, other) if lithology else UNKNOWN


def seal_of(log: BoreholeLog) -> str:
    """Tells whether a form was filled in for this very log."""
    return digest([log.page, facts(log)])


def log_edit_in_words(edit: Mapping[str, Any]) -> str:
    if "is_log" in edit:
        said = [] if edit["is_log"] else [gettext("not a borehole")]
    else:
        action = {"add": [gettext("added")], "remove": [gettext("removed")]}.get(edit["action"], [])
        said = action + [_value_in_words(name, value) for name, value in edit["values"].items()]
    changes = ", ".join(said) or gettext("confirmed")
    return gettext("%(subject)s: %(changes)s", subject=_subject(edit), changes=changes)


def _subject(edit: Mapping[str, Any]) -> str:
    row = ABOUT_A_ROW.fullmatch(edit["about"]) if "key" in edit else None
    name = row["name"] if row else edit["about"]
    name = gettext("Unnamed borehole") if name == "Unnamed borehole" else name
    if not row:
        return name
    is_layer, depth = edit["part"] == "layers", row["depth"]
    if depth and is_layer:
        return gettext("%(hole)s, layer at %(depth)s m", hole=name, depth=depth)
    if depth:
        return gettext("%(hole)s, groundwater at %(depth)s m", hole=name, depth=depth)
    if is_layer:
        return gettext("%(hole)s, layer", hole=name)
    return gettext("%(hole)s, groundwater", hole=name)


def _value_in_words(name: str, value: Any) -> str:
    label = translated(LABELS[name])
    label = label if language() == "de" else label.lower()  # a German noun keeps its capital
    if value in (None, ""):
        return gettext("%(field)s left empty", field=label)
    return gettext("%(field)s “%(value)s”", field=label, value=value)


def _round_numbers(least: float, most: float) -> list[float]:
    rough = (most - least) / TICKS
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * count for count in range(math.ceil(least / step), math.floor(most / step) + 1)]


def _along_their_line(logs: Mapping[int, BoreholeLog]) -> list[int]:
    """West to east or south to north, whichever is longer. Those without a position come last."""
    placed = {place: log for place, log in logs.items() if log.lon is not None}
    if not placed:
        return list(logs)
    points = np.array([[log.lon, log.lat] for log in placed.values()])
    points[:, 0] *= math.cos(math.radians(points[0, 1]))
    along = dict(zip(placed, points[:, np.ptp(points, axis=0).argmax()]))
    return sorted(logs, key=lambda place: along.get(place, math.inf))


def _distance(first: BoreholeLog, second: BoreholeLog) -> str:
    if first.lon is None or second.lon is None:
        return ""
    km = distances_km(np.array([first.lon, first.lat]), np.array([second.lon, second.lat])).item()
    return f"{km * 1000:.0f} m" if km < 1 else regrouped(f"{km:,.{1 if km < 100 else 0}f} km")
