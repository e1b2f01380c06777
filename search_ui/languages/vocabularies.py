"""The built-in values that are stored in English, and how each is shown.

A value is looked up in its own vocabulary only, so a user's or a plugin's words stay as they are.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from flask_babel import pgettext

from enrichers.figures.names import NAMES
from enrichers.topics.taxonomies import descriptions, label_name
from outcrop.access.rules import LEVELS
from outcrop.model.boreholes.materials import lithologies

type Terms = Mapping[str, str]
"""The English words, by the value that is stored."""

ATTRIBUTES = {
    "title": "Title", "authors": "Authors", "date": "Date", "keywords": "Keywords",
    "language": "Language", "description": "Description", "access": "Restriction",
    "topics": "Topics", "ages": "Ages", "place": "Place", "places": "Site",
    "footprint": "Footprint", "commodities": "Commodities", "permits": "Permits",
    "stamped_page": "Stamped page", "caption": "Caption",
}  # fmt: skip
FACETS = {
    "topic": "Topic", "figure": "Figure type", "age": "Geological age", "author": "Author",
    "folder": "Folder", "status": "Status", "year": "Year", "lithology": "Lithology",
    "type": "Type", "topic:egu": "EGU group", "topic:survey": "Survey class",
    "topics:egu": "EGU group", "topics:survey": "Survey class",
}  # fmt: skip
STATUSES = {"ok": "Fully read", "partial": "Partly read", "failed": "Failed"}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spelt_out(values: Iterable[str]) -> Terms:
    return {value: capitalised(value.replace("_", " ")) for value in values}


def _commodities() -> Terms:
    # Its patterns take long to compile, and most requests need none.
    from enrichers.commodities.vocabulary import NAMES

    return {name: name for term in NAMES.values() for name in term.commodities}


VOCABULARIES: dict[str, Callable[[], Terms]] = {
    "survey class": lambda: {label: label for label in descriptions("survey")},
    "EGU group": lambda: {label: label_name("egu", label) for label in descriptions("egu")},
    "figure type": lambda: _spelt_out(name for names in NAMES for name in names.split()),
    "lithology": lambda: {name: name for name in lithologies()},
    "commodity": _commodities,
    "access level": lambda: {level: level for level in LEVELS},
    "document status": lambda: STATUSES,
    "attribute": lambda: ATTRIBUTES | FACETS,
}
"""By the context that their messages have in the catalogues."""


@cache
def terms(vocabulary: str) -> Terms:
    return VOCABULARIES[vocabulary]()


def term(vocabulary: str, value: str) -> str | None:
    """In the page's language, or None if it is not built in."""
    english = terms(vocabulary).get(value)
    return english and pgettext(vocabulary, english)
