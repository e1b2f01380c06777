"""Suggests words, titles, authors and sites while someone types.

The engine's own suggesters, its scores and its capped prefix queries all draw on every document.
So the candidates here are read from rows that the viewer may see, and ordered by those rows alone.
"""

import re
import unicodedata
from collections import Counter
from typing import Annotated, Literal, TypedDict

from pydantic import Field

from outcrop.access.viewers import Viewer
from outcrop.text.lexicon import zipf
from search.indices import Body, Indices, hits
from search.offering.spelling import documents_with
from search.query.clauses import Clause, all_of, clause
from search.query.syntax import OPERATORS, Term
from search.query.thesaurus import fold

LETTERS = re.compile(r"[^\W\d_]+")
LAST_WORD = re.compile(r"(?<![^\W_])[^\W\d_]+$")
LEAST_LETTERS, LONGEST_WORD, MOST_WORDS = 3, 40, 8
PAGES_READ, CHARACTERS_READ, SITES_READ, AUTHORS_READ, WORDS_COUNTED = 40, 20_000, 100, 300, 24
EVERYDAY = 5.5
"""Nobody searches for a word as common as "more"."""
UNCOUNTED = {"track_total_hits": False}
SHOWN = {"word": 5, "title": 3, "author": 2, "site": 2}


class Suggestion(TypedDict):
    kind: Literal["word", "title", "author", "site"]
    text: str
    parameter: Annotated[
        Literal["q", "author", "near", "document"],
        Field(description="The search parameter that takes `value`, or `document` for an id."),
    ]
    value: str


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


def suggestions(indices: Indices, viewer: Viewer, typed: str) -> Suggestions:
    typed = unicodedata.normalize("NFC", typed)
    words = re.findall(r"[^\W_]+", typed)
    last = LAST_WORD.search(typed)
    is_name = len("".join(words)) >= LEAST_LETTERS and len(words) <= MOST_WORDS
    is_word = last and LEAST_LETTERS <= len(last[0]) <= LONGEST_WORD and last[0] not in OPERATORS
    asked = _names_asked(words, indices.visible(viewer)) if is_name else {}
    if last and is_word:
        asked["word"] = ("passages", _pages_asked(last[0], indices.of_visible(viewer)))
    answers = dict(zip(asked, indices.search_many(list(asked.values()))))
    found = _words(indices, viewer, answers["word"], last) if last and is_word else []
    if is_name:
        found += _titles(answers["title"]) + _authors(answers["author"], words)
        found += _sites(answers["site"], words)
    return {"suggestions": found}


def _starting(words: list[str], scope: str) -> list[Clause]:
    """Only the last may be unfinished. One letter would be the start of too many words."""
    last = Term(words[-1], "prefix", scope)
    whole = [Term(word, "phrase", scope) for word in words[:-1]]
    return list(map(clause, [*whole, last] if len(last.text) > 1 or not whole else whole))


def _pages_asked(start: str, visible: Clause) -> Body:
    query = all_of([], filter=[*_starting([start], "text"), visible])
    # The first pages of many documents show more words than many pages of one.
    order = [{"page": "asc"}, {"document": "asc"}]
    return {"query": query, "sort": order, "size": PAGES_READ, "_source": ["text"]} | UNCOUNTED


def _names_asked(words: list[str], visible: list[Clause]) -> dict[str, tuple[str, Body]]:
    def having(scope: str, *more: Clause) -> Body:
        return {"query": all_of([], filter=[*_starting(words, scope), *more, *visible])} | UNCOUNTED

    authors = {"terms": {"field": "authors", "size": AUTHORS_READ}}
    titles = {"sort": [{"title.sort": "asc"}, {"id": "asc"}], "size": 4 * SHOWN["title"]}
    # A site's name is not indexed, but it stands in the text that it was found in.
    sites = {"sort": {"id": "asc"}, "size": SITES_READ, "_source": ["site", "location"]}
    return {
        "title": ("documents", having("title") | titles | {"_source": ["title"]}),
        "author": ("documents", having("author") | {"size": 0, "aggs": {"authors": authors}}),
        "site": ("documents", having("text", {"exists": {"field": "location"}}) | sites),
    }


def _words(indices: Indices, viewer: Viewer, pages: Body, last: re.Match[str]) -> list[Suggestion]:
    """Those that most documents have."""
    start = fold(last[0])
    forms = Counter(
        word
        for page in hits(pages)
        for word in LETTERS.findall(page["_source"]["text"][:CHARACTERS_READ])
    )
    fitting = [
        word
        for word, _ in forms.most_common()
        if len(word) <= LONGEST_WORD and (word[0].lower() == start[0] or not word[0].isascii())
        if fold(word).startswith(start)
        and word.lower() != last[0].lower()
        and zipf(word) < EVERYDAY
    ]
    usual: dict[str, str] = {}
    for word in fitting:
        usual.setdefault(word.lower(), word.lower() if word.isupper() else word)
    counts = documents_with(indices, viewer, list(usual)[:WORDS_COUNTED])
    best = sorted(counts, key=lambda word: (-counts[word], word))[: SHOWN["word"]]
    queries = (last.string[: last.start()] + usual[word] for word in best)
    return [{"kind": "word", "text": q, "parameter": "q", "value": q} for q in queries]


def _titles(answer: Body) -> list[Suggestion]:
    first = {hit["_source"]["title"]: hit["_id"] for hit in reversed(hits(answer))}
    return [
        {"kind": "title", "text": title, "parameter": "document", "value": first[title]}
        for title in sorted(first, key=fold)[: SHOWN["title"]]
    ]


def _authors(answer: Body, words: list[str]) -> list[Suggestion]:
    buckets = answer.get("aggregations", {}).get("authors", {}).get("buckets", [])
    names = [bucket["key"] for bucket in buckets if _has_all(bucket["key"], words)]
    return [
        {"kind": "author", "text": name, "parameter": "author", "value": name}
        for name in names[: SHOWN["author"]]
    ]


def _sites(answer: Body, words: list[str]) -> list[Suggestion]:
    rows = [hit["_source"] for hit in hits(answer) if hit["_source"].get("site")]
    counts = Counter(row["site"] for row in rows if _has_all(row["site"], words))
    found: list[Suggestion] = []
    for name in sorted(counts, key=lambda name: (-counts[name], name))[: SHOWN["site"]]:
        lon, lat = next(row["location"] for row in rows if row["site"] == name)
        value = f"{name.partition(' (')[0][:100]} ({lat:.4f}, {lon:.4f})"
        found.append({"kind": "site", "text": name, "parameter": "near", "value": value})
    return found


def _has_all(name: str, words: list[str]) -> bool:
    own = re.findall(r"[^\W_]+", fold(name))
    return all(any(part.startswith(start) for part in own) for start in map(fold, words))
