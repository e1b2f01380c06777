"""Puts the web application together."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages

from flask import Blueprint, Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput, OutcropError, UnreadableFile
from outcrop.model.phrases import phrase
from outcrop.store import StoreError, state
from search_ui import api, views
from search_ui.archive import Archive, item_kinds
from search_ui.display import boreholes as logs_look
from search_ui.display import charts, labels, links
from search_ui.display.leaves import leaf
from search_ui.guard import guard
from search_ui.languages import speak_languages, translated

STATUS_CODES = {BadInput: 400, UnreadableFile: 422}


def create_app(archive: Archive) -> Flask:
    app = Flask(__name__)
    app.extensions["outcrop"] = archive
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.config.update(
        SECRET_KEY=archive.settings.secret("session"),
        SESSION_COOKIE_NAME=f"outcrop-{state.NAME.get(archive.store)}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(archive.settings.web.url or "").startswith("https:"),
        MAX_CONTENT_LENGTH=int(archive.settings.limits.file_megabytes * 1e6) + 100_000,
    )
    guard(app)
    speak_languages(app)
    for routes in _blueprints():
        app.register_blueprint(routes)
    for name in ("leaflet", "leaflet_markercluster"):
        folder = import_module(f"xstatic.pkg.{name}").BASE_DIR
        app.register_blueprint(Blueprint(name, __name__, folder, f"/static/{name}"))
    app.jinja_env.globals.update(
        link=links.link,
        state=links.state,
        charts=charts,
        leaf=leaf,
        OWNER=OWNER,
        item_kinds=item_kinds,
        logs_look=logs_look,
    )
    app.jinja_env.filters.update(labels.FILTERS)
    app.register_error_handler(OutcropError, _own_error)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(StoreError, _store_error)
    return app


def _blueprints() -> Iterator[Blueprint]:
    """A module of the views or the API keeps its own in `routes`."""
    for package in (views, api):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            if isinstance(own := getattr(import_module(module.name), "routes", None), Blueprint):
                yield own


def _own_error(error: OutcropError) -> ResponseReturnValue:
    code = next((code for kind, code in STATUS_CODES.items() if isinstance(error, kind)), 503)
    return _answer(code, error.cause, error.remedy)


def _store_error(error: Exception) -> ResponseReturnValue:
    """Without a page around it, since a page needs the store."""
    remedy = "An admin can find the cause with `outcrop doctor`."
    return jsonify(cause="The store cannot be used.", remedy=remedy), 503


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if error.code == 413:
        return _answer(
            413,
            phrase("The upload is too large."),
            phrase("Split it, or raise `limits.file_megabytes`."),
        )
    return _answer(error.code or 500, f"{error.name}.", error.description or "")


def _answer(code: int, cause: str, remedy: str) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(cause=cause, remedy=remedy), code
    return render_template("error.html", cause=translated(cause), remedy=translated(remedy)), code
