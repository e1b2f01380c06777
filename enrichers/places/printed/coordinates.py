"""A document's coordinates, placed with the help of the places that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.found import Area, Found, Point
from enrichers.places.printed.frames import find_frame, find_limits, tick_lines
from enrichers.places.printed.grids import find_grid_pairs
from enrichers.places.printed.systems import (
    COUNTRY_GRIDS,
    DATUM_NAME,
    LANGUAGE_GRIDS,
    LOCAL_DATUM,
    datum_grids,
    grids_of_levels,
    named_grids,
    zones_around,
)
from outcrop.geo.places import Place, distances_km

HEMISPHERE_KM, GRID_KM, ZONE_KM, BARE_KM, DATUM_KM = 1500, 500, 200, 100, 20
"""How near a known place must be to confirm a hemisphere, a country's grid, a UTM zone, numbers
with no label, or one of a datum's many grids."""
AS_PRINTED_KM = 30
"""Another reading must lie this much nearer than the usual one, as on both sides of Greenwich."""
LEAST_ROWS = 5
NUMBERS = re.compile(r"\d{3}\W{0,2}\d{2}")
"""A document with none such need not be searched for the names of grids."""
SPACES = re.compile(r"[^\S\n ]")


def nearest_km(points: Sequence[Point], known: Sequence[Point]) -> np.ndarray:
    return distances_km(np.array(points), np.array(known)).min(axis=1, initial=np.inf)


def settled(found: Found, known: Sequence[Point]) -> Found | None:
    """Where the print leaves several readings, the known places decide."""
    if len(found.points) == 1 and not (found.is_bare or found.is_usual):
        return found
    km = nearest_km(found.points, known)
    km[1:] += AS_PRINTED_KM * found.is_usual
    if km.min() < (BARE_KM if found.is_bare else HEMISPHERE_KM):
        found = replace(found, points=[found.points[km.argmin()]])
    elif found.is_bare or (found.points[1:] and not found.is_usual):
        return None
    elif found.points[1:]:
        found = replace(found, points=found.points[:1], score=0.6 * found.score)
    return _mirrored(found, known) if found.is_usual else found


def _mirrored(found: Found, known: Sequence[Point]) -> Found:
    """Authors print east for west. The mirror image must lie right at a place that they name."""
    (lon, lat), *_ = found.points
    km = nearest_km(readings := [(lon, lat), (-lon, lat), (lon, -lat)], known)
    if km[0] < GRID_KM or km.min() > DATUM_KM:
        return found
    system = f"{found.system}, in the hemisphere of the places named"
    return replace(found, points=[readings[km.argmin()]], system=system)


class Printed:
    """The coordinates and areas on a document's pages. Positions count through all pages."""

    def __init__(
        self,
        pages: Sequence[str],
        language: str | None,
        named: list[Place],
        hinted: list[Place],
        local_grids: list[str],
    ) -> None:
        """`hinted` places, as in a letterhead, tell a country's grid but not where the site is."""
        self._language, self._named, self._hinted = language, named, hinted
        self._pages, start = [], 0
        for page in pages:
            text = SPACES.sub(" ", page)
            self._pages.append((start, text, tick_lines(text)))
            start += len(page) + 1
        self._text, self._local_grids = "\n".join(text for _, text, _ in self._pages), local_grids
        self._known = [place[2:4] for place in named]
        self._degrees = list(self._in_degrees())
        self._printed = [found.points[0] for found in self._degrees[:20]]
        self._known = self._printed + self._known

    def coordinates(self) -> list[Found]:
        coordinates, rows = list(self._degrees), 0
        for start, text, ticks in self._pages:
            pairs = self._pairs(text, rows >= LEAST_ROWS) if NUMBERS.search(text) else ()
            own = [found.shifted(start) for found in pairs if not _is_on(ticks, found)]
            coordinates, rows = coordinates + own, len(own)
        return sorted(coordinates, key=lambda found: found.start)

    def areas(self) -> Iterator[Area]:
        def place(x: float, y: float) -> Point | None:
            return next((one.points[0] for one in self._pairs(f"E {x:.0f} N {y:.0f}")), None)

        for start, text, ticks in self._pages:
            frames = find_frame(text, ticks, self._choice, place) if ticks else ()
            for area in (*find_limits(text, self._language, self._choice), *frames):
                yield replace(area, start=area.start + start, end=area.end + start)

    def _in_degrees(self) -> Iterator[Found]:
        for start, text, ticks in self._pages:
            limits = find_limits(text, self._language, lambda readings: 0)
            taken = ticks + [range(area.start, area.end) for area in limits]
            for found in find_degrees(text, self._language):
                if not _is_on(taken, found) and (one := settled(found, self._known)):
                    yield one.shifted(start)

    def _choice(self, readings: list[Point]) -> int | None:
        km = nearest_km(readings, self._known)
        return int(km.argmin()) if km.min() < GRID_KM else None

    def _pairs(self, text: str, continues_list: bool = False) -> Iterator[Found]:
        def is_plausible(group: int, point: Point) -> bool:
            _, near, reach = self._guesses[group]
            return not near or bool(nearest_km([point], near) < reach)

        grids = [codes for codes, _, _ in self._guesses]
        for found in find_grid_pairs(text, grids, is_plausible, continues_list):
            if one := settled(found, self._known):
                yield one

    @cached_property
    def _guesses(self) -> list[tuple[Sequence[str], list[Point], float]]:
        """Grids in the order in which they are tried, each with the places that must be in reach."""
        sites = dict.fromkeys(self._printed[:3], 0.0)
        sites |= {place[2:4]: place.spacing_km for place in self._named if not place.is_wide}
        guesses: list[tuple[Sequence[str], list[Point], float]] = [
            (named_grids(self._text), self._known, HEMISPHERE_KM),
            (self._local_grids, [], 0),
        ]
        for place in (*self._named, *self._hinted):
            guesses += [(COUNTRY_GRIDS.get(place.country, ()), [place[2:4]], GRID_KM)]
        datum = " ".join(set(DATUM_NAME.findall(self._text)))
        for site, spacing in sites.items():
            # Among many towns a report names near ones, and a far match is another grid's chance.
            reach = min(ZONE_KM, BARE_KM + 3 * spacing)
            guesses += [([code], [site], reach) for code in zones_around(*site, datum)]
        if (first := next(iter(sites), None)) and (named := LOCAL_DATUM.search(self._text)):
            guesses += [(datum_grids(named[0], *map(round, first)), [*sites], DATUM_KM)]
        guesses += [(grids_of_levels(self._text), [*sites], GRID_KM)]
        return [*guesses, (LANGUAGE_GRIDS.get(self._language or "", ()), self._known, GRID_KM)]


def _is_on(ticks: list[range], found: Found) -> bool:
    """Two ticks that meet in a map's corner are no position."""
    return any(found.start in line or found.end - 1 in line for line in ticks)
