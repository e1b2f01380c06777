"""The page as its reader holds it: upright and level, in pixels."""

import math
import statistics
from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np
from PIL import Image, ImageChops

from outcrop.enricher import Box, Line


class Frame:
    """For lines that are all written in one direction."""

    def __init__(
        self, lines: Sequence[Line], size: tuple[int, int], skew: float | None = None
    ) -> None:
        self.turn, self._size = lines[0].turn, size
        self.skew = _skew(lines, size) if skew is None else skew
        """Degrees clockwise, beyond the turn."""
        angle = math.radians(self.turn + self.skew)
        cos, sin = math.cos(angle), math.sin(angle)
        linear = np.array([[cos, sin], [-sin, cos]]) * size
        corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) @ linear.T
        self.matrix = np.column_stack([linear, -corners.min(axis=0)])
        """Takes fractions of the page into the frame."""
        self.width, self.height = np.ptp(corners, axis=0).tolist()

    def level(self, boxes: Sequence[Box]) -> list[Box]:
        corners = np.array(boxes).reshape(-1, 2, 2)
        middles = corners.mean(axis=1) @ self.matrix[:, :2].T + self.matrix[:, 2]
        sides = (corners[:, 1] - corners[:, 0]) * self._size
        sides = sides[:, ::-1] if self.turn % 180 else sides
        # The upright box around a slanted word is higher than the word.
        lift = sides[:, 0] * abs(math.sin(math.radians(self.skew)))
        sides[:, 1] = np.maximum(sides[:, 1] - lift, sides[:, 1] / 3).clip(0.5)
        return list(map(tuple, np.hstack([middles - sides / 2, middles + sides / 2]).tolist()))

    def levelled(
        self, image: Image.Image, box: Box, zoom: float, darkest: bool = False
    ) -> np.ndarray:
        """That part of the frame in grey, with `zoom` pixels for each of the frame's.

        The `darkest` of its colours tells apart tints that are equally bright.
        """
        factor = round(image.width / self._size[0] / zoom)
        image = image.reduce(max(1, factor, math.ceil(max(image.size) / 30_000)))
        matrix = (self.matrix - [[0, 0, box[0]], [0, 0, box[1]]]) * zoom / (*image.size, 1)
        size = [math.ceil((box[axis + 2] - box[axis]) * zoom) for axis in (0, 1)]
        grey = np.asarray(
            reduce(ImageChops.darker, image.split()) if darkest else image.convert("L")
        )
        return cv2.warpAffine(grey, matrix, size, borderMode=cv2.BORDER_REPLICATE)

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        point = np.linalg.solve(self.matrix[:, :2], (x, y) - self.matrix[:, 2])
        across, down = point.clip(0, 1).round(5).tolist()
        return across, down

    def page_boxes(self, boxes: Sequence[Box]) -> list[Box]:
        """The upright box around each, on the page."""
        corners = np.array(boxes).reshape(-1, 4)[:, [[0, 1], [2, 1], [0, 3], [2, 3]]]
        points = (corners - self.matrix[:, 2]) @ np.linalg.inv(self.matrix[:, :2]).T
        bounds = np.hstack([points.min(axis=1), points.max(axis=1)])
        return list(map(tuple, bounds.clip(0, 1).round(4).tolist()))


def _skew(lines: Sequence[Line], size: tuple[int, int]) -> float:
    """The usual slope from first word to last, among the lines with the most words."""
    slopes = []
    for line in sorted(lines, key=lambda line: -len(line.words))[:15]:
        first, last = line.words[0].box, line.words[-1].box
        across, down = ((last[i] + last[i + 2] - first[i] - first[i + 2]) * size[i] for i in (0, 1))
        slope = (math.degrees(math.atan2(down, across)) - line.turn + 180) % 360 - 180
        if len(line.words) > 2 and abs(slope) < 15:
            slopes.append(slope)
    if len(slopes) < 8 and len(lines) > 4 * len(slopes) + 8:
        return _skew_of_cells(lines, size)
    return round(statistics.median(slopes), 2) if slopes else 0.0


def _skew_of_cells(lines: Sequence[Line], size: tuple[int, int]) -> float:
    """A table may have no long line. Seen from the right angle, its words fall into few rows."""
    corners = np.array([word.box for line in lines for word in line.words]).reshape(-1, 2, 2) * size
    height = np.median((corners[:, 1] - corners[:, 0])[:, 0 if lines[0].turn % 180 else 1])
    x, y = corners.mean(axis=1).T

    def sharpness(skew: float) -> float:
        angle = math.radians(lines[0].turn + skew)
        levels = np.sort(y * math.cos(angle) - x * math.sin(angle))
        mates = (np.searchsorted(levels, levels + r * height, "right") for r in (0.1, 0.2, 0.3))
        pairs = sum(int((ends - np.arange(len(levels))).sum()) for ends in mates)
        return pairs * (1 - 0.05 * abs(skew))  # in doubt, a page is level

    return max((step / 10 for step in range(-40, 41)), key=sharpness)
