"""The pages of one document that have the words of a query."""

from search.indices import Indices, hits
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.syntax import Query
from search.showing.snippets import MarkedText, highlighting

MOST_PAGES = 10_000
"""The engine gives no more hits at once."""


def matching_pages(
    indices: Indices, query: Query, document: str, most: int, page: int | None = None
) -> tuple[int, dict[int, MarkedText]]:
    """How many pages have any of the words, and the best of them in the document's order."""
    if not query.text_terms():
        return 0, {}
    words = _any_word(query)
    only = [{"term": {"document": document}}, *([{"term": {"page": page}}] if page else [])]
    body = {"query": all_of([words], filter=only), "size": most, "track_total_hits": True}
    answer = indices.search("passages", body | {"highlight": highlighting(words)})
    found = {hit["_source"]["page"]: MarkedText.of(hit, query) for hit in hits(answer)}
    return answer["hits"]["total"]["value"], dict(sorted(found.items()))


def matching_numbers(indices: Indices, query: Query, document: str) -> list[int]:
    matches = all_of([_any_word(query)], filter=[{"term": {"document": document}}])
    body = {"query": matches, "size": MOST_PAGES, "sort": "page", "_source": False}
    return [hit["sort"][0] for hit in hits(indices.search("passages", body))]


def _any_word(query: Query) -> Clause:
    return any_of([clause(term) for term in query.text_terms()])
