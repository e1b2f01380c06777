"""What a document's coordinates, blocks, sheets and map frames say of its site."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from enrichers.places.clues.clue import Clue
from enrichers.places.printed.found import Area, Found, Point
from outcrop.geo.places import KM_PER_DEGREE, distances_km
from outcrop.model.phrases import phrase
from outcrop.model.sites import AREA_WORDS

COORDINATE_ODDS, LINK_KM, SAME_SPOT_KM = 25.0, 30, 0.4
LEAST_FOR_AREA, MOST_COMPARED, ROW_CHARACTERS = 12, 300, 200
CORNERS = re.compile(
    r"\b(?:corners?|vert(?:ex|ices|ici)|boundar\w+ (?:point|co-?ord)|bounded|thence|enclos\w+|polygon\w*|perimet\w+"
    r"|Eck(?:punkt|koord)\w*|sommets?|périmètre|hoekpunt\w*)",
    re.IGNORECASE,
)
AREA_ODDS = {"blocks": 150.0, "limits": 15.0, "sheet": 2.0, "frame": 1.5}
MAP_ODDS = 15.0
"""For the frame in a document of a page or two, which is that map."""


def point_clues(text: str, coordinates: list[Found]) -> list[Clue]:
    """One for each distinct position. Its odds count how often and how early it is printed."""
    clues: dict[Point, Clue] = {}
    for place, found in enumerate(coordinates):
        is_listed = any(
            _is_next_row(found, other) for other in coordinates[max(0, place - 1) : place + 2]
        )
        point, weight = (
            found.points[0],
            found.score * (1 if is_listed else 3 if place == 0 else 1.4),
        )
        if point in clues:
            clues[point].odds += weight / 2
        else:
            printed = found.words or " ".join(text[found.start : found.end].split())
            clue = Clue(
                "point", "coordinates", point, found.precision_km, weight, printed, found.start
            )
            clues[point] = replace(clue, note=found.system)
    return _without_misread(list(clues.values()))


def _is_next_row(found: Found, other: Found) -> bool:
    """One spot is often printed twice in a row, in degrees and in a grid."""
    is_elsewhere = math.dist(found.points[0], other.points[0]) * KM_PER_DEGREE > SAME_SPOT_KM
    return is_elsewhere and abs(found.start - other.start) < ROW_CHARACTERS


def _without_misread(points: list[Clue]) -> list[Clue]:
    """In a long list, a row far from all the others has a digit wrong."""
    groups = _groups([clue.point for clue in points])
    sizes = {place: len(group) for group in groups for place in group}
    return [
        clue
        for place, clue in enumerate(points)
        if not any(
            sizes[other] > LEAST_FOR_AREA * sizes[place]
            and abs(points[other].position - clue.position) < ROW_CHARACTERS
            for other in range(max(0, place - 2), min(len(points), place + 3))
        )
    ]


def group_clues(text: str, points: list[Clue]) -> Iterator[Clue]:
    """One for each group of positions on the same ground."""
    groups = [[points[place] for place in group] for group in _groups([c.point for c in points])]
    weights = np.array([sum(clue.odds for clue in group) for group in groups]) ** 0.5
    for group, weight in zip(groups, weights):
        sure = min(1.0, max(clue.odds for clue in group))
        odds = COORDINATE_ODDS * sure * weight / weights.sum()
        yield replace(_of_group(text, group), source="coordinates", odds=odds)


def _of_group(text: str, group: list[Clue]) -> Clue:
    points, first = np.array([clue.point for clue in group]), group[0]
    all_points = shapely.MultiPoint(points)
    sample = np.linspace(0, len(group) - 1, min(len(group), MOST_COMPARED)).astype(int)
    km = distances_km(points[sample], points[sample])
    at_spot = (km < SAME_SPOT_KM) @ np.array([group[place].odds for place in sample])
    best = int(at_spot.argmax())
    has_corners = len(group) > 2 and CORNERS.search(
        text, max(0, first.position - 300), first.position + 60
    )
    is_spread = km.max() > SAME_SPOT_KM
    # A well's report prints its own position again and again, and those of its neighbours once.
    others = at_spot[km[best] >= SAME_SPOT_KM]
    stands_out = at_spot[best] > max(2 * others.max(initial=0), len(others) / LEAST_FOR_AREA * 2)
    if is_spread and (has_corners or (len(group) >= LEAST_FOR_AREA and not stands_out)):
        name = phrase(t"{len(group)} positions from {first.text}")
        return Clue.of_area("", all_points.convex_hull, 0, name, first.position, first.note)
    if stands_out:
        spot = [group[place] for place in sample[km[best] < SAME_SPOT_KM]]
        return replace(min(spot, key=lambda clue: clue.radius_km), shape=all_points)
    middle = int(km.max(axis=1).argmin())
    chosen = group[sample[middle]]
    return replace(chosen, radius_km=max(chosen.radius_km, km[middle].max()), shape=all_points)


def area_clues(text: str, areas: list[Area], page_count: int) -> Iterator[Clue]:
    """Blocks and sheets of one size that lie together are one area."""
    alike: dict[tuple[str, float], list[Area]] = defaultdict(list)
    for area in areas:
        size = {"blocks": 0, "sheet": round(area.shape.area, 2)}.get(area.kind, area.start)
        alike[area.kind, size].append(area)
    for (kind, _), own in alike.items():
        odds, note = AREA_ODDS[kind], AREA_WORDS[kind]
        odds = MAP_ODDS if kind == "frame" and page_count <= 2 else odds
        side_km = KM_PER_DEGREE * own[0].shape.area ** 0.5
        middles = [(area.shape.centroid.x, area.shape.centroid.y) for area in own]
        for group in _groups(middles, max(LINK_KM, 1.5 * side_km)):
            first, shape = own[group[0]], shapely.union_all([own[place].shape for place in group])
            words = " ".join(text[first.start : first.end].split())
            words = f"{note}: {words}{' …' * (len(group) > 1)}"
            yield Clue.of_area(kind, shape, odds * len(group) / len(own), words, first.start, note)


def _groups(points: Sequence[Point], link_km: float = LINK_KM) -> list[list[int]]:
    """Points whose cells of this size touch belong together, which takes linear time."""
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place, (lon, lat) in enumerate(points):
        cells[int(lon * KM_PER_DEGREE // link_km), int(lat * KM_PER_DEGREE // link_km)].append(
            place
        )
    groups = []
    while cells:
        group, waiting = [], [next(iter(cells))]
        while waiting:
            x, y = waiting.pop()
            group += cells.pop((x, y), [])
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            waiting += [cell for cell in around if cell in cells]
        groups.append(sorted(group))
    return groups
