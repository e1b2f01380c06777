"""Cuts parts out of a page's pyramid: a tiled TIFF that holds it at every half size."""

import math
from pathlib import Path

import pyvips

from outcrop.enricher import Box

TILE = 512

# It would keep files open, and their tiles in memory, long after they were asked for.
pyvips.cache_set_max(0)
# Each thread has buffers as wide as the page.
pyvips.concurrency_set(2)


class Pyramid:
    def __init__(self, path: Path) -> None:
        self._path = path
        finest = pyvips.Image.tiffload(path)
        self.size: tuple[int, int] = finest.width, finest.height
        self.levels: int = finest.get("n-pages") if finest.get_typeof("n-pages") else 1

    def part(self, box: Box, width: int, height: int) -> pyvips.Image:
        across, down = (box[2] - box[0]) * self.size[0], (box[3] - box[1]) * self.size[1]
        # The slack lets a tile at the edge, whose size is rounded up, come from its own level.
        shrink = min(across / max(width - 1, 1), down / max(height - 1, 1))
        level = min(max(math.floor(math.log2(max(shrink, 1))), 0), self.levels - 1)
        image = pyvips.Image.tiffload(self._path, page=level)
        left, right = _run(box[0], box[2], self.size[0] / 2**level, image.width)
        top, bottom = _run(box[1], box[3], self.size[1] / 2**level, image.height)
        part = image.crop(left, top, right - left, bottom - top)
        if (part.width, part.height) == (width, height):
            return part
        return part.thumbnail_image(width, height=height, size="force")


def _run(start: float, end: float, length: float, pixels: int) -> tuple[int, int]:
    first = min(round(start * length), pixels - 1)
    return first, max(first + 1, min(round(end * length), pixels))
