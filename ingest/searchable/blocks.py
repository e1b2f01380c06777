"""Keeps a page's blocks apart for Poppler, by giving neighbours letters of unlike sizes.

It puts adjoining lines of one size into a block, and then all else that the block's box takes in:
the second column under a heading, or a caption that the text runs around.
"""

from collections.abc import Iterator

import shapely

SCALES = (1.0, 0.92, 0.85, 0.78)
OVERLAP = 0.4
"""Of their height, by which the boxes of successive lines may overlap."""


def size_scales(lines: shapely.STRtree) -> list[float]:
    """A factor for each of the lines, which are upright boxes in reading order."""
    scales: list[float] = []
    for block in _blocks(lines):
        _, top, _, bottom = lines.geometries[block.start].bounds
        x0, y0, x1, y1 = shapely.total_bounds(lines.geometries[block])
        reach = bottom - top
        near = lines.query(shapely.box(x0 - reach, y0 - reach, x1 + reach, y1 + reach))
        taken = {scales[index] for index in near if index < block.start}
        scales += [next((scale for scale in SCALES if scale not in taken), 1.0)] * len(block)
    return scales


def _blocks(lines: shapely.STRtree) -> Iterator[range]:
    """Lines that follow each other down the page, as long as their box holds no other."""
    boxes = shapely.bounds(lines.geometries).tolist()
    start, (x0, y0, x1, y1) = 0, boxes[0]
    for index, (left, top, right, bottom) in enumerate(boxes[1:], 1):
        height = bottom - top
        follows = y1 < bottom and top < y1 + height
        x0, y0, x1, y1 = min(x0, left), min(y0, top), max(x1, right), bottom
        inside = shapely.box(x0, y0 + OVERLAP * height, x1, y1 - OVERLAP * height)
        if not (follows and all(start <= other <= index for other in lines.query(inside))):
            yield range(start, index)
            start, (x0, y0, x1, y1) = index, boxes[index]
    yield range(start, len(boxes))
