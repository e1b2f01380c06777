"""Georeferenced pages, as layers that can be laid over the map."""

import io
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from flask import Blueprint, Response, abort, request, url_for

from outcrop.chain import digest
from outcrop.geo.placements import PLACEMENTS, Placement, placements_in
from outcrop.store import Store
from outcrop.store.archive.documents import StoredDocument, as_last_read
from search.query.request import FootprintRequest
from search_ui.archive import archive, document_or_404, original_or_404
from search_ui.guard import needs
from search_ui.pictures.sending import send_picture
from search_ui.pictures.warping import CLOSEST, Size, closest_zoom, warped_tile
from search_ui.views.downloads import visible_documents

routes = Blueprint("sheets", __name__)


@routes.get("/api/sheets")
@needs("anonymous")
def listing() -> dict[str, Any]:
    """The georeferenced pages of the documents given as `id`, each with the address of its tiles."""
    ids = dict.fromkeys(FootprintRequest.parse(request.args.items(multi=True)).id)
    return {"sheets": [sheet for stored in visible_documents(ids) for sheet in _sheets_of(stored)]}


@routes.get("/documents/<document_id>/pages/<int:number>/tiles/<int:zoom>/<int:x>/<int:y>.webp")
@needs("anonymous")
def tile(document_id: str, number: int, zoom: int, x: int, y: int) -> Response:
    stored = document_or_404(document_id)
    placement = placements_of(stored).get(number)
    size = placement and _size(stored, number)
    if not placement or not size or zoom > CLOSEST or max(x, y) >= 2**zoom:
        abort(404)

    def draw() -> bytes:
        part = partial(archive().renderer.tile, original_or_404(stored), number)
        data = io.BytesIO()
        warped_tile(placement, size, part, zoom, x, y).save(data, "WEBP", quality=85, method=0)
        return data.getvalue()

    # A world file can move a sheet whose own file stays the same.
    lie = digest([placement.system, placement.matrix])
    return send_picture(stored, number, draw, "image/webp", lie)


@routes.app_template_global()
def placements_of(stored: StoredDocument) -> dict[int, Placement]:
    return placements_in((stored.load(["metadata"])["metadata"] or {}).get(PLACEMENTS, "[]"))


def _sheets_of(stored: StoredDocument) -> list[dict[str, Any]]:
    pages = url_for("documents.document", document_id=stored.id) + "/pages"
    return [
        {
            "document": stored.id, "page": number, "page_count": stored.page_count,
            "title": stored.title, "bounds": placement.bounds,
            "tiles": f"{pages}/{number}/tiles/{{z}}/{{x}}/{{y}}.webp",
            "max_zoom": closest_zoom(placement, size),
        }
        for number, placement in placements_of(stored).items()
        if (size := _size(stored, number))
    ]  # fmt: skip


def _size(stored: StoredDocument, number: int) -> Size | None:
    """None if the page makes no picture, as a grid of measurements may not."""
    with suppress(LookupError):
        return _known_size(stored.store, stored.key, stored.content, number)
    return None


@lru_cache(4096)
def _known_size(store: Store, key: int, content: str, number: int) -> Size:
    """A large map has too many words to load its page for every tile. A failure is not kept."""
    stored = as_last_read(store, key)
    if not (pixels := stored and stored.page(number).values.get("pixels")):
        raise LookupError
    return pixels[0], pixels[1]
