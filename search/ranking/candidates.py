"""Gathers what speaks for each document: its words, its best page and its nearest passage."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from mappings.tuning import Tuning
from search.indices import Body, Indices, columns, hits, value
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.syntax import Query, Term
from search.ranking.scope import Scope

DEPTH, WIDEST_SEARCH = 200, 2000
ROW = columns("document", "page", "row", "is_prose")


class RowHit(NamedTuple):
    page: int
    row: int
    score: float
    is_prose: bool = False

    @classmethod
    def of(cls, hit: Body) -> RowHit:
        is_prose = any(hit["fields"].get("is_prose", ()))
        return cls(value(hit, "page"), value(hit, "row"), hit["_score"], is_prose)


@dataclass
class Evidence:
    words: float = 0.0
    """BM25 of the whole document."""
    roots: float = 0.0
    """From 0 to 1: how far it has words that begin like the query's."""
    pages: list[RowHit] = field(default_factory=list)
    """By BM25, best first."""
    passages: list[RowHit] = field(default_factory=list)
    """By cosine, best first."""
    awaits_vectors: bool = False


@dataclass
class Candidates:
    evidence: dict[str, Evidence]
    tuning: Tuning
    attainable: float = 1.0
    """The BM25 of a document that is full of every word of the query."""
    archive_size: int = 0


def page_query(query: Query) -> Clause | None:
    """Finds the pages that have any of the words."""
    terms = [clause(term) for term in query.terms() if term.scope == "text"]
    return any_of(terms) if terms else None


def gather(
    indices: Indices, scope: Scope, query: Query, vector: np.ndarray | None, *, by_words: bool
) -> Candidates:
    depth, requests = DEPTH * scope.overfetch, {}
    words = page_query(query) if by_words else None
    if words:
        pages = all_of([words], filter=scope.row_filters)
        requests["pages"] = "passages", {**ROW, "query": pages, "size": depth}
        requests["words"] = (
            "documents",
            _document_request(query.terms(), scope, indices.tuning.title_boost),
        )
    roots = [
        {"match": {"text.roots": term.text}} for term in query.words if term.text[:4].isalpha()
    ]
    if words and roots and vector is not None:
        requests["roots"] = (
            "documents",
            _counted(roots, all_of([any_of(roots)], filter=scope.filters)),
        )
    if vector is not None:
        # The filter stands inside the clause, or it would only cut the results afterwards.
        inside = {"filter": scope.row_filters[0]} if scope.row_filters else {}
        # Among many similar passages, the graph must be searched more widely to find the nearest.
        breadth = {"ef_search": max(depth, min(scope.archive_size // 2, WIDEST_SEARCH))}
        nearest = {
            "knn": {
                "vector": {"vector": vector, "k": depth, "method_parameters": breadth, **inside}
            }
        }
        requests["passages"] = "passages", {**ROW, "query": nearest, "size": depth}
    bodies = [(kind, {**body, "track_total_hits": False}) for kind, body in requests.values()]
    answers = dict(zip(requests, indices.search_many(bodies)))
    found: dict[str, Evidence] = defaultdict(Evidence)
    for hit in hits(answers.get("words", {})):
        evidence = found[value(hit, "id")]
        evidence.words = hit["_score"]
        evidence.awaits_vectors = any(hit["fields"].get("awaits_vectors", ()))
    most_roots = _attainable(answers.get("roots", {}), scope.archive_size)
    for hit in hits(answers.get("roots", {})):
        found[value(hit, "id")].roots = hit["_score"] / most_roots
    for hit in hits(answers.get("pages", {})):
        found[value(hit, "document")].pages.append(RowHit.of(hit))
    for hit in hits(answers.get("passages", {})):
        cosine = 2 * hit["_score"] - 1  # the engine scores (1 + cosine) / 2
        found[value(hit, "document")].passages.append(RowHit.of(hit)._replace(score=cosine))
    kept = {key: found[key] for key in scope.admitted(indices, found.keys())}
    return Candidates(
        kept,
        indices.tuning,
        _attainable(answers.get("words", {}), scope.archive_size),
        scope.archive_size,
    )


def _document_request(terms: list[Term], scope: Scope, title_boost: float) -> Body:
    each = [clause(term) for term in terms]
    titles = [clause(replace(term, scope="title", synonyms=[])) for term in terms]
    in_title = any_of(titles, boost=title_boost)
    return _counted(each, all_of([any_of(each)], should=in_title, filter=scope.filters))


def _counted(each: list[Clause], query: Clause) -> Body:
    """The best documents, and how many have each of the words."""
    return {
        **columns("id", "awaits_vectors"),
        "query": query,
        "size": DEPTH,
        "aggs": {"words": {"filters": {"filters": each}}},
    }


def _attainable(answer: Body, documents: int) -> float:
    counts = answer.get("aggregations", {}).get("words", {}).get("buckets", [])
    return sum(math.log((documents + 1) / (c["doc_count"] + 0.5)) for c in counts) or 1.0
