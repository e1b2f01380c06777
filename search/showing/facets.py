"""Filters with counts."""

import re
from collections import Counter

from enrichers.ages.mentions import unit_named
from enrichers.topics.taxonomies import MAIN_TAXONOMY, descriptions
from mappings.definition import Generation
from outcrop.errors import BadInput
from outcrop.model.phrases import phrase
from search.indices import Body
from search.offering.lithologies import naming_lithology
from search.query.clauses import Clause, any_of, clause
from search.query.mistakes import blaming
from search.query.request import SearchRequest, year_range
from search.query.syntax import Years
from search.showing.answers import Count

BUILT_IN = {
    "topic": "topics", "figure": "figure_types", "age": "ages", "author": "authors",
    "language": "language", "access": "access", "folder": "folders", "status": "status",
}  # fmt: skip
QUOTED = re.compile(r'"(.+)"', re.DOTALL)
"""In quotes, a topic or a type of figure is taken exactly as it is spelt."""
VALUES = 30
"""Of authors, folders and plugins' fields, only so many of the most frequent are listed."""
ALL_VALUES, MOST_VALUES = ("topic", "figure", "age", "language", "year", "other_topics"), 1000


def facet_filters(request: SearchRequest, generation: Generation | None) -> list[Clause]:
    filters = []
    for name, chosen in chosen_filters(request):
        with blaming(name, chosen):
            filters.append(_filter(name, chosen, generation))
    return filters


def chosen_filters(request: SearchRequest) -> list[tuple[str, str]]:
    """Each parameter with one of its values."""
    names = (*BUILT_IN, "lithology", "field")
    chosen = [(name, value) for name in names for value in getattr(request, name)]
    return [*chosen, ("year", request.year)] if request.year else chosen


def _filter(name: str, chosen: str, generation: Generation | None) -> Clause:
    match name:
        case "topic":
            return _topic(chosen)
        case "lithology":
            return naming_lithology(chosen)
        case "year":
            return _years(chosen)
        case "field":
            return _plugin_field(chosen, generation)
    return _term(BUILT_IN[name], _unit(chosen) if name == "age" else chosen)


def _years(text: str) -> Clause:
    if not (years := year_range(text)):
        raise BadInput(t"{text!r} is no year.", "Write 1975, or 1960..1980.")
    return clause(Years(*years))


def _plugin_field(entry: str, generation: Generation | None) -> Clause:
    name, _, chosen = entry.partition(":")
    known = [
        n for n, kind in (generation.fields if generation else {}).items() if kind == "keyword"
    ]
    if name not in known:
        choice = (
            phrase(t"Choose from {', '.join(known)}.") if known else phrase("Remove the filter.")
        )
        raise BadInput(t"No plugin provides a field {name!r}.", choice)
    return {"term": {f"fields.{name}": chosen}}


def _term(field: str, value: str) -> Clause:
    # An author's or a folder's name is taken as the facet spells it, so that its count is right.
    if field in ("folders", "authors"):
        return {"term": {field: value}}
    if quoted := QUOTED.fullmatch(value):
        return {"term": {field: quoted[1]}}
    return {"term": {field: {"value": value, "case_insensitive": True}}}


def _topic(label: str) -> Clause:
    """A survey class, or another taxonomy's label, with or without that taxonomy's name."""
    if QUOTED.fullmatch(label):
        return any_of([_term("topics", label), _term("other_topics", label)])
    ways = [_term("topics", label.removeprefix(f"{MAIN_TAXONOMY}:")), _term("other_topics", label)]
    if label.casefold() not in map(str.casefold, descriptions(MAIN_TAXONOMY)):
        ways.append({"wildcard": {"other_topics": "*:" + re.sub(r"([*?\\])", r"\\\1", label)}})
    return any_of(ways)


def _unit(name: str) -> str:
    if not (unit := unit_named(name)):
        raise BadInput(t"{name!r} is no geological age.", "Name a unit such as Jurassic or Malm.")
    return unit.name


def facet_aggregations(generation: Generation | None) -> Body:
    own = {name: f"fields.{name}" for name in generation.definition["facets"]} if generation else {}
    fields = own | BUILT_IN | {"year": "year", "other_topics": "other_topics"}
    shards = generation.definition["settings"].get("index.number_of_shards", 1) if generation else 1
    # A shard that reported only its own most frequent values would leave the sums short.
    exact = {"shard_size": 100 * MOST_VALUES} if int(shards) > 1 else {}
    return {
        name: {"terms": {"field": field, "size": _listed(name), **exact}}
        for name, field in fields.items()
    }


def _listed(name: str) -> int:
    return MOST_VALUES if name in ALL_VALUES else VALUES


def filter_values(facets: dict[str, list[Count]], name: str) -> list[str]:
    """For each value of a facet, what its filter is given: in quotes where it would take in more."""
    values = [str(entry["value"]) for entry in facets[name]]
    if (group := name.partition(":")[0]) not in ("topic", "figure"):
        return values
    kin = [str(one["value"]) for n in facets if n.partition(":")[0] == group for one in facets[n]]
    spellings = Counter(value.casefold() for value in kin)
    spellings.update(
        label.casefold()
        for _, _, label in (value.partition(":") for value in kin)
        if label not in descriptions(MAIN_TAXONOMY)
    )
    return [
        f'"{value}"' if spellings[value.casefold()] > 1 or QUOTED.fullmatch(value) else value
        for value in values
    ]


def facet_counts(answer: Body) -> dict[str, list[Count]]:
    counts: dict[str, list[Count]] = {
        name: [{"value": b["key"], "count": b["doc_count"]} for b in aggregation["buckets"]]
        for name, aggregation in answer.get("aggregations", {}).items()
    }
    for entry in counts.pop("other_topics", []):
        counts.setdefault(f"topic:{str(entry['value']).partition(':')[0]}", []).append(entry)
    return counts
