"""Offers the places, years, ages and lithologies that a question names as filters."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Literal, TypedDict

from pydantic import Field

from enrichers.ages.mentions import find_ages, unit_named
from enrichers.ages.timescale import UNITS
from enrichers.places.names.gazetteer import Gazetteer
from outcrop.errors import BadInput
from outcrop.geo.places import name_key
from outcrop.model.boreholes.materials import term_for
from outcrop.model.phrases import joined, phrase
from outcrop.settings import Settings
from search.offering.lithologies import lithologies_in
from search.offering.named_places import places_in
from search.offering.named_years import years_in
from search.query.glossary import language_of
from search.query.request import SearchRequest, year_range
from search.query.syntax import parse_query

MOST_OFFERS = 10


class Offer(TypedDict):
    """Set `parameter` to `value`. An age or a lithology is added to those in use."""

    parameter: Literal["near", "year", "age", "lithology"]
    value: str
    label: Annotated[str, Field(description="How the page words it.")]


def offered_filters(request: SearchRequest, settings: Settings) -> list[Offer]:
    """From the query alone, so they tell nothing of any document. None is in use already."""
    # This leaves out what the query excludes, as in `NOT coal`.
    text = parse_query(request.q).meaning
    if not text:
        return []
    language = language_of(text)
    offers = [
        *_places(text, language, request, settings),
        *_years(text, request),
        *_ages(text, language, request),
        *_lithologies(text, language, request),
    ]
    return list({offer["label"]: offer for offer in offers}.values())[:MOST_OFFERS]


def _places(
    text: str, language: str, request: SearchRequest, settings: Settings
) -> Iterator[Offer]:
    # Only that enricher sets the gazetteer up, and a search must not wait for it.
    if not settings.enrichers.get("places", {}).get("enabled", True):
        return
    with suppress(BadInput):  # a fault in the admin's gazetteer shows under Status
        for typed, is_area in places_in(text, language, Gazetteer.of(settings)):
            if name_key(typed) != name_key(request.near or ""):
                name = typed.title() if typed.islower() else typed
                label = phrase(t"In {name}") if is_area else phrase(t"Near {name}")
                yield {"parameter": "near", "value": name, "label": label}


def _years(text: str, request: SearchRequest) -> Iterator[Offer]:
    for span in years_in(text):
        if year_range(span) != year_range(request.year or ""):
            yield {"parameter": "year", "value": span, "label": years_label(span)}


def years_label(span: str) -> str:
    first, dots, last = span.partition("..")
    if first and last:
        return phrase(t"{first} to {last}")
    if dots:
        return phrase(t"From {first}") if first else phrase(t"Until {last}")
    return joined([span])


def _ages(text: str, language: str, request: SearchRequest) -> Iterator[Offer]:
    in_use = {unit.name for unit in map(unit_named, request.age) if unit}
    # In an English report an age has a capital, but not in a query.
    for age in find_ages(text, "fr" if language == "en" else language):
        if age.name in UNITS and age.name not in in_use:
            yield {"parameter": "age", "value": age.name, "label": age.name}


def _lithologies(text: str, language: str, request: SearchRequest) -> Iterator[Offer]:
    in_use = set(map(term_for, request.lithology))
    for term in lithologies_in(text, language):
        if term not in in_use:
            yield {"parameter": "lithology", "value": term, "label": f"Names {term}"}
