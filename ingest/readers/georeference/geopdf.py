"""The maps in a PDF, in OGC's encoding (LGIDict) and in that of ISO 32000 (viewports)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pikepdf
import shapely
from shapely.geometry import shape

from ingest.readers.georeference.lgi_systems import lgi_system
from ingest.readers.georeference.placing import Footprint, footprint_from
from ingest.readers.georeference.rasters import fitted, outline
from outcrop.geo.geometry import extent_km, valid_geometry
from outcrop.geo.systems import parse_system

ORIGIN = "GeoPDF"
SITE_MAP_KM = 150
"""A map that shows more, among pages of text, tells where the country is and not the site."""
OVERVIEW_TIMES = 10


def pdf_footprint(path: Path, password: str | None) -> Footprint | None:
    """Of each page's main map. Insets and overviews would make it far too large."""
    maps: list[Footprint] = []
    fault, pages = None, 0
    with (
        suppress(pikepdf.PdfError, pikepdf.PasswordError),  # PDFium opens some that this cannot
        pikepdf.open(path, password=password or "", inherit_page_attributes=False) as pdf,
    ):
        pages = len(pdf.pages)
        for page in pdf.pages:
            try:
                if frames := list(_frames(page)):
                    maps.append(max(frames, key=lambda frame: frame[0])[1]())
            except (ValueError, TypeError, LookupError, AttributeError, RuntimeError) as error:
                fault = error
    if fault and not maps:
        raise fault
    sizes = [extent_km(shape(one.geometry)) for one in maps]
    if not sizes:
        return None
    largest = (
        SITE_MAP_KM
        if 2 * len(maps) < pages
        else OVERVIEW_TIMES * sorted(sizes)[(len(sizes) - 1) // 2]
    )
    if not (maps := [one for one, size in zip(maps, sizes) if size <= largest]):
        return None
    whole = shapely.union_all([shapely.make_valid(shape(one.geometry)) for one in maps])
    return Footprint(valid_geometry(whole), maps[0].source)


def _frames(page: pikepdf.Page) -> Iterator[tuple[float, partial[Footprint]]]:
    """Each map's area on the page, and how to read it."""
    for viewport in _listed(page.get("/VP")):
        if (measure := viewport.get("/Measure")) and measure.get("/Subtype") == "/GEO":
            yield _corners(viewport.BBox).area, partial(_of_viewport, measure)
    for frame in _listed(page.get("/LGIDict")):
        neatline = _corners(frame.get("/Neatline") or page.mediabox)
        yield neatline.area, partial(_of_lgi, frame, neatline)


def _of_viewport(measure: Any) -> Footprint:
    code = measure.GCS.get("/EPSG")
    system = parse_system(str(measure.GCS.get("/WKT") or code))
    points = _pairs(measure.GPTS)[:, ::-1]
    if system is None:
        raise ValueError("its coordinate system is a site's own")
    # The standard asks for degrees, also in a projected system. Some programs write its metres.
    if (np.abs(points) <= [360, 90]).all():
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        system = system.geodetic_crs
    return footprint_from(shapely.MultiPoint(points).convex_hull, system, ORIGIN)


def _of_lgi(frame: Any, neatline: shapely.Polygon) -> Footprint:
    if "/CTM" in frame:
        matrix = _pairs(frame.CTM)
    else:
        matrix = fitted([_pairs(point).ravel().tolist() for point in frame.Registration])
    ground = outline(matrix, shapely.get_coordinates(neatline))
    return footprint_from(ground, lgi_system(frame.Projection), ORIGIN)


def _listed(value: Any) -> list[Any]:
    entries = list(value.as_list()) if isinstance(value, pikepdf.Array) else [value]
    return [entry for entry in entries if isinstance(entry, pikepdf.Dictionary)]


def _pairs(numbers: Any) -> np.ndarray:
    """OGC's encoding writes numbers as strings."""
    try:
        return np.array([float(str(number)) for number in numbers]).reshape(-1, 2)
    except ValueError:
        raise ValueError("it does not hold pairs of numbers") from None


def _corners(numbers: Any) -> shapely.Polygon:
    points = _pairs(numbers)
    return shapely.box(*points.ravel()) if len(points) == 2 else shapely.Polygon(points)
