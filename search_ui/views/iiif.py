"""Pages by the IIIF Image API, and documents by the IIIF Presentation API."""

import json
from typing import Any

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.store.archive.documents import StoredDocument
from search_ui.access_log import log_reading
from search_ui.archive import archive, document_or_404, original_or_404, page_or_404, site_url
from search_ui.guard import needs, shared_with_other_sites
from search_ui.pictures import iiif, manifest
from search_ui.pictures.pyramid import Pyramid
from search_ui.pictures.sending import send_picture

routes = Blueprint("iiif", __name__, url_prefix="/iiif/<document_id>")


@routes.get("/manifest.json")
@shared_with_other_sites
@needs("anonymous")
def presentation(document_id: str) -> Response:
    stored = document_or_404(document_id)
    log_reading(stored, None)

    def address(endpoint: str, **values: Any) -> str:
        return site_url() + url_for(endpoint, document_id=stored.id, **values)

    return _linked_data(manifest.manifest(stored, address))


@routes.get("/<int:number>")
@shared_with_other_sites
@needs("anonymous")
def image(document_id: str, number: int) -> ResponseReturnValue:
    stored = page_or_404(document_id, number)
    return redirect(url_for(".information", document_id=stored.id, number=number), 303)


@routes.get("/<int:number>/info.json")
@shared_with_other_sites
@needs("anonymous")
def information(document_id: str, number: int) -> Response:
    stored = page_or_404(document_id, number)
    address = site_url() + url_for(".image", document_id=stored.id, number=number)
    return _linked_data(iiif.information(address, _pyramid(stored, number)))


@routes.get("/<int:number>/<region>/<size>/<rotation>/<name>")
@shared_with_other_sites
@needs("anonymous")
def tile(document_id: str, number: int, **asked: str) -> Response:
    stored = page_or_404(document_id, number)
    media_type = iiif.MEDIA_TYPES.get(asked["name"].rpartition(".")[2], "")
    return send_picture(
        stored, number, lambda: iiif.picture(_pyramid(stored, number), **asked), media_type
    )


def _pyramid(stored: StoredDocument, number: int) -> Pyramid:
    return archive().renderer.pyramid(original_or_404(stored), number)


def _linked_data(content: dict[str, Any]) -> Response:
    is_asked = "application/ld+json" in request.accept_mimetypes.values()
    linked = f'application/ld+json;profile="{content["@context"]}"'
    return Response(json.dumps(content), content_type=linked if is_asked else "application/json")
