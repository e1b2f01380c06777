"""The translations. They are compiled when first used, so only their source is kept."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask_babel import Domain, get_locale

SOURCE = "en"
LANGUAGES = {"de": "Deutsch", "fr": "Français", "it": "Italiano", SOURCE: "English"}
FOLDER = Path(__file__).parents[1] / "translations"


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


@cache
def _compiled(language: str) -> Translations:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return Translations(compiled)
