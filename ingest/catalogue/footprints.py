"""A catalogue row's footprint: from a box, a point or a geometry, in any coordinate system."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from outcrop.geo.geometry import box, valid_geometry
from outcrop.model.phrases import phrase

PLAIN_SIGNS = str.maketrans("−－．，", "--.,")
SIDES = ("west", "south", "east", "north")
ANGLE = re.compile(
    r"([NSEW-]?) ?(\d+) ?[°º] ?(?:(\d+(?:[.,]\d+)?) ?['′’] ?(?:(\d+(?:[.,]\d+)?) ?(?:[\"″”]|'')?)?)? ?([NSEW]?)"
)


class NeedsSystem(ValueError):
    """The numbers are no degrees, and nothing says in which grid they are."""


def footprint(cells: Mapping[str, str], crs: str | None) -> dict[str, Any] | None:
    """Raises ValueError for values that are no place."""
    system = cells.get("crs") or crs
    system = f"EPSG:{system}" if system and system.isdigit() else system
    try:
        if text := cells.get("geometry"):
            geometry = _written(text, system)
        elif any(cells.get(side) for side in SIDES):
            geometry = _box([_number(cells.get(side, ""), system) for side in SIDES], system)
        elif cells.get("x") or cells.get("y"):
            geometry = shapely.Point([_number(cells.get(axis, ""), system) for axis in "xy"])
        else:
            return None
        # Databases write zeros where nothing is known.
        if geometry.is_empty or not any(geometry.bounds):
            return None
        return valid_geometry(_in_degrees(geometry, system))
    except (ShapelyError, RuntimeError, KeyError, AttributeError, TypeError) as error:
        raise ValueError(str(error)) from error


def _written(text: str, system: str | None) -> shapely.Geometry:
    if text.startswith("{"):
        return shape(json.loads(text))
    if envelope := re.fullmatch(r"ENVELOPE ?\((.*)\)", text):
        west, east, north, south = map(float, envelope[1].split(","))
        return _box([west, south, east, north], system)
    if re.match(r"[A-Za-z]{5}", text):
        return shapely.from_wkt(text, on_invalid="fix") or shapely.from_wkt(text)
    numbers = [_number(part, system) for part in re.split(r" ?[;/] ?|, |,(?=-?\d+\.)", text)]
    if len(numbers) == 4:
        return _box(numbers, system)
    if len(numbers) != 2:
        raise ValueError(phrase(t"{text[:60]!r} is neither WKT, a box nor a pair of numbers"))
    return shapely.Point(numbers if _is_grid(system) else numbers[::-1])


def _box(sides: list[float], system: str | None) -> shapely.Geometry:
    west, south, east, north = sides
    # West of east by a little is a slip; only a box between the hemispheres crosses the date line.
    if west > east and (_is_grid(system) or not west > 0 > east or west - east < 180):
        west, east = east, west
    if max(map(abs, sides)) > 720:
        return shapely.MultiPoint([(west, south), (east, north)]).envelope
    return box(west, south, east, north)


def _number(text: str, system: str | None) -> float:
    text = text.strip().translate(PLAIN_SIGNS)
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)  # as accountants write negatives
    if angle := ANGLE.fullmatch(text):
        parts = (float((part or "0").replace(",", ".")) for part in angle.groups()[1:4])
        size = sum(part / 60**place for place, part in enumerate(parts))
        return -size if {angle[1], angle[5]} & {"S", "W", "-"} else size
    sign = -1 if text.endswith(("S", "W")) else 1
    digits = re.sub(r"[\s'’°]|[NSEW]$", "", text)
    grouped = re.fullmatch(r"(-?\d{1,3}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
    if grouped and (_is_grid(system) or grouped[3] or digits.count(grouped[2]) > 1):
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    try:
        number = sign * float(digits.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(
            phrase(t"{text[:60]!r} is no coordinate") if text else phrase("a coordinate is missing")
        )
    return number


def _is_grid(system: str | None) -> bool:
    from enrichers.places.printed.systems import grid

    return system is not None and grid(system).is_projected


def _in_degrees(geometry: shapely.Geometry, system: str | None) -> shapely.Geometry:
    if not system:
        if min(map(abs, geometry.bounds)) > 720:
            raise NeedsSystem
        return geometry
    from ingest.catalogue.systems import in_degrees

    return in_degrees(geometry, system)
