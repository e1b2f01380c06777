"""Where a document is about: the coordinates that it prints, and the places that it names."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import field_validator

from enrichers.places.clues.clue import Clue
from enrichers.places.clues.from_files import file_clue
from enrichers.places.clues.weighing import Verdict, weigh
from enrichers.places.lookup import home_places
from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.printed.systems import check_grid
from enrichers.places.sites import footprint, listed_places
from outcrop.enricher import Data, Document, DocumentEnricher, Geo, Options
from outcrop.model.parts.zoning import GRID_PAIRS, GridPair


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
    name, version = "places", 4
    requires = {"text", "language", "metadata"}
    may_use = {"title", "filed_logs", "pixels"}
    provides = {
        "places": Data(list[dict[str, Any]]),
        "footprint": Geo(),
        GRID_PAIRS: Data(list[GridPair], shown=False),
    }
    options: PlaceOptions

    def prepare(self) -> None:
        gazetteer = Gazetteer.of(self.settings)
        gazetteer.prepare()
        home_places(self.options.home, gazetteer)

    def fingerprint(self) -> Any:
        return [super().fingerprint(), Gazetteer.of(self.settings).editions]

    def enrich(self, document: Document) -> dict[str, Any]:
        # Their patterns take long to compile, and every process that loads the chain would pay.
        from enrichers.places.clues.gathering import gather_clues
        from enrichers.places.unplaced import unplaced_pairs

        pages, gazetteer = [page.text for page in document.pages], Gazetteer.of(self.settings)
        starts = list(accumulate((len(page) + 1 for page in pages), initial=0))
        clues: list[Clue] = []
        points: list[Clue] = []
        if own := file_clue(document):
            verdict = Verdict(own, 1.0, np.zeros(0))
        else:
            home = home_places(self.options.home, gazetteer)
            clues, points = gather_clues(document, gazetteer, home, self.options.local_grids)
            verdict = weigh(clues)
        return {
            "places": listed_places("\n".join(pages), starts, verdict, clues, points),
            "footprint": footprint(verdict, clues),
            GRID_PAIRS: None if own or points else unplaced_pairs(pages, starts) or None,
        }
