"""Bends a georeferenced page into the tiles of a web map."""

import io
import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from outcrop.enricher import Box
from outcrop.geo.placements import Placement

SIDE = 512
LARGEST_SCALE = 4
"""Print on a born-digital page stays sharp beyond the size at which it was read."""
LONGEST_PART, MARGIN = 2048, 3
CLOSEST = 22
Size = tuple[int, int]
Draw = Callable[[int, Box], bytes]
"""Gives a picture of a part of the page, with this width."""


def warped_tile(
    placement: Placement, size: Size, draw: Draw, zoom: int, x: int, y: int
) -> Image.Image:
    """Transparent wherever the page has no map. `size` is the page's, in pixels."""
    cells, quads = _mesh(placement, zoom, x, y)
    if not len(cells):
        return Image.new("RGBA", (SIDE, SIDE))
    width, box = _part_for(quads * size, _cell(zoom), size)
    part = Image.open(io.BytesIO(draw(width, box))).convert("RGB")

    def in_part(points: np.ndarray) -> np.ndarray:
        return (points - box[:2]) / np.subtract(box[2:], box[:2]) * part.size

    mask = Image.new("L", part.size)
    ImageDraw.Draw(mask).polygon(in_part(np.array(placement.outline)).ravel().tolist(), 255)
    part.putalpha(mask)
    mesh = [
        ((left, top, left + _cell(zoom), top + _cell(zoom)), quad)
        for (top, left), quad in zip(cells.tolist(), in_part(quads).reshape(-1, 8).tolist())
    ]
    return part.transform((SIDE, SIDE), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)


def closest_zoom(placement: Placement, size: Size) -> int:
    """That of the first tiles in which a pixel of the page fills four by four."""
    west, south, east, north = placement.bounds
    top, bottom = (math.asinh(math.tan(math.radians(np.clip(y, -85, 85)))) for y in (north, south))
    share = (east - west) / 360 * (top - bottom) / math.tau
    tiles = LARGEST_SCALE * math.sqrt(math.prod(size) / max(share, 1e-20)) / SIDE
    return min(max(math.ceil(math.log2(tiles)), 1), CLOSEST)


def _cell(zoom: int) -> int:
    """Over so few pixels of a tile, every projection is as good as flat."""
    return 16 if zoom < 7 else 64


def _mesh(placement: Placement, zoom: int, x: int, y: int) -> tuple[np.ndarray, np.ndarray]:
    """Top and left of each cell that shows some of the page, and where its corners lie on that."""
    # The hair's breadth keeps a tile at the date line on its own side of it.
    steps = np.linspace(1e-7, 1 - 1e-7, SIDE // _cell(zoom) + 1)
    lon = (x + steps) / 2**zoom * 360 - 180
    lat = np.degrees(np.arctan(np.sinh(math.pi * (1 - 2 * (y + steps) / 2**zoom))))
    nodes = placement.on_page(*np.meshgrid(lon, lat))
    quads = np.stack([nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]], axis=2)
    is_on_page = ((quads.max(axis=2) > 0) & (quads.min(axis=2) < 1)).all(axis=2)
    # Far from its middle, a projection may fold other parts of the world onto the page.
    west, south, east, north = placement.bounds
    slack = 0.01 * max(east - west, north - south)
    rows = (lat[:-1] > south - slack) & (lat[1:] < north + slack)
    columns = (lon[1:] - west + slack) % 360 < east - west + 2 * slack + lon[1] - lon[0]
    is_shown = is_on_page & rows[:, None] & columns
    return np.argwhere(is_shown) * _cell(zoom), quads[is_shown]


def _part_for(quads: np.ndarray, cell: int, size: Size) -> tuple[int, Box]:
    """Width and box of the part of the page that holds these cells, as sharp as they show it.

    Its sides lie between whole pixels, also at the scale asked for, so that no rounding moves it.
    """
    low, high = (end.clip(0, size) for end in (quads.min(axis=(0, 1)), quads.max(axis=(0, 1))))
    sides = np.linalg.norm(quads[:, 1:3] - quads[:, :2], axis=2).min(axis=1)
    shrink = max(np.median(sides) / cell, (high - low).max() / LONGEST_PART, 1 / LARGEST_SCALE)
    shrink = 2.0 ** math.floor(math.log2(shrink) + 0.25)
    step = max(2 * shrink, 1)
    low = (step * (np.floor(low / step) - MARGIN)).clip(0, size)
    high = (step * (np.ceil(high / step) + MARGIN)).clip(0, size)
    x0, y0, x1, y1 = np.hstack([low / size, high / size]).tolist()
    return max(round((high[0] - low[0]) / shrink), 1), (x0, y0, x1, y1)
