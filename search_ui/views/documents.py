"""A document's page, its images and its downloads."""

import io
import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file, url_for

from mappings.columns import plugin_value
from outcrop.access.rules import INTERNAL, PUBLIC
from outcrop.chain.loading import built_in_plugins
from outcrop.enricher import WHOLE_PAGE, Box
from outcrop.errors import BadInput, Unavailable
from outcrop.model.attributes import FOUND, UNPLACED, Attribute
from outcrop.model.kinds import fields_of
from outcrop.model.phrases import phrase
from outcrop.store.access.audit import audit
from outcrop.store.archive.documents import StoredDocument
from search_ui.access_log import log_reading
from search_ui.archive import (
    archive,
    document_or_404,
    no_such_page,
    original_or_404,
    page_or_404,
    searcher,
    site_url,
    viewer,
)
from search_ui.display.finding import Finding
from search_ui.display.leaves import leaf, upright_turn
from search_ui.display.marks import marked_pieces
from search_ui.display.tables import shown_tables
from search_ui.guard import needs, shared_with_other_sites
from search_ui.pictures.sending import send_picture
from search_ui.views.searches import map_settings

routes = Blueprint("documents", __name__, url_prefix="/documents/<document_id>")
WIDEST = 8000
FROM_A_PLUGIN = phrase("from a plugin")


@routes.get("")
@needs("anonymous")
def document(document_id: str) -> str:
    """The viewer asks for a part of it, by a header, as pages scroll by or a word is looked for."""
    stored, part = document_or_404(document_id), request.headers.get("Outcrop-Part")
    number = request.args.get("page", 1, type=int)
    if not 1 <= number <= max(stored.page_count, 1):
        no_such_page(stored)
    log_reading(stored, number if stored.page_count else None)
    page, finding = stored.page(number), Finding(stored)
    found = finding.pages() if part != "panel" else None
    marks = finding.marks(page)
    if found and marks.is_answer:
        found = found.with_answer(number, marks.text)
    shown: dict[str, Any] = {"document": stored, "page": page, "found": found}
    if part == "matches":
        return render_template("viewer/matches.html", **shown)
    shown |= {
        "pieces": list(marked_pieces(marks.text)),
        "tables": shown_tables(stored, number, marks.words),
        "items": {field: stored.items(field) for field in fields_of(stored.kinds, "items")},
    }
    if part == "panel":
        return render_template("viewer/panel.html", **shown)
    return render_template(
        "document.html",
        marks=marks,
        outlines=[(item.page, item.box) for own in shown["items"].values() for item in own],
        problems=[problem.as_json() for problem in stored.problems[:5]],
        siblings=stored.siblings(viewer()),
        history=viewer().sees_all and stored.history(),
        further=_further_attributes(stored),
        unplaced_by=(stored.load(["metadata"])["metadata"] or {}).get(UNPLACED),
        citation=site_url() + url_for(".document", document_id=stored.id, page=number),
        map=map_settings(),
        similar=_similar(stored) if found else [],
        **shown,
    )


@routes.get("/pages/<int:number>.json")
@needs("anonymous")
def page_words(document_id: str, number: int) -> dict[str, Any]:
    stored = page_or_404(document_id, number)
    log_reading(stored, number)
    page = stored.page(number)
    return leaf(page, Finding(stored).marks(page).text)


@routes.get("/pages/<int:number>.jpg")
@shared_with_other_sites
@needs("anonymous")
def page_image(document_id: str, number: int) -> Response:
    stored = page_or_404(document_id, number)
    width = min(max(request.args.get("width", 1200, type=int), 16), WIDEST)
    box = _box(request.args.get("box"))
    turn = upright_turn(stored.page(number), box) if request.args.get("upright") else 0

    def draw() -> bytes:
        return archive().renderer.page(original_or_404(stored), number, width, box, turn)

    return send_picture(stored, number, draw, variant=turn)


@routes.get("/original")
@needs("anonymous")
def original(document_id: str) -> Response:
    stored = logged_download(document_id, "original")
    # Never shown in the page: an HTML file would run as part of Outcrop.
    name = file_name(stored).name
    return send_file(
        original_or_404(stored), "application/octet-stream", True, name, etag=stored.content
    )


@routes.get("/searchable.pdf")
@needs("anonymous")
def searchable_pdf(document_id: str) -> Response:
    stored = logged_download(document_id, "searchable PDF")
    pdf = archive().renderer.searchable_pdf(original_or_404(stored), stored.id)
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
        name: Attribute("; ".join(map(str, value)), FOUND if name in built_in else FROM_A_PLUGIN)
        for name, value in values.items()
        if value
    }


def _similar(stored: StoredDocument) -> list[Any]:
    with suppress(Unavailable):
        return searcher().similar(stored.id, viewer())
    return []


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
