"""Turns a hole's printed coordinates into degrees, with the help of the document around it."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from enrichers.places.coordinates import GRID_KM, ZONE_KM, with_hemisphere
from enrichers.places.degrees import find_degrees
from enrichers.places.grids import (
    BRITISH_GRID,
    COUNTRY_GRIDS,
    SWISS_GRIDS,
    find_grid_pairs,
    named_grids,
    zone_of,
)
from outcrop.enricher import Document
from outcrop.geo.places import distances_km

GAUSS_KRUEGER = ("EPSG:31466", "EPSG:31467", "EPSG:31468", "EPSG:31469")
GAUSS_BOAGA, LAMBERT = ("EPSG:3003", "EPSG:3004"), ("EPSG:2154", "EPSG:27572")
SIGNS = {
    r"\bm ?\.? ?[üu]\.? ?M\b|\bm ?\.?s\.? ?m\b|\bm s/mer": SWISS_GRIDS,
    r"(?i:\b(?:m ?)?AOD\b)|\bm ?OD\b|(?<=\d)m ?OD\b": (BRITISH_GRID,),
    r"(?<![A-Za-z])m ?P\.?D\b": COUNTRY_GRIDS["HK"],
    r"\bm?NAP\b|N\.A\.P|\bRD\b|(?i:maaiveld)": COUNTRY_GRIDS["NL"],
    r"\bm?NGF\b|Lambert": LAMBERT,
    r"\bm?TAW\b|Lambert ?72": ("EPSG:31370",),
    r"\bm?NH?N\b|(?i:gau(?:ss|ß).kr|rechtswert)": GAUSS_KRUEGER,
    r"Boaga|Roma ?40|Monte Mario": GAUSS_BOAGA,
}
"""A log seldom names its grid, but the datum of its levels tells the country."""
BY_LANGUAGE = {
    "de": (*SWISS_GRIDS, *GAUSS_KRUEGER), "fr": (*SWISS_GRIDS, *LAMBERT[:1]),
    "it": (*SWISS_GRIDS, *GAUSS_BOAGA), "nl": COUNTRY_GRIDS["NL"],
}  # fmt: skip
GUESSED = "The grid is a guess from the language."
UNSURE_SIDE = "The hemisphere is not printed."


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
            if found := with_hemisphere(degrees, self._known):
                return *_rounded(
                    found.points[0]
                ), UNSURE_SIDE if found.score < degrees.score else None
        text = self._pages[page].text
        signed = [code for sign, codes in SIGNS.items() if re.search(sign, text) for code in codes]
        countries = (place.get("country") for place in self._places)
        national = [code for country in countries for code in COUNTRY_GRIDS.get(country or "", ())]
        guesses = [
            (named_grids(text), 0), (self._local_grids, 0), (signed, 0), (self._named, 0),
            (national, GRID_KM), ([zone_of(*point) for point in self._known], ZONE_KM),
            (BY_LANGUAGE.get(self._language or "", ()), 0),
        ]  # fmt: skip
        for codes, reach in guesses:
            for pair in find_grid_pairs(f"Coordinates {printed}", [codes]):
                found = with_hemisphere(pair, self._known)
                if found and (not reach or self._km_from_known(found.points[0]) < reach):
                    is_guess = codes is guesses[-1][0]
                    return *_rounded(found.points[0]), GUESSED if is_guess else None
        return None

    def _km_from_known(self, point: tuple[float, float]) -> float:
        return float(distances_km(np.array(point), np.array(self._known)).min())


def _rounded(point: tuple[float, float]) -> tuple[float, float]:
    return round(point[0], 7), round(point[1], 7)
