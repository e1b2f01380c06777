"""What a file's own data say of its site: its georeference, or the holes that it holds."""

import json
from collections.abc import Iterator, Mapping

import shapely
from shapely.geometry import shape

from enrichers.places.clues.clue import Clue
from outcrop.enricher import Document

PAGE_OF_TEXT = 300
"""Characters. A photo with as many shows a page, and its GPS only where that was photographed."""


def file_clue(document: Document) -> Clue | None:
    stated: Mapping[str, str] = document.values.get("metadata") or {}
    if footprint := stated.get("footprint"):
        note = stated.get("footprint_source", "The file's own georeference")
        geometry = shape(json.loads(footprint))
        is_photo = geometry.geom_type == "Point" and document.pages[0].values.get("pixels")
        return (
            None if is_photo and len(document.text) > PAGE_OF_TEXT else _clue(geometry, note, note)
        )
    if holes := list(_holes(document)):
        name = holes[0][0] if len(holes) == 1 else f"{len(holes)} boreholes"
        return _clue(
            shapely.MultiPoint([point for _, point in holes]), name, "The file's boreholes"
        )
    return None


def _holes(document: Document) -> Iterator[tuple[str, tuple[float, float]]]:
    for page in document.pages:
        for log in page.values.get("filed_logs") or []:
            if isinstance(log, dict) and log.get("lon") is not None:
                yield log.get("name") or "Borehole", (log["lon"], log["lat"])


def _clue(geometry: shapely.Geometry, text: str, note: str) -> Clue:
    clue = Clue.of_area("file", geometry, 1, text, 0, note)
    clue.basis = "file"
    clue.kind = "area" if geometry.area else "coordinates"
    return clue
