"""How values are worded on the pages."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from markupsafe import Markup, escape

from enrichers.topics.taxonomies import label_name
from ingest.pipeline.rerun import duration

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
    if facet.startswith("topic") and ":" in value:
        return label_name(*value.split(":", 1))
    if facet == "language":
        return LANGUAGES.get(value, value)
    return words(value) if facet in ("figure", "type", "access", "status") else str(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def entered(value: Any) -> str:
    """A correction's value: a text, a place, a figure, or a list of them."""
    if isinstance(value, list):
        return "; ".join(map(entered, value)) or "none"
    return value.get("name") or words(value["type"]) if isinstance(value, dict) else value


def with_code(message: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


FILTERS: dict[str, Callable[..., Any]] = {
    "words": words,
    "facet_title": facet_title,
    "facet_value": facet_value,
    "counted": counted,
    "entered": entered,
    "with_code": with_code,
    "duration": duration,
    "number": "{:,}".format,
    "moment": lambda seconds: f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}",
}
