"""Tables as files: one, those of a document, or all that a search finds."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from flask import Blueprint, Response, abort

from outcrop.model.kinds import Kinds, table_fields
from outcrop.model.phrases import phrase
from outcrop.store.archive.documents import StoredDocument
from search.tables.files import TABLE_FORMATS, table_name
from search.tables.sheets import Sheet, sheets_of
from search_ui.archive import document_or_404, item_kinds, searcher, site_url, viewer
from search_ui.guard import needs
from search_ui.views.documents import file_name, log_download
from search_ui.views.downloads import send_written, visible_documents
from search_ui.views.searches import search_request

routes = Blueprint("table_downloads", __name__, url_prefix="/api")
SPREADSHEETS = ("xlsx", "zip", "tsv")
"""The formats for several tables."""


@routes.get("/documents/<document_id>/<field>/<int:number>.<ending>")
@needs("anonymous")
def of_one(document_id: str, field: str, number: int, ending: str) -> Response:
    """A table, such as tables/1.csv, joined over its pages. Also as xlsx, tsv or json."""
    stored = document_or_404(document_id)
    _check(stored.kinds, field, ending, TABLE_FORMATS)
    count = len(stored.tables(field))
    if not 1 <= number <= count:
        abort(404, phrase(t"There is no table {number}. The document has {count}, counted from 1."))
    (sheet,) = sheets_of(stored, field, [number], site_url())
    log_download(stored, f"{field}/{number}.{ending}")
    return _send([sheet], ending, table_name(sheet, ending))


@routes.get("/documents/<document_id>/<field>.<ending>")
@needs("anonymous")
def of_document(document_id: str, field: str, ending: str) -> Response:
    """A document's tables, such as tables.xlsx. Also as zip, with CSV files, tsv or json."""
    stored = document_or_404(document_id)
    _check(stored.kinds, field, ending, (*SPREADSHEETS, "json"))
    sheets = _logged_sheets([stored], field, {}, ending)
    return _send(sheets, ending, f"{file_name(stored).stem}_{field}.{ending}")


@routes.get("/export/<field>.<ending>")
@needs("anonymous")
def of_matches(field: str, ending: str) -> Response:
    """The tables of all documents that match a search, such as tables.xlsx. Also as zip or tsv."""
    _check(item_kinds(), field, ending, SPREADSHEETS)
    ids = [match["id"] for match in searcher().matches(search_request(), viewer())]
    return matches_download(field, dict.fromkeys(ids), ending)


def matches_download(
    field: str, numbers: Mapping[str, Collection[int] | None], ending: str
) -> Response:
    """Takes the numbers of each document's tables, or None for all of them."""
    sheets = _logged_sheets(visible_documents(numbers), field, numbers, ending)
    return _send(sheets, ending, f"{field}.{ending}")


def _logged_sheets(
    documents: Iterable[StoredDocument], field: str,
    numbers: Mapping[str, Collection[int] | None], ending: str,
) -> Iterator[Sheet]:  # fmt: skip
    for stored in documents:
        if stored.tables(field):
            log_download(stored, f"{field} as {ending}")
            yield from sheets_of(stored, field, numbers.get(stored.id), site_url())


def _check(kinds: Kinds, field: str, ending: str, endings: Collection[str]) -> None:
    if field not in table_fields(kinds):
        abort(404, phrase(t"No enricher has given `{field}` as rows of cells."))
    if ending not in endings:
        abort(404, phrase(t"Choose from {', '.join(endings)}."))


def _send(sheets: Iterable[Sheet], ending: str, name: str) -> Response:
    return send_written(TABLE_FORMATS[ending], sheets, name)
