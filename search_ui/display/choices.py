"""The links of a facet. Each count is what its link gives, since a link only adds its filter."""

from typing import NamedTuple

from enrichers.ages.mentions import unit_named
from search.query.request import SearchRequest
from search.showing.answers import Count
from search.showing.facets import BUILT_IN, filter_values
from search_ui.display.links import link
from search_ui.display.names import facet_value, field_value


class Choice(NamedTuple):
    value: str
    label: str
    documents: int
    link: str
    is_chosen: bool
    """Then its link removes the filter, and shows no count."""


def choices(facets: dict[str, list[Count]], name: str, asked: SearchRequest) -> list[Choice]:
    parameter = "topic" if ":" in name else name if name in BUILT_IN else "field"
    in_use = {_canonical(parameter, typed): typed for typed in getattr(asked, parameter)}
    listed = []
    for entry, value in zip(facets[name], filter_values(facets, name)):
        own = str(entry["value"])
        value = f"{name}:{value}" if parameter == "field" else value
        typed = in_use.get(value) or (in_use.get(f'"{own}"') if value == own else None)
        address = link(remove=(parameter, typed)) if typed else link(add=(parameter, value))
        label = field_value(own, name) if parameter == "field" else facet_value(own, name)
        listed.append(Choice(own, label, entry["count"], address, bool(typed)))
    return listed


def _canonical(parameter: str, typed: str) -> str:
    unit = unit_named(typed) if parameter == "age" else None
    return unit.name if unit else typed
