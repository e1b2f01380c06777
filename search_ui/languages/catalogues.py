"""The translations. They are compiled when first used, so only their source is kept."""

import io
import re
import string
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask_babel import Domain, get_locale

from outcrop.model.phrases import Phrase, filled

SOURCE = "en"
LANGUAGES = {"de": "Deutsch", "fr": "Français", "it": "Italiano", SOURCE: "English"}
FOLDER = Path(__file__).parents[1] / "translations"
LEAST_OWN_CHARACTERS = 10
"""A pattern with fewer, such as "from {0}", would fit text that was never made from it."""
LONGEST_RECOGNISED = 1000


class Catalogues(Domain):
    def get_translations(self) -> NullTranslations:
        return _compiled(get_locale().language)


@cache
def catalogue(language: str) -> Catalog:
    if language == SOURCE:
        return Catalog(SOURCE)
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, language)


@cache
def script_messages(language: str) -> dict[str, object]:
    """Those that the pages' scripts need, each by its English singular."""
    return {
        str(one.id[0] if one.pluralizable else one.id): one.string
        for one in catalogue(language)
        if one.string and any(name.endswith(".js") for name, _ in one.locations)
    }


def recognised(text: str, language: str) -> Phrase | None:
    """The phrase behind English that was stored as plain text, with its values filled in."""
    if len(text) <= LONGEST_RECOGNISED:
        for pattern, parts in _patterns(language):
            if all(part in text for part in parts):
                found = re.fullmatch("(.+?)".join(map(re.escape, parts)), text)
                if found:
                    return filled(pattern, found.groups())
    return None


@cache
def _patterns(language: str) -> list[tuple[str, list[str]]]:
    """Each with the words around its values. Those with the most words come first."""
    ids = (one.id for one in catalogue(language))
    found = [(one, _literal_parts(one)) for one in ids if isinstance(one, str) and "{0}" in one]
    by_length = sorted(found, key=lambda entry: -len("".join(entry[1])))
    return [entry for entry in by_length if len("".join(entry[1])) >= LEAST_OWN_CHARACTERS]


def _literal_parts(pattern: str) -> list[str]:
    parts = [""]
    for words, name, _, _ in string.Formatter().parse(pattern):
        parts[-1] += words
        parts += [""] if name else []
    return parts


@cache
def _compiled(language: str) -> Translations:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return Translations(compiled)
