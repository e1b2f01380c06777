"""The documents that a search may consider, applied to indices that know only their ids."""

from collections.abc import Collection
from dataclasses import dataclass

from search.indices import Indices, columns, hits, value
from search.query.clauses import Clause

NARROW = 2000
MOST_OVERFETCH = 8


@dataclass
class Scope:
    """A narrow filter enters a search as keys. With a broad one, it fetches more and checks."""

    filters: list[Clause]
    archive_size: int
    keys: list[str] | None = None
    overfetch: int = 1
    is_whole: bool = False

    @classmethod
    def find(cls, indices: Indices, filters: list[Clause]) -> Scope:
        query = {"bool": {"filter": filters}}
        counted: Clause = {"size": 0, "track_total_hits": True}
        requests = [counted, counted | {"query": query}] if filters else [counted]
        answers = indices.search_many([("documents", body) for body in requests])
        whole, count = (answers[place]["hits"]["total"]["value"] for place in (0, -1))
        if count == whole:
            return cls(filters, whole, is_whole=True)
        if count > NARROW and whole <= MOST_OVERFETCH * count:
            return cls(filters, whole, overfetch=round(1.5 * whole / count))
        listed = {**columns("id"), "query": query, "sort": "_doc", "size": count}
        return cls(
            filters, whole, [value(hit, "id") for hit in hits(indices.search("documents", listed))]
        )

    @property
    def row_filters(self) -> list[Clause]:
        return [] if self.keys is None else [{"terms": {"document": self.keys}}]

    def admitted(self, indices: Indices, ids: Collection[str]) -> Collection[str]:
        if self.is_whole or self.keys is not None:
            return ids
        query = {"bool": {"filter": [*self.filters, {"terms": {"id": list(ids)}}]}}
        answer = indices.search("documents", {**columns("id"), "query": query, "size": len(ids)})
        return {value(hit, "id") for hit in hits(answer)}
