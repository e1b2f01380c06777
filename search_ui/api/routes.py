"""The JSON API, and its description in OpenAPI."""

import re
from importlib.metadata import version
from typing import Any

from flask import Blueprint, abort, current_app, request

from enrichers.figures.finder import FIGURES
from enrichers.tables.table import TABLES
from ingest.watch.status import Status, status
from outcrop.model.sites import sureness
from outcrop.store.archive.json_form import document_json
from search.boreholes.rows import BOREHOLE_LOGS
from search.offering.offers import offered_filters
from search.offering.suggestions import Suggestions, suggestions
from search.query.request import (
    BoreholeRequest,
    FootprintRequest,
    ItemRequest,
    Parameters,
    SearchRequest,
    SuggestionRequest,
)
from search.showing.answers import BoreholeResults, ItemResults, Points
from search.showing.ground import footprints
from search_ui.api import shapes
from search_ui.archive import archive, document_or_404, searcher, viewer
from search_ui.guard import needs
from search_ui.views.boreholes import borehole_request, borehole_results
from search_ui.views.documents import logged_download
from search_ui.views.items import item_request, item_search, kind_or_404
from search_ui.views.searches import search_request

routes = Blueprint("api", __name__, url_prefix="/api")
Json = dict[str, Any]
PARAMETERS: dict[str, type[Parameters]] = {
    "api.search": SearchRequest, "api.map_points": SearchRequest, "search.export": SearchRequest,
    "api.figures": ItemRequest, "api.items": ItemRequest, "items.export": ItemRequest,
    "api.tables": ItemRequest, "table_downloads.of_matches": SearchRequest,
    "api.boreholes": BoreholeRequest, "boreholes.points": BoreholeRequest,
    "api.suggest": SuggestionRequest, "api.footprints_of": FootprintRequest,
}  # fmt: skip


@routes.get("/search")
@needs("anonymous")
def search() -> shapes.SearchAnswer:
    """Documents with their best pages, the counts of each filter, and filters to offer."""
    asked = search_request()
    offers = offered_filters(asked, archive().settings)
    return {**searcher().search(asked, viewer()), "offers": offers}


@routes.get("/suggest")
@needs("anonymous")
def suggest() -> Suggestions:
    """Words, titles, authors and sites that begin as the typed text does."""
    typed = SuggestionRequest.parse(request.args.items()).q
    return suggestions(searcher().indices, viewer(), typed)


@routes.get("/map")
@needs("anonymous")
def map_points() -> Points:
    """The site of every match that has one, and how sure each is."""
    return searcher().locations(search_request(), viewer())


@routes.get("/footprints")
@needs("anonymous")
def footprints_of() -> Json:
    """The footprints of several documents as GeoJSON, simplified for drawing."""
    ids = FootprintRequest.parse(request.args.items(multi=True)).id
    return {"type": "FeatureCollection", "features": footprints(searcher().indices, ids, viewer())}


@routes.get("/figures")
@needs("anonymous")
def figures() -> ItemResults | BoreholeResults:
    """Figures by type, caption, description or likeness."""
    return items(FIGURES)


@routes.get("/tables")
@needs("anonymous")
def tables() -> ItemResults | BoreholeResults:
    """Tables by the words of their caption, headers and rows, each with the rows that match."""
    return items(TABLES)


@routes.get("/boreholes")
@needs("anonymous")
def boreholes() -> ItemResults | BoreholeResults:
    """Borehole logs by area, name, depth, layers and groundwater."""
    return items(BOREHOLE_LOGS)


@routes.get("/items/<field>")
@needs("anonymous")
def items(field: str) -> ItemResults | BoreholeResults:
    """The items of a field, by type, words, description, likeness or area."""
    if kind_or_404(field).is_log:
        return borehole_results(field, borehole_request())
    return item_search(field, item_request()).results()


@routes.get("/documents/<document_id>")
@needs("anonymous")
def document(document_id: str) -> Json:
    """A document with all its pages."""
    return document_json(logged_download(document_id, "JSON"))


@routes.get("/documents/<document_id>/footprint")
@needs("anonymous")
def footprint(document_id: str) -> Json:
    """The ground that a document is about, as a GeoJSON feature."""
    found = searcher().row(document_or_404(document_id).id, viewer())
    row = found or abort(404, "There is no such document.")
    named = ("title", "year", "site", "basis", "precision_km")
    properties = {name: row.get(name) for name in named} | {"sureness": sureness(row)}
    return {"type": "Feature", "geometry": row.get("footprint"), "properties": properties}


@routes.get("/status")
@needs("archivist")
def state() -> Status:
    """The queue, the speed, failures and duplicates."""
    return status(archive().settings, archive().store, viewer())


@routes.get("/openapi.json")
@needs("anonymous")
def openapi() -> Json:
    """This description."""
    paths = {
        re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule): {
            "get": _operation(rule.endpoint, rule.arguments)
        }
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
