"""Where a document is about: the coordinates that it prints, and the places that it names."""

from itertools import accumulate
from pathlib import Path
from typing import Any

from pydantic import field_validator

from enrichers.body import body_text
from enrichers.places.coordinates import find_coordinates
from enrichers.places.gazetteer import Gazetteer
from enrichers.places.grids import check_grid
from enrichers.places.lookup import home_places
from enrichers.places.mentions import find_mentions
from enrichers.places.sites import footprint, ranked_sites
from enrichers.places.toponyms import find_toponyms
from outcrop.enricher import Data, Document, DocumentEnricher, Geo, Options
from outcrop.geo.places import Place

CITY = 20_000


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
    name, version = "places", 3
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
        named = [t.place for t in sorted(toponyms, key=lambda t: -len(t.mentions) * t.belief)[:5]]
        hinted = _cities_in("\n".join(pages[:2]), gazetteer)
        coordinates = find_coordinates(
            pages, language, named + home, hinted, self.options.local_grids
        )
        if coordinates:
            sample = coordinates[:: len(coordinates) // 20 + 1]
            printed = [Place("", "town", *found.points[0]) for found in sample]
            toponyms = find_toponyms(body, language, gazetteer, home + printed)
        sites = ranked_sites("\n".join(pages), coordinates, toponyms)
        return {"places": [site.as_json(starts) for site in sites], "footprint": footprint(sites)}


def _cities_in(text: str, gazetteer: Gazetteer) -> list[Place]:
    mentions = (mention for mention in find_mentions(text, gazetteer) if mention.cue >= 0)
    largest = (next(iter(gazetteer.named(mention.name))) for mention in mentions)
    return [place for place in dict.fromkeys(largest) if place.population > CITY]
