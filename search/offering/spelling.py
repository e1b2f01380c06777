"""Suggests a spelling that the archive has, for a word that it lacks."""

import re
from collections.abc import Collection

from outcrop.access.viewers import Viewer
from outcrop.text.lexicon import zipf
from search.indices import Indices
from search.query.syntax import Query

COMMON = 2.5
"""A word as common as this is no slip, but more likely in another language than the archive."""
CANDIDATES = 60
"""Many, since those of documents that the viewer may not see are among them."""


def suggestion(indices: Indices, viewer: Viewer, query: Query, typed: str) -> str | None:
    unknown = [
        term.text
        for term in query.words
        if term.text.isalpha() and len(term.text) > 3
        if not term.synonyms and zipf(term.text) < COMMON
    ]
    options = {
        "field": "text.spelling",
        "size": CANDIDATES,
        "suggest_mode": "always",
        "max_term_freq": 2**24,
    }
    asked = {word: {"text": word, "term": options} for word in unknown}
    answer = indices.search("documents", {"size": 0, "suggest": asked}) if asked else {}
    proposed = {
        word: {option["text"]: option["score"] for option in entries[0]["options"]}
        for word, entries in answer.get("suggest", {}).items()
        if entries and entries[0]["options"]
    }
    if not proposed:
        return None
    # The suggester knows every document's words, also of those that this viewer may not see.
    seen = documents_with(
        indices, viewer, {*proposed, *(t for texts in proposed.values() for t in texts)}
    )
    corrected = typed
    for word, texts in proposed.items():
        ranked = sorted((-texts[text], -seen[text], text) for text in texts if text in seen)
        if word not in seen and ranked:
            better = ranked[0][-1]
            better = better.capitalize() if word.istitle() else better
            corrected = re.sub(rf"\b{word}\b", better, corrected)
    return corrected if corrected != typed else None


def seen_words(indices: Indices, viewer: Viewer, words: Collection[str]) -> set[str]:
    """Those that stand in a document which this viewer may see."""
    return set(documents_with(indices, viewer, words))


def documents_with(indices: Indices, viewer: Viewer, words: Collection[str]) -> dict[str, int]:
    """How many of the documents that this viewer may see have each word, if any has."""
    checks = {
        word: {"multi_match": {"query": word, "fields": ["text.spelling", "parts"]}}
        for word in words
    }
    query = {"bool": {"filter": indices.visible(viewer)}}
    body = {"size": 0, "query": query, "aggs": {"words": {"filters": {"filters": checks}}}}
    answer = indices.search("documents", body) if words else {}
    counts = answer.get("aggregations", {}).get("words", {}).get("buckets", {})
    return {word: count["doc_count"] for word, count in counts.items() if count["doc_count"]}
