"""For admins: why a document ranks where it does, and the tokens of a text."""

from typing import Any

from outcrop.access import Viewer
from outcrop.errors import BadInput
from search.indices import columns, hits, value
from search.query.clauses import all_of, clause
from search.query.request import SearchRequest
from search.ranking.candidates import Evidence
from search.ranking.fusion import fuse, least_score
from search.searcher import Searcher

DEEPEST = 1000


def explain(
    searcher: Searcher, request: SearchRequest, document_id: str, viewer: Viewer
) -> dict[str, Any]:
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
    fused = next((entry for entry in fuse(plan.candidates) if entry.id == document_id), None)
    return {
        "title": row["title"],
        "rank": order.index(document_id) + 1 if document_id in order else None,
        "fused_score": fused and round(fused.score, 4),
        "least_score": round(least_score(plan.candidates), 3),
        "nearest_passage": evidence.passages
        and {"page": evidence.passages[0].page, "cosine": round(evidence.passages[0].score, 4)},
        "best_page": evidence.pages
        and {"page": evidence.pages[0].page, "bm25": round(evidence.pages[0].score, 3)},
        "document_bm25": round(evidence.words, 3),
        "attainable_bm25": round(plan.candidates.attainable, 3),
        "like_beginnings": round(evidence.roots, 3),
        "bm25_by_word": {
            term.text: round(hits(answer)[0]["_score"], 3) if hits(answer) else "absent"
            for term, answer in zip(terms, answers)
        },
    }
