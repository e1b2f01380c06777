"""A layer of a GIS file, whatever its format."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import shapely

from outcrop.geo.systems import parse_system

if TYPE_CHECKING:
    from pyproj import CRS

DEGREES = "EPSG:4326"


class Layer(NamedTuple):
    text: str
    geometries: Callable[[], Sequence[shapely.Geometry | None]]
    """Apart from the text, so that damaged ones leave the words searchable."""
    system: str
    """WKT or an EPSG code. It is empty if the file names none."""
    title: str = ""

    def system_for(self, ground: shapely.Geometry) -> CRS | None:
        """GeoJSON counts as degrees by its standard, even where it holds metres."""
        system = parse_system(self.system) if self.system else None
        is_metric = max(map(abs, ground.bounds)) > 720
        return None if system and system.is_geographic and is_metric else system


def table_text(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """As Tika gives a table. Rows that repeat add nothing to search for."""
    lines = ("\t".join(map(_cell, row)).rstrip() for row in (header, *rows))
    return "\n".join([name, *(f"\t{line}" for line in dict.fromkeys(lines) if line)])


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "; ".join(map(_cell, value))
    is_blank = value is None or isinstance(value, bytes) or value != value  # NaN is unlike itself
    return "" if is_blank else " ".join(str(value).split())
