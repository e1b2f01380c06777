"""The best pages of each hit, and the pages of one document that match."""

from search.indices import Body, Indices, hits
from search.query.clauses import Clause, all_of
from search.query.syntax import Query
from search.ranking.candidates import ROW, Evidence, RowHit, page_query
from search.showing.answers import Snippet
from search.showing.snippets import MarkedText, highlighting

SHOWN = 3
LEAST_SHARE, COSINE_MARGIN = 0.5, 0.03
"""How far below a document's best page another one may score and still be shown."""


def best_pages(
    indices: Indices, query: Query, evidence: dict[str, Evidence], weight: float
) -> dict[str, list[Snippet]]:
    """`weight` is what a point of BM25 is worth in cosine."""
    words = page_query(query)
    if words:
        unknown = [key for key, found in evidence.items() if not found.pages]
        requests = [
            ("passages", {**ROW, "query": _in(words, key), "size": SHOWN}) for key in unknown
        ]
        for key, answer in zip(unknown, indices.search_many(requests)):
            evidence[key].pages = [RowHit.of(hit) for hit in hits(answer)]
    chosen = {key: _choose(found, weight) for key, found in evidence.items()}
    ids = [f"{key}:{hit.row}" for key, rows in chosen.items() for hit in rows]
    body = {"query": {"ids": {"values": ids}}, "size": len(ids), **_marking(words)}
    rows = {hit["_id"]: hit for hit in hits(indices.search("passages", body))} if ids else {}
    return {
        key: [
            {"number": hit.page, "snippet": MarkedText.of(row, query).snippet()}
            for hit in pages
            if (row := rows.get(f"{key}:{hit.row}"))
        ]
        for key, pages in chosen.items()
    }


def matching_pages(
    indices: Indices, query: Query, document: str, most: int, page: int | None = None
) -> tuple[int, dict[int, MarkedText]]:
    """How many pages have any of the words, and the best of them in the document's order."""
    if not (words := page_query(query)):
        return 0, {}
    only = [{"term": {"page": page}}] if page else []
    body = {"query": _in(words, document, *only), "size": most, "track_total_hits": True}
    answer = indices.search("passages", body | _marking(words))
    found = {hit["_source"]["page"]: MarkedText.of(hit, query) for hit in hits(answer)}
    return answer["hits"]["total"]["value"], dict(sorted(found.items()))


def _in(words: Clause, document: str, *more: Clause) -> Clause:
    return all_of([words], filter=[{"term": {"document": document}}, *more])


def _marking(words: Clause | None) -> Body:
    return {"highlight": highlighting(words)} if words else {}


def _choose(found: Evidence, weight: float) -> list[RowHit]:
    """A page with the words shows them. One that is only close in meaning shows its passage."""
    worded = {h.page: h for h in found.pages if h.score >= LEAST_SHARE * found.pages[0].score}
    best = found.passages[0].score if found.passages else 0
    close = {h.page: h for h in reversed(found.passages) if h.score >= best - COSINE_MARGIN}
    cosines = {h.page: h.score for h in reversed(found.passages)}

    def worth(page: int) -> float:
        words = weight * worded[page].score if page in worded else 0
        return words + max(cosines.get(page, 0), best - 2 * COSINE_MARGIN)

    rows = close | worded
    return [rows[page] for page in sorted(rows, key=lambda page: (-worth(page), page))[:SHOWN]]
