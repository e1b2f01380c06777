"""The pages of one document that have the words of a query."""

from search.indices import Indices, hits
from search.query.clauses import all_of, any_of, clause
from search.query.syntax import Query
from search.showing.snippets import MarkedText, highlighting


def matching_pages(
    indices: Indices, query: Query, document: str, most: int, page: int | None = None
) -> tuple[int, dict[int, MarkedText]]:
    """How many pages have any of the words, and the best of them in the document's order."""
    if not (terms := [clause(term) for term in query.text_terms()]):
        return 0, {}
    words = any_of(terms)
    only = [{"term": {"document": document}}, *([{"term": {"page": page}}] if page else [])]
    body = {"query": all_of([words], filter=only), "size": most, "track_total_hits": True}
    answer = indices.search("passages", body | {"highlight": highlighting(words)})
    found = {hit["_source"]["page"]: MarkedText.of(hit, query) for hit in hits(answer)}
    return answer["hits"]["total"]["value"], dict(sorted(found.items()))
