"""The pages that search: documents, figures, and what leads from them."""

import itertools
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.errors import BadInput
from search.figures import search_figures
from search.query.area import keep_upload
from search.query.request import FigureRequest, SearchRequest
from search.showing.exports import FORMATS
from search.showing.facets import BUILT_IN
from search_ui.archive import archive, searcher, site_url, viewer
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
        formats=FORMATS,
        map=map_settings(),
        waiting=viewer().sees_all
        and archive().store.value("SELECT count(*) FROM documents WHERE queue = 1 AND present"),
    )


@routes.get("/figures")
@needs("anonymous")
def figures() -> str:
    asked = FigureRequest.parse(request.args.items(multi=True))
    asked.size = max(asked.size, 1)
    result = search_figures(searcher(), asked, viewer())
    return render_template("figures.html", asked=asked, result=result)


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
    return redirect(link(url_for(".results"), area=name, bbox=None, near=None, radius=None), 303)


@routes.get("/api/export.<ending>")
@needs("anonymous")
def export(ending: str) -> Response:
    """All matches of a search, as csv, json, geojson, gpkg or bib."""
    kind = FORMATS.get(ending) or abort(404, f"Choose from {', '.join(FORMATS)}.")
    address = f"{site_url()}/documents/"
    generation = searcher().indices.generation
    types = generation.fields if generation else {}
    fields = [name for name in types if types[name] in ("keyword", "text", "double")]
    matches = searcher().matches(search_request(), viewer())
    first = list(itertools.islice(matches, 1))  # a failure shows as an error, not as an empty file
    linked = (match | {"url": address + match["id"]} for match in itertools.chain(first, matches))
    headers = {"Content-Disposition": f"attachment; filename=outcrop.{ending}"}
    return Response(kind.write(linked, fields), mimetype=kind.media_type, headers=headers)


def map_settings() -> dict[str, Any]:
    chosen = archive().settings.map
    if chosen.tile_url:
        return {"tiles": chosen.leaflet_url, "attribution": chosen.attribution, "maxZoom": 18}
    return {"tiles": "/tiles/{z}/{x}/{y}.png", "attribution": "GSHHG, GeoNames", "maxZoom": 13}


def _by_report(hits: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """Files that share a catalogue record stand together, where the best of them ranks."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for hit in hits:
        groups.setdefault(hit.get("report") or hit["id"], []).append(hit)
    return list(groups.values())
