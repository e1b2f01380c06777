"""Finds the documents that are near a query in meaning, however many there are."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from search.indices import Body, Indices, hits, value
from search.query.clauses import Clause, all_of
from search.ranking.evidence import DEPTH, ROW, RowHit
from search.ranking.fusion import ALWAYS_SHOWN, least_cosine
from search.ranking.scope import Scope

WIDEST_SEARCH, DOCUMENTS_A_STEP = 1000, 10
DEEPEST = 10_000
"""The engine gives no more neighbours at once."""
DEEPER = 4


@dataclass
class Nearest:
    passages: dict[str, list[RowHit]] = field(default_factory=dict)
    background: float = 0.0
    farthest: float = 0.0


def nearest(indices: Indices, scope: Scope, vector: np.ndarray) -> Nearest:
    """Goes on, without the documents found so far, until the rest are too far to match."""
    depth = min(DEPTH * scope.overfetch, DEEPEST)
    # Among many similar passages, the graph must be searched more widely to find the nearest.
    breadth = min(indices.census.documents // DOCUMENTS_A_STEP, WIDEST_SEARCH)
    found, seen, body = Nearest(), set[str](), _request(vector, depth, breadth, scope.row_filters)
    while True:
        answer = indices.search("passages", body)
        fresh = passages_by_document(answer)
        seen |= fresh.keys()
        is_first = not found.passages
        found.passages |= {key: fresh[key] for key in scope.admitted(indices, fresh.keys())}
        if not fresh:
            return found
        found.farthest = RowHit.of_passage(hits(answer)[-1]).score
        if is_first:
            cosines = sorted(hit.score for own in found.passages.values() for hit in own)
            found.background = min(cosines[-DEPTH:], default=0)
        if answer["hits"]["total"]["value"] < depth or _is_enough(found, indices):
            return found
        depth = min(depth * DEEPER, DEEPEST)
        others = all_of(scope.row_filters, must_not={"terms": {"document": sorted(seen)}})
        body = _request(vector, depth, breadth, [others]) | {"collapse": {"field": "document"}}


def _is_enough(found: Nearest, indices: Indices) -> bool:
    """One long report may have all of the nearest passages."""
    if not found.passages:
        return False
    best, least = max(own[0].score for own in found.passages.values()), indices.tuning.least_score
    is_crowded = len(found.passages) < ALWAYS_SHOWN
    return found.farthest < (least if is_crowded else least_cosine(best, least))


def passages_by_document(answer: Body) -> dict[str, list[RowHit]]:
    found = defaultdict(list)
    for hit in hits(answer):
        found[value(hit, "document")].append(RowHit.of_passage(hit))
    return found


def _request(vector: np.ndarray, depth: int, breadth: int, filters: list[Clause]) -> Body:
    # The filter stands inside the clause, or it would only cut the results afterwards.
    inside = {"filter": filters[0]} if filters else {}
    parameters = {"ef_search": max(depth, breadth)}
    query = {"vector": vector, "k": depth, "method_parameters": parameters, **inside}
    return {**ROW, "query": {"knn": {"vector": query}}, "size": depth, "track_total_hits": True}


def nearest_within(vector: np.ndarray, documents: list[str], depth: int) -> Body:
    """The request for the nearest passages of these documents."""
    return _request(vector, depth, 0, [{"terms": {"document": documents}}])
