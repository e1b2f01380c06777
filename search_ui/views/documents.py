"""A document's page, its images and its downloads."""

import io
import re
from pathlib import Path, PurePosixPath
from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request, send_file, url_for

from mappings.columns import plugin_value
from outcrop.access.rules import INTERNAL, PUBLIC
from outcrop.chain.loading import built_in_plugins
from outcrop.enricher import WHOLE_PAGE, Box
from outcrop.errors import BadInput, Unavailable
from outcrop.model.attributes import FOUND, UNPLACED, Attribute
from outcrop.model.kinds import fields_of
from outcrop.store.access.audit import audit
from outcrop.store.archive.documents import StoredDocument
from search.query.syntax import Query
from search.showing.links import span_at
from search.showing.pages import matching_pages
from search.showing.snippets import MarkedText
from search_ui.archive import archive, document_or_404, searcher, site_url, viewer
from search_ui.display.marks import marked_boxes, marked_pieces, passage_boxes
from search_ui.display.tables import shown_tables
from search_ui.guard import needs
from search_ui.views.searches import map_settings

routes = Blueprint("documents", __name__, url_prefix="/documents/<document_id>")
THUMBNAILS, LISTED_MATCHES, LOOKED_UP_WORDS = 60, 50, 2
WIDEST = 8000


@routes.get("")
@needs("anonymous")
def document(document_id: str) -> str:
    stored = document_or_404(document_id)
    number = request.args.get("page", 1, type=int)
    if not 1 <= number <= max(stored.page_count, 1):
        abort(404, f"The document has {stored.page_count} pages.")
    page = stored.page(number)
    query = searcher().parse(
        request.args.get("q", ""), thesaurus=request.args.get("thesaurus") != "false"
    )
    found = _from_index(stored, query, number)
    marked = found["matches"].get(number) or MarkedText(page.text, [])
    marked = marked.part(0, len(page.text))  # the index adds corrected cells
    words, boxes = marked.marked, marked_boxes(page.lines, marked.marked)
    # Whoever looks for a word or two wants to see them wherever they stand.
    is_lookup = words and len(query.terms()) <= LOOKED_UP_WORDS
    if answer := not is_lookup and span_at(request.args.get("at", ""), number, page.text):
        words, marked = marked.part(*answer).marked, MarkedText(page.text, [answer])
        boxes = passage_boxes(page.lines, marked.marked[0]) or boxes
        found["matches"] = dict(sorted((found["matches"] | {number: marked}).items()))
    first = max(1, min(number - THUMBNAILS // 2, stored.page_count - THUMBNAILS + 1))
    return render_template(
        "document.html",
        document=stored,
        page=page,
        problems=[problem.as_json() for problem in stored.problems[:5]],
        pieces=marked_pieces(marked),
        boxes=boxes,
        shows_answer=bool(answer),
        items={field: stored.items(field) for field in fields_of(stored.kinds, "items")},
        tables=shown_tables(stored, number, words),
        thumbnails=range(first, min(first + THUMBNAILS, stored.page_count + 1)),
        siblings=stored.siblings(viewer()),
        history=viewer().sees_all and stored.history(),
        further=_further_attributes(stored),
        unplaced_by=(stored.load(["metadata"])["metadata"] or {}).get(UNPLACED),
        citation=site_url() + url_for(".document", document_id=stored.id, page=number),
        map=map_settings(),
        **found,
    )


@routes.get("/pages/<int:number>.jpg")
@needs("anonymous")
def page_image(document_id: str, number: int) -> Response:
    stored = document_or_404(document_id)
    if not 1 <= number <= stored.page_count:
        abort(404, f"The document has {stored.page_count} pages.")
    tag = f"{stored.content}-{number}"
    image = b""
    if tag not in request.if_none_match:
        width = min(max(request.args.get("width", 1200, type=int), 16), WIDEST)
        box = _box(request.args.get("box"))
        image = archive().renderer.page(_original(stored), number, width, box)
    response = send_file(io.BytesIO(image), "image/jpeg", etag=tag)
    response.cache_control.private = True
    g.may_be_kept = stored.rule in (PUBLIC, INTERNAL)
    return response


@routes.get("/original")
@needs("anonymous")
def original(document_id: str) -> Response:
    stored = logged_download(document_id, "original")
    # Never shown in the page: an HTML file would run as part of Outcrop.
    name = file_name(stored).name
    return send_file(_original(stored), "application/octet-stream", True, name, etag=stored.content)


@routes.get("/searchable.pdf")
@needs("anonymous")
def searchable_pdf(document_id: str) -> Response:
    stored = logged_download(document_id, "searchable PDF")
    pdf = archive().renderer.searchable_pdf(_original(stored), stored.id)
    return send_file(pdf, "application/pdf", True, f"{file_name(stored).stem}.pdf")


@routes.get("/text")
@needs("anonymous")
def text(document_id: str) -> Response:
    stored = logged_download(document_id, "text")
    plain = io.BytesIO(stored.plain_text().encode())
    return send_file(plain, "text/plain", True, f"{file_name(stored).stem}.txt")


def logged_download(document_id: str, what: str) -> StoredDocument:
    log_download(stored := document_or_404(document_id), what)
    return stored


def log_download(stored: StoredDocument, what: str) -> None:
    if stored.rule not in (PUBLIC, INTERNAL):
        audit(stored.store, viewer(), "download", stored.id, what)


def _further_attributes(stored: StoredDocument) -> dict[str, Attribute]:
    """The catalogue's other columns, and the plugins' fields."""
    generation = searcher().indices.generation
    types = generation.shown_fields if generation else {}
    names = [name for name in types if name not in fields_of(stored.kinds, "items")]
    document = stored.load(names)
    values = {name: plugin_value(stored, document, name, types[name]) for name in names}
    built_in = {n for one in built_in_plugins() for n in stored.provides.get(one, ())}
    return stored.columns() | {
        name: Attribute("; ".join(map(str, value)), FOUND if name in built_in else "from a plugin")
        for name, value in values.items()
        if value
    }


def _from_index(stored: StoredDocument, query: Query, number: int) -> dict[str, Any]:
    """The store holds all that the page needs, so it opens while the engine is away."""
    try:
        if archive().engine.is_up():
            count, matches = matching_pages(searcher().indices, query, stored.id, LISTED_MATCHES)
            if count > len(matches) and number not in matches:
                matches |= matching_pages(searcher().indices, query, stored.id, 1, number)[1]
            similar = searcher().similar(stored.id, viewer())
            return {
                "match_count": count,
                "matches": dict(sorted(matches.items())),
                "similar": similar,
            }
    except Unavailable:
        pass
    return {"match_count": None, "matches": {}, "similar": []}


def _original(stored: StoredDocument) -> Path:
    return stored.original() or abort(
        404, "The file is not in the folder as it was read. It may be changing, or unmounted."
    )


def file_name(stored: StoredDocument) -> PurePosixPath:
    name = PurePosixPath(stored.paths[0]).name if stored.paths else stored.id
    return PurePosixPath(re.sub(r"[\x00-\x1f\x7f\\]", "_", name))


def _box(text: str | None) -> Box:
    try:
        x0, y0, x1, y1 = map(float, text.split(",")) if text else WHOLE_PAGE
    except ValueError:
        x0 = y0 = x1 = y1 = 0
    if not (0 <= x0 < x1 <= 1 and 0 <= y0 < y1 <= 1):
        raise BadInput("`box` is no part of a page.", "Give x0,y0,x1,y1 between 0 and 1.")
    return x0, y0, x1, y1
