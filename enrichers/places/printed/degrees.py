"""Pairs of latitude and longitude."""

import re
from collections.abc import Iterator

from enrichers.places.printed.angles import (
    AFTER,
    BEFORE,
    LATITUDE,
    LONGITUDE,
    Angle,
    find_angles,
    side_named,
)
from enrichers.places.printed.found import Found, Point
from enrichers.places.printed.systems import datum_in, grid
from outcrop.geo.places import KM_PER_DEGREE
from outcrop.geo.systems import UNKNOWN_DATUM_KM

LABEL = re.compile(
    rf"\b(?:({LATITUDE})|({LONGITUDE}))\b"
    r"(?:\W*(?:of|de|di|von|deg|dd|dms|(?:WGS|GDA|AGD|NAD|ED|ETRS) ?\d+))?[^\w−-]{0,30}$",
    re.IGNORECASE,
)
PAIR_LABEL = re.compile(
    r"(?:[ck]o-?[oö]rdina|coordonn|WGS ?84|GPS|lat\w*\W+lon|lon\w*\W+lat)\D{0,20}$", re.IGNORECASE
)
HEADS = re.compile(
    rf"\b(?:(?:{LATITUDE})\b.{{0,40}}\b(?:{LONGITUDE})|((?:{LONGITUDE})\b.{{0,40}}\b(?:{LATITUDE})))\b",
    re.IGNORECASE | re.DOTALL,
)
JOINT = re.compile(r"[ ,;/|]{1,6}")
MERIDIANS = {
    r"M(?:onte|t?\.?) Mario|\b(?:of|from|di|da) Rom[ea]\b": 12.452333,
    r"\bFerro\b": -17.666667,
}
GAP, LEAD = 70, 50
FINE, COARSE = 0.005, 0.02
"""In degrees. A bare pair must be fine; a coarse one, as in whole degrees, is hardly a site."""


def find_degrees(text: str, language: str | None) -> Iterator[Found]:
    angles, heads = find_angles(text), HEADS.search(text)
    place, floor = 0, 0
    while place + 1 < len(angles):
        first, second = angles[place : place + 2]
        found = None
        if second.start - first.end <= GAP:
            found = _named_pair(text, first, second, floor, language) or _bare_pair(
                text, first, second, heads
            )
        if found:
            yield found
            floor = found.end
        place += 2 if found else 1


def _named_pair(
    text: str, first: Angle, second: Angle, floor: int, language: str | None
) -> Found | None:
    """Each angle has a side or a label."""
    lead = max(floor, first.start - LEAD)
    stretches = text[lead : first.start], text[first.end : second.start]
    if not re.search(r"[^\W\d_]", stretches[1]):
        return None  # as in most of a table
    before = [BEFORE.search(stretch[-16:]) for stretch in stretches]
    after = [AFTER.match(text, angle.end) for angle in (first, second)]
    labels = [
        LABEL.search(BEFORE.sub("", stretch)) or LABEL.search(stretch) for stretch in stretches
    ]
    # In "N 46° E 7° N 47° …" the side after the second angle opens the next pair.
    opens_next = all(before) and after[1] and before[0] and after[1][1][0] == before[0][1][0]
    is_leading = all(before) and (opens_next or not all(after))
    sides = before if is_leading else after if all(after) or all(labels) else [None, None]
    axes = {}
    for angle, side, label in zip((first, second), sides, labels):
        angle.side = side and side_named(side[1], language)
        if angle.side or label:
            axes[angle.side in "NS" if angle.side else bool(label and label[1])] = angle
    if len(axes) < 2 or abs(axes[True].value) > 90:
        return None
    # "dips 30°N and strikes 80°E" is no place, and neither is a pair that a sentence parts.
    step = max(first.step, second.step)
    if not all(labels):
        is_prose = len(re.findall(r"[^\W\d_]{2,}|\d+", stretches[1])) > (3 if step < COARSE else 1)
        is_loose = step >= 1 and not re.fullmatch(r" ?[NSEW]?[ ,;/]+[NSEW]? ?", stretches[1])
        if is_prose or is_loose or (step >= 0.1 and not (first.marked and second.marked)):
            return None
    start = first.start - len(before[0][0]) if is_leading and before[0] else first.start
    end = after[1].end() if sides is after and after[1] else second.end
    points = [(lon, lat) for lat in _either_side(axes[True]) for lon in _either_side(axes[False])]
    found = _found(text, start, end, points, step)
    # 320500N 152300E may as well be metres of a grid.
    found.is_bare = first.is_packed and not re.search(
        r"\b0\d{6}|\b1[0-7]\d{5}", text[start:end] + " "
    )
    return found


def _bare_pair(text: str, first: Angle, second: Angle, heads: re.Match[str] | None) -> Found | None:
    """Two angles side by side, after one label for both or under the heads of a table."""
    step = max(first.step, second.step)
    if step > (COARSE if first.marked and second.marked else FINE):
        return None
    is_stacked = heads and first.marked and second.marked and text[first.end : second.start] == "\n"
    if not (is_stacked or JOINT.fullmatch(text, first.end, second.start)):
        return None
    has_label = bool(PAIR_LABEL.search(text, max(0, first.start - LEAD), first.start))
    is_listed = heads is not None and heads.start() < first.start
    if not has_label and step > 1e-4 and not (first.marked and second.marked):
        # Columns of measurements have three decimals too, and times look like angles.
        is_sexagesimal = not re.fullmatch(r"\W?\d+[.,]\d+", text[first.start : first.end])
        if not (is_listed and is_sexagesimal):
            return None
    first.side = second.side = None
    orders = (
        [(first, second), (second, first)]
        if heads and heads[1]
        else [(second, first), (first, second)]
    )
    points = [
        (x, y)
        for lon, lat in orders
        if abs(lat.value) <= 90
        for y in _either_side(lat)
        for x in _either_side(lon)
    ]
    if not points or min(abs(first.value), abs(second.value)) == 0:
        return None
    found = _found(text, first.start, second.end, points, step)
    found.is_bare = not (has_label or (is_listed and first.marked and second.marked))
    return found


def _either_side(angle: Angle) -> list[float]:
    """Reports from the south and the west often leave the side out."""
    return [angle.signed] if angle.side or angle.value < 0 else [angle.value, -angle.value]


def _found(text: str, start: int, end: int, points: list[Point], step: float) -> Found:
    around = text[max(0, start - 100) : end + 60]
    rounding_km = step * KM_PER_DEGREE / 2**0.5
    system, precision = "Degrees", max(rounding_km, UNKNOWN_DATUM_KM)
    for name, meridian in MERIDIANS.items():
        if abs(points[0][0]) < 40 and re.search(name, text[start : end + 30]):
            points = [(lon + meridian, lat) for lon, lat in points]
    if datum := datum_in(around):
        named = grid(datum)
        points = [named.place(*point) or point for point in points]
        system, precision = named.name, max(rounding_km, 0.01)
    score = 0.9 if step < COARSE else 0.2 if step < 1 else 0.05
    return Found(start, end, points, system, score, precision, is_usual=True)
