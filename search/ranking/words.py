"""Finds the documents and pages that have most of a query's words, or their translations."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from search.indices import Body, Indices, columns, hits, value
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.cues import Cue
from search.query.syntax import Query
from search.ranking.evidence import DEPTH, Evidence
from search.ranking.scope import Scope

TRANSLATION = 0.8
FULLEST, PAGE_RARITY = 0.85, 2.0
"""The share of its rarity that BM25 gives a frequent word; how much rarer a word is among pages."""


@dataclass
class Worded:
    evidence: dict[str, Evidence] = field(default_factory=dict)
    attainable: float = 1.0


def by_words(
    indices: Indices, scope: Scope, query: Query, cues: Sequence[Cue], *, with_roots: bool
) -> Worded:
    """Counts first how many documents have each word, and then ranks them."""
    languages = indices.census.languages
    each = [cue.translated(languages, TRANSLATION) for cue in cues]
    attributes = [clause(term) for term in query.terms() if term.scope != "text"]
    stems = [term.text for term in query.words if with_roots and term.text[:4].isalpha()]
    roots: list[Clause] = [{"match": {"text.roots": text}} for text in stems]
    counts = _counts(indices, scope, [*each, *attributes, *roots])
    documents = max([indices.census.documents, *counts])  # the index may have grown since
    rarities = [math.log((documents + 1) / (count + 0.5)) for count in counts]
    shares = [*(cue.share for cue in cues), *(1 for _ in attributes)]

    def weighed(more_rarity: float) -> list[Clause]:
        return [
            _weighed(one, cue, FULLEST * rarity + more_rarity, bool(cue.translations(languages)))
            for one, cue, count, rarity in zip(each, cues, counts, rarities)
            if count
        ]

    requests: dict[str, tuple[str, Body]] = {}
    if words := [*weighed(0), *attributes]:
        titles = [clause(replace(term, scope="title", synonyms=[])) for term in query.terms()]
        in_title = any_of(titles, boost=indices.tuning.title_boost)
        requests["words"] = _documents(all_of([any_of(words)], should=in_title), scope)
    if on_pages := weighed(PAGE_RARITY):
        pages = any_of(on_pages, filter=scope.row_filters)
        body = {**columns("document", "page"), "query": pages, "size": DEPTH * scope.overfetch}
        requests["pages"] = "passages", body
    if roots:
        requests["roots"] = _documents(any_of(roots), scope)
    bodies = [(kind, {**body, "track_total_hits": False}) for kind, body in requests.values()]
    found = _evidence(
        dict(zip(requests, indices.search_many(bodies))), sum(rarities[len(shares) :])
    )
    kept = {key: found[key] for key in scope.admitted(indices, found.keys())}
    return Worded(kept, math.sumprod(shares, rarities[: len(shares)]) or 1.0)


def _weighed(query: Clause, cue: Cue, most: float, is_translated: bool) -> Clause:
    """A common word must not count as a rare one because one of its translations is rare."""
    if is_translated:
        limit = {"functions": [{"weight": most}], "boost_mode": "min"}
        query = {"function_score": {"query": query, **limit}}
    return all_of([query], boost=cue.share) if cue.is_part else query


def _counts(indices: Indices, scope: Scope, each: list[Clause]) -> list[int]:
    body = {"size": 0, "query": all_of([], filter=scope.filters)}
    aggregations = {"aggs": {"words": {"filters": {"filters": each}}}}
    answer = indices.search("documents", body | aggregations) if each else {}
    buckets = answer.get("aggregations", {}).get("words", {}).get("buckets")
    return [bucket["doc_count"] for bucket in buckets] if buckets else [0] * len(each)


def _documents(query: Clause, scope: Scope) -> tuple[str, Body]:
    filtered = all_of([query], filter=scope.filters)
    return "documents", {**columns("id", "awaits_vectors"), "query": filtered, "size": DEPTH}


def _evidence(answers: dict[str, Body], most_roots: float) -> dict[str, Evidence]:
    found: dict[str, Evidence] = defaultdict(Evidence)
    for hit in hits(answers.get("words", {})):
        evidence = found[value(hit, "id")]
        evidence.words = hit["_score"]
        evidence.awaits_vectors = any(hit["fields"].get("awaits_vectors", ()))
    for hit in hits(answers.get("roots", {})):
        found[value(hit, "id")].roots = hit["_score"] / most_roots
    for hit in reversed(hits(answers.get("pages", {}))):
        evidence = found[value(hit, "document")]
        evidence.page, evidence.page_number = hit["_score"], value(hit, "page")
    return found
