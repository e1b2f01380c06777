"""Searches the documents. Hits, totals, facets, the map and exports all come from one query."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched
from typing import Any, cast

import numpy as np

from mappings.definition import Generation, generation_as
from outcrop.access.viewers import Viewer
from outcrop.chain.loading import is_enabled
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from search.answering.hits import Answering
from search.indices import Body, Indices, beside, columns, hits, value
from search.offering.related import related_words
from search.offering.spelling import suggestion
from search.query.area import Area, areas_of, favouring_sites, shown_areas
from search.query.clauses import Clause, all_of, clause, scored_by
from search.query.cues import Cue, cues_of
from search.query.encoding import passage_query
from search.query.request import SearchRequest
from search.query.syntax import Query, parse_query
from search.query.thesaurus import Thesaurus
from search.ranking.candidates import gather
from search.ranking.evidence import Candidates
from search.ranking.fusion import fuse
from search.ranking.matching import every_word, matches, scores
from search.ranking.scope import Scope
from search.showing.answers import Hit, Match, Points, Results
from search.showing.facets import facet_aggregations, facet_counts, facet_filters
from search.showing.ground import meeting_points

SORTS = {"title": "title.sort", "year": "year", "pages": "page_count"}
BLANK_HIT: Body = {
    "authors": [],
    "year": None,
    "language": None,
    "location": None,
    "site": None,
    "basis": None,
    "precision_km": None,
    "bounds": None,
    "topics": [],
    "fields": {},
}
SIMILAR, EXPORTED_AT_ONCE = 6, 50


@dataclass
class Plan:
    query: Query
    cues: list[Cue]
    areas: dict[str, Area]
    candidates: Candidates
    selection: Clause
    """Selects the matches that pass the filters."""
    body: Body
    """Also orders them."""


class Searcher:
    """Cheap to make: take a new one for each request, since it keeps to the index that it found."""

    def __init__(
        self, settings: Settings, store: Store, engine: Engine, generation: Generation | None = None
    ) -> None:
        self.settings = settings
        self.indices = Indices(store, engine, generation or generation_as(store, "live"))

    def warm_up(self) -> None:
        cues_of(self.parse("marl"))
        if is_enabled(self.settings, "embeddings"):
            self._vector(self.parse("marl"))

    def parse(self, text: str, *, thesaurus: bool = True) -> Query:
        query, tuning = parse_query(text), self.indices.tuning
        if thesaurus:
            Thesaurus.of(self.settings).expand(query)
        for term in query.terms(wanted_only=False):
            term.compound_boost, term.synonym_boost = tuning.compound_boost, tuning.synonym_boost
        return query

    def search(self, request: SearchRequest, viewer: Viewer) -> Results:
        plan = self.plan(request, viewer)
        counting = {"query": plan.selection, "size": 0, "track_total_hits": True}
        counting["aggs"] = facet_aggregations(self.indices.generation)
        counted = beside.submit(self.indices.search, "documents", counting)
        respelt = beside.submit(suggestion, self.indices, viewer, plan.query, request.q)
        window = {"from": request.offset, "size": request.size, "track_total_hits": False}
        answer = self.indices.search("documents", plan.body | self._source("footprint") | window)
        answering = Answering(self.indices, request.q, plan.cues, plan.candidates)
        return {
            "hits": answering.hits([_hit(hit) for hit in hits(answer)], request.offset),
            "total": counted.result()["hits"]["total"]["value"],
            "facets": facet_counts(counted.result()),
            "synonyms": {
                term.entry or term.text: [synonym.text for synonym in term.synonyms]
                for term in plan.query.terms(wanted_only=False)
                if term.synonyms and request.mode != "semantic"
            },
            "suggestion": respelt.result(),
            "related": related_words(self.settings, self.indices, viewer, plan.query),
            "areas": shown_areas(plan.areas),
        }

    def hit(self, document_id: str, request: SearchRequest, viewer: Viewer) -> Hit | None:
        """One match with its best pages. If the request lists it, they are those of that list."""
        plan = self.plan(request, viewer)
        body = plan.body | self._source("footprint")
        window = {"from": request.offset, "size": request.size}
        alone = {"post_filter": {"term": {"id": document_id}}}
        answering = Answering(self.indices, request.q, plan.cues, plan.candidates)
        for part, offset in ((window, request.offset), (alone, 0)):
            found = list(map(_hit, hits(self.indices.search("documents", body | part))))
            if document_id in (ids := [match["id"] for match in found]):
                return answering.hits(found, offset)[ids.index(document_id)]
        return None

    def matches(self, request: SearchRequest, viewer: Viewer) -> Iterator[Match]:
        """All of them, in order. A bad request is refused at once, not at the first match."""
        body = self.plan(request, viewer).body | self._source()
        return map(_hit, self.indices.scan("documents", body))

    def answered(self, request: SearchRequest, viewer: Viewer) -> Iterator[Hit]:
        """All matches, in order, each with its best pages."""
        plan = self.plan(request, viewer)
        answering = Answering(self.indices, request.q, plan.cues, plan.candidates)
        found = map(_hit, self.indices.scan("documents", plan.body | self._source()))
        return (
            hit
            for number, batch in enumerate(batched(found, EXPORTED_AT_ONCE, strict=False))
            for hit in answering.hits(batch, number * EXPORTED_AT_ONCE)
        )

    def matching_ids(self, request: SearchRequest, viewer: Viewer) -> list[str]:
        body = {**columns("id"), "query": self.plan(request, viewer).selection, "sort": "_doc"}
        return [value(hit, "id") for hit in self.indices.scan("documents", body)]

    def locations(self, request: SearchRequest, viewer: Viewer) -> Points:
        """The site of every match that has one."""
        plan = self.plan(request, viewer)
        placed = all_of([plan.selection, {"exists": {"field": "location"}}])
        in_area = meeting_points(self.indices, placed, plan.areas.values())
        wanted = columns("id", "location", "basis", "precision_km")
        found: Points = {"points": [], "basis": [], "precision_km": [], "in_area": in_area}
        for hit in self.indices.scan("documents", {**wanted, "query": placed, "sort": "_doc"}):
            lat, lon = (round(float(part), 5) for part in value(hit, "location").split(","))
            found["points"].append((value(hit, "id"), lon, lat))
            for name in ("basis", "precision_km"):
                found[name].append(hit["fields"].get(name, [None])[0])
        return found

    def row(self, document_id: str, viewer: Viewer) -> Match | None:
        only = {"bool": {"filter": [{"term": {"id": document_id}}, *self.indices.visible(viewer)]}}
        found = hits(self.indices.search("documents", {"query": only}))
        return _hit(found[0]) if found else None

    def similar(self, document_id: str, viewer: Viewer) -> list[Match]:
        generation, visible = self.indices.generation, self.indices.of_visible(viewer)
        if not generation or "summaries" not in generation.kinds:
            return []
        itself = {"term": {"document": document_id}}
        if not (
            own := hits(self.indices.search("summaries", {"query": all_of([itself, visible])}))
        ):
            return []
        others = all_of([visible], must_not=itself)
        nearest = {
            "knn": {"vector": {"vector": own[0]["_source"]["vector"], "k": 50, "filter": others}}
        }
        body = {**columns("document"), "query": nearest, "size": SIMILAR}
        scores = {
            value(h, "document"): h["_score"] for h in hits(self.indices.search("summaries", body))
        }
        query = all_of([scored_by("id", scores)], filter=self.indices.visible(viewer))
        found = self.indices.search("documents", {"query": query, **self._source("footprint")})
        return [_hit(hit) for hit in hits(found)]

    def plan(self, request: SearchRequest, viewer: Viewer) -> Plan:
        """What matches depends on the query and the viewer alone. Filters only take away."""
        query = self.parse(request.q, thesaurus=request.thesaurus)
        areas = areas_of(request, self.settings, self.indices, viewer)
        filters = facet_filters(request, self.indices.generation)
        filters += [*(area.filter for area in areas.values()), *map(clause, query.exclusions)]
        mode, cues = request.mode, cues_of(query, translate=request.thesaurus)
        if mode == "hybrid" and all(term.kind == "identifier" for term in query.words):
            mode = "keyword"  # a number has no meaning, and neither has the lack of a word
        binding = [*map(clause, query.demands), *self.indices.visible(viewer)]
        binding += [every_word(query)] if mode == "keyword" and query.words else []
        candidates = Candidates({}, self.indices.tuning)
        if query.terms():
            scope, encode = Scope.find(self.indices, binding), partial(self._vector, query)
            candidates = gather(self.indices, scope, query, cues, request.mode, encode)
        languages = self.indices.census.languages if cues else ()
        ranked = fuse(candidates)
        matching = matches(query, cues, mode, ranked, languages)
        selection = all_of([], filter=[matching, *binding, *filters])
        scored = favouring_sites(all_of([matching], should=scores(ranked)), areas)
        order: list[Any] = [{"_score": "desc"}, {"title.sort": "asc"}, {"id": "asc"}]
        if field := SORTS.get(request.sort.lstrip("-")):
            order.insert(0, {field: "desc" if request.sort[0] == "-" else "asc"})
        body = {"query": all_of([scored], filter=binding + filters), "sort": order}
        return Plan(query, cues, areas, candidates, selection, body)

    def _vector(self, query: Query) -> np.ndarray | None:
        generation = self.indices.generation
        return passage_query(self.settings, generation, query.meaning) if query.meaning else None

    def _source(self, *without: str) -> Body:
        generation = self.indices.generation
        bulky = ("knn_vector", "geo_shape")
        own = [n for n, kind in (generation.fields if generation else {}).items() if kind in bulky]
        unused = ["vector", "content", "rule", "topic_certainty", "folders", "extent_km", *without]
        unused += ["awaits_vectors"]
        return {"_source": {"excludes": [*unused, *(f"fields.{name}" for name in own)]}}


def _hit(hit: Body) -> Match:
    score = hit["sort"][-3] if "sort" in hit else hit["_score"]
    known = {name: entry for name, entry in hit["_source"].items() if entry is not None}
    return cast(Match, BLANK_HIT | known | {"score": round(score, 5)})
