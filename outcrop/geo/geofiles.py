"""Reads GIS files into degrees of WGS 84."""

import gzip
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Any

from outcrop.errors import BadInput

# A file of these kinds only points at other files and hosts, which GDAL would then open.
POINTERS = (b"<OGRVRTDataSource", b"<OGRWFSDataSource", b"gdal_streamed_alg")


def read_geofile(path: Path, name: str, crs: str | None = None) -> Any:
    """A GeoDataFrame of all the file's layers. `crs` is for a file that names no system."""
    import geopandas
    import pandas

    if path.suffix.lower() == ".gz":
        with tempfile.TemporaryDirectory() as folder:
            (plain := Path(folder, path.stem)).write_bytes(_unpacked(path, name))
            return read_geofile(plain, name, crs)
    remedy = "Save it as GeoJSON, GeoPackage, KML or a zipped Shapefile."
    try:
        if only_points_elsewhere(path):
            raise BadInput(f"{name} only refers to other files.", remedy)
        layers = geopandas.list_layers(path).dropna(subset="geometry_type")["name"]
        frames = [geopandas.read_file(path, layer=layer, on_invalid="fix") for layer in layers]
    except (RuntimeError, OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise BadInput(f"{name} cannot be read as a GIS file.", remedy) from error
    if not frames:
        raise BadInput(f"{name} holds no geometries.", remedy)
    return pandas.concat([_in_degrees(frame, name, crs) for frame in frames], ignore_index=True)


def only_points_elsewhere(path: Path) -> bool:
    return any(mark in head for head in _heads(path) for mark in POINTERS)


def _unpacked(path: Path, name: str) -> bytes:
    try:
        return gzip.decompress(path.read_bytes())
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"{name} cannot be unpacked.", "Copy it again.") from error


def _heads(source: Path) -> list[bytes]:
    if zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            return [archive.open(member).read(65536) for member in archive.infolist()]
    with source.open("rb") as file:
        return [file.read(65536)]


def _in_degrees(frame: Any, name: str, crs: str | None) -> Any:
    # GeoJSON counts as degrees by its standard, even where it holds metres.
    bounds = frame.geometry.bounds.abs()
    is_metric = (bounds.max(axis=1) > 720).sum() > len(bounds.dropna()) / 2
    if frame.crs is None or (frame.crs.is_geographic and is_metric):
        if is_metric and not crs:
            raise BadInput(
                f"{name} has grid coordinates, but names no coordinate system.",
                "Save it with its system (a Shapefile needs its .prj file).",
            )
        frame = frame.set_crs(crs or "EPSG:4326", allow_override=True)
    return frame.to_crs("EPSG:4326")
