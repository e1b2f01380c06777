"""Reads GIS files into degrees of WGS 84."""

import gzip
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any

from outcrop.errors import BadInput
from outcrop.model.phrases import phrase

# A file of these kinds only points at other files and hosts, which GDAL would then open.
POINTERS = (b"<OGRVRTDataSource", b"<OGRWFSDataSource", b"gdal_streamed_alg")
DATA_SETS = (".shp", ".gpkg", ".geojson", ".kml")
SHAPEFILE_PARTS = (".shx", ".dbf", ".prj", ".cpg")
MOST_UNPACKED_MB = 2000


def read_geofile(path: Path, name: str, crs: str | None = None) -> Any:
    """A GeoDataFrame of all the file's layers. `crs` is for a file that names no system."""
    import geopandas
    import pandas

    if path.suffix.lower() == ".gz":
        with tempfile.TemporaryDirectory() as folder:
            (plain := Path(folder, path.stem)).write_bytes(_unpacked(path, name))
            return read_geofile(plain, name, crs)
    remedy = phrase("Save it as GeoJSON, GeoPackage, KML or a zipped Shapefile.")
    try:
        if only_points_elsewhere(path):
            raise BadInput(t"{name} only refers to other files.", remedy)
        with tempfile.TemporaryDirectory() as folder:
            inner = _unzipped(path, name, Path(folder)) if path.suffix.lower() == ".zip" else []
            frames = [
                geopandas.read_file(file, layer=layer, on_invalid="fix")
                for file in inner or [path]
                for layer in geopandas.list_layers(file).dropna(subset="geometry_type")["name"]
            ]
    except (RuntimeError, OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise BadInput(t"{name} cannot be read as a GIS file.", remedy) from error
    if not frames:
        raise BadInput(t"{name} holds no geometries.", remedy)
    return pandas.concat([_in_degrees(frame, name, crs) for frame in frames], ignore_index=True)


def only_points_elsewhere(path: Path) -> bool:
    return any(mark in head for head in _heads(path) for mark in POINTERS)


def _unpacked(path: Path, name: str) -> bytes:
    try:
        return gzip.decompress(path.read_bytes())
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(t"{name} cannot be unpacked.", "Copy it again.") from error


def _unzipped(path: Path, name: str, folder: Path) -> list[Path]:
    """The data sets in any folder of a ZIP file. GDAL by itself looks only at the top."""
    with zipfile.ZipFile(path) as archive:
        # Some Windows programs part folders by a backslash, and macOS adds a `._` twin to each file.
        named = {
            PurePosixPath(m.filename.replace("\\", "/").lower()): m for m in archive.infolist()
        }
        members = {
            inner: member
            for inner, member in named.items()
            if inner.suffix in DATA_SETS + SHAPEFILE_PARTS and not inner.name.startswith("._")
        }
        if sum(member.file_size for member in members.values()) > MOST_UNPACKED_MB * 1e6:
            raise BadInput(t"{name} unpacks to over {MOST_UNPACKED_MB:,} MB.", "Simplify it.")
        # Numbers stand for the members' names, which could lead out of the folder.
        numbers = {inner.with_suffix(""): number for number, inner in enumerate(members)}
        files = []
        for inner, member in members.items():
            if inner.suffix == ".shp" and inner.with_suffix(".shx") not in members:
                raise BadInput(
                    t"The Shapefile in {name} lacks its .shx file.",
                    "Zip its whole folder, with the .shx, .dbf and .prj files.",
                )
            files.append(folder / f"{numbers[inner.with_suffix('')]}{inner.suffix}")
            with archive.open(member) as source, files[-1].open("wb") as target:
                shutil.copyfileobj(source, target)
    return [file for file in files if file.suffix in DATA_SETS]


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
                t"{name} has grid coordinates, but names no coordinate system.",
                "Save it with its system (a Shapefile needs its .prj file).",
            )
        frame = frame.set_crs(crs or "EPSG:4326", allow_override=True)
    return frame.to_crs("EPSG:4326")
