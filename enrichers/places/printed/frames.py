"""Areas that are printed as their limits, or as the ticks on the frame of a map."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

from enrichers.places.printed.angles import (
    AFTER,
    BEFORE,
    LATITUDE,
    LONGITUDE,
    Angle,
    find_angles,
    side_named,
)
from enrichers.places.printed.found import Area, Point

TO = re.compile(
    r"\W{0,3}(?:[NSEWO]\w{0,4}\.?)? ?(?:and|to|und|bis|et|à|e|en|[-–—]+)\s?(?-i:[NSEW] ?)?", re.I
)
AXIS = re.compile(rf"\b(?:({LATITUDE})|{LONGITUDE})s?\W{{0,3}}(?:\w+ )?$", re.IGNORECASE)
TICK_LINE = re.compile(r"^(?=.{0,240}$).*(?:[05]00|[°º˚*'’]|\d\.\d\d\.\d).*$", re.MULTILINE)
GRID_TICK = re.compile(r"(?<![\d.,:'’])((?:\d[ ,'’]?)?\d{3}[ ,'’]?[05]00) ?m?[EN]?(?![\w.,])")
LEAST_TICKS, TICK_SHARE, WIDEST_DEGREES, WIDEST_METRES = 4, 0.5, 4, 100_000
Settle = Callable[[list[Point]], int | None]
"""Picks one of several readings, if the document's places tell."""


def find_limits(text: str, language: str | None, settle: Settle) -> Iterator[Area]:
    """As in "between latitudes 20°30' and 21°S and longitudes 140° and 141°E"."""
    angles = [angle for angle in find_angles(text) if angle.marked] if text.count("°") > 3 else []
    for four in zip(angles, angles[1:], angles[2:], angles[3:]):
        spans = [_span(text, *pair, language) for pair in (four[:2], four[2:])]
        axes = {span[0]: span[1] for span in spans if span}
        if len(axes) == 2 and four[2].start - four[1].end < 50:
            yield from _settled(
                four[0].start, four[3].end, axes[False], axes[True], settle, "limits"
            )


def _span(
    text: str, low: Angle, high: Angle, language: str | None
) -> tuple[bool, list[Angle]] | None:
    """Whether it is one of latitudes, and its ends with their sides."""
    if not TO.fullmatch(text, low.end, high.start):
        return None
    before = [BEFORE.search(text[max(0, a.start - 4) : a.start]) for a in (low, high)]
    found = before if all(before) else [AFTER.match(text, a.end) for a in (low, high)]
    sides = [side_named(side[1], language) for side in found if side]
    label = AXIS.search(text[max(0, low.start - 30) : low.start])
    if sides:
        low.side, high.side = sides[0], sides[-1]
        return sides[0] in "NS", [low, high]
    return (bool(label[1]), [low, high]) if label else None


def tick_lines(text: str) -> list[range]:
    """The lines that hold little but round angles and kilometres, if there are enough for a frame."""
    lines, rows, count = [], 0, 0
    for line in TICK_LINE.finditer(text):
        ticks = [(a.end - a.start, a.value) for a in find_angles(line[0]) if _is_tick(a)]
        ticks += [(len(t[0]), _metres(t)) for t in GRID_TICK.finditer(line[0])]
        if sum(length for length, _ in ticks) >= TICK_SHARE * len(line[0]):
            lines.append(range(*line.span()))
            count += len(ticks)
            sizes = sorted(abs(value) for _, value in ticks)
            rows += len(ticks) == 2 and sizes[1] > 1.2 * sizes[0]
    # Where most lines hold a number of each axis, they are the rows of a table.
    return lines if count >= LEAST_TICKS and 2 * rows < len(lines) else []


def find_frame(
    text: str, lines: list[range], settle: Settle, place: Callable[[float, float], Point | None]
) -> Iterator[Area]:
    """`place` turns grid coordinates into degrees, where the grid is known."""
    ticks = "\n".join(text[line.start : line.stop] for line in lines)
    start, end = lines[0].start, lines[0].stop
    metres = list(map(_metres, GRID_TICK.finditer(ticks)))
    groups = _two_groups(metres, WIDEST_METRES)
    for xs, ys in (groups, groups[::-1]) if groups else ():
        corners = [place(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]
        if all(corners):
            yield Area(start, end, shapely.MultiPoint(corners).convex_hull, "frame")
            return
    angles = [angle for angle in find_angles(ticks) if _is_tick(angle)]
    for angle in angles:
        side = AFTER.match(ticks, angle.end)
        angle.value, angle.side = abs(angle.value), side[1] if side and side[1] in "NSEW" else None
    if groups := _two_groups([angle.value for angle in angles], WIDEST_DEGREES):
        first, second = ([a for a in angles if a.value in group] for group in groups)
        for lons, lats in ((first, second), (second, first)):
            sides = [{angle.side for angle in axis} - {None} for axis in (lons, lats)]
            if sides[0] <= {"E", "W"} and sides[1] <= {"N", "S"}:
                yield from _settled(start, end, lons, lats, settle, "frame")


def _metres(tick: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", tick[1]))


def _is_tick(angle: Angle) -> bool:
    return angle.is_round and (angle.marked or angle.step == 60.0**-2)


def _two_groups(values: Sequence[float], widest: float) -> list[list[float]]:
    """The two largest runs of near values: a frame's two axes, without what OCR misread."""
    distinct = np.unique(values)
    runs = np.split(distinct, np.flatnonzero(np.diff(distinct) > widest / 4) + 1)
    largest = sorted(runs, key=lambda run: -np.isin(values, run).sum())[:2]
    is_frame = len(largest) == 2 and all(len(run) > 1 and np.ptp(run) <= widest for run in largest)
    return [run.tolist() for run in largest] if is_frame else []


def _settled(
    start: int, end: int, lons: list[Angle], lats: list[Angle], settle: Settle, kind: str
) -> Iterator[Area]:
    shapes = [
        shapely.box(min(xs), min(ys), max(xs), max(ys))
        for xs in _readings(lons)
        for ys in _readings(lats)
        if max(map(abs, ys)) <= 90
    ]
    middles = [(shape.centroid.x, shape.centroid.y) for shape in shapes if shape.area]
    if middles and (chosen := 0 if len(middles) == 1 else settle(middles)) is not None:
        yield Area(start, end, shapes[chosen], kind)


def _readings(axis: list[Angle]) -> list[list[float]]:
    if all(angle.side for angle in axis):
        return [[angle.signed for angle in axis]]
    signs = {1 if angle.side in "NE" else -1 for angle in axis if angle.side} or {1, -1}
    return [[sign * abs(angle.value) for angle in axis] for sign in sorted(signs, reverse=True)]
