"""The templates' filters, which word values in the page's language."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from flask_babel import gettext
from markupsafe import Markup, escape

from outcrop.model import messages, sites
from outcrop.model.messages import Message, MessageJson
from search_ui.display.boreholes import log_edit_in_words
from search_ui.display.items import (
    counted_items,
    item_type,
    items_title,
    pages_by_type,
    singular,
    words,
)
from search_ui.display.names import (
    access_rule,
    age_name,
    attribute_title,
    facet_title,
    facet_value,
    field_title,
    field_value,
    language_name,
    lithology_name,
    lithology_word,
    site_name,
    topic_name,
)
from search_ui.display.tables import edit_in_words
from search_ui.languages import translated
from search_ui.languages.formats import filesize, metres, moment, number, percent


def entered(value: Any, field: str = "") -> str:
    """A correction's value: a text, a place, an item, an item's edit, or a list of them."""
    if isinstance(value, list):
        return "; ".join(entered(one, field) for one in value) or gettext("none")
    if not isinstance(value, dict):
        return _entered_text(value, field)
    if "seen" in value and "box" not in value:
        return log_edit_in_words(value) if "about" in value else edit_in_words(value)
    if value.keys() == {"type", "box"}:
        return item_type(value["type"])
    unsaid = ("box", "geometry", "precision_km")
    shown = (str(one) for name, one in value.items() if one and name not in unsaid)
    return ", ".join(shown)


def _entered_text(text: str, field: str) -> str:
    group, _, taxonomy = field.partition(":")
    if group == "topics":
        return topic_name(f"{taxonomy}:{text}")
    return facet_value(text, field) if text and field in ("access", "language") else text


def sureness(place: Mapping[str, Any]) -> str:
    return translated(sites.sureness(place))


def duration(seconds: float) -> str:
    return translated(messages.duration(seconds))


def with_code(message: object) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def cause(problem: MessageJson) -> str:
    return translated(Message.from_json(problem).cause)


def remedy(problem: MessageJson) -> str:
    return translated(Message.from_json(problem).remedy)


FILTERS: dict[str, Callable[..., Any]] = {
    one.__name__: one
    for one in (
        entered, sureness, duration, with_code, cause, remedy,
        words, items_title, counted_items, singular, item_type,
        pages_by_type,
        attribute_title, facet_title, facet_value, field_title, field_value,
        topic_name, age_name, site_name, lithology_name, language_name,
        lithology_word, access_rule,
        number, percent, filesize, metres, moment,
    )
}  # fmt: skip
