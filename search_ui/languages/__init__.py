"""Shows the pages in the visitor's language."""

from flask import Flask, request
from flask_babel import Babel, get_babel, get_locale, gettext

from outcrop.model.phrases import Phrase, phrase
from search_ui.languages.catalogues import LANGUAGES, SOURCE, Catalogues, script_messages

COOKIE = "outcrop-language"


def speak_languages(app: Flask) -> None:
    Babel(app, default_locale=SOURCE, locale_selector=_chosen_language)
    get_babel(app).domain_instance = Catalogues()
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters["translated"] = translated
    app.jinja_env.globals.update(
        languages=LANGUAGES, language=language, script_messages=lambda: script_messages(language())
    )


def language() -> str:
    return get_locale().language


def translated(words: str) -> str:
    """Of Outcrop's own words, which were marked outside the web. Never give it a user's text."""
    own = phrase(words)
    values = (translated(one) if isinstance(one, Phrase) else one for one in own.values)
    return gettext(own.pattern).format(*values) if own else ""


def _chosen_language() -> str:
    if request.path.startswith("/api/"):
        return SOURCE
    if (chosen := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return chosen
    # Werkzeug's best match would take a later "en" before a first "de-CH".
    asked = (name[:2].lower() for name, quality in request.accept_languages if quality)
    return next((name for name in asked if name in LANGUAGES), SOURCE)
