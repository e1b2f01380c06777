"""Which language a request is answered in."""

from flask import has_request_context, request
from flask_babel import get_locale

from search_ui.languages.catalogues import LANGUAGES, SOURCE

COOKIE = "outcrop-language"


def language() -> str:
    return get_locale().language if has_request_context() else SOURCE


def chosen_language() -> str:
    """The switch goes before the browser. Programs read the API, so it stays English."""
    if not has_request_context() or request.path.startswith("/api/"):
        return SOURCE
    if (chosen := request.cookies.get(COOKIE, "")) in LANGUAGES:
        return chosen
    # Werkzeug's best match would take a later "en" before a first "de-CH".
    asked = (name for name, quality in request.accept_languages if quality)
    codes = (name.replace("_", "-").partition("-")[0].lower() for name in asked)
    return next((code for code in codes if code in LANGUAGES), SOURCE)
