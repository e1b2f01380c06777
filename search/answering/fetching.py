"""Asks the engine which pages have which cues, and for the texts of the likeliest."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from outcrop.model.kinds import log_fields, table_fields
from search.indices import Body, Indices, columns, hits, value
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.cues import Cue, glossary_language, in_any_form
from search.query.forms import beginnings
from search.ranking.evidence import RowHit
from search.ranking.meaning import neighbours
from search.showing.answers import Match
from search.showing.snippets import engine_spans, highlighting
from search.tables.previews import WORDS

MOST_CUES = 24
"""A score tells so many powers of two apart."""
PASSAGES_A_HIT, LEAST_HITS = 8, 10
LOG_PAGES, ITEMS_A_PAGE = 12, 4
"""A log is listed under its first page, and is looked for this far before a page."""
Pages = dict[int, set[int]]
"""By its number, the places of a page's cues."""


@dataclass
class Texts:
    """Of one document, by page."""

    pages: dict[int, str] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)
    """The ids of the pages' rows."""
    passages: dict[int, str] = field(default_factory=dict)
    tables: list[tuple[str, Body]] = field(default_factory=list)
    """Each with its field."""
    logs: list[Body] = field(default_factory=list)


def survey(
    indices: Indices, cues: Sequence[Cue], vector: np.ndarray | None, matches: Sequence[Match]
) -> tuple[dict[str, Pages], dict[str, list[RowHit]]]:
    """By document: its pages with cues, and its nearest passages."""
    ids = [match["id"] for match in matches]
    own = {"terms": {"document": ids}}
    languages = {glossary_language(match["language"]) for match in matches}
    # Each cue adds its own bit to a page's score.
    bits = [
        {"constant_score": {"filter": _anywhere(cue, languages), "boost": 1 << place}}
        for place, cue in enumerate(cues)
    ]
    size = sum(max(match["page_count"], 1) for match in matches)
    query = any_of(bits, filter=own)
    bodies = [{**columns("document", "page"), "query": query, "size": size}]
    if vector is not None:
        bodies.append(neighbours(vector, PASSAGES_A_HIT * max(len(ids), LEAST_HITS), [own]))
    worded, *near = indices.search_many([("passages", body) for body in bodies])
    found: dict[str, Pages] = defaultdict(dict)
    for hit in hits(worded):
        document, page, score = value(hit, "document"), value(hit, "page"), round(hit["_score"])
        found[document][page] = {place for place in range(len(cues)) if score >> place & 1}
    passages = defaultdict(list)
    for hit in hits(near[0]) if near else ():
        passages[value(hit, "document")].append(RowHit.of(hit))
    return found, passages


def _anywhere(cue: Cue, languages: set[str]) -> Clause:
    """In all the forms that are spotted in a text of one of these languages."""
    ways = [clause(cue.term)]
    ways += [one for name in sorted(languages) for one in in_any_form(cue.words_in(name), name)]
    if languages - {cue.language} and cue.term.kind == "word":
        ways += [{"prefix": {"text.exact": start}} for start in beginnings(cue.term.text)]
    return any_of(ways) if ways[1:] else ways[0]


def texts_of(
    indices: Indices, pages: Mapping[str, Collection[int]], passages: list[str]
) -> dict[str, Texts]:
    """Of each document's `pages`, with their tables and logs, and of the passages with these ids."""
    kinds = indices.generation.items if indices.generation else {}
    count = sum(map(len, pages.values()))
    whole_pages = all_of([_on(pages, 1)], filter={"exists": {"field": "text"}})
    rows = any_of([whole_pages, {"ids": {"values": passages}}])
    requests = [("passages", {"query": rows, "size": count + len(passages)})] if pages else []
    most = ITEMS_A_PAGE * count
    for name in table_fields(kinds) if pages else ():
        source = ["document", "page", WORDS, "entries.number"]
        requests.append((name, {"query": _on(pages, 1), "size": most, "_source": source}))
    for name in log_fields(kinds) if pages else ():
        source = ["document", "entries.name", "entries.layers"]
        requests.append((name, {"query": _on(pages, LOG_PAGES), "size": most, "_source": source}))
    texts: dict[str, Texts] = defaultdict(Texts)
    for (kind, _), answer in zip(requests, indices.search_many(requests)):
        for hit in hits(answer):
            row = hit["_source"]
            own = texts[row["document"]]
            if kind == "passages" and "text" in row:
                own.pages[row["page"]], own.rows[row["page"]] = row["text"], hit["_id"]
            elif kind == "passages":
                own.passages[row["page"]] = row["passage"]
            elif kinds[kind].is_log:
                own.logs.append(row.get("entries", {}))
            elif WORDS in row:
                own.tables.append((kind, row))
    return texts


def _on(pages: Mapping[str, Collection[int]], reach: int) -> Clause:
    """Items that begin on one of the pages come before those that begin earlier."""

    def of(document: str, numbers: Collection[int]) -> Clause:
        earlier = sorted({number - back for number in numbers for back in range(reach)})
        filters = [{"term": {"document": document}}, {"terms": {"page": earlier}}]
        return all_of([], filter=filters, should={"terms": {"page": list(numbers)}})

    return any_of([of(*entry) for entry in pages.items()])


def printed_forms(indices: Indices, asked: Sequence[tuple[Cue, str]]) -> list[set[str]]:
    """How the page in each row prints its cue. Only the engine knows every spelling."""
    bodies = (
        {"query": {"ids": {"values": [row]}}, "highlight": highlighting(clause(cue.term))}
        for cue, row in asked
    )
    answers = indices.search_many([("passages", body) for body in bodies])
    return [
        {hit["_source"]["text"][a:b] for hit in hits(answer) for a, b in engine_spans(hit, "text")}
        for answer in answers
    ]
