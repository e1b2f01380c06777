"""The filters in use, each with the link that removes it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flask_babel import gettext, ngettext

from outcrop.model.boreholes.materials import term_for
from outcrop.store.archive.documents import find_document
from search.offering.offers import years_label
from search.query.request import BoreholeRequest, ItemRequest, SearchRequest
from search.showing.answers import Count, ShownArea
from search.showing.facets import chosen_filters
from search_ui.archive import archive, viewer
from search_ui.display.choices import Choice, choices
from search_ui.display.items import item_type
from search_ui.display.links import link
from search_ui.display.names import facet_title, facet_value, field_value, lithology_name
from search_ui.languages import translated
from search_ui.languages.formats import metres

Areas = Mapping[str, ShownArea]


class Chip(NamedTuple):
    label: str
    link: str


def document_chips(asked: SearchRequest, areas: Areas) -> list[Chip]:
    chosen = dict.fromkeys(chosen_filters(asked))
    return [*_area_chips(areas), *(Chip(_label(*one), link(remove=one)) for one in chosen)]


def item_chips(asked: ItemRequest, areas: Areas) -> list[Chip]:
    labels = _borehole_labels(asked) if isinstance(asked, BoreholeRequest) else {}
    if asked.type:
        labels["type"] = _titled(gettext("Type"), item_type(asked.type))
    if asked.document:
        stored = find_document(archive().store, viewer(), asked.document)
        one = gettext("One document")
        labels["document"] = _titled(gettext("Document"), stored.title) if stored else one
    return [*_area_chips(areas), *(Chip(labels[name], _without(name)) for name in labels)]


def facet_choices(facets: dict[str, list[Count]], asked: SearchRequest) -> dict[str, list[Choice]]:
    """By facet. What is chosen comes first, also if the engine has no count for it."""
    listed = {name: choices(facets, name, asked) for name in facets if name != "year"}
    removals = {one.link for own in listed.values() for one in own if one.is_chosen}
    for name, typed in dict.fromkeys(chosen_filters(asked)):
        if name != "year" and (address := link(remove=(name, typed))) not in removals:
            facet, _, value = typed.partition(":") if name == "field" else (name, "", typed)
            label = field_value(value, facet) if name == "field" else facet_value(value, facet)
            listed.setdefault(facet, []).append(Choice(value, label, 0, address, True))
    return {name: sorted(own, key=lambda one: not one.is_chosen) for name, own in listed.items()}


def _area_chips(areas: Areas) -> Iterator[Chip]:
    return (Chip(translated(area["label"]), _without(name)) for name, area in areas.items())


def _without(name: str) -> str:
    return link(None, None, None, **{name: None})


def _label(name: str, typed: str) -> str:
    if name in ("lithology", "field"):
        return facet_value(typed, name)
    value = translated(years_label(typed)) if name == "year" else facet_value(typed, name)
    return _titled(facet_title(name), value)


def _titled(title: str, value: str) -> str:
    return gettext("%(filter)s: %(value)s", filter=title, value=value)


def _borehole_labels(asked: BoreholeRequest) -> dict[str, str]:
    """By parameter, in the order of the form."""
    rock = lithology_name(term_for(asked.lithology or "") or asked.lithology)
    water = gettext("With groundwater") if asked.water else gettext("Without groundwater")
    labels = {
        "name": _titled(gettext("Name"), asked.name),
        "min_depth": gettext("At least %(depth)s m deep", depth=metres(asked.min_depth)),
        "max_depth": gettext("At most %(depth)s m deep", depth=metres(asked.max_depth)),
        "max_rock": gettext("Rock within %(depth)s m", depth=metres(asked.max_rock)),
        "lithology": _titled(gettext("Lithology"), rock),
        "from_m": gettext("A layer below %(depth)s m", depth=metres(asked.from_m)),
        "to_m": gettext("A layer above %(depth)s m", depth=metres(asked.to_m)),
        "water": water,
        "max_water": gettext("Water within %(depth)s m", depth=metres(asked.max_water)),
        "hole": ngettext("%(num)s chosen borehole", "%(num)s chosen boreholes", len(asked.hole)),
    }
    return {name: label for name, label in labels.items() if name in asked.model_fields_set}
