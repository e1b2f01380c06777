"""Searches borehole logs as other items, and by their depths, layers and groundwater."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import cast

from mappings.boreholes import name_key
from outcrop.errors import BadInput
from outcrop.model.boreholes.materials import lithologies, term_for
from search.indices import Body, value
from search.items import ItemSearch
from search.query.clauses import Clause, all_of, any_of, item_clause
from search.query.mistakes import blaming
from search.query.request import BoreholeRequest
from search.showing.answers import BoreholeHit, BoreholeResults, ItemHit

LAYERS = "log.layers"
MARKED_LAYERS = 100
_DEPTH = r"(\d{1,5}(?:[.,]\d{1,2})?) ?(?:m|metres|meters)?"
DEPTH_PHRASE = re.compile(
    rf"\b(?:(?:above|in the top|within) {_DEPTH}|below {_DEPTH}|at {_DEPTH}"
    rf"|(?:between|from) {_DEPTH} (?:and|to) {_DEPTH})\s*$",
    re.IGNORECASE,
)
"""As in "peat above 10 m"."""


class BoreholeSearch(ItemSearch):
    order = [{"document": "asc"}, {"log.number": "asc"}]
    _request: BoreholeRequest

    def boreholes(self) -> BoreholeResults:
        """Each hit names the layers that match, and the facets count holes, not layers."""
        answer = self._answer()
        counted = answer.get("aggregations", {}).get("layers", {}).get("lithology", {})
        buckets = sorted(counted.get("buckets", []), key=lambda b: -b["holes"]["doc_count"])
        counts = [{"value": b["key"], "count": b["holes"]["doc_count"]} for b in buckets]
        found = cast(BoreholeResults, self._results(answer))
        found["facets"] = cast(dict, {"lithology": counts})
        return found

    def locations(self) -> Iterator[tuple[str, float, float, str | None]]:
        """Id, longitude, latitude and name of every match that has a position."""
        placed = all_of([self._wanted(), {"exists": {"field": "location"}}], filter=self._allowed)
        body: Body = {"query": placed, "sort": "_doc", "_source": ["entries.name"]}
        body["docvalue_fields"] = ["document", "log.number", "location"]
        for hit in self._indices.scan(self._field, body):
            lat, lon = (round(float(part), 6) for part in value(hit, "location").split(","))
            key = f"{value(hit, 'document')}:{value(hit, 'log.number')}"
            yield key, lon, lat, hit["_source"].get("entries", {}).get("name")

    def _wanted(self, *, marks_layers: bool = False) -> Clause:
        asked = self._request
        wanted = [
            *_between("log.depth_m", asked.min_depth, asked.max_depth),
            *_between("log.rock_m", None, asked.max_rock),
            *_between("log.water_m", None, asked.max_water),
        ]
        if asked.name:
            wanted.append({"wildcard": {"log.name": f"*{name_key(asked.name)}*"}})
        if asked.water is not None:
            has_water: Clause = {"exists": {"field": "log.water_m"}}
            wanted.append(has_water if asked.water else {"bool": {"must_not": has_water}})
        if asked.hole:
            wanted.append(any_of(list(map(_hole, asked.hole))))
        if self._layer:
            marks = {"inner_hits": {"_source": False, "size": MARKED_LAYERS}}
            nested: Body = {"path": LAYERS, "query": all_of(self._layer)} | (
                marks if marks_layers else {}
            )
            # A hole's name in the search box finds the hole.
            is_words_alone = asked.q and not self._layer[1:]
            named = [{"term": {"log.name": name_key(asked.q) or "-"}}] if is_words_alone else []
            wanted.append(any_of([{"nested": nested}, *named]))
        return {"bool": {"filter": wanted}}

    @cached_property
    def _layer(self) -> list[Clause]:
        """What one and the same layer must fulfil."""
        asked, wanted = self._request, list[Clause]()
        words, top, bottom = _split(asked.q)
        if words.strip():
            query = self._searcher.parse(words)
            each = [item_clause(node, f"{LAYERS}.words") for node in (*query.words, *query.clauses)]
            wanted.append(all_of(each or [{"match_none": {}}]))
        if asked.lithology:
            term = term_for(asked.lithology) or asked.lithology
            wanted.append({"term": {f"{LAYERS}.lithology": term}})
        for upper, lower in ((top, bottom), (asked.from_m, asked.to_m)):
            wanted += _overlapping(upper, lower)
        return wanted

    def _marking(self) -> Body:
        terms = {"field": f"{LAYERS}.lithology", "size": 2 * len(lithologies())}
        lithology = {"terms": terms, "aggs": {"holes": {"reverse_nested": {}}}}
        return {
            "query": all_of([self._wanted(marks_layers=True)], filter=self._allowed),
            "aggs": {"layers": {"nested": {"path": LAYERS}, "aggs": {"lithology": lithology}}},
        }

    def _shown(self, found: list[Body]) -> list[ItemHit]:
        shown = self._titled(found)
        for hit, row in zip(shown, found):
            inner = row.get("inner_hits", {}).get(LAYERS, {}).get("hits", {}).get("hits", [])
            cast(BoreholeHit, hit)["matching"] = sorted(one["_nested"]["offset"] for one in inner)
        return shown

    def _titled(self, found: list[Body]) -> list[ItemHit]:
        """A hole's id has its number, which holds when another is removed."""
        shown = cast(list[BoreholeHit], super()._titled(found))
        for hit in shown:
            hit["id"] = f"{hit['document']}:{hit['number']}"
            hit.pop("has_vector", None)  # type: ignore[typeddict-item]
        return cast(list[ItemHit], shown)


def _split(text: str) -> tuple[str, float | None, float | None]:
    """The words of a query, and the depths that it ends in."""
    if not (found := DEPTH_PHRASE.search(text)):
        return text, None, None
    numbers = (float(part.replace(",", ".")) if part else None for part in found.groups())
    above, below, at, *ends = numbers
    depths = [depth for depth in (at, *ends) if depth is not None]
    return text[: found.start()], min(depths, default=below), max(depths, default=above)


def _overlapping(top: float | None, bottom: float | None) -> Iterator[Clause]:
    """A layer that only touches the range lies outside it, unless the range is one depth."""
    if top is not None and bottom is not None and top > bottom:
        top, bottom = bottom, top
    or_equal = "e" if top == bottom else ""
    if top is not None:
        yield {"range": {f"{LAYERS}.to_m": {f"gt{or_equal}": top}}}
    if bottom is not None:
        yield {"range": {f"{LAYERS}.from_m": {f"lt{or_equal}": bottom}}}


def _between(field: str, least: float | None, most: float | None) -> list[Clause]:
    is_open = least is None and most is None
    return [] if is_open else [{"range": {field: {"gte": least, "lte": most}}}]


def _hole(key: str) -> Clause:
    if not (found := re.fullmatch(r"(.+):([0-9]{1,9})", key)):
        with blaming("hole", key):
            raise BadInput(t"{key} is no borehole's id.", "Give it as `DOCUMENT:NUMBER`.")
    return all_of([{"term": {"document": found[1]}}, {"term": {"log.number": int(found[2])}}])
