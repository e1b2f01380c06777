"""Searches the items of one field, such as figures: by type, words, description, likeness and area."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Annotated, NotRequired, cast

from pydantic import Field

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.model.kinds import Kind
from search.indices import Body, columns, cosine, hits
from search.query.area import areas_of, shown_areas
from search.query.clauses import Clause, all_of, any_of, item_clause
from search.query.encoding import item_query
from search.query.mistakes import blaming
from search.query.request import ItemRequest
from search.searcher import Searcher
from search.showing.answers import ItemHit, ItemResults

BATCH = 1000
MOST_NEAREST = 10_000
"""The most that the engine allows. Among no more items than this, it compares every one."""
COSINE_MARGIN = 0.045
"""How far below the item that fits a description best another may be."""
ALIKE = 0.75
"""An item with this cosine resembles another. So do the nearest, whatever theirs is."""
WORDS_BONUS = 0.05


class ItemAnswer(ItemResults):
    like: NotRequired[Annotated[ItemHit, Field(description="The one that the hits resemble.")]]


class ItemSearch:
    order: list[Body] = [{"score": "desc"}, {"id": "asc"}]
    """Of those that fit equally well."""

    def __init__(
        self, searcher: Searcher, field: str, kind: Kind, request: ItemRequest, viewer: Viewer
    ) -> None:
        self._searcher, self._indices = searcher, searcher.indices
        self._field, self._kind, self._request = field, kind, request
        self._viewer = viewer
        self._visible = self._indices.of_visible(viewer)
        self._areas = areas_of(request, searcher.settings, self._indices, viewer)
        filters = [self._visible, *(area.filter_on("location") for area in self._areas.values())]
        filters += [{"term": {"document": request.document}}] if request.document else []
        self._allowed = all_of(filters)
        self._body = {
            "_source": {"excludes": ["vector", "location"]},
            "query": all_of([self._wanted()], filter=self._allowed),
            "post_filter": {"term": {"type": request.type}} if request.type else {"match_all": {}},
            "sort": [{"_score": "desc"}, *self.order],
        }

    def results(self) -> ItemAnswer:
        found: ItemAnswer = {**self._results(self._answer())}
        if self._request.like:
            row = {name: entry for name, entry in self._original.items() if name != "vector"}
            found["like"] = self._titled([{"_source": row}])[0]
        return found

    def _answer(self) -> Body:
        page = {"from": self._request.offset, "size": self._request.size, "track_total_hits": True}
        types = {"aggs": {"type": {"terms": {"field": "type", "size": 100}}}}
        return self._indices.search(self._field, self._body | page | types | self._marking())

    def _results(self, answer: Body) -> ItemResults:
        buckets = answer.get("aggregations", {}).get("type", {}).get("buckets", [])
        return {
            "total": answer["hits"]["total"]["value"],
            "hits": self._shown(hits(answer)),
            "facets": {"type": [{"value": b["key"], "count": b["doc_count"]} for b in buckets]},
            "areas": shown_areas(self._areas),
        }

    def matches(self) -> Iterator[ItemHit]:
        found = self._indices.scan(self._field, self._body)
        while batch := list(islice(found, BATCH)):
            yield from self._titled(batch)

    def _marking(self) -> Body:
        return {}

    def _shown(self, found: list[Body]) -> list[ItemHit]:
        return self._titled(found)

    def _titled(self, found: list[Body]) -> list[ItemHit]:
        rows = [hit["_source"] for hit in found]
        owners = {"ids": {"values": list({row["document"] for row in rows})}}
        visible = all_of([owners], filter=self._indices.visible(self._viewer))
        body = {"query": visible, "size": len(rows), "_source": ["title"]}
        titles = {
            h["_id"]: h["_source"]["title"] for h in hits(self._indices.search("documents", body))
        }
        return [
            cast(ItemHit, {"title": titles.get(row["document"], "")} | row.pop("entries", {}) | row)
            for row in rows
        ]

    def _wanted(self) -> Clause:
        """What matches. It depends on no filter, but only on what the viewer may see."""
        if self._request.like:
            return self._alike()
        return self._described(self._request.q) if self._request.q.strip() else {"match_all": {}}

    @cached_property
    def _original(self) -> Body:
        """The item that the others should resemble."""
        query = all_of([{"term": {"id": self._request.like}}, self._visible])
        body = {"query": query, "_source": {"excludes": ["location"]}}
        found = hits(self._indices.search(self._field, body))
        if not found or not found[0]["_source"].get("vector"):
            with blaming("like", self._request.like):
                raise BadInput("The one to compare with is gone.", "Choose another one.")
        return found[0]["_source"]

    def _alike(self) -> Clause:
        others = all_of([self._visible], must_not={"term": {"id": self._request.like}})
        vector = self._original["vector"]
        return _by_cosine(vector, others, min(ALIKE, self._best(vector, others) - COSINE_MARGIN))

    def _described(self, text: str) -> Clause:
        ways = [*self._fitting(text, self._kind.least_cosine), *self._having_words(text)]
        return any_of(ways) if ways else {"match_none": {}}

    def _fitting(self, text: str, floor: float, *conditions: Clause) -> list[Clause]:
        """By their vectors, if the items' plugin encodes a description."""
        vector = item_query(self._searcher.settings, self._field, self._kind, text)
        among = all_of([self._visible, *conditions])
        if vector is None or (best := self._best(vector, among)) < floor:
            return []
        return [_by_cosine(vector, among, max(floor, best - COSINE_MARGIN))]

    def _having_words(self, text: str) -> list[Clause]:
        words = [item_clause(term, self._kind.key) for term in self._searcher.parse(text).terms()]
        score = _score(self._kind.least_cosine + WORDS_BONUS)
        return [{"constant_score": {"filter": all_of(words), "boost": score}}] if words else []

    def _best(self, vector: object, among: Clause) -> float:
        """The cosine of the nearest."""
        body = {**columns("id"), "query": _nearest(vector, among), "size": 1}
        found = hits(self._indices.search(self._field, body))
        return cosine(found[0]) if found else 0


def _nearest(vector: object, among: Clause) -> Clause:
    return {"knn": {"vector": {"vector": vector, "k": MOST_NEAREST, "filter": among}}}


def _by_cosine(vector: object, among: Clause, least: float) -> Clause:
    """All that are near enough. A search by radius has no cap, but alone it misses some."""
    nearest = {"function_score": {"query": _nearest(vector, among), "min_score": _score(least)}}
    within = {"knn": {"vector": {"vector": vector, "min_score": _score(least), "filter": among}}}
    return {"dis_max": {"queries": [nearest, within]}}


def _score(of_cosine: float) -> float:
    """As the engine gives it."""
    return max(1 + of_cosine, 0.001) / 2
