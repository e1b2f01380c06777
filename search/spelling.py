"""Suggests a spelling that the archive has, for a word that it lacks."""

import re

from outcrop.access import Viewer
from outcrop.lexicon import zipf
from search.indices import Indices
from search.syntax import Query

COMMON = 2.5
"""A word as common as this is no slip, but more likely in another language than the archive."""


def suggestion(indices: Indices, viewer: Viewer, query: Query, typed: str) -> str | None:
    unknown = [
        term.text
        for term in query.words
        if term.text.isalpha() and len(term.text) > 3
        if not term.synonyms and zipf(term.text) < COMMON
    ]
    options = {"field": "text.spelling", "size": 3, "prefix_length": 1}
    asked = {word: {"text": word, "term": options} for word in unknown}
    answer = indices.search("documents", {"size": 0, "suggest": asked}) if asked else {}
    proposed = {
        word: [option["text"] for option in entries[0]["options"]]
        for word, entries in answer.get("suggest", {}).items()
        if entries and entries[0]["options"]
    }
    if not proposed:
        return None
    # The suggester knows every document's words, also of those that this viewer may not see.
    checks = {
        text: {"term": {"text.spelling": text}} for texts in proposed.values() for text in texts
    }
    checks |= {
        word: {"multi_match": {"query": word, "fields": ["text", "parts"]}} for word in proposed
    }
    body = {
        "size": 0,
        "query": viewer.index_filter(),
        "aggs": {"n": {"filters": {"filters": checks}}},
    }
    counts = indices.search("documents", body)["aggregations"]["n"]["buckets"]
    corrected = typed
    for word, texts in proposed.items():
        seen = [text for text in texts if counts[text]["doc_count"]]
        if seen and not counts[word]["doc_count"]:
            better = seen[0].capitalize() if word.istitle() else seen[0]
            corrected = re.sub(rf"\b{word}\b", better, corrected)
    return corrected if corrected != typed else None
