"""The pages and exports of items: figures, and whatever else plugins find on pages."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from enrichers.figures.finder import FIGURES
from enrichers.tables.table import TABLES
from outcrop.model.kinds import Kind
from outcrop.model.phrases import phrase
from outcrop.store.archive.documents import find_document
from search.boreholes.rows import BOREHOLE_LOGS
from search.figures import FigureSearch
from search.items import ItemAnswer, ItemSearch
from search.query.request import ItemRequest
from search.showing.answers import ItemHit
from search.showing.exports import ITEM_FORMATS, of_items
from search.tables.listing import TableSearch
from search_ui.archive import archive, item_kinds, searcher, site_url, viewer
from search_ui.display.filters import item_chips
from search_ui.guard import needs
from search_ui.views import boreholes
from search_ui.views.documents import log_download
from search_ui.views.downloads import visible_documents
from search_ui.views.searches import download
from search_ui.views.searching.mistakes import leniently, status_of
from search_ui.views.table_downloads import SPREADSHEETS, matches_download

routes = Blueprint("items", __name__)


def kind_or_404(field: str) -> Kind:
    kinds = item_kinds()
    return kinds.get(field) or abort(
        404, gettext("There are no such items. Choose from %(names)s.", names=", ".join(kinds))
    )


def item_request() -> ItemRequest:
    return ItemRequest.parse(request.args.items(multi=True))


def item_search(field: str, asked: ItemRequest) -> ItemSearch:
    kind = kind_or_404(field)
    search = TableSearch if kind.is_tabular else FigureSearch if field == FIGURES else ItemSearch
    return search(searcher(), field, kind, asked, viewer())


def _has_look(item: ItemHit) -> bool:
    """A page of an office or text file has no picture to cut the item from."""
    stored = find_document(archive().store, viewer(), item["document"])
    return bool(stored and stored.page(item["page"]).values.get("pixels"))


@routes.get("/figures", defaults={"field": FIGURES})
@routes.get("/tables", defaults={"field": TABLES})
@routes.get("/boreholes", defaults={"field": BOREHOLE_LOGS})
@routes.get("/items/<field>")
@needs("anonymous")
def gallery(field: str) -> ResponseReturnValue:
    if (kind := kind_or_404(field)).is_log:
        return boreholes.listing(field)

    def search() -> tuple[ItemRequest, ItemAnswer]:
        asked = item_request()
        asked.size = max(asked.size, 1)
        return asked, item_search(field, asked).results()

    (asked, result), mistakes = leniently(search)
    return render_template(
        "tables.html" if kind.is_tabular else "items.html", field=field, kind=kind, asked=asked,
        result=result, mistakes=mistakes, chips=item_chips(asked, result["areas"]),
        formats=ITEM_FORMATS, has_look=_has_look,
    ), status_of(mistakes)  # fmt: skip


@routes.get("/api/items/<field>/export.<ending>")
@needs("anonymous")
def export(field: str, ending: str) -> Response:
    """All items that match, as csv, json, geojson or gpkg. Tables also as xlsx, zip or tsv, and
    borehole logs as xlsx or ags."""
    if kind_or_404(field).is_log:
        return boreholes.matches_download(field, ending)
    search, endings = item_search(field, item_request()), list(ITEM_FORMATS)
    if isinstance(search, TableSearch):
        endings += SPREADSHEETS
        if ending in SPREADSHEETS:
            return matches_download(field, search.numbers(), ending)
    form = ITEM_FORMATS.get(ending) or abort(404, phrase(t"Choose from {', '.join(endings)}."))
    if isinstance(search, TableSearch):
        for stored in visible_documents(search.numbers()):
            log_download(stored, f"{field} as {ending}")
    return download(form, of_items(search.matches, site_url()), f"{field}.{ending}")
