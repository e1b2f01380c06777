"""Finds the documents that are near a query in meaning, however many there are."""

from dataclasses import dataclass, field

import numpy as np

from search.indices import Body, Indices, hits, value
from search.query.clauses import Clause, all_of
from search.ranking.evidence import ROW, RowHit
from search.ranking.fusion import ALWAYS_SHOWN, least_cosine
from search.ranking.scope import Scope

DEPTH, DEEPER = 200, 3
DOCUMENTS_A_PASSAGE, DEEPEST_START = 20, 1000
"""A large archive has many that are near, so the first request asks for more."""
WIDEST_SEARCH = 2000
"""Among many similar passages, the graph must be searched more widely to find the nearest."""
DEEPEST = 10_000
"""The engine gives no more neighbours at once."""


@dataclass
class Nearest:
    passages: dict[str, RowHit] = field(default_factory=dict)
    """Each document's nearest."""
    background: float = 0.0
    farthest: float = 0.0


def nearest(indices: Indices, scope: Scope, vector: np.ndarray) -> Nearest:
    """Goes on, without the documents found so far, until the rest are too far to match."""
    size = indices.census.documents
    start = max(DEPTH, min(size // DOCUMENTS_A_PASSAGE, DEEPEST_START))
    depth, filters = min(start * scope.overfetch, DEEPEST), scope.row_filters
    found, seen = Nearest(), list[str]()
    while True:
        body = neighbours(vector, depth, filters, min(size // 2, WIDEST_SEARCH))
        body |= {"collapse": {"field": "document"}, "track_total_hits": True}
        answer = indices.search("passages", body)
        fresh = {value(hit, "document"): RowHit.of(hit) for hit in hits(answer)}
        if not fresh:
            return found
        admitted = scope.admitted(indices, fresh.keys())
        found.passages |= {key: hit for key, hit in fresh.items() if key in admitted}
        found.farthest = min(hit.score for hit in fresh.values())
        found.background = found.background or min(
            (hit.score for hit in found.passages.values()), default=0
        )
        if answer["hits"]["total"]["value"] < depth or _is_enough(found, indices):
            return found
        seen += fresh
        depth = min(depth * DEEPER, DEEPEST)
        filters = [all_of(scope.row_filters, must_not={"terms": {"document": seen}})]


def _is_enough(found: Nearest, indices: Indices) -> bool:
    """One long report may have all of the nearest passages."""
    if not found.passages:
        return False
    best, least = max(hit.score for hit in found.passages.values()), indices.tuning.least_score
    is_crowded = len(found.passages) < ALWAYS_SHOWN
    return found.farthest < (least if is_crowded else least_cosine(best, least))


def neighbours(vector: np.ndarray, depth: int, filters: list[Clause], breadth: int = 0) -> Body:
    """The request for the nearest passages."""
    # The filter stands inside the clause, or it would only cut the results afterwards.
    inside = {"filter": filters[0]} if filters else {}
    search = {"vector": vector, "k": depth, "method_parameters": {"ef_search": max(depth, breadth)}}
    return {**ROW, "query": {"knn": {"vector": search | inside}}, "size": depth}
