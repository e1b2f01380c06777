"""GIS files as documents: the words of their attributes, and the ground that they cover."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry import shape

from ingest.readers.attachments import natural, place_for
from ingest.readers.data_files import condensed
from ingest.readers.georeference.companions import SHAPES, companions_by_owner, owners_by_name
from ingest.readers.georeference.placing import (
    Footprint,
    Georeference,
    PlacedSource,
    footprint_from,
)
from ingest.readers.gis.binary import read_geopackage, read_shapefile
from ingest.readers.gis.layers import Layer
from ingest.readers.gis.textual import read_geojson, read_gpx, read_kml
from ingest.readers.pagination import FlowingText
from ingest.readers.transcripts.pairing import head_of
from outcrop.errors import UnreadableFile
from outcrop.geo.geometry import valid_geometry
from outcrop.geo.systems import local_grids
from outcrop.settings import Settings

SIGNS = {
    "GeoJSON": rb'[^{[]{0,4}\s*\{[^{[]*"type"\s*:\s*"Feature(?:Collection)?"',
    "KML": rb"[^<]{0,4}(?:\s|<[?!][^>]*>)*+<(?:\w+:)?kml\b",
    "GPX": rb"[^<]{0,4}(?:\s|<[?!][^>]*>)*+<gpx\b",
    "GeoPackage": rb"SQLite format 3\0(?s:.{52})GP(?:KG|1\d)",
    "Shapefile": rb"\0\0\x27\x0a(?s:.{24})\xe8\x03\0\0",
}
READERS = {
    "GeoJSON": read_geojson, "KML": read_kml, "GPX": read_gpx, "GeoPackage": read_geopackage,
}  # fmt: skip
PACKED, TEXTUAL = "packed", ("GeoJSON", "KML", "GPX")
HEAD_BYTES = 4096
MOST_CORNERS = 1000
"""A footprint with more is replaced by the outline around all of it."""


def gis_format(path: Path, head: bytes) -> str | None:
    if head.startswith(b"PK\3\4") and path.suffix.lower() in (".zip", ".kmz", ".shz"):
        try:
            with zipfile.ZipFile(path) as packed:
                names = [member.filename.lower() for member in _members(packed)]
        except zipfile.BadZipFile:
            return None
        wanted = ".kml" if path.suffix.lower() == ".kmz" else f".{SHAPES}"
        return PACKED if any(name.endswith(wanted) for name in names) else None
    if path.suffix.lower() == ".geojson":
        return "GeoJSON"
    return next((k for k, sign in SIGNS.items() if re.match(sign, head[:HEAD_BYTES])), None)


class GisSource(FlowingText, PlacedSource):
    def __init__(
        self, path: Path, kind: str, companions: Sequence[Path], settings: Settings
    ) -> None:
        """Raises `UnreadableFile` if it is not of that kind after all."""
        self._folder, self._grids = tempfile.TemporaryDirectory(), local_grids(settings)
        self._kind = kind
        try:
            if kind == PACKED:
                self._layers = list(self._unpack(path, settings.limits.file_megabytes))
            else:
                self._layers = _layers(path, kind, companions)
        except MemoryError, UnreadableFile:
            raise
        except Exception as error:  # each library has errors of its own
            if isinstance(error, OSError) and error.errno:
                raise
            raise UnreadableFile.coded("file_damaged") from error
        self.stated = {"title": title} if (title := self._layers and self._layers[0].title) else {}
        super().__init__("\f".join(condensed(layer.text) for layer in self._layers))

    def georeferences(self) -> Iterable[Georeference]:
        return [(self._kind, self._footprint)]

    def close(self) -> None:
        self._folder.cleanup()

    def _footprint(self) -> Footprint | None:
        """A layer that cannot be placed matters only if no other can."""
        found, fault = [], None
        for layer in self._layers:
            try:
                if (ground := _simple(layer.geometries())) is not None:
                    found.append(
                        footprint_from(ground, layer.system_for(ground), self._kind, self._grids)
                    )
            except ValueError as error:
                fault = error
        if not found:
            if fault:
                raise fault
            return None
        whole = _simple([shape(one.geometry) for one in found])
        return Footprint(valid_geometry(whole), found[0].source)

    def _unpack(self, path: Path, limit: float) -> Iterator[Layer]:
        """What is packed beside the layers, such as a report, becomes an attachment."""
        with zipfile.ZipFile(path) as packed:
            members = sorted(_members(packed), key=lambda member: natural(member.filename))
            if (megabytes := sum(member.file_size for member in members) / 1e6) > limit:
                raise UnreadableFile.coded("unpacks_too_large", size=megabytes, limit=limit)
            if any(member.flag_bits & 1 for member in members):
                raise UnreadableFile.coded("file_encrypted")
            files = {}
            for index, member in enumerate(members):
                target = place_for(self._folder.name, index, member.filename)
                with packed.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                files[member.filename.encode(errors="replace")] = target
        owners, others = owners_by_name(files), []
        companions = companions_by_owner(owners)
        for name, file in files.items():
            kind = gis_format(file, head_of(file))
            if kind in ("KML", "Shapefile"):
                self._kind = kind
                yield from _layers(file, kind, [files[one] for one in companions.get(name, ())])
            elif name not in owners:
                others.append(file)
        self.attachments = others


def _members(packed: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [m for m in packed.infolist() if m.file_size and "__MACOSX/" not in m.filename]


def _layers(path: Path, kind: str, companions: Sequence[Path]) -> list[Layer]:
    return read_shapefile(path, companions) if kind == "Shapefile" else READERS[kind](path)


def _simple(geometries: Sequence[shapely.Geometry | None]) -> shapely.Geometry | None:
    """Points at zero stand for records with no position."""
    shapes = np.array(geometries, object)
    bounds = shapely.bounds(shapes).reshape(-1, 4)
    shapes = shapes[np.isfinite(bounds).all(axis=1) & bounds.any(axis=1)]
    if not len(shapes):
        return None
    if shapely.get_num_coordinates(shapes).sum() <= MOST_CORNERS:
        return shapely.force_2d(shapely.GeometryCollection(list(shapes)))
    points = shapely.get_coordinates(shapes)
    eastwards = points + (points[:, :1] < 0) * [360, 0]
    # The shorter way round may lead across the date line.
    if np.abs(points).max() <= 180 and np.ptp(eastwards[:, 0]) < min(np.ptp(points[:, 0]), 180):
        points = eastwards
    hull = shapely.LineString(points).convex_hull
    return hull.simplify(hull.length / 10_000)
