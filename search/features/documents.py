"""Documents at their sites, and by the ground that they cover."""

from functools import cached_property
from typing import Any, cast

import numpy as np
import shapely
from shapely.geometry import mapping, shape

from outcrop.geo.geometry import parts
from search.features.collection import Bounds, Collection
from search.indices import Body, hits
from search.query.clauses import Clause, all_of
from search.query.request import SearchRequest
from search.searcher import BLANK_HIT
from search.showing.answers import Hit
from search.showing.exports import COLUMNS, PAGE_COLUMNS, SITE_COLUMNS, Export, of_documents

THIN_DEGREES = 1e-4
"""Points and lines of a footprint get this much ground around them, about ten metres."""
WIDEST = 500


class Documents(Collection):
    name, title = "documents", "Documents"
    description = "Each document at its site. One without a site has no geometry."
    parameters, index, order = SearchRequest, "documents", {"id": "[^:]+"}

    @cached_property
    def header(self) -> dict[str, str]:
        """As in an export, but without the id and what depends on a query."""
        best = (f"best_{name}" if name in self._fields else name for name in PAGE_COLUMNS)
        unused = {"id", "score", *best}
        return {
            name: kind for name, kind in self._export([])[1].header.items() if name not in unused
        }

    @property
    def _fields(self) -> list[str]:
        generation = self._indices.generation
        return list(generation.shown_fields) if generation else []

    def _selection(self, search: SearchRequest) -> Clause:
        return self._searcher.plan(search, self._viewer).selection

    def _with_id(self, key: str) -> Clause:
        return {"term": {"id": key}}

    def _source(self) -> list[str]:
        own = (f"fields.{name}" for name in self._fields)
        return [*COLUMNS, *SITE_COLUMNS, *own, "location", self.geometry_field]

    def _export(self, rows: list[Body]) -> tuple[list[str], Export]:
        matches = (
            cast(Hit, BLANK_HIT | row | {"footprint": self._geometry(row), "pages": []})
            for row in rows
        )
        return [row["id"] for row in rows], of_documents(matches, self._fields, self._site, "")

    def _geometry(self, row: Body) -> dict[str, Any] | None:
        return {"type": "Point", "coordinates": row["location"]} if row.get("location") else None


class Footprints(Documents):
    name, title = "footprints", "Footprints of documents"
    description = "The ground that a document covers, where that is more than one point."
    geometry_type, geometry_field = "multipolygon", "footprint"

    def _selection(self, search: SearchRequest) -> Clause:
        return all_of([super()._selection(search), {"range": {"extent_km": {"gt": 0}}}])

    def _geometry(self, row: Body) -> dict[str, Any]:
        pieces = parts(shape(row["footprint"]))
        areas = [one if one.area else one.buffer(THIN_DEGREES, quad_segs=2) for one in pieces]
        whole = shapely.MultiPolygon(parts(shapely.union_all(areas)) if areas[1:] else areas)
        return mapping(shapely.orient_polygons(whole))

    def _around(self, sites: Bounds, query: Clause) -> Bounds:
        """The engine cannot measure shapes. Only the widest reach far beyond the sites."""
        body = {
            "query": query,
            "size": WIDEST,
            "sort": {"extent_km": "desc"},
            "_source": ["bounds"],
        }
        found = hits(self._indices.search(self.index, body))
        each = np.array([sites, *(hit["_source"]["bounds"] for hit in found)])
        (west, south), (east, north) = each[:, :2].min(0).tolist(), each[:, 2:].max(0).tolist()
        return (west, south, east, north) if east <= 180 else (-180, south, 180, north)
