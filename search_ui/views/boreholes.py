"""The pages and downloads of borehole logs: the list with its map, one hole, and several."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.enricher import BoreholeLog, Layer, Page, Spot
from outcrop.errors import BadInput
from outcrop.model.boreholes.edits import Hole
from outcrop.model.phrases import phrase
from outcrop.store.archive.documents import StoredDocument
from search.boreholes.files import LOG_FORMATS
from search.boreholes.listing import BoreholeSearch
from search.boreholes.lookup import find_hole
from search.boreholes.rows import CitedLog
from search.query.request import BoreholeRequest
from search.showing.answers import BoreholeResults
from search.showing.snippets import MarkedText
from search_ui.access_log import log_reading
from search_ui.archive import document_or_404, item_kinds, searcher, site_url, viewer
from search_ui.display.boreholes import drawing, seal_of
from search_ui.display.filters import item_chips
from search_ui.display.links import link
from search_ui.display.marks import marked_pieces
from search_ui.guard import needs
from search_ui.views.documents import log_download
from search_ui.views.downloads import send_written, visible_documents
from search_ui.views.searches import map_settings
from search_ui.views.searching.mistakes import back_with, leniently, status_of

routes = Blueprint("boreholes", __name__)
MOST_COLUMNS = 30
HIT_COLUMNS = {"id", "document", "title", "url", "matching", "number"}


def borehole_request() -> BoreholeRequest:
    return BoreholeRequest.parse(request.args.items(multi=True))


def _search(field: str, asked: BoreholeRequest) -> BoreholeSearch:
    if not (kind := item_kinds().get(field)) or not kind.is_log:
        abort(404, gettext("No enricher has given `%(field)s` as logs with layers.", field=field))
    return BoreholeSearch(searcher(), field, kind, asked, viewer())


def borehole_results(field: str, asked: BoreholeRequest) -> BoreholeResults:
    found = _search(field, asked).boreholes()
    for hit in found["hits"]:
        hit["url"] = site_url() + hole_address(field, hit["document"], hit["number"])
    return found


def hole_address(field: str, document_id: str, number: int) -> str:
    return url_for("boreholes.hole", document_id=document_id, field=field, number=number)


def hole_or_404(stored: StoredDocument, field: str, number: int) -> Hole:
    found = find_hole(stored, field, number)
    return found or abort(
        404, gettext("The document has no such borehole. It may have been removed.")
    )


def listing(field: str) -> ResponseReturnValue:
    def search() -> tuple[BoreholeRequest, BoreholeResults]:
        asked = borehole_request()
        asked.size = max(asked.size, 1)
        return asked, borehole_results(field, asked)

    (asked, result), mistakes = leniently(search)
    return render_template(
        "boreholes/list.html", field=field, asked=asked, result=result, mistakes=mistakes,
        chips=item_chips(asked, result["areas"]), map=map_settings(),
        logs=list(map(_log_in, result["hits"])),
    ), status_of(mistakes)  # fmt: skip


def matches_download(field: str, ending: str) -> Response:
    form = LOG_FORMATS.get(ending) or abort(404, phrase(t"Choose from {', '.join(LOG_FORMATS)}."))
    matches: Iterator[Any] = _search(field, borehole_request()).matches()

    def logs() -> Iterator[CitedLog]:
        for key, own in groupby(matches, lambda hit: hit["document"]):
            for stored in visible_documents([key]):
                log_download(stored, f"{field} as {ending}")
                site = site_url()
                yield from (CitedLog.of(_log_in(h), h["number"], stored, site) for h in own)

    return send_written(form, logs(), f"{field}.{ending}")


@routes.get("/api/items/<field>/map")
@needs("anonymous")
def points(field: str) -> dict[str, Any]:
    """Id, longitude, latitude and name of every borehole that matches and has a position."""
    return {"points": list(_search(field, borehole_request()).locations())}


@routes.get("/items/<field>/section")
@needs("anonymous")
def section(field: str) -> ResponseReturnValue:
    asked = borehole_request()
    asked.size, asked.offset = MOST_COLUMNS, 0
    result = borehole_results(field, asked)
    if result["total"] > MOST_COLUMNS:
        error = BadInput(
            t"At most {MOST_COLUMNS} boreholes can be drawn side by side.",
            "Tick some, or narrow the search.",
        )
        return back_with(error, "hole", link(url_for("items.gallery", field=field), hole=None))
    logs = dict(enumerate(map(_log_in, result["hits"])))
    levelled = {place: log for place, log in logs.items() if log.elevation_m is not None}
    others = {place: log for place, log in logs.items() if place not in levelled}
    drawings = [drawing(own, by_level=own is levelled) for own in (levelled, others) if own]
    used = {layer.lithology for log in logs.values() for layer in log.layers if layer.lithology}
    return render_template(
        "boreholes/section.html", field=field, hits=result["hits"], drawings=drawings,
        lithologies=sorted(used),
    )  # fmt: skip


@routes.get("/documents/<document_id>/<field>/<int:number>")
@needs("anonymous")
def hole(document_id: str, field: str, number: int) -> str:
    stored = document_or_404(document_id)
    found = hole_or_404(stored, field, number)
    log, spots = found.now, _spots(found.now)
    spot = spots.get(request.args.get("show", ""))
    wanted = spot.page if spot else request.args.get("page", log.page, type=int)
    page = stored.page(min(max(wanted or 1, 1), stored.page_count))
    log_reading(stored, page.number)
    # A template's values live until the next collection, and a data file's page has all its logs.
    page = Page(page.number, {name: page.values.get(name) for name in ("text", "pixels")})
    marked = MarkedText(page.text, _span_of(spot, log, page.text))
    sheets = {log.page or 1, *log.pages, *(one.page for one in spots.values())}
    return render_template(
        "boreholes/hole.html", field=field, document=stored, hole=found, log=log, page=page,
        spot=spot, pieces=marked_pieces(marked), drawing=drawing({0: log}), seal=seal_of(log),
        sheets=sorted(one for one in sheets if 1 <= one <= stored.page_count),
        doubts=sum(bool(one.doubt) for one in spots.values()),
        history=viewer().sees_all and stored.history(),
    )  # fmt: skip


def _span_of(spot: Spot | None, log: BoreholeLog, text: str) -> list[tuple[int, int]]:
    """A layer's line in a page of text: the one with most of its wording, depths and hole."""
    if not isinstance(spot, Layer):
        return []

    def fit(line: re.Match[str]) -> int:
        numbers = {float(number) for number in re.findall(r"\d+(?:\.\d+)?", line[0])}
        words = sum(bool(part and part in line[0]) for part in (spot.description, log.name))
        return words + len(numbers & {spot.from_m, spot.to_m})

    best = max(re.finditer(r".+", text), key=fit, default=None)
    return [best.span()] if best and fit(best) > 1 else []


def _spots(log: BoreholeLog) -> dict[str, Spot]:
    """By the names that links give them."""
    rows: dict[str, Sequence[Spot]] = {"layers": log.layers, "groundwater": log.groundwater}
    listed = {f"{part}-{place}": one for part in rows for place, one in enumerate(rows[part])}
    return log.spots | listed


def _log_in(hit: Mapping[str, Any]) -> BoreholeLog:
    own = {name: value for name, value in hit.items() if name not in HIT_COLUMNS}
    return BoreholeLog(**own)
