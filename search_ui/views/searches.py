"""The pages that search: documents, figures, and what leads from them."""

import itertools
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.errors import BadInput
from outcrop.store.work.queue import count_new
from search.offering.offers import Offer, offered_filters
from search.query.area import keep_upload
from search.query.request import SearchRequest
from search.showing.answers import Hit
from search.showing.exports import FORMATS, Export, Format, of_documents
from search.showing.facets import BUILT_IN, VALUES
from search.showing.links import snippet_path
from search_ui.archive import archive, searcher, site_url, viewer
from search_ui.display.choices import choices
from search_ui.display.links import link
from search_ui.guard import needs

routes = Blueprint("search", __name__)
AREA_MEGABYTES = 50


def search_request() -> SearchRequest:
    return SearchRequest.parse(request.args.items(multi=True))


@routes.get("/")
@needs("anonymous")
def results() -> str:
    asked = search_request()
    is_table = request.args.get("view") == "table"
    asked.size = max(asked.size if "size" in request.args or not is_table else 50, 1)
    result = searcher().search(asked, viewer())
    return render_template(
        "results.html",
        asked=asked,
        result=result,
        reports=_by_report(result["hits"]),
        is_table=is_table,
        built_in=BUILT_IN,
        choices=choices,
        most_values=VALUES,
        offers=offered_filters(asked, archive().settings),
        offer_link=_offer_link,
        formats=FORMATS,
        snippet_path=snippet_path,
        map=map_settings(),
        waiting=viewer().sees_all and count_new(archive().store),
    )


@routes.get("/help")
@needs("anonymous")
def help_page() -> str:
    return render_template("help.html")


@routes.post("/area")
@needs("reader")
def upload_area() -> ResponseReturnValue:
    if (request.content_length or 0) > AREA_MEGABYTES * 1e6:
        raise BadInput(f"The file has over {AREA_MEGABYTES} MB.", "Simplify the polygon.")
    file = request.files.get("file")
    if not file or not file.filename:
        raise BadInput("No file was chosen.", "Choose a file with a polygon.")
    name = keep_upload(archive().settings, file.filename, file.read())
    field = request.args.get("items")
    page = url_for("items.gallery", field=field) if field else url_for(".results")
    return redirect(link(page, area=name, bbox=None, near=None, radius=None, items=None), 303)


@routes.get("/api/export.<ending>")
@needs("anonymous")
def export(ending: str) -> Response:
    """All matches of a search, as csv, json, geojson, gpkg or bib."""
    form = FORMATS.get(ending) or abort(404, f"Choose from {', '.join(FORMATS)}.")
    generation = searcher().indices.generation
    fields = list(generation.shown_fields) if generation else []
    matches = searcher().answered(asked := search_request(), viewer())
    return download(form, of_documents(matches, fields, site_url(), asked.q), f"outcrop.{ending}")


def download(form: Format, export: Export, name: str) -> Response:
    first = list(itertools.islice(export.entries, 1))  # a failure is an error, not an empty file
    parts = form.write(export._replace(entries=itertools.chain(first, export.entries)))
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(parts, mimetype=form.media_type, headers=headers)


def map_settings() -> dict[str, Any]:
    chosen = archive().settings.map
    if chosen.tile_url:
        return {"tiles": chosen.leaflet_url, "attribution": chosen.attribution, "maxZoom": 18}
    return {"tiles": "/tiles/{z}/{x}/{y}.png", "attribution": "GSHHG, GeoNames", "maxZoom": 13}


def _offer_link(offer: Offer) -> str:
    """A search has one place and one span of years, but any number of ages and lithologies."""
    name, value = offer["parameter"], offer["value"]
    replaced: dict[str, Any] = {name: value}
    return link(**replaced) if name in ("near", "year") else link(add=(name, value))


def _by_report(hits: list[Hit]) -> list[list[Hit]]:
    """Files that share a catalogue record stand together, where the best of them ranks."""
    groups: dict[str, list[Hit]] = {}
    for hit in hits:
        groups.setdefault(hit.get("report") or hit["id"], []).append(hit)
    return list(groups.values())
