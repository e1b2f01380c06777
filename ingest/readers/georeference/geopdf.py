"""The maps in a PDF, in OGC's encoding (LGIDict) and in that of ISO 32000 (viewports)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pikepdf
import shapely
from shapely.geometry import shape

from ingest.readers.georeference.lgi_systems import lgi_system
from ingest.readers.georeference.placing import Footprint, MapFrame, footprint_from
from ingest.readers.georeference.rasters import CORNERS, fitted, outline
from ingest.readers.passwords import open_pdf
from outcrop.geo.geometry import extent_km, valid_geometry
from outcrop.geo.placements import Placement, applied
from outcrop.geo.systems import parse_system

if TYPE_CHECKING:
    from pyproj import CRS

ORIGIN = "GeoPDF"
SITE_MAP_KM = 150
"""A map that shows more, among pages of text, tells where the country is and not the site."""
OVERVIEW_TIMES = 10
WHOLE_VIEWPORT = [0, 0, 0, 1, 1, 1, 1, 0]
FAULTS = (ValueError, TypeError, LookupError, AttributeError, RuntimeError)


def pdf_footprint(path: Path, password: str | None) -> Footprint | None:
    """Of each page's main map. Insets and overviews would make it far too large."""
    maps: list[Footprint] = []
    fault, pages = None, 0
    with (
        suppress(pikepdf.PdfError, pikepdf.PasswordError),  # PDFium opens some that this cannot
        open_pdf(path, [password or ""], inherit=False) as pdf,
    ):
        pages = len(pdf.pages)
        for number, page in enumerate(pdf.pages, 1):
            try:
                if frames := list(_frames(page)):
                    maps.append(max(frames, key=lambda frame: frame[0])[1](page, number))
            except FAULTS as error:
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
    placements = [placement for one in maps for placement in one.placements]
    if not (maps := [one for one, size in zip(maps, sizes) if size <= largest]):
        return None
    whole = shapely.union_all([shapely.make_valid(shape(one.geometry)) for one in maps])
    return Footprint(valid_geometry(whole), maps[0].source, placements)


def _frames(page: pikepdf.Page) -> Iterator[tuple[float, partial[Footprint]]]:
    """Each map's area on the page, and how to read it."""
    for viewport in _listed(page.get("/VP")):
        if (measure := viewport.get("/Measure")) and measure.get("/Subtype") == "/GEO":
            yield _corners(viewport.BBox).area, partial(_of_viewport, viewport)
    for frame in _listed(page.get("/LGIDict")):
        neatline = _corners(frame.get("/Neatline") or page.mediabox)
        yield neatline.area, partial(_of_lgi, frame, neatline)


def _of_viewport(viewport: Any, page: pikepdf.Page, number: int) -> Footprint:
    measure = viewport.Measure
    code = measure.GCS.get("/EPSG")
    system = parse_system(str(measure.GCS.get("/WKT") or code))
    points = _pairs(measure.GPTS)[:, ::-1]
    if system is None:
        raise ValueError("its coordinate system is a site's own")
    # The standard asks for degrees, also in a projected system. Some programs write its metres.
    if is_in_degrees := (np.abs(points) <= [360, 90]).all():
        points[:, 0] = np.unwrap(points[:, 0], period=360)
    of_points = system.geodetic_crs if is_in_degrees else system
    footprint = footprint_from(shapely.MultiPoint(points).convex_hull, of_points, ORIGIN)
    with suppress(*FAULTS):  # the ground is known even if the points cannot be found on the page
        flat = _projected(points, system) if is_in_degrees else points
        return footprint._replace(placements=[_placement(viewport, flat, system, page, number)])
    return footprint


def _projected(degrees: np.ndarray, system: CRS) -> np.ndarray:
    """A map is flat in its own projection, and not in degrees."""
    from pyproj import Transformer

    if not system.is_projected:
        return degrees
    onto_map = Transformer.from_crs(system.geodetic_crs, system, always_xy=True)
    return np.column_stack(onto_map.transform(*degrees.T))


def _placement(
    viewport: Any, ground: np.ndarray, system: CRS, page: pikepdf.Page, number: int
) -> Placement:
    """A viewport's points are fractions of its box, from whichever corner that names first."""
    bounds = viewport.Measure.get("/Bounds", WHOLE_VIEWPORT)
    start, end = _pairs(viewport.BBox)
    known, edge = (
        _as_shown(start + _pairs(numbers) * (end - start), page)
        for numbers in (viewport.Measure.get("/LPTS", bounds), bounds)
    )
    placement = MapFrame(number, fitted(np.hstack([known, ground])), edge).placed_in(system)
    west, south, east, north = placement.bounds
    if west == east or south == north:
        raise ValueError("it gives the map no size")
    return placement


def _of_lgi(frame: Any, neatline: shapely.Polygon, page: pikepdf.Page, number: int) -> Footprint:
    if "/CTM" in frame:
        matrix = _pairs(frame.CTM)
    else:
        matrix = fitted([_pairs(point).ravel().tolist() for point in frame.Registration])
    edge = shapely.get_coordinates(neatline)
    ground, on_page = outline(matrix, edge), _as_shown(edge, page)
    shown = MapFrame(number, fitted(np.hstack([on_page, applied(matrix, edge)])), on_page)
    return footprint_from(ground, lgi_system(frame.Projection), ORIGIN, frame=shown)


def _as_shown(points: np.ndarray, page: pikepdf.Page) -> np.ndarray:
    """As fractions of the page, from the top left, once it is cropped and turned."""
    whole = _corners(page.mediabox)
    left, bottom, right, top = ((whole & _corners(page.cropbox)) or whole).bounds
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    shown = np.roll(corners, page.rotation // 90, axis=0)
    return applied(fitted(np.hstack([shown, CORNERS])), points)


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
