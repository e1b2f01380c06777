"""Shows the pages in the visitor's language."""

from flask import Flask
from flask_babel import Babel, get_babel, gettext

from outcrop.model.phrases import Figure, Phrase, phrase
from search_ui.languages.catalogues import (
    LANGUAGES,
    SOURCE,
    Catalogues,
    catalogue,
    recognised,
    script_messages,
)
from search_ui.languages.choosing import COOKIE, chosen_language, language
from search_ui.languages.formats import regrouped

__all__ = ["COOKIE", "language", "speak_languages", "translated"]


def speak_languages(app: Flask) -> None:
    Babel(app, default_locale=SOURCE, locale_selector=chosen_language)
    get_babel(app).domain_instance = Catalogues()
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters["translated"] = translated
    app.jinja_env.globals.update(
        languages=LANGUAGES, language=language, script_messages=lambda: script_messages(language())
    )


def translated(words: str | None) -> str:
    """Of Outcrop's own words, which were marked outside the web. Never give it a user's text."""
    if not words:
        return ""
    own = phrase(words if isinstance(words, str) else str(words))
    if not own.values and own.pattern not in catalogue(language()):
        own = recognised(own, language()) or own
    return gettext(own.pattern).format(*map(_value, own.values))


def _value(value: str) -> str:
    if isinstance(value, Phrase):
        return translated(value)
    return regrouped(value) if isinstance(value, Figure) else value
