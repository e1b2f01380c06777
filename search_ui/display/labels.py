"""How values are worded on the pages."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from markupsafe import Markup, escape

from enrichers.topics.taxonomies import label_name
from outcrop.enricher import Item
from outcrop.model.messages import duration
from outcrop.model.sites import sureness
from outcrop.store.archive.corrections import page_of
from search.boreholes.rows import BOREHOLE_LOGS
from search.showing.facets import QUOTED
from search_ui.archive import item_kinds
from search_ui.display.boreholes import log_edit_in_words, metres
from search_ui.display.tables import edit_in_words

LANGUAGES = {
    "de": "German", "en": "English", "fr": "French", "it": "Italian", "es": "Spanish",
    "nl": "Dutch", "pt": "Portuguese", "ru": "Russian",
}  # fmt: skip
FACET_TITLES = {
    "figure": "Figure type",
    "access": "Restriction",
    "age": "Geological age",
    "topic:egu": "EGU group",
}


def words(name: str) -> str:
    spaced = name.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def facet_title(name: str) -> str:
    return FACET_TITLES.get(name) or words(name.replace(":", ": "))


def facet_value(value: Any, facet: str) -> str:
    if facet in ("topic", "figure") and (quoted := QUOTED.fullmatch(value)):
        value = quoted[1]
    if facet == "lithology":
        return f"Names {value}"
    if facet.startswith("topic") and ":" in value:
        return label_name(*value.split(":", 1))
    if facet == "field":
        name, _, chosen = value.partition(":")
        return f"{words(name)}: {chosen}"
    if facet == "language":
        return LANGUAGES.get(value, value)
    return words(value) if facet in ("figure", "type", "access", "status") else str(value)


def singular(field: str) -> str:
    return field.replace("_", " ").removesuffix("s")


def items_title(field: str) -> str:
    """Logs are called Boreholes, unless a plugin's items have that name."""
    kinds = item_kinds()
    is_ours = field == BOREHOLE_LOGS and field in kinds and kinds[field].is_log
    return "Boreholes" if is_ours and "boreholes" not in kinds else words(field)


def field_title(name: str) -> str:
    """Of a corrected field."""
    page = page_of(name)
    return f"{words(name.partition(':')[0])} on page {page}" if page else facet_title(name)


def pages_by_type(items: Sequence[Item], untyped: str) -> list[tuple[str, list[int]]]:
    pages: dict[str, set[int]] = {}
    for item in items:
        pages.setdefault(item.type or untyped, set()).add(item.page or 0)
    return [(name, sorted(numbers)) for name, numbers in sorted(pages.items())]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def entered(value: Any) -> str:
    """A correction's value: a text, a place, an item, an item's edit, or a list of them."""
    if isinstance(value, list):
        return "; ".join(map(entered, value)) or "none"
    if not isinstance(value, dict):
        return value
    if "seen" in value and "box" not in value:
        return log_edit_in_words(value) if "about" in value else edit_in_words(value)
    if value.keys() == {"type", "box"}:
        return words(value["type"])
    unsaid = ("box", "geometry", "precision_km")
    shown = (str(one) for name, one in value.items() if one and name not in unsaid)
    return ", ".join(shown)


def with_code(message: object) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


FILTERS: dict[str, Callable[..., Any]] = {
    "words": words,
    "facet_title": facet_title,
    "facet_value": facet_value,
    "singular": singular,
    "items_title": items_title,
    "metres": metres,
    "field_title": field_title,
    "pages_by_type": pages_by_type,
    "counted": counted,
    "entered": entered,
    "with_code": with_code,
    "duration": duration,
    "sureness": sureness,
    "number": "{:,}".format,
    "moment": lambda seconds: f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}",
}
