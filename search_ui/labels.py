"""How values are worded on the pages."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from markupsafe import Markup, escape

from ingest.rerun import duration

LANGUAGES = {
    "de": "German", "en": "English", "fr": "French", "it": "Italian", "es": "Spanish",
    "nl": "Dutch", "pt": "Portuguese", "ru": "Russian",
}  # fmt: skip
FACET_TITLES = {"figure": "Figure type", "access": "Restriction", "age": "Geological age"}


def words(name: str) -> str:
    spaced = name.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def facet_title(name: str) -> str:
    return FACET_TITLES.get(name) or words(name)


def facet_value(value: Any, facet: str) -> str:
    if facet == "language":
        return LANGUAGES.get(value, value)
    return words(value) if facet in ("figure", "type", "access", "status") else str(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def with_code(message: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


FILTERS: dict[str, Callable[..., Any]] = {
    "words": words,
    "facet_title": facet_title,
    "facet_value": facet_value,
    "counted": counted,
    "with_code": with_code,
    "duration": duration,
    "number": "{:,}".format,
    "moment": lambda seconds: f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}",
}
