"""GeoPackages and Shapefiles, through GDAL.

It is given copies, under names that select the driver. So it finds no further file beside them,
and SQLite writes nothing beside an original.
"""

import shutil
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import shapely

from ingest.readers.georeference.companions import SYSTEM, TABLE, companion, text_of
from ingest.readers.gis.layers import Layer, table_text
from outcrop.geo.geofiles import only_points_elsewhere

SETTINGS = {"SHAPE_RESTORE_SHX": "YES"}
"""The index of a Shapefile is made anew, since it is often left behind."""


def read_geopackage(path: Path) -> list[Layer]:
    import pyogrio

    with tempfile.TemporaryDirectory() as folder:
        copy = _copied(path, Path(folder, "layers.gpkg"))
        names = [name for name, _ in pyogrio.list_layers(copy) if name != "layer_styles"]
        return [_layer(copy, name, name) for name in names]


def read_shapefile(path: Path, companions: Sequence[Path]) -> list[Layer]:
    import pyogrio

    with tempfile.TemporaryDirectory() as folder:
        copy = _copied(path, Path(folder, "layer.shp"))
        for ending in (TABLE, "cpg"):
            if beside := companion(companions, ending):
                shutil.copyfile(beside, copy.with_suffix(f".{ending}"))
        pyogrio.set_gdal_config_options(SETTINGS)
        try:
            layer = _layer(copy, None, "")
        finally:
            pyogrio.set_gdal_config_options(dict.fromkeys(SETTINGS))
    system = companion(companions, SYSTEM)
    return [layer._replace(system=text_of(system) if system else "")]


def _copied(path: Path, target: Path) -> Path:
    if only_points_elsewhere(path):
        raise ValueError("it only refers to other files")
    return shutil.copyfile(path, target)


def _layer(path: Path, name: str | None, heading: str) -> Layer:
    from pyogrio.raw import read

    with warnings.catch_warnings(action="ignore"):
        about, _, shapes, columns = read(path, name, force_2d=True, datetime_as_string=True)
    text = table_text(heading, about["fields"], zip(*(column.tolist() for column in columns)))
    return Layer(
        text,
        lambda: [] if shapes is None else shapely.from_wkb(shapes, on_invalid="ignore"),
        about["crs"] or "",
    )
