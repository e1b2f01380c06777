"""What the map draws of the matches, besides their sites."""

from collections.abc import Collection, Sequence

import shapely
from shapely.geometry import mapping, shape

from outcrop.access.viewers import Viewer
from outcrop.geo.geometry import extent_km, parts
from search.indices import Body, Indices, hits
from search.query.area import Area
from search.query.clauses import Clause, all_of

FINENESS = 1 / 2000
"""Of a shape's length. Less than this is too little to see where the whole shape is in view."""
DESCRIBED = ("title", "location", "precision_km")


def meeting_points(
    indices: Indices, selection: Clause, areas: Collection[Area]
) -> dict[str, tuple[float, float]]:
    """For each match whose site lies outside the area, a point of its footprint that is inside."""
    if not areas:
        return {}
    area = min(areas, key=lambda one: extent_km(shape(one.geometry)))
    within = _simplified(shape(area.geometry))
    shapely.prepare(within)
    outside = all_of([selection], must_not=area.filter_on("location"))
    found = indices.scan("documents", {"query": outside, "sort": "_doc", "_source": ["footprint"]})
    return {hit["_id"]: meeting_point(shape(hit["_source"]["footprint"]), within) for hit in found}


def meeting_point(footprint: shapely.Geometry, area: shapely.Geometry) -> tuple[float, float]:
    """The engine rounds shapes, so a footprint may only come close. Then it is its nearest point."""
    shared = (piece & area for piece in parts(footprint) if area.intersects(piece))
    if piece := next(filter(None, shared), None):
        lon, lat = piece.representative_point().coords[0]
    else:
        lon, lat = shapely.shortest_line(footprint, area).coords[0]
    return round(lon, 6), round(lat, 6)


def footprints(indices: Indices, ids: Sequence[str], viewer: Viewer) -> list[Body]:
    """As GeoJSON features, of those that have one and that the viewer may see."""
    wanted: list[Body] = [{"terms": {"id": list(ids)}}, {"exists": {"field": "location"}}]
    query = all_of(wanted, filter=indices.visible(viewer))
    body = {"query": query, "size": len(ids), "_source": ["footprint", *DESCRIBED]}
    return [
        {
            "type": "Feature",
            "id": hit["_id"],
            "geometry": mapping(_simplified(shape(hit["_source"]["footprint"]))),
            "properties": {name: hit["_source"].get(name) for name in DESCRIBED},
        }
        for hit in hits(indices.search("documents", body))
    ]


def _simplified(geometry: shapely.Geometry) -> shapely.Geometry:
    is_detailed = shapely.get_num_coordinates(geometry) > 1 / FINENESS
    west, south, east, north = geometry.bounds
    tolerance = FINENESS * max(east - west, north - south)
    return geometry.simplify(tolerance) if is_detailed else geometry
