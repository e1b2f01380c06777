"""The switch between languages."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from outcrop.model.phrases import phrase
from search_ui.display.links import go_back
from search_ui.guard import ANYONE, needs
from search_ui.languages import COOKIE
from search_ui.languages.catalogues import LANGUAGES

routes = Blueprint("language", __name__)
A_YEAR = 365 * 86400


@routes.post("/language")
@needs(ANYONE)
def choose() -> ResponseReturnValue:
    request.max_content_length = 100_000
    if (chosen := request.form.get("language", "")) not in LANGUAGES:
        abort(400, phrase(t"Choose from {', '.join(LANGUAGES)}."))
    response = go_back(request.form.get("next", ""))
    response.set_cookie(COOKIE, chosen, A_YEAR, samesite="Lax", httponly=True)
    return response
