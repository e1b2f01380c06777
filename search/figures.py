"""Searches figures by type, by caption, by description and by likeness."""

from dataclasses import replace

from enrichers.figures.encoder import DescriptionEncoder
from outcrop.access import Viewer
from outcrop.errors import BadInput
from search.indices import Body, columns, hits, value
from search.query.clauses import Clause, all_of, any_of, clause
from search.query.request import FigureRequest
from search.searcher import Searcher

DEPTH = 120
LEAST_COSINE, COSINE_MARGIN = 0.07, 0.045
"""Between a description and a picture, and below the picture that fits it best."""
CAPTION_BONUS = 0.05
SHOWN: Body = {"_source": {"excludes": ["vector"]}}


def search_figures(searcher: Searcher, request: FigureRequest, viewer: Viewer) -> Body:
    indices = searcher.indices
    visible = {"bool": {"must_not": {"terms": {"document": indices.hidden(viewer)}}}}
    wanted: Clause = {"match_all": {}}
    if request.like:
        wanted = _scored(_alike(searcher, request.like, visible))
    elif request.q.strip():
        wanted = _described(searcher, request.q, visible)
    answer = indices.search(
        "figures",
        {
            **SHOWN,
            "query": all_of([wanted], filter=visible),
            "post_filter": {"term": {"type": request.type}} if request.type else {"match_all": {}},
            "aggs": {"type": {"terms": {"field": "type", "size": 100}}},
            "sort": [{"_score": "desc"}, {"score": "desc"}, {"id": "asc"}],
            "from": request.offset,
            "size": request.size,
            "track_total_hits": True,
        },
    )
    figures = [hit["_source"] for hit in hits(answer)]
    owners = {"ids": {"values": [figure["document"] for figure in figures]}}
    named = indices.search(
        "documents", {"query": owners, "size": len(figures), "_source": ["title"]}
    )
    titles = {hit["_id"]: hit["_source"]["title"] for hit in hits(named)}
    buckets = answer.get("aggregations", {}).get("type", {}).get("buckets", [])
    return {
        "total": answer["hits"]["total"]["value"],
        "hits": [figure | {"title": titles.get(figure["document"], "")} for figure in figures],
        "facets": {"type": [{"value": b["key"], "count": b["doc_count"]} for b in buckets]},
    }


def _nearest(searcher: Searcher, vector: object, allowed: Clause) -> dict[str, float]:
    query = {"knn": {"vector": {"vector": vector, "k": DEPTH, "filter": allowed}}}
    answer = searcher.indices.search("figures", {**columns("id"), "query": query, "size": DEPTH})
    return {value(hit, "id"): 2 * hit["_score"] - 1 for hit in hits(answer)}


def _alike(searcher: Searcher, figure_id: str, visible: Clause) -> dict[str, float]:
    itself = {"term": {"id": figure_id}}
    found = hits(searcher.indices.search("figures", {"query": all_of([itself, visible])}))
    if not found or not (vector := found[0]["_source"].get("vector")):
        raise BadInput("This figure is gone, or is a plain table.", "Choose another one.")
    return _nearest(searcher, vector, all_of([visible], must_not=itself))


def _described(searcher: Searcher, text: str, visible: Clause) -> Clause:
    query = searcher.parse(text)
    cosines = _nearest(searcher, DescriptionEncoder.of(searcher.settings).encode(text), visible)
    least = max(LEAST_COSINE, max(cosines.values(), default=0) - COSINE_MARGIN)
    ways = [_scored({key: cosine for key, cosine in cosines.items() if cosine >= least})]
    captions = []
    for term in query.terms():
        everywhere = [replace(synonym, language=None) for synonym in term.synonyms]
        captions.append(clause(replace(term, scope="caption", synonyms=everywhere)))
    if captions:
        score = least + CAPTION_BONUS
        ways.append({"constant_score": {"filter": all_of(captions), "boost": score}})
    return any_of(ways)


def _scored(scores: dict[str, float]) -> Clause:
    each = [
        {"constant_score": {"filter": {"term": {"id": key}}, "boost": max(score, 0)}}
        for key, score in scores.items()
    ]
    return any_of(each) if each else {"match_none": {}}
