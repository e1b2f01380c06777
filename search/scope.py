"""The documents that a search may consider, applied to indices that know only their ids."""

from collections.abc import Collection
from dataclasses import dataclass

from search.clauses import Clause
from search.indices import Indices, columns, hits, value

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
    def find(cls, indices: Indices, filters: list[Clause]) -> "Scope":
        counted = {"size": 0, "track_total_hits": True}
        listed = {**columns("id"), "query": {"bool": {"filter": filters}}, "sort": "_doc"}
        everything, inside = indices.search_many(
            [("documents", counted), ("documents", counted | listed | {"size": NARROW})]
        )
        whole, count = (answer["hits"]["total"]["value"] for answer in (everything, inside))
        if count == whole:
            return cls(filters, whole, is_whole=True)
        if count <= NARROW:
            return cls(filters, whole, [value(hit, "id") for hit in hits(inside)])
        if whole > MOST_OVERFETCH * count:
            return cls(
                filters, whole, [value(hit, "id") for hit in indices.scan("documents", listed)]
            )
        return cls(filters, whole, overfetch=round(1.5 * whole / count))

    @property
    def row_filters(self) -> list[Clause]:
        return [] if self.keys is None else [{"terms": {"document": self.keys}}]

    def admitted(self, indices: Indices, ids: Collection[str]) -> Collection[str]:
        if self.is_whole or self.keys is not None:
            return ids
        query = {"bool": {"filter": [*self.filters, {"terms": {"id": list(ids)}}]}}
        answer = indices.search("documents", {**columns("id"), "query": query, "size": len(ids)})
        return {value(hit, "id") for hit in hits(answer)}
