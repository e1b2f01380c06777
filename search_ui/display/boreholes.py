"""Lays out borehole logs as columns, to scale, and words their values."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from outcrop.chain import digest
from outcrop.enricher import BoreholeLog, Layer
from outcrop.geo.places import distances_km
from outcrop.model.boreholes.edits import facts
from outcrop.model.boreholes.materials import is_solid
from search_ui.languages.formats import metres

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
    "name": "Name", "lon": "Longitude", "lat": "Latitude", "elevation_m": "Ground level",
    "depth_m": "Depth", "date": "Date", "from_m": "From", "to_m": "To", "description": "Description",
}  # fmt: skip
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
        return f"{edit['about']}: {'confirmed' if edit['is_log'] else 'not a borehole'}"
    said = [
        f"{LABELS[name].lower()} {'left empty' if value in (None, '') else f'“{value}”'}"
        for name, value in edit["values"].items()
    ]
    action = {"add": ["added"], "remove": ["removed"]}.get(edit["action"], [])
    return f"{edit['about']}: {', '.join(action + said) or 'confirmed'}"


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
    return f"{km * 1000:.0f} m" if km < 1 else f"{km:,.1f} km" if km < 100 else f"{km:,.0f} km"
