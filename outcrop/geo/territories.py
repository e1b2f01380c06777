"""The ground that belongs to some towns, such as those of one country.

The installed borders are lines without names. They cut the land into plots, and the towns in a plot
say whose it is. Where towns of several owners share one, each spot goes to the nearest town.
"""

import math
from functools import cache

import numpy as np
import shapely

from outcrop.geo.geometry import parts
from outcrop.geo.outlines import outlines

LAND, LAKE, ICE = 1, 2, 5
"""Kinds of coast."""
WORLD = shapely.box(-180, -90, 180, 90)
OVERSHOOT = 0.3
"""In degrees, as all lengths here. A border may stop this short of the coast or the next border."""
STRAY_REACH, CLEAR_MAJORITY = 0.1, 0.8
"""A few foreign towns this near a plot's edge show only that the line is drawn coarsely."""
TOWN, SEA, SHORE, FARTHEST_ISLAND = 0.015, 0.2, 0.03, 8
MOST_CORNERS, FINEST = 3000, 0.002


class Territories:
    def __init__(self, degrees: np.ndarray) -> None:
        """From the longitudes and latitudes of all towns."""
        self._degrees, self._towns = degrees, shapely.points(degrees)
        self._plots, self._index = _plots(), shapely.STRtree(_plots())
        towns = shapely.STRtree(self._towns)
        self._plot_of = np.full(len(degrees), -1)
        plots, inside = towns.query(self._plots, "contains")
        self._plot_of[inside] = plots
        # An island or a sliver without a town goes with the nearest one.
        self._empty = np.setdiff1d(np.arange(len(self._plots)), plots)
        spots = shapely.point_on_surface(self._plots[self._empty])
        near, self._nearest = towns.query_nearest(spots, FARTHEST_ISLAND, all_matches=False)
        self._empty = self._empty[near]

    def of(self, is_own: np.ndarray, is_foreign: np.ndarray) -> shapely.Geometry:
        """With its coastal waters. A town whose owner is not known is neither own nor foreign."""
        pieces = list(self._plots[self._empty[is_own[self._nearest]]])
        for plot in np.setdiff1d(self._plot_of[is_own], [-1]):
            within = self._plot_of == plot
            own, foreign = is_own & within, is_foreign & within
            # A small region on a border has all its towns near the edge, and they are no strays.
            is_home = 2 * own.sum() > is_own.sum() and own.sum() < foreign.sum()
            share = self._divided if is_home else self._share
            pieces.append(share(self._plots[plot], own, foreign))
        offshore = self._towns[is_own & (self._plot_of < 0)]
        land = shapely.union_all([*pieces, *shapely.buffer(offshore, TOWN, quad_segs=2)])
        return _simplified(shapely.union(land, self._waters(land)) & WORLD)

    def _share(
        self, plot: shapely.Geometry, own: np.ndarray, foreign: np.ndarray
    ) -> shapely.Geometry:
        if not foreign.any():
            return plot
        is_mostly_own = own.sum() > foreign.sum()
        many, few = (own, foreign) if is_mostly_own else (foreign, own)
        edge = plot.boundary
        shapely.prepare(edge)
        is_clear = many.sum() >= CLEAR_MAJORITY * (own | foreign).sum()
        if is_clear and shapely.dwithin(edge, self._towns[few], STRAY_REACH).all():
            strays = shapely.union_all(shapely.buffer(self._towns[few], TOWN, quad_segs=2))
            return plot - strays if is_mostly_own else strays
        return self._divided(plot, own, foreign)

    def _divided(
        self, plot: shapely.Geometry, own: np.ndarray, foreign: np.ndarray
    ) -> shapely.Geometry:
        return plot & _nearer(self._degrees[own], self._degrees[foreign], plot)

    def _waters(self, land: shapely.Geometry) -> shapely.Geometry:
        """They also make up for a coast that is drawn coarsely."""
        reach = shapely.union_all(
            shapely.buffer(shapely.simplify(parts(land), SHORE), SEA, quad_segs=2)
        )
        around = shapely.union_all(self._plots[self._index.query(reach, "intersects")])
        return reach - around


def _nearer(own: np.ndarray, foreign: np.ndarray, plot: shapely.Geometry) -> shapely.Geometry:
    """All that is nearer to one of the own points than to a foreign one."""
    scale = np.array([math.cos(math.radians(own[:, 1].mean())), 1])
    points, first = np.unique(np.vstack([own, foreign]), axis=0, return_index=True)
    if len(points) < 2:
        return plot
    frame = shapely.transform(plot.envelope, lambda corners: corners * scale)
    cells = shapely.voronoi_polygons(
        shapely.multipoints(points * scale), extend_to=frame, ordered=True
    )
    whole = shapely.union_all(shapely.make_valid(shapely.get_parts(cells)[first < len(own)]))
    return shapely.make_valid(shapely.transform(whole, lambda corners: corners / scale))


def _simplified(shape: shapely.Geometry) -> shapely.Geometry:
    """It goes to the engine and to the map with each search."""
    polygons = shapely.MultiPolygon([one for one in parts(shape) if one.geom_type == "Polygon"])
    for doublings in range(6):
        simple = polygons.simplify(FINEST * 2**doublings)
        if shapely.get_num_coordinates(simple) <= MOST_CORNERS:
            break
    return simple


@cache
def _plots() -> np.ndarray:
    coasts = [(kind, ring) for kind, ring in outlines("gshhs", "l") if len(ring) > 3]
    borders = [line for name in ("countries", "states") for _, line in outlines(name, "i")]
    lines = [shapely.LineString(ring) for kind, ring in coasts if kind in (LAND, LAKE, ICE)]
    noded = shapely.union_all([*lines, *map(_overshooting, borders)])
    plots = shapely.get_parts(shapely.polygonize([noded]))
    land = [shapely.Polygon(ring) for kind, ring in coasts if kind in (LAND, ICE)]
    spots = shapely.STRtree(shapely.point_on_surface(plots))
    return plots[np.unique(spots.query(land, "contains")[1])]


def _overshooting(line: np.ndarray) -> shapely.Geometry:
    line = line[np.r_[True, np.diff(line, axis=0).any(axis=1)]]
    if len(line) < 2:
        return shapely.LineString()
    first, last = (
        end + OVERSHOOT * (end - inner) / np.linalg.norm(end - inner)
        for end, inner in ((line[0], line[1]), (line[-1], line[-2]))
    )
    return shapely.LineString([first, *line, last])
