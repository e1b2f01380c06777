"""A document as a manifest of the IIIF Presentation API 3.0."""

from collections.abc import Callable
from typing import Any

from outcrop.enricher import Page
from outcrop.store.archive.documents import StoredDocument
from search_ui.pictures import iiif

CONTEXT = "http://iiif.io/api/presentation/3/context.json"
TEXT_CANVAS = 1240, 1754
THUMBNAIL_WIDTH = 160

type Address = Callable[..., str]
"""Takes an endpoint and its values."""


def manifest(stored: StoredDocument, address: Address) -> dict[str, Any]:
    # A manifest needs a canvas, so a record without a scan shows its title.
    pages = stored.load(["pixels", "text"]).pages or [Page(1, {"text": stored.title})]
    stated = {"Authors": stored.value("authors"), "Date": stored.value("date")}
    downloads = {"original": ("Original", "application/octet-stream")} if stored.paths else {}
    if stored.page_count:
        downloads["text"] = "Text", "text/plain"
    if any(page.values.get("pixels") for page in pages):
        downloads["searchable_pdf"] = "Searchable PDF", "application/pdf"
    return {
        "@context": CONTEXT,
        "id": address("iiif.presentation"),
        "type": "Manifest",
        "label": _as_written(stored.title),
        "metadata": [
            {"label": {"en": [name]}, "value": _as_written(value)}
            for name, value in stated.items()
            if value
        ],
        "homepage": [_link(address("documents.document"), "Outcrop", "text/html")],
        "rendering": [_link(address(f"documents.{n}"), *about) for n, about in downloads.items()],
        "items": [_canvas(page, address) for page in pages],
    }


def _canvas(page: Page, address: Address) -> dict[str, Any]:
    image, pixels = address("iiif.image", number=page.number), page.values.get("pixels")
    width, height = pixels or TEXT_CANVAS
    canvas: dict[str, Any] = {
        "id": f"{image}/canvas",
        "type": "Canvas",
        "label": _as_written(page.number),
    }
    body: dict[str, Any] = {"type": "TextualBody", "value": page.text, "format": "text/plain"}
    if pixels:
        body = _image(f"{image}/full/max/0/default.jpg") | {"service": [iiif.service(image)]}
        small = address("documents.page_image", number=page.number, width=THUMBNAIL_WIDTH)
        canvas["thumbnail"] = [_image(small)]
    painting = {
        "id": f"{image}/painting", "type": "Annotation", "motivation": "painting", "body": body,
        "target": canvas["id"],
    }  # fmt: skip
    paintings = {"id": f"{image}/paintings", "type": "AnnotationPage", "items": [painting]}
    return canvas | {"width": width, "height": height, "items": [paintings]}


def _image(address: str) -> dict[str, Any]:
    return {"id": address, "type": "Image", "format": "image/jpeg"}


def _link(address: str, label: str, media_type: str) -> dict[str, Any]:
    return {"id": address, "type": "Text", "label": {"en": [label]}, "format": media_type}


def _as_written(value: object) -> dict[str, list[str]]:
    """A client takes a text that begins with < for HTML, so a space goes before such a one."""
    texts = map(str, value if isinstance(value, list) else [value])
    return {"none": [f" {text}" if text.startswith("<") else text for text in texts]}
