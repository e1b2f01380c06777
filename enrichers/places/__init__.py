"""Where a document is about: the coordinates that it prints."""

from typing import Any

import shapely
from pydantic import field_validator

from enrichers.places.degrees import find_degrees
from enrichers.places.grids import find_grid_pairs, grid, named_grids
from outcrop.enricher import Data, Document, DocumentEnricher, Geo, Options


class PlaceOptions(Options):
    local_grids: list[str] = []
    """Projected systems, such as EPSG:21781, in which bare pairs of numbers are read."""

    @field_validator("local_grids")
    @classmethod
    def _exist(cls, codes: list[str]) -> list[str]:
        for code in codes:
            try:
                grid(code)
            except RuntimeError:
                raise ValueError(f"{code} is no coordinate system; write it as EPSG:2056") from None
        return codes


class Places(DocumentEnricher):
    name, version = "places", 1
    requires = {"text", "language"}
    provides = {"places": Data(list[dict[str, Any]]), "footprint": Geo()}
    options: PlaceOptions

    def enrich(self, document: Document) -> dict[str, Any]:
        fallbacks = [named_grids(document.text), self.options.local_grids]
        places: dict[tuple[float, float], dict[str, Any]] = {}
        for page in document.pages:
            text = page.text
            for found in (
                *find_degrees(text, document["language"]),
                *find_grid_pairs(text, fallbacks),
            ):
                if len(found.points) == 1:
                    lon, lat = (round(value, 6) for value in found.points[0])
                    entry = {
                        "text": " ".join(text[found.start : found.end].split()),
                        "page": page.number,
                    }
                    places.setdefault(
                        (lon, lat), entry | {"lon": lon, "lat": lat, "score": found.score}
                    )
        return {
            "places": sorted(places.values(), key=lambda place: -place["score"]),
            "footprint": shapely.MultiPoint(list(places)) if places else None,
        }
