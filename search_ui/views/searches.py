"""The pages that search: documents, figures, and what leads from them."""

import itertools
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.errors import BadInput
from outcrop.model.phrases import phrase
from outcrop.store.work.queue import count_new
from search.offering.offers import Offer, offered_filters, years_label
from search.query.area import keep_upload
from search.query.request import SearchRequest
from search.showing.answers import Hit, Results, Snippet
from search.showing.exports import FORMATS, Export, Format, of_documents
from search.showing.facets import BUILT_IN, VALUES
from search.showing.links import snippet_path
from search_ui.archive import archive, searcher, site_url, viewer
from search_ui.display.filters import document_chips, facet_choices
from search_ui.display.links import link
from search_ui.guard import needs
from search_ui.views.basemap import DEEPEST
from search_ui.views.searching.mistakes import back_with, leniently, status_of

routes = Blueprint("search", __name__)
AREA_MEGABYTES, TABLE_ROWS = 50, 50


def search_request() -> SearchRequest:
    return SearchRequest.parse(request.args.items(multi=True))


@routes.get("/")
@needs("anonymous")
def results() -> ResponseReturnValue:
    def search() -> tuple[SearchRequest, Results]:
        return (asked := _listed_request()), searcher().search(asked, viewer())

    (asked, result), mistakes = leniently(search)
    return render_template(
        "results.html",
        asked=asked,
        result=result,
        mistakes=mistakes,
        reports=_by_report(result["hits"]),
        is_table=_is_table(),
        built_in=BUILT_IN,
        chips=document_chips(asked, result["areas"]),
        facets=facet_choices(result["facets"], asked),
        most_values=VALUES,
        offers=offered_filters(asked, archive().settings),
        offer_link=_offer_link,
        years_label=years_label,
        formats=FORMATS,
        hit_link=partial(_hit_link, asked),
        map=map_settings(),
        waiting=viewer().sees_all and count_new(archive().store),
    ), status_of(mistakes)


@routes.get("/hits/<document_id>")
@needs("anonymous")
def pin_card(document_id: str) -> str:
    """What a pin shows. It takes the parameters of the page that has the map."""
    asked = _listed_request()
    hit = searcher().hit(document_id, asked, viewer())
    if not hit:
        abort(404, gettext("This document no longer matches the search."))
    return render_template("searching/pin_card.html", hit=hit, hit_link=partial(_hit_link, asked))


@routes.get("/help")
@needs("anonymous")
def help_page() -> str:
    return render_template("help.html", site_url=site_url())


@routes.post("/area")
@needs("reader")
def upload_area() -> ResponseReturnValue:
    field = request.args.get("items")
    page = url_for("items.gallery", field=field) if field else url_for(".results")
    try:
        name = _kept_area()
    except BadInput as error:
        return back_with(error, "file", link(page, items=None))
    return redirect(link(page, area=name, bbox=None, near=None, radius=None, items=None), 303)


@routes.get("/api/export.<ending>")
@needs("anonymous")
def export(ending: str) -> Response:
    """All matches of a search, as csv, json, geojson, gpkg or bib."""
    form = FORMATS.get(ending) or abort(404, phrase(t"Choose from {', '.join(FORMATS)}."))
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
    return {"tiles": "/tiles/{z}/{x}/{y}.png", "attribution": "GSHHG, GeoNames", "maxZoom": DEEPEST}


def _is_table() -> bool:
    return request.args.get("view") == "table"


def _listed_request() -> SearchRequest:
    asked = search_request()
    asked.size = max(asked.size if "size" in request.args or not _is_table() else TABLE_ROWS, 1)
    return asked


def _hit_link(asked: SearchRequest, hit: Hit, snippet: Snippet | None = None) -> str:
    shown, thesaurus = (
        snippet or next(iter(hit["pages"]), None),
        None if asked.thesaurus else "false",
    )
    return request.script_root + snippet_path(hit["id"], shown, q=asked.q, thesaurus=thesaurus)


def _kept_area() -> str:
    most = min(AREA_MEGABYTES, archive().settings.limits.file_megabytes)
    if (request.content_length or 0) > most * 1e6:
        raise BadInput(t"The file has over {most:g} MB.", "Simplify the polygon.")
    file = request.files.get("file")
    if not file or not file.filename:
        raise BadInput("No file was chosen.", "Choose a file with a polygon.")
    # A message about it travels in a cookie, which has little room.
    return keep_upload(archive().settings, file.filename[-100:], file.read())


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
