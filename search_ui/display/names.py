"""What the pages call fields, facets and their values."""

from typing import Any

from flask_babel import gettext

from enrichers.ages.timescale import UNITS
from enrichers.topics.taxonomies import MAIN_TAXONOMY
from outcrop.model.phrases import Phrase
from outcrop.model.sites import AREA_WORDS
from outcrop.store.archive.corrections import page_of
from search.showing.facets import QUOTED
from search_ui.display.items import item_type, items_title, own_name
from search_ui.languages import language, translated
from search_ui.languages.catalogues import recognised
from search_ui.languages.formats import swiss_locale
from search_ui.languages.vocabularies import ATTRIBUTES, capitalised, term

TAXONOMIES = {MAIN_TAXONOMY: "survey class", "egu": "EGU group"}


def attribute_title(name: str) -> str:
    """Of a built-in attribute, a plugin's field or a catalogue's column."""
    return facet_title(name) if name in ATTRIBUTES else own_name(name)


def facet_title(name: str) -> str:
    group, _, scheme = name.partition(":")
    title = term("attribute", name)
    return title or (f"{facet_title(group)}: {scheme}" if scheme else own_name(name))


def field_title(name: str) -> str:
    """Of a corrected field."""
    if page := page_of(name):
        title = items_title(name.partition(":")[0])
        return gettext("%(items)s on page %(page)s", items=title, page=page)
    return facet_title(name)


def facet_value(value: Any, facet: str) -> str:
    text = str(value)
    if facet in ("topic", "figure") and (quoted := QUOTED.fullmatch(text)):
        text = quoted[1]
    match facet.partition(":")[0]:
        case "topic" | "topics":
            return topic_name(text)
        case "figure" | "type":
            return item_type(text)
        case "age":
            return age_name(text)
        case "lithology":
            return gettext("Names %(lithology)s", lithology=lithology_word(text))
        case "language":
            return language_name(text)
        case "access":
            return access_rule(text)
        case "status":
            return term("document status", text) or own_name(text)
        case "field":
            name, _, chosen = text.partition(":")
            return f"{attribute_title(name)}: {field_value(chosen, name)}"
    return field_value(text, facet)


def field_value(value: str, field: str) -> str:
    """Of a field of keywords. Among those, only the commodities have a vocabulary."""
    return (field == "commodities" and term("commodity", value)) or value


def topic_name(topic: str) -> str:
    """Of a label, with its taxonomy before a colon unless it is a survey class."""
    taxonomy, _, label = topic.partition(":") if ":" in topic else (MAIN_TAXONOMY, "", topic)
    return (taxonomy in TAXONOMIES and term(TAXONOMIES[taxonomy], label)) or label


def age_name(name: str) -> str:
    """Of a unit of the time scale. An age in years, or a name as someone typed it, stays."""
    return UNITS[name].name_in(language()) if name in UNITS else name


def site_name(text: str | None) -> str:
    """Of a place's name or evidence, which are mostly a document's words and stay as they are."""
    start, colon, rest = (text or "").partition(": ")
    if start in AREA_WORDS.values():
        return translated(start) + colon + rest
    own = text if isinstance(text, Phrase) else recognised(text or "", language())
    return translated(own) if own else text or ""


def lithology_word(name: str | None) -> str:
    """As it stands within a sentence."""
    return term("lithology", name or "") or name or ""


def lithology_name(name: str | None) -> str:
    return own_name(lithology_word(name))


def language_name(code: str) -> str:
    return capitalised(swiss_locale().languages.get(code, "")) or code


def access_rule(rule: str) -> str:
    """Its conditions, as in "Internal; groups: a, b". The names of groups stay as they are."""
    conditions = (condition.partition(":") for condition in rule.split("; "))
    worded = ((term("access level", kind) or kind) + "".join(rest) for kind, *rest in conditions)
    return capitalised("; ".join(worded))
