"""Where an image lies: by its .aux.xml, its GeoTIFF tags or its world file, in GDAL's order."""

import tempfile
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from lxml import etree
from PIL import Image
from PIL.ExifTags import Base as Tag

from ingest.readers.georeference.companions import (
    AUXILIARY,
    SYSTEM,
    WORLD_FILES,
    bytes_of,
    companion,
    text_of,
)
from ingest.readers.georeference.placing import Footprint, Georeference, MapFrame, footprint_from
from ingest.readers.tiff_pages import first_directory
from outcrop.geo.placements import applied
from outcrop.geo.systems import parse_system

GEOTIFF_TAGS = {33550, 33922, 34264, 34735}
NO_OTHER_FILES = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO"}
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
"""Of a page, clockwise from the top left."""
SHOWN_CORNERS = {
    2: [1, 0, 3, 2], 3: [2, 3, 0, 1], 4: [3, 2, 1, 0], 5: [0, 3, 2, 1],
    6: [3, 0, 1, 2], 7: [2, 1, 0, 3], 8: [1, 2, 3, 0],
}  # fmt: skip
"""For each EXIF orientation, which corner of the stored pixels is shown in each of `CORNERS`."""


class Registration(NamedTuple):
    matrix: np.ndarray | None = None
    """Turns a pixel's column, row and 1 into x and y."""
    system: str = ""


def fitted(control_points: Sequence[Sequence[float]] | np.ndarray) -> np.ndarray:
    """The matrix that fits points given as column, row, x and y."""
    points = np.array(control_points, float).reshape(-1, 4)
    source = np.column_stack([points[:, :2], np.ones(len(points))])
    if not np.isfinite(points).all() or np.linalg.matrix_rank(source) < 3:
        raise ValueError("it has too few control points")
    return np.linalg.lstsq(source, points[:, 2:])[0]


def outline(matrix: np.ndarray, corners: np.ndarray) -> shapely.Polygon:
    if not np.isfinite(matrix).all() or not np.linalg.det(matrix[:2]):
        raise ValueError("it gives the image no size")
    return shapely.Polygon(applied(matrix, corners))


def is_geotiff(path: Path) -> bool:
    return not GEOTIFF_TAGS.isdisjoint(first_directory(path))


class Raster:
    def __init__(
        self, path: Path, size: tuple[int, int], companions: Sequence[Path], grids: Sequence[str]
    ) -> None:
        self._path, self._companions, self._grids = path, companions, grids
        self._stated = self._tagged = ""
        """The systems that the .aux.xml and the tags name, once these are read."""
        self._size = size

    def georeferences(self) -> Iterator[Georeference]:
        if path := companion(self._companions, AUXILIARY):
            yield ".aux.xml file", partial(self._by_auxiliary, path)
        yield "GeoTIFF", self._by_tags
        if path := companion(self._companions, *WORLD_FILES):
            yield "world file", partial(self._by_world_file, path)

    def _by_auxiliary(self, path: Path) -> Footprint | None:
        matrix, self._stated = _auxiliary(path)
        return self._placed(matrix, ".aux.xml file")

    def _by_tags(self) -> Footprint | None:
        matrix, self._tagged = _tags(self._path) if is_geotiff(self._path) else Registration()
        return self._placed(matrix, "GeoTIFF", self._tagged)

    def _by_world_file(self, path: Path) -> Footprint | None:
        return self._placed(_world_matrix(path), "world file")

    def _placed(self, matrix: np.ndarray | None, origin: str, own: str = "") -> Footprint | None:
        if matrix is None:
            return None
        system = self._stated or own
        if not system and (path := companion(self._companions, SYSTEM)):
            system = text_of(path)
        ground, system = outline(matrix, self._corners()), system or self._tagged
        frame = MapFrame(1, fitted(np.hstack([CORNERS, ground.exterior.coords[:4]])), CORNERS)
        parsed = parse_system(system) if system else None
        return footprint_from(ground, parsed, origin, self._grids, frame)

    def _corners(self) -> np.ndarray:
        """As stored pixels, which a georeference counts however the page is turned for showing."""
        if tags := first_directory(self._path):
            size = tags[Tag.ImageWidth], tags[Tag.ImageLength]
        else:
            with Image.open(self._path) as image:
                # Pillow would decode a whole PNG in search of its EXIF data.
                size, tags = self._size, image.getexif() if "exif" in image.info else {}
        return CORNERS[SHOWN_CORNERS.get(tags.get(Tag.Orientation, 1), [0, 1, 2, 3])] * size


def _auxiliary(path: Path) -> Registration:
    root = etree.fromstring(
        bytes_of(path), etree.XMLParser(resolve_entities=False, no_network=True)
    )
    systems = root.xpath("SRS/text() | GCPList/@Projection | .//SpatialReference/WKT/text()")
    matrix = None
    if numbers := root.findtext("GeoTransform"):
        x, a, b, y, d, e = _six_numbers(numbers.replace(",", " "))
        matrix = np.array([[a, d], [b, e], [x, y]])
    elif points := root.findall("GCPList/GCP"):
        matrix = fitted([[float(p.get(n)) for n in ("Pixel", "Line", "X", "Y")] for p in points])
    return Registration(matrix, str(next(iter(systems), "")))


def _tags(path: Path) -> Registration:
    import rasterio

    # GDAL reads a meaning into some names, and looks for further files beside a file.
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        (link := Path(folder, "map.tif")).symlink_to(path.absolute())
        with rasterio.Env(**NO_OTHER_FILES), rasterio.open(link, driver="GTiff") as image:
            (points, of_points), affine = image.gcps, image.transform
            system = image.crs or of_points
    matrix = None if affine.is_identity else np.reshape(affine[:6], (2, 3)).T
    if points:
        matrix = fitted([(point.col, point.row, point.x, point.y) for point in points])
    return Registration(matrix, system.to_wkt(version="WKT2_2019") if system else "")


def _world_matrix(path: Path) -> np.ndarray:
    """A world file gives the middle of the first pixel. Some have decimal commas."""
    matrix = np.reshape(_six_numbers(text_of(path).replace(",", ".")), (3, 2))
    matrix[2] -= matrix[:2].sum(axis=0) / 2
    return matrix


def _six_numbers(text: str) -> list[float]:
    try:
        a, b, c, d, e, f = map(float, text.split(maxsplit=6)[:6])
    except ValueError:
        raise ValueError("it does not hold six numbers") from None
    return [a, b, c, d, e, f]
