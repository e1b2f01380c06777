"""For admins: why a document ranks where it does, and the tokens of a text."""

from typing import TypedDict

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from search.indices import columns, hits, value
from search.query.clauses import all_of, clause
from search.query.request import SearchRequest
from search.ranking.evidence import Evidence
from search.ranking.fusion import fuse, least_score
from search.searcher import Searcher

DEEPEST = 1000


class Explanation(TypedDict):
    title: str
    rank: int | None
    fused_score: float | None
    least_score: float
    nearest_passage: dict[str, float] | None
    best_page: dict[str, float] | None
    document_bm25: float
    attainable_bm25: float
    like_beginnings: float
    bm25_by_word: dict[str, float | str]


def explain(
    searcher: Searcher, request: SearchRequest, document_id: str, viewer: Viewer
) -> Explanation:
    if not (row := searcher.row(document_id, viewer)):
        raise BadInput(f"The index has no document {document_id}.", "Give the id of a hit.")
    plan, indices = searcher.plan(request, viewer), searcher.indices
    found = hits(indices.search("documents", plan.body | columns("id") | {"size": DEEPEST}))
    order = [value(hit, "id") for hit in found]
    terms, itself = plan.query.terms(), {"term": {"id": document_id}}
    answers = indices.search_many(
        [
            ("documents", {**columns("id"), "query": all_of([clause(t)], filter=itself)})
            for t in terms
        ]
    )
    evidence = plan.candidates.evidence.get(document_id) or Evidence()
    page, near = evidence.page_number, evidence.passage
    fused = next((entry for entry in fuse(plan.candidates) if entry.id == document_id), None)
    return {
        "title": row["title"],
        "rank": order.index(document_id) + 1 if document_id in order else None,
        "fused_score": round(fused.score, 4) if fused else None,
        "least_score": round(least_score(plan.candidates), 3),
        "nearest_passage": near and {"page": near.page, "cosine": round(near.score, 4)},
        "best_page": {"page": page, "bm25": round(evidence.page, 3)} if page else None,
        "document_bm25": round(evidence.words, 3),
        "attainable_bm25": round(plan.candidates.attainable, 3),
        "like_beginnings": round(evidence.roots, 3),
        "bm25_by_word": {
            term.text: round(hits(answer)[0]["_score"], 3) if hits(answer) else "absent"
            for term, answer in zip(terms, answers)
        },
    }
