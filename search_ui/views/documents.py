"""A document's page, its images and its downloads."""

import io
import re
from pathlib import Path, PurePosixPath
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_file, url_for

from mappings.rows import plugin_value
from outcrop.access import INTERNAL, PUBLIC
from outcrop.enricher import WHOLE_PAGE, Box
from outcrop.errors import BadInput, Unavailable
from outcrop.store.attributes import Attribute
from outcrop.store.corrections import history
from outcrop.store.records import Record
from outcrop.store.restrictions import audit
from search.query.syntax import Query
from search.showing.pages import matching_pages
from search.showing.snippets import MarkedText
from search_ui.archive import archive, record_or_404, searcher, site_url, viewer
from search_ui.display.marks import marked_boxes, marked_pieces
from search_ui.guard import needs
from search_ui.views.searches import map_settings

routes = Blueprint("documents", __name__, url_prefix="/documents/<document_id>")
THUMBNAILS, LISTED_MATCHES = 60, 50
WIDEST = 8000


@routes.get("")
@needs("anonymous")
def document(document_id: str) -> str:
    record = record_or_404(document_id)
    number = request.args.get("page", 1, type=int)
    if not 1 <= number <= max(record.page_count, 1):
        abort(404, f"The document has {record.page_count} pages.")
    page = record.page(number)
    query = searcher().parse(
        request.args.get("q", ""), thesaurus=request.args.get("thesaurus") != "false"
    )
    found = _from_index(record, query, number)
    marked = found["matches"].get(number) or MarkedText(page.text, [])
    first = max(1, min(number - THUMBNAILS // 2, record.page_count - THUMBNAILS + 1))
    return render_template(
        "document.html",
        record=record,
        page=page,
        pieces=marked_pieces(marked),
        boxes=marked_boxes(page.values.get("lines") or [], marked.marked),
        figures=record.figures(),
        thumbnails=range(first, min(first + THUMBNAILS, record.page_count + 1)),
        siblings=record.siblings(viewer()),
        history=viewer().sees_all and history(record.store, record.id),
        further=_further_attributes(record),
        citation=site_url() + url_for(".document", document_id=record.id, page=number),
        map=map_settings(),
        **found,
    )


@routes.get("/pages/<int:number>.jpg")
@needs("anonymous")
def page_image(document_id: str, number: int) -> Response:
    record = record_or_404(document_id)
    if not 1 <= number <= record.page_count:
        abort(404, f"The document has {record.page_count} pages.")
    tag = f"{record.content}-{number}"
    image = b""
    if tag not in request.if_none_match:
        width = min(max(request.args.get("width", 1200, type=int), 16), WIDEST)
        box = _box(request.args.get("box"))
        image = archive().renderer.page(_original(record), number, width, box)
    response = send_file(io.BytesIO(image), "image/jpeg", etag=tag)
    response.cache_control.private = True
    return response


@routes.get("/original")
@needs("anonymous")
def original(document_id: str) -> Response:
    record = logged_download(document_id, "original")
    # Never shown in the page: an HTML file would run as part of Outcrop.
    name = _file_name(record).name
    return send_file(_original(record), "application/octet-stream", True, name, etag=record.content)


@routes.get("/searchable.pdf")
@needs("anonymous")
def searchable_pdf(document_id: str) -> Response:
    record = logged_download(document_id, "searchable PDF")
    pdf = archive().renderer.searchable_pdf(_original(record), record.id)
    return send_file(pdf, "application/pdf", True, f"{_file_name(record).stem}.pdf")


@routes.get("/text")
@needs("anonymous")
def text(document_id: str) -> Response:
    record = logged_download(document_id, "text")
    plain = io.BytesIO(record.plain_text().encode())
    return send_file(plain, "text/plain", True, f"{_file_name(record).stem}.txt")


def logged_download(document_id: str, what: str) -> Record:
    record = record_or_404(document_id)
    if record.rule not in (PUBLIC, INTERNAL):
        audit(record.store, viewer(), "download", record.id, what)
    return record


def _further_attributes(record: Record) -> dict[str, Attribute]:
    """The catalogue's other columns, and the plugins' fields."""
    generation = searcher().indices.generation
    types = generation.fields if generation else {}
    names = [name for name in types if types[name] in ("keyword", "text", "double")]
    document = record.document(names)
    values = {name: plugin_value(document, name, types[name]) for name in names}
    return record.columns() | {
        name: Attribute("; ".join(map(str, value)), "from a plugin")
        for name, value in values.items()
        if value
    }


def _from_index(record: Record, query: Query, number: int) -> dict[str, Any]:
    """The store holds all that the page needs, so it opens while the engine is away."""
    try:
        if archive().engine.is_up():
            count, matches = matching_pages(searcher().indices, query, record.id, LISTED_MATCHES)
            if count > len(matches) and number not in matches:
                matches |= matching_pages(searcher().indices, query, record.id, 1, number)[1]
            similar = searcher().similar(record.id, viewer())
            return {
                "match_count": count,
                "matches": dict(sorted(matches.items())),
                "similar": similar,
            }
    except Unavailable:
        pass
    return {"match_count": None, "matches": {}, "similar": []}


def _original(record: Record) -> Path:
    return record.original() or abort(
        404, "The file is not in the folder as it was read. It may be changing, or unmounted."
    )


def _file_name(record: Record) -> PurePosixPath:
    name = PurePosixPath(record.paths[0]).name if record.paths else record.id
    return PurePosixPath(re.sub(r"[\x00-\x1f\x7f\\]", "_", name))


def _box(text: str | None) -> Box:
    try:
        x0, y0, x1, y1 = map(float, text.split(",")) if text else WHOLE_PAGE
    except ValueError:
        x0 = y0 = x1 = y1 = 0
    if not (0 <= x0 < x1 <= 1 and 0 <= y0 < y1 <= 1):
        raise BadInput("`box` is no part of a page.", "Give x0,y0,x1,y1 between 0 and 1.")
    return x0, y0, x1, y1
