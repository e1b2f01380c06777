"""In the ordinary search, a table's row stands in for a snippet that shows no more of the query."""

import html
import re

from outcrop.model.kinds import table_fields
from search.indices import Body, Indices, hits
from search.query.clauses import all_of, any_of, item_clause
from search.query.syntax import Query
from search.showing.answers import Snippet
from search.showing.pages import SHOWN
from search.tables.previews import (
    WORDS,
    QueryWords,
    RowMatch,
    as_text,
    marking,
    match_rows,
    neighbours,
    text_terms,
)

CANDIDATES = 5
MOST_TERMS = 15
"""A longer query looks up no row, and might exceed the engine's limit of clauses."""
WORD_BOOST = 100
"""Outweighs BM25, so that a long table with every word comes before a short one with most."""


def show_rows(indices: Indices, query: Query, pages: dict[str, list[Snippet]]) -> None:
    """Changes the snippets of each document, which the viewer must be allowed to see."""
    fields = table_fields(indices.generation.items) if indices.generation else []
    if not 0 < len(text_terms(query)) <= MOST_TERMS:
        return
    asked = [(field, document) for field in fields for document in pages]
    answers = indices.search_many([(field, _request(query, key)) for field, key in asked])
    for (field, document), answer in zip(asked, answers):
        found = [
            (hit["_source"]["page"], match)
            for hit in hits(answer)
            if (match := match_rows(hit, field, query))
        ]
        found.sort(key=lambda one: -one[1].in_row)
        pages[document] = _merged(pages[document], found, QueryWords(query))


def _request(query: Query, document: str) -> Body:
    terms = [item_clause(term, WORDS) for term in text_terms(query)]
    each = [{"constant_score": {"filter": term, "boost": WORD_BOOST}} for term in terms]
    wanted = all_of(
        [any_of(each, minimum_should_match="-34%")],
        should=[*terms, *neighbours(query)],
        filter={"term": {"document": document}},
    )
    source = ["page", WORDS, "entries.number"]
    return {"query": wanted, "size": CANDIDATES, "_source": source, **marking(query)}


def _merged(
    snippets: list[Snippet], found: list[tuple[int, RowMatch]], asked: QueryWords
) -> list[Snippet]:
    """Takes the best match first. Only that one may go before the pages that have ranked best."""
    shown = {snippet["number"]: snippet for snippet in snippets}
    words = {number: len(asked.among(_marks(snippet))) for number, snippet in shown.items()}
    most = max(words.values(), default=0)
    for place, (page, match) in enumerate(found):
        leads = place == 0 and match.in_row + match.is_lookup > most
        is_as_good = match.in_all >= words[page] if page in words else match.in_row >= most
        if leads or (is_as_good and "table" not in shown.get(page, ())):
            row = Snippet(number=page, snippet=as_text(match.preview), table=match.preview)
            shown = ({page: row} if leads else {}) | shown | {page: row}
    return list(shown.values())[:SHOWN]


def _marks(snippet: Snippet) -> list[str]:
    return list(map(html.unescape, re.findall("<mark>(.*?)</mark>", snippet["snippet"])))
