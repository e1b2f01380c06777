"""Map tiles drawn from installed coastlines, borders, rivers and towns, with no network."""

import io
import math
import threading
from functools import cache, lru_cache
from importlib.metadata import distribution
from typing import NamedTuple

import numpy as np
from flask import Blueprint, Response, abort, g
from PIL import Image, ImageDraw, ImageFont

from enrichers.places.names.gazetteer import Gazetteer
from outcrop.geo.outlines import Detail, outlines
from search_ui.archive import archive
from search_ui.guard import needs

routes = Blueprint("basemap", __name__)
SIDE = 512
"""Tiles are shown at half their size, which smooths their lines."""
DEEPEST, DEEPEST_OUTLINES = 19, 13
"""Beyond the second, the outlines have no more detail and are enlarged, but the names are not."""
WATER, LAND, RIVER, BORDER, INK = "#c9dce6", "#f5f2ea", "#a9c6d6", "#a79c8b", "#4d4a44"
LABEL_CELL = (256, 128)
_drawing = threading.Lock()


class Outlines(NamedTuple):
    kinds: list[int]
    points: list[np.ndarray]
    bounds: np.ndarray


@routes.get("/tiles/<int:zoom>/<int:x>/<int:y>.png")
@needs("anonymous")
def tile(zoom: int, x: int, y: int) -> Response:
    if zoom > DEEPEST or max(x, y) >= 2**zoom:
        abort(404)
    g.may_be_kept = True
    with _drawing:
        image = _tile(Gazetteer.of(archive().settings), zoom, x, y)
    return Response(image, mimetype="image/png", headers={"Cache-Control": "max-age=604800"})


@lru_cache(512)
def _tile(gazetteer: Gazetteer, zoom: int, x: int, y: int) -> bytes:
    beyond = max(zoom - DEEPEST_OUTLINES, 0)
    side = SIDE >> beyond
    left, top = x * side % SIDE, y * side % SIDE
    ground = _ground(zoom - beyond, x >> beyond, y >> beyond)
    image = ground.resize((SIDE, SIDE), box=(left, top, left + side, top + side))
    _label(ImageDraw.Draw(image), gazetteer, zoom, x, y)
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=2)
    return data.getvalue()


@lru_cache(4)
def _ground(zoom: int, x: int, y: int) -> Image.Image:
    image = Image.new("RGB", (SIDE, SIDE), WATER)
    draw = ImageDraw.Draw(image)
    detail: Detail = "c" if zoom < 3 else "l" if zoom < 5 else "i"
    layers = [("gshhs", None), ("countries", BORDER)]
    layers[1:1] = [("rivers", RIVER), ("states", "#d5cdbf")] if zoom >= 4 else []
    for name, colour in layers:
        layer = _outlines(name, detail)
        low, high = (layer.bounds[:, side] * 2**zoom - (x, y) for side in (0, 1))
        shown = (
            (low < 1).all(axis=1) & (high > 0).all(axis=1) & ((high - low).max(axis=1) > 2 / SIDE)
        )
        for index in np.flatnonzero(shown):
            points = _thinned((layer.points[index] * 2**zoom - (x, y)) * SIDE)
            if colour:
                draw.line(points, colour, 2)
            else:  # land, lakes in it, and islands in those
                draw.polygon(points, WATER if layer.kinds[index] in (2, 4) else LAND, RIVER)
    return image


def _label(draw: ImageDraw.ImageDraw, gazetteer: Gazetteer, zoom: int, x: int, y: int) -> None:
    """The largest town of each cell. Its name stays within the cell, so no two overlap."""
    if zoom < 2:
        return
    west, east = (360 * edge / 2**zoom - 180 for edge in (x, x + 1))
    north, south = (
        math.degrees(math.atan(math.sinh(math.pi * (1 - 2 * e / 2**zoom)))) for e in (y, y + 1)
    )
    taken = set()
    for town in gazetteer.towns_in(west, south, east, north, least=8e6 / 3**zoom):
        left, top = (_projected(np.array([[town.lon, town.lat]]))[0] * 2**zoom - (x, y)) * SIDE
        column, row = left // LABEL_CELL[0], top // LABEL_CELL[1]
        width = draw.textlength(town.name, _font())
        if (column, row) in taken or width > LABEL_CELL[0] - 8:
            continue
        taken.add((column, row))
        start = np.clip(
            left - width / 2, column * LABEL_CELL[0] + 4, (column + 1) * LABEL_CELL[0] - width - 4
        )
        below = top - row * LABEL_CELL[1] < 40
        draw.ellipse((left - 4, top - 4, left + 4, top + 4), INK)
        draw.text(
            (start, top + (8 if below else -32)),
            town.name,
            INK,
            _font(),
            stroke_width=2,
            stroke_fill=LAND,
        )


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    return ImageFont.truetype(str(path), 21)


@cache
def _outlines(name: str, detail: Detail) -> Outlines:
    kinds, lines = zip(*outlines(name, detail))
    points = list(map(_projected, lines))
    bounds = np.array([[line.min(axis=0), line.max(axis=0)] for line in points])
    return Outlines(list(kinds), points, bounds)


def _projected(degrees: np.ndarray) -> np.ndarray:
    """Web Mercator, with the world from 0 to 1."""
    north = np.arcsinh(np.tan(np.radians(degrees[:, 1].clip(-86, 86))))
    return np.column_stack([degrees[:, 0] / 360 + 0.5, 0.5 - north / (2 * np.pi)])


def _thinned(points: np.ndarray) -> list[float]:
    """Drops points that lie beyond the same edges as both neighbours: a continent has thousands."""
    side = (points < -4) @ [1, 2] + (points > SIDE + 4) @ [4, 8]
    kept = (side == 0) | (side != np.roll(side, 1)) | (side != np.roll(side, -1))
    kept[[0, -1]] = True
    return points[kept].ravel().tolist()
