"""The JSON API, and its description in OpenAPI."""

import re
from importlib.metadata import version
from typing import Any

from flask import Blueprint, abort, current_app, request

from ingest.watch.status import status
from search.figures import search_figures
from search.query.request import FigureRequest, Parameters, SearchRequest
from search_ui.api import shapes
from search_ui.archive import archive, record_or_404, searcher, viewer
from search_ui.guard import needs
from search_ui.views.documents import logged_download
from search_ui.views.searches import search_request

routes = Blueprint("api", __name__, url_prefix="/api")
Json = dict[str, Any]
PARAMETERS: dict[str, type[Parameters]] = {
    "api.search": SearchRequest, "api.map_points": SearchRequest, "search.export": SearchRequest,
    "api.figures": FigureRequest,
}  # fmt: skip


@routes.get("/search")
@needs("anonymous")
def search() -> Json:
    """Documents with their best pages, and the counts of each filter."""
    return searcher().search(search_request(), viewer())


@routes.get("/map")
@needs("anonymous")
def map_points() -> Json:
    """Id, longitude and latitude of every match that has a place."""
    return {"points": searcher().locations(search_request(), viewer())}


@routes.get("/figures")
@needs("anonymous")
def figures() -> Json:
    """Figures by type, caption, description or likeness."""
    asked = FigureRequest.parse(request.args.items(multi=True))
    return search_figures(searcher(), asked, viewer())


@routes.get("/documents/<document_id>")
@needs("anonymous")
def document(document_id: str) -> Json:
    """A document with all its pages."""
    return logged_download(document_id, "JSON").as_json()


@routes.get("/documents/<document_id>/footprint")
@needs("anonymous")
def footprint(document_id: str) -> Json:
    """The ground that a document is about, as a GeoJSON feature."""
    record_or_404(document_id)
    row = searcher().row(document_id, viewer()) or abort(404, "There is no such document.")
    properties = {"title": row["title"], "year": row["year"]}
    return {"type": "Feature", "geometry": row.get("footprint"), "properties": properties}


@routes.get("/status")
@needs("archivist")
def state() -> Json:
    """The queue, the speed, failures and duplicates."""
    return status(archive().settings, archive().store, viewer())


@routes.get("/openapi.json")
@needs("anonymous")
def openapi() -> Json:
    """This description."""
    paths = {
        re.sub(r"<(\w+)>", r"{\1}", rule.rule): {"get": _operation(rule.endpoint, rule.arguments)}
        for rule in current_app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
    }
    info = {"title": "Outcrop", "version": version("outcrop")}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": shapes.components()}


def _operation(endpoint: str, arguments: set[str]) -> Json:
    model = PARAMETERS.get(endpoint)
    asked = model.model_json_schema()["properties"] if model else {}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in sorted(arguments)
    ] + [
        {"name": name, "in": "query", "description": schema.pop("description"), "schema": schema}
        for name, schema in asked.items()
    ]
    answer = shapes.ANSWERS.get(endpoint)
    return {
        "operationId": endpoint,
        "summary": current_app.view_functions[endpoint].__doc__,
        "parameters": parameters,
        "responses": {
            "200": {"description": "The answer.", **(shapes.content(answer) if answer else {})},
            "default": {"description": "An error.", **shapes.content(shapes.Error)},
        },
    }
