"""The pages and exports of items: figures, and whatever else plugins find on pages."""

from flask import Blueprint, Response, abort, render_template, request

from enrichers.figures.finder import FIGURES
from outcrop.model.kinds import Kind
from outcrop.store.archive.documents import find_document
from search.items import ItemSearch
from search.query.request import ItemRequest
from search.showing.answers import ItemHit
from search.showing.exports import ITEM_FORMATS, of_items
from search_ui.archive import archive, item_kinds, searcher, site_url, viewer
from search_ui.guard import needs
from search_ui.views.searches import download

routes = Blueprint("items", __name__)


def kind_or_404(field: str) -> Kind:
    kinds = item_kinds()
    return kinds.get(field) or abort(
        404, f"There are no such items. Choose from {', '.join(kinds)}."
    )


def item_request() -> ItemRequest:
    return ItemRequest.parse(request.args.items(multi=True))


def item_search(field: str, asked: ItemRequest) -> ItemSearch:
    return ItemSearch(searcher(), field, kind_or_404(field), asked, viewer())


def _has_look(item: ItemHit) -> bool:
    """A page of an office or text file has no picture to cut the item from."""
    stored = find_document(archive().store, viewer(), item["document"])
    return bool(stored and stored.page(item["page"]).values.get("pixels"))


@routes.get("/figures", defaults={"field": FIGURES})
@routes.get("/items/<field>")
@needs("anonymous")
def gallery(field: str) -> str:
    asked = item_request()
    asked.size = max(asked.size, 1)
    return render_template(
        "items.html", field=field, kind=kind_or_404(field), asked=asked,
        result=item_search(field, asked).results(), formats=ITEM_FORMATS, has_look=_has_look,
    )  # fmt: skip


@routes.get("/api/items/<field>/export.<ending>")
@needs("anonymous")
def export(field: str, ending: str) -> Response:
    """All items that match, as csv, json, geojson or gpkg."""
    form = ITEM_FORMATS.get(ending) or abort(404, f"Choose from {', '.join(ITEM_FORMATS)}.")
    matches = item_search(field, item_request()).matches
    return download(form, of_items(matches, site_url()), f"{field}.{ending}")
