"""GeoJSON, KML and GPX. They never reach GDAL, which would follow the links that they may hold."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import shapely
from lxml import etree
from shapely.geometry import shape

from ingest.readers.gis.layers import DEGREES, Layer, table_text
from outcrop.text.decoding import DATA_ENCODINGS, decoded

KML_WORDS = ("name", "description", "address", "snippet", "Snippet", "value", "SimpleData")
GPX_WORDS = ("name", "desc", "cmt", "type", "keywords")
TAG = re.compile(r"<[^<>]*>")


def read_geojson(path: Path) -> list[Layer]:
    whole = json.loads(decoded(path.read_bytes(), DATA_ENCODINGS))
    lone = whole if whole["type"] == "Feature" else {"geometry": whole}
    features = whole["features"] if whole["type"] == "FeatureCollection" else [lone]
    properties = [feature.get("properties") or {} for feature in features]
    header = list({name: None for own in properties for name in own})
    rows = ([own.get(name) for name in header] for own in properties)
    system = ((whole.get("crs") or {}).get("properties") or {}) or {"name": DEGREES}
    text = table_text(str(whole.get("name", "")), header, rows)
    return [
        Layer(
            text,
            lambda: [shape(one["geometry"]) for one in features if one.get("geometry")],
            str(system.get("name") or system.get("code") or ""),
        )
    ]


def read_kml(path: Path) -> list[Layer]:
    root = _root(path)
    title = " ".join(root.findtext("{*}Document/{*}name", "").split())
    title = "" if title.lower().endswith((".kml", ".kmz")) else title
    return [Layer(_words(root, KML_WORDS), lambda: list(_kml_shapes(root)), DEGREES, title)]


def read_gpx(path: Path) -> list[Layer]:
    root = _root(path)
    title = " ".join(root.findtext("{*}metadata/{*}name", "").split())
    return [Layer(_words(root, GPX_WORDS), lambda: list(_gpx_shapes(root)), DEGREES, title)]


def _root(path: Path) -> Any:
    # Google Earth opens files with prefixes that are not declared, and so there are many.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, recover=True)
    return etree.fromstring(path.read_bytes(), parser)


def _words(root: Any, tags: tuple[str, ...]) -> str:
    """Descriptions are often HTML."""
    texts = (" ".join(one.itertext()) for one in root.iter(*(f"{{*}}{tag}" for tag in tags)))
    lines = (" ".join(html.unescape(TAG.sub(" ", text)).split()) for text in texts)
    return "\n".join(filter(None, dict.fromkeys(lines)))


def _kml_shapes(root: Any) -> Iterator[shapely.Geometry]:
    for element in root.iter("{*}coordinates"):
        triples = re.sub(r"\s*,\s*", ",", " ".join((element.text or "").split())).split()
        points = [tuple(map(float, triple.split(",")[:2])) for triple in triples]
        is_ring = element.getparent().tag.endswith(("LinearRing", "LatLonQuad"))
        if points and not element.getparent().getparent().tag.endswith("innerBoundaryIs"):
            yield shapely.Polygon(points) if is_ring and points[2:] else _line(points)
    for track in root.iter("{*}Track"):
        steps = (one.text.split()[:2] for one in track.iter("{*}coord") if one.text)
        yield _line([tuple(map(float, step)) for step in steps])
    for overlay in root.iter("{*}LatLonBox"):
        west, south, east, north = (
            float(overlay.findtext(f"{{*}}{side}")) for side in ("west", "south", "east", "north")
        )
        yield shapely.box(west, south, east + 360 * (west > east), north)


def _gpx_shapes(root: Any) -> Iterator[shapely.Geometry]:
    def points(parent: Any, *tags: str) -> list[tuple[float, ...]]:
        return [(float(one.get("lon")), float(one.get("lat"))) for one in parent.iter(*tags)]

    yield from map(shapely.Point, points(root, "{*}wpt"))
    for way in root.iter("{*}trkseg", "{*}rte"):
        yield _line(points(way, "{*}trkpt", "{*}rtept"))


def _line(points: list[tuple[float, ...]]) -> shapely.Geometry:
    return shapely.Point(points[0]) if len(points) == 1 else shapely.LineString(points)
