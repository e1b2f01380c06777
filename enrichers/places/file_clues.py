"""What a file's own data say of its site: its georeference, or the holes that it holds."""

import json
from collections.abc import Iterator, Mapping

import shapely
from shapely.geometry import shape

from enrichers.places.clue import Clue
from outcrop.enricher import Document

LEAST_KM = 0.01


def file_clue(document: Document) -> Clue | None:
    stated: Mapping[str, str] = document.values.get("metadata") or {}
    if footprint := stated.get("footprint"):
        note = stated.get("footprint_source", "The file's own georeference")
        return _clue(shape(json.loads(footprint)), note, note)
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
    clue.basis, clue.radius_km = "file", max(clue.radius_km, LEAST_KM)
    clue.kind = "area" if geometry.area else "coordinates"
    return clue
