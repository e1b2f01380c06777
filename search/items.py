"""Searches the items of one field, such as figures: by type, words, description, likeness and area."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.model.kinds import Kind
from search.indices import Body, columns, hits, value
from search.query.area import areas_of
from search.query.clauses import Clause, all_of, any_of, item_clause, scored_by
from search.query.encoding import item_query
from search.query.request import ItemRequest
from search.searcher import Searcher
from search.showing.answers import ItemHit, ItemResults

DEPTH, BATCH = 120, 1000
COSINE_MARGIN = 0.045
"""How far below the item that fits a description best another may be."""
WORDS_BONUS = 0.05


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

    def results(self) -> ItemResults:
        return self._results(self._answer())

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
        if self._request.like:
            return scored_by("id", self._alike(self._request.like))
        return self._described(self._request.q) if self._request.q.strip() else {"match_all": {}}

    def _nearest(self, vector: object, allowed: Clause) -> dict[str, float]:
        query = {"knn": {"vector": {"vector": vector, "k": DEPTH, "filter": allowed}}}
        answer = self._indices.search(self._field, {**columns("id"), "query": query, "size": DEPTH})
        return {value(hit, "id"): 2 * hit["_score"] - 1 for hit in hits(answer)}

    def _alike(self, item_id: str) -> dict[str, float]:
        itself = {"term": {"id": item_id}}
        found = hits(self._indices.search(self._field, {"query": all_of([itself, self._visible])}))
        if not found or not (vector := found[0]["_source"].get("vector")):
            raise BadInput("This one is gone, or cannot be compared.", "Choose another one.")
        return self._nearest(vector, all_of([self._allowed], must_not=itself))

    def _described(self, text: str) -> Clause:
        vector = item_query(self._searcher.settings, self._field, self._kind, text)
        cosines = {} if vector is None else self._nearest(vector, self._allowed)
        least = max(self._kind.least_cosine, max(cosines.values(), default=0) - COSINE_MARGIN)
        ways = [
            scored_by("id", {key: cosine for key, cosine in cosines.items() if cosine >= least})
        ]
        if words := [item_clause(t, self._kind.key) for t in self._searcher.parse(text).terms()]:
            ways.append({"constant_score": {"filter": all_of(words), "boost": least + WORDS_BONUS}})
        return any_of(ways)
