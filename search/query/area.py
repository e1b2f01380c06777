"""The area that a search is limited to: a box, a polygon, a country or region, or a circle."""

import hashlib
import math
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely
from shapely.errors import ShapelyError

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.geo.geometry import box, circle, extent_km, valid_geometry
from outcrop.model.phrases import phrase
from outcrop.settings import Settings
from search.indices import Indices
from search.query.clauses import Clause, any_of
from search.query.mistakes import blaming
from search.query.request import AreaParameters
from search.showing.answers import ShownArea

MOST_CORNERS = 200_000
UPLOADED = re.compile(r"upload-[0-9a-f]{16}")
REMEDIES = {
    "bbox": phrase("Draw the box again, or give `bbox` as west,south,east,north in degrees."),
    "area": phrase("Draw or upload the polygon again, or give `area` as WKT in degrees."),
    "near": phrase("Try a town nearby, or give latitude and longitude."),
}


@dataclass
class Area:
    label: str
    geometry: dict[str, Any]

    @property
    def filter(self) -> Clause:
        return self.filter_on("footprint")

    def filter_on(self, field: str) -> Clause:
        # For a field of points, the engine would ask for all members of a collection at once.
        members = self.geometry.get("geometries", [self.geometry])
        return any_of(
            [{"geo_shape": {field: {"shape": one, "relation": "intersects"}}} for one in members]
        )


def areas_of(
    request: AreaParameters, settings: Settings, indices: Indices, viewer: Viewer
) -> dict[str, Area]:
    """By the parameter that asks for each."""

    def covered(places: list[Any]) -> list[Any]:
        reaches = [150 + place.radius_km * place.is_wide for place in places]
        circles = [
            {"geo_distance": {"distance": f"{km:.0f}km", "location": place[2:4]}}
            for place, km in zip(places, reaches)
        ]
        query = {"bool": {"filter": indices.visible(viewer)}}
        answer = indices.search(
            "documents",
            {"size": 0, "query": query, "aggs": {"near": {"filters": {"filters": circles}}}},
        )
        counts = answer.get("aggregations", {}).get("near", {}).get("buckets", [])
        return [place for place, count in zip(places, counts) if count["doc_count"]]

    makers = {
        "bbox": lambda: (phrase("Map area"), _box(str(request.bbox))),
        "area": lambda: (phrase("Polygon"), _polygon(str(request.area), settings)),
        "near": lambda: _place(str(request.near), request.radius, settings, covered),
    }
    areas = {}
    for name, make in makers.items():
        if typed := getattr(request, name):
            with blaming(name, typed):
                try:
                    label, geometry = make()
                    areas[name] = Area(label, valid_geometry(geometry))
                except ValueError, ShapelyError, FileNotFoundError:
                    cause = phrase(t"{typed[:60]} is no area on the globe.")
                    raise BadInput(cause, REMEDIES[name]) from None
    return areas


def shown_areas(areas: dict[str, Area]) -> dict[str, ShownArea]:
    return {name: {"label": one.label, "geometry": one.geometry} for name, one in areas.items()}


def favouring_sites(query: Clause, areas: dict[str, Area]) -> Clause:
    """Halves the score of a document that covers far more ground than the area."""
    if not areas:
        return query
    size = min(extent_km(shapely.geometry.shape(area.geometry)) for area in areas.values())
    decay = {"exp": {"extent_km": {"origin": 0, "scale": max(size, 25)}}, "weight": 0.5}
    return {
        "function_score": {
            "query": query,
            "functions": [decay, {"weight": 0.5}],
            "score_mode": "sum",
        }
    }


def keep_upload(settings: Settings, file_name: str, data: bytes) -> str:
    """Stores the polygons of a file, and gives the name by which a URL refers to them."""
    import geopandas

    from outcrop.geo.geofiles import read_geofile

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "area" + re.sub(r"[^\w.]", "", Path(file_name).suffix.lower()))
        path.write_bytes(data)
        frame: geopandas.GeoDataFrame = read_geofile(path, file_name)
    parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(frame.geometry.dropna().values)))
    whole = shapely.union_all([part for part in parts if part.geom_type == "Polygon"])
    if whole.is_empty:
        raise BadInput(t"{file_name} holds no polygon.", "For a point, search near a place.")
    if shapely.get_num_coordinates(whole) > MOST_CORNERS:
        raise BadInput(t"{file_name} has over {MOST_CORNERS:,} corners.", "Simplify it.")
    name = f"upload-{hashlib.sha256(whole.wkb).hexdigest()[:16]}"
    (settings.private_folder("areas") / name).write_bytes(whole.wkb)
    return name


def _box(text: str) -> shapely.Geometry:
    numbers = [float(part) for part in text.split(",")]
    if len(numbers) != 4 or not all(map(math.isfinite, numbers)):
        raise ValueError("it needs four numbers")
    return box(*numbers)


def _polygon(text: str, settings: Settings) -> shapely.Geometry:
    if UPLOADED.fullmatch(text):
        return shapely.from_wkb((settings.data / "areas" / text).read_bytes())
    return shapely.from_wkt(text)


def _place(
    typed: str, radius: float, settings: Settings, covered: Any
) -> tuple[str, shapely.Geometry]:
    """A country, a region or a county is its own area, whatever the radius."""
    from enrichers.places.extents import LEVELS, extent_of
    from enrichers.places.lookup import locate

    label, place = locate(typed, settings, covered)
    if place.kind in LEVELS:
        return phrase(t"Within {label}"), extent_of(place)
    return phrase(t"{radius:g} km around {label}"), circle(place.lon, place.lat, radius)
