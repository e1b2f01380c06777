"""Turns a hole's printed coordinates into degrees, with the help of the document around it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from enrichers.places.printed.coordinates import (
    DATUM_KM,
    GRID_KM,
    HEMISPHERE_KM,
    ZONE_KM,
    nearest_km,
    settled,
)
from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.grids import find_grid_pairs
from enrichers.places.printed.systems import (
    COUNTRY_GRIDS,
    LANGUAGE_GRIDS,
    LOCAL_DATUM,
    datum_grids,
    grids_of_levels,
    named_grids,
    zones_around,
)
from outcrop.enricher import Document
from outcrop.model.phrases import phrase

GUESSED = phrase("The grid is a guess from the language.")
NEAREST = phrase("The grid is the one of its datum that puts it nearest to the document's site.")
UNSURE_SIDE = phrase("The hemisphere is not printed.")


class Placer:
    def __init__(
        self, document: Document, places: Sequence[Mapping[str, Any]], local_grids: Sequence[str]
    ) -> None:
        self._document, self._local_grids = document, local_grids
        self._pages = {page.number: page for page in document.pages}
        self._language = document.values.get("language")
        self._places = places[:5]
        self._known = [(place["lon"], place["lat"]) for place in self._places]

    @cached_property
    def _named(self) -> list[str]:
        return named_grids(self._document.text)

    def place(self, printed: str, page: int) -> tuple[float, float, str | None] | None:
        """Longitude, latitude, and any doubt about them."""
        for degrees in find_degrees(printed, self._language):
            if found := settled(degrees, self._known):
                return *_rounded(
                    found.points[0]
                ), UNSURE_SIDE if found.score < degrees.score else None
        text = self._pages[page].text
        signed = grids_of_levels(text)
        countries = (place.get("country") for place in self._places)
        national = [code for country in countries for code in COUNTRY_GRIDS.get(country or "", ())]
        zones = [zones_around(*point, text)[0] for point in self._known]
        guesses = [
            (named_grids(text), 0), (self._local_grids, 0), (signed, 0),
            (self._named, HEMISPHERE_KM if self._known else 0),
            (national, GRID_KM), (zones, ZONE_KM),
            (LANGUAGE_GRIDS.get(self._language or "", ()), 0),
        ]  # fmt: skip
        for codes, reach in guesses:
            for pair in find_grid_pairs(f"Coordinates {printed}", [codes]):
                found = settled(pair, self._known)
                if found and (not reach or self._km_from_known(found.points[0]) < reach):
                    is_guess = codes is guesses[-1][0]
                    return *_rounded(found.points[0]), GUESSED if is_guess else None
        return self._on_datum(printed, text)

    def _on_datum(self, printed: str, text: str) -> tuple[float, float, str] | None:
        """In whichever grid of a named datum puts it beside the document's site."""
        if not self._known or not (datum := LOCAL_DATUM.search(text)):
            return None
        points = [
            pair.points[0]
            for code in datum_grids(datum[0], *map(round, self._known[0]))
            for pair in find_grid_pairs(f"Coordinates {printed}", [[code]])
        ]
        best = min(points, key=self._km_from_known, default=None)
        return (*_rounded(best), NEAREST) if best and self._km_from_known(best) < DATUM_KM else None

    def _km_from_known(self, point: tuple[float, float]) -> float:
        return float(nearest_km([point], self._known)[0])


def _rounded(point: tuple[float, float]) -> tuple[float, float]:
    return round(point[0], 7), round(point[1], 7)
