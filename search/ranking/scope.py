"""The documents that a query may consider, applied to indices that know only their ids."""

from collections.abc import Collection
from dataclasses import dataclass

from search.indices import Indices, columns, hits, value
from search.query.clauses import Clause

NARROW = 2000
MOST_OVERFETCH = 8


@dataclass
class Scope:
    """A narrow one enters a search as keys. With a broad one, it fetches more and checks."""

    filters: list[Clause]
    keys: list[str] | None = None
    overfetch: int = 1
    is_whole: bool = False

    @classmethod
    def find(cls, indices: Indices, filters: list[Clause]) -> Scope:
        if not filters:
            return cls(filters, is_whole=True)
        query = {"bool": {"filter": filters}}
        answer = indices.search("documents", {"size": 0, "track_total_hits": True, "query": query})
        whole, count = indices.census.documents, answer["hits"]["total"]["value"]
        if count > NARROW and whole <= MOST_OVERFETCH * count:
            return cls(filters, overfetch=max(round(1.4 * whole / count), 1))
        listed = {**columns("id"), "query": query, "sort": "_doc", "size": count}
        return cls(filters, [value(hit, "id") for hit in hits(indices.search("documents", listed))])

    @property
    def row_filters(self) -> list[Clause]:
        return [] if self.keys is None else [{"terms": {"document": self.keys}}]

    def admitted(self, indices: Indices, ids: Collection[str]) -> Collection[str]:
        if self.is_whole or self.keys is not None or not ids:
            return ids
        query = {"bool": {"filter": [*self.filters, {"terms": {"id": list(ids)}}]}}
        answer = indices.search("documents", {**columns("id"), "query": query, "size": len(ids)})
        return {value(hit, "id") for hit in hits(answer)}
