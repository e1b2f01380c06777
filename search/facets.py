"""Filters with counts."""

from typing import Any

from mappings.definition import Generation
from outcrop.errors import BadInput
from search.clauses import Clause, clause
from search.indices import Body
from search.request import SearchRequest, year_range
from search.syntax import Years

BUILT_IN = {
    "topic": "topics", "figure": "figure_types", "age": "ages", "author": "authors",
    "language": "language", "access": "access", "folder": "folders", "status": "status",
}  # fmt: skip
VALUES = 30
ALL_VALUES = ("age", "year")


def facet_filters(request: SearchRequest, generation: Generation | None) -> list[Clause]:
    filters: list[Clause] = [
        {"term": {field: {"value": chosen, "case_insensitive": name != "folder"}}}
        for name, field in BUILT_IN.items()
        for chosen in getattr(request, name)
    ]
    if request.year:
        if not (years := year_range(request.year)):
            raise BadInput(f"{request.year!r} is no year.", "Write 1975, or 1960..1980.")
        filters.append(clause(Years(*years)))
    known = [
        n for n, kind in (generation.fields if generation else {}).items() if kind == "keyword"
    ]
    for name, _, chosen in (entry.partition(":") for entry in request.field):
        if name not in known:
            choice = f"Choose from {', '.join(known)}." if known else "Remove the filter."
            raise BadInput(f"No plugin provides a field {name!r}.", choice)
        filters.append({"term": {f"fields.{name}": chosen}})
    return filters


def facet_aggregations(generation: Generation | None) -> Body:
    own = {name: f"fields.{name}" for name in generation.definition["facets"]} if generation else {}
    return {
        name: {"terms": {"field": field, "size": 1000 if name in ALL_VALUES else VALUES}}
        for name, field in (own | BUILT_IN | {"year": "year"}).items()
    }


def facet_counts(answer: Body) -> dict[str, list[dict[str, Any]]]:
    return {
        name: [{"value": b["key"], "count": b["doc_count"]} for b in aggregation["buckets"]]
        for name, aggregation in answer.get("aggregations", {}).items()
    }
