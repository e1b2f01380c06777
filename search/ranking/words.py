"""Finds the documents and pages that have most of a query's words, or their translations."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from search.indices import Body, Indices, columns, hits, value
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.cues import Cue
from search.query.syntax import Query
from search.ranking.evidence import Evidence
from search.ranking.scope import Scope

DOCUMENTS, PAGES = 100, 30
TRANSLATION = 0.8
FULLEST, PAGE_RARITY = 0.85, 2.0
"""The share of its rarity that BM25 gives a frequent word; how much rarer a word is among pages."""
Requests = dict[str, tuple[str, Body]]


@dataclass
class Worded:
    evidence: dict[str, Evidence] = field(default_factory=dict)
    attainable: float = 1.0


def by_words(
    indices: Indices, scope: Scope, query: Query, cues: Sequence[Cue], *, with_roots: bool
) -> Worded:
    languages = indices.census.languages
    each = [cue.translated(languages, TRANSLATION) for cue in cues]
    attributes = [clause(term) for term in query.terms() if term.scope != "text"]
    # Within one language, like beginnings mislead more than they help.
    with_roots = with_roots and any(languages - {cue.language} for cue in cues)
    stems = [term.text for term in query.words if with_roots and term.text[:4].isalpha()]
    roots: list[Clause] = [{"match": {"text.roots": text}} for text in stems]
    counting = {"counts": _counting([*each, *attributes, *roots], scope)}
    # Only translations need the counts before the search.
    is_translated = [bool(cue.translations(languages)) for cue in cues]
    answers = _ask(indices, counting) if any(is_translated) else {}
    early = _rarities(answers, indices) if answers else [0.0] * len(cues)

    def weighed(rarer: float) -> list[Clause]:
        limits = (FULLEST * one + rarer if has else None for one, has in zip(early, is_translated))
        return list(map(_weighed, each, cues, limits))

    titles = [clause(replace(term, scope="title", synonyms=[])) for term in query.terms()]
    in_title = any_of(titles, boost=indices.tuning.title_boost)
    requests = {
        "words": _documents(all_of([any_of(weighed(0) + attributes)], should=in_title), scope)
    }
    if cues:
        pages = any_of(weighed(PAGE_RARITY), filter=scope.row_filters)
        body = {**columns("document", "page"), "query": pages, "size": PAGES * scope.overfetch}
        requests["pages"] = "passages", body
    if roots:
        requests["roots"] = _documents(any_of(roots), scope)
    answers |= _ask(indices, requests | ({} if answers else counting))
    shares = [*(cue.share for cue in cues), *(1 for _ in attributes)]
    rarities = _rarities(answers, indices) or [0.0] * len(shares)
    found = _evidence(answers, sum(rarities[len(shares) :]))
    kept = {key: found[key] for key in scope.admitted(indices, found.keys())}
    return Worded(kept, math.sumprod(shares, rarities[: len(shares)]) or 1.0)


def _weighed(query: Clause, cue: Cue, most: float | None) -> Clause:
    """A common word must not count as a rare one because one of its translations is rare."""
    if most:
        limit = {"functions": [{"weight": most}], "boost_mode": "min"}
        query = {"function_score": {"query": query, **limit}}
    return all_of([query], boost=cue.share) if cue.is_part else query


def _ask(indices: Indices, requests: Requests) -> dict[str, Body]:
    bodies = [(kind, {**body, "track_total_hits": False}) for kind, body in requests.values()]
    return dict(zip(requests, indices.search_many(bodies)))


def _counting(each: list[Clause], scope: Scope) -> tuple[str, Body]:
    """How many documents have each of the words."""
    body = {"size": 0, "query": all_of([], filter=scope.filters)}
    return "documents", body | {"aggs": {"words": {"filters": {"filters": each}}}}


def _rarities(answers: dict[str, Body], indices: Indices) -> list[float]:
    buckets = answers["counts"].get("aggregations", {}).get("words", {}).get("buckets", [])
    counts = [bucket["doc_count"] for bucket in buckets]
    documents = max([indices.census.documents, *counts])  # the index may have grown since
    return [math.log((documents + 1) / (count + 0.5)) for count in counts]


def _documents(query: Clause, scope: Scope) -> tuple[str, Body]:
    filtered = all_of([query], filter=scope.filters)
    return "documents", {**columns("id", "awaits_vectors"), "query": filtered, "size": DOCUMENTS}


def _evidence(answers: dict[str, Body], most_roots: float) -> dict[str, Evidence]:
    found: dict[str, Evidence] = defaultdict(Evidence)
    for hit in hits(answers["words"]):
        evidence = found[value(hit, "id")]
        evidence.words = hit["_score"]
        evidence.awaits_vectors = any(hit["fields"].get("awaits_vectors", ()))
    for hit in hits(answers.get("roots", {})):
        found[value(hit, "id")].roots = hit["_score"] / most_roots
    for hit in reversed(hits(answers.get("pages", {}))):
        evidence = found[value(hit, "document")]
        evidence.page, evidence.page_number = hit["_score"], value(hit, "page")
    return found
