"""What every collection does alike: filtering, counting, paging and finding its extent."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from search.features.request import MOST_FEATURES, FeatureRequest
from search.indices import Body, hits
from search.query.clauses import Clause, all_of
from search.query.request import Parameters
from search.searcher import Searcher
from search.showing.exports import Export, features_of

Feature = dict[str, Any]
Bounds = tuple[float, float, float, float]
PLACED: Clause = {"exists": {"field": "location"}}


class Page(NamedTuple):
    features: list[Feature]
    total: int
    after: str | None
    """Asks for the next page, if there is one."""


class Extent(NamedTuple):
    total: int
    bounds: Bounds | None
    years: tuple[int, int] | None


class Collection(ABC):
    """As one viewer may see it. All its features have one type of geometry, as QGIS needs."""

    name: str
    title: str
    description: str
    geometry_type = "point"
    parameters: type[Parameters]
    """Those of Outcrop's own search."""
    index: str
    geometry_field = "location"
    order: Mapping[str, str]
    """The columns that tell its rows apart, each with the pattern of its values."""

    def __init__(self, searcher: Searcher, viewer: Viewer, site: str) -> None:
        self._searcher, self._indices = searcher, searcher.indices
        self._viewer, self._site = viewer, site

    @property
    @abstractmethod
    def header(self) -> dict[str, str]:
        """Each property with its type in pandas."""

    @abstractmethod
    def _selection(self, search: Any) -> Clause:
        """The rows that match and that the viewer may see."""

    @abstractmethod
    def _with_id(self, key: str) -> Clause: ...

    @abstractmethod
    def _source(self) -> list[str]:
        """What `_export` needs of a row."""

    @abstractmethod
    def _export(self, rows: list[Body]) -> tuple[list[str], Export]:
        """The ids of these rows, and their entries."""

    def page(self, search: Parameters, asked: FeatureRequest) -> Page:
        """A page starts after the last row of the one before, so new files shift none."""
        limit = min(asked.limit, MOST_FEATURES)
        # Clients tell a layer's geometry by its first features, so those without one come last.
        placed_first = {"constant_score": {"filter": PLACED}}
        body: Body = {
            "query": all_of([], filter=self._filters(search, asked), should=placed_first),
            "sort": [{"_score": "desc"}, *({column: "asc"} for column in self.order)],
            "_source": self._source(), "size": limit + 1, "track_total_hits": True,
        }  # fmt: skip
        body |= (
            {"search_after": self._place(asked.after)} if asked.after else {"from": asked.offset}
        )
        answer = self._indices.search(self.index, body)
        found = hits(answer)
        after = ":".join(map(str, found[limit - 1]["sort"])) if found[limit:] else None
        return Page(list(self._features(found[:limit])), answer["hits"]["total"]["value"], after)

    def feature(self, key: str) -> Feature | None:
        query = all_of([self._with_id(key)], filter=self._selection(self.parameters()))
        found = hits(self._indices.search(self.index, {"query": query, "_source": self._source()}))
        return next(self._features(found), None)

    def extent(self, search: Parameters, asked: FeatureRequest) -> Extent:
        query = all_of([], filter=self._filters(search, asked))
        measures = {
            "ground": {"geo_bounds": {"field": "location", "wrap_longitude": False}},
            "years": {"stats": {"field": "year"}},
        }
        body = {"query": query, "size": 0, "track_total_hits": True, "aggs": measures}
        answer = self._indices.search(self.index, body)
        measured = answer.get("aggregations", {})
        years, bounds = measured.get("years", {}), None
        if corners := measured.get("ground", {}).get("bounds"):
            first, last = corners["top_left"], corners["bottom_right"]
            bounds = self._around((first["lon"], last["lat"], last["lon"], first["lat"]), query)
        span = (int(years["min"]), int(years["max"])) if years.get("count") else None
        return Extent(answer["hits"]["total"]["value"], bounds, span)

    def _around(self, sites: Bounds, query: Clause) -> Bounds:
        """The bounds of the geometries, given those of their sites."""
        return sites

    def _filters(self, search: Parameters, asked: FeatureRequest) -> list[Clause]:
        return [*asked.filters(self.geometry_field), self._selection(search)]

    def _place(self, after: str) -> list[str]:
        if not re.fullmatch(":".join([r"[01]\.0", *self.order.values()]), after):
            raise BadInput("`after` is not the end of a page.", "Follow the link `next` as it is.")
        return after.split(":")

    def _features(self, found: list[Body]) -> Iterator[Feature]:
        keys, export = self._export([hit["_source"] for hit in found])
        for key, feature in zip(keys, features_of(export._replace(header=self.header))):
            yield {"id": key} | feature
