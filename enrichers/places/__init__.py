"""Where a document is about: the coordinates that it prints, and the places that it names."""

from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import field_validator

from enrichers.body import body_text
from enrichers.places.degrees import find_degrees
from enrichers.places.found import Found
from enrichers.places.gazetteer import Gazetteer
from enrichers.places.grids import COUNTRY_GRIDS, check_grid, find_grid_pairs, named_grids
from enrichers.places.lookup import home_places
from enrichers.places.place import Place, distances_km
from enrichers.places.sites import footprint, ranked_sites
from enrichers.places.toponyms import Toponym, find_toponyms
from outcrop.enricher import Data, Document, DocumentEnricher, Geo, Options

CONFIRMING_KM = 1500


class PlaceOptions(Options):
    home: str | None = None
    """The country, region or town that most of the archive is about."""
    gazetteers: list[Path] = []
    local_grids: list[str] = []
    """Projected systems, such as EPSG:21781, in which bare pairs of numbers are read."""

    @field_validator("local_grids")
    @classmethod
    def _exist(cls, codes: list[str]) -> list[str]:
        return list(map(check_grid, codes))


class Places(DocumentEnricher):
    name, version = "places", 1
    requires = {"text", "language"}
    provides = {"places": Data(list[dict[str, Any]]), "footprint": Geo()}
    options: PlaceOptions

    def prepare(self) -> None:
        gazetteer = Gazetteer.of(self.settings)
        gazetteer.prepare()
        home_places(self.options.home, gazetteer)

    def fingerprint(self) -> Any:
        return [super().fingerprint(), Gazetteer.of(self.settings).editions]

    def enrich(self, document: Document) -> dict[str, Any]:
        pages, language = [page.text for page in document.pages], document["language"]
        starts = list(accumulate((len(page) + 1 for page in pages), initial=0))
        body, gazetteer = "\n".join(body_text(pages)), Gazetteer.of(self.settings)
        home = home_places(self.options.home, gazetteer)
        # Names fix which grid the numbers are in, and the coordinates then which namesake is meant.
        toponyms = find_toponyms(body, language, gazetteer, home)
        coordinates = self._coordinates(pages, starts, language, toponyms, home)
        if coordinates:
            sample = coordinates[:: len(coordinates) // 20 + 1]
            printed = [Place("", "town", *found.points[0]) for found in sample]
            toponyms = find_toponyms(body, language, gazetteer, home + printed)
        sites = ranked_sites("\n".join(pages), coordinates, toponyms)
        return {"places": [site.as_json(starts) for site in sites], "footprint": footprint(sites)}

    def _coordinates(
        self, pages: list[str], starts: list[int], language: str | None, toponyms: list[Toponym],
        home: list[Place],
    ) -> list[Found]:  # fmt: skip
        named = [t.place for t in sorted(toponyms, key=lambda t: -len(t.mentions) * t.belief)[:5]]
        fallbacks = [named_grids("\n".join(pages)), self.options.local_grids]
        fallbacks += [list(COUNTRY_GRIDS.get(place.country, ())) for place in (*named, *home)]
        found = (
            replace(one, start=one.start + start, end=one.end + start)
            for start, text in zip(starts, pages)
            for one in (*find_degrees(text, language), *find_grid_pairs(text, fallbacks))
        )
        return [one for one in (_settled(one, named + home) for one in found) if one]


def _settled(found: Found, known: list[Place]) -> Found | None:
    """Where the hemisphere is not printed, the places that the document names decide."""
    points = found.points
    if found.unsure_side:
        points = [
            (east * points[0][0], north * points[0][1]) for east in (1, -1) for north in (1, -1)
        ]
    if len(points) == 1:
        return found
    km = distances_km(np.array(points), np.array([place[2:4] for place in known]))
    nearest = km.min(axis=1, initial=np.inf)
    if nearest.min() < CONFIRMING_KM:
        return replace(found, points=[points[nearest.argmin()]])
    return replace(found, score=0.6 * found.score) if found.unsure_side else None
