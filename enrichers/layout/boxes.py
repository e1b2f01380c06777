"""Geometry of level boxes."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from outcrop.enricher import Box


def around(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes)
    return min(x0), min(y0), max(x1), max(y1)


def middle_of(box: Box) -> Box:
    """As a box of no size."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return x, y, x, y


def touching(areas: Sequence[Box], boxes: Sequence[Box]) -> list[list[int]]:
    """For each area, the indices of the boxes that reach into it, without trying every pair."""
    found: list[list[int]] = [[] for _ in areas]
    if areas and boxes:
        tree = shapely.STRtree(shapely.box(*np.array(boxes).T))
        for area, box in tree.query(shapely.box(*np.array(areas).T)).T.tolist():
            found[area].append(box)
    return found
