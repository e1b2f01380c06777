"""Examples for the detector: squares of real and drawn pages, with the marks of their lines."""

from pathlib import Path
from random import Random

import cv2
import numpy as np

from training.reader.drawn_pages import DrawnPages

SIDE = 512
REAL_SHARE = 0.4


class Tiles:
    def __init__(self, material: Path) -> None:
        self._drawn = DrawnPages(material)
        self._real = [
            np.dstack([cv2.imread(str(file), cv2.IMREAD_GRAYSCALE), *_labels(file)])
            for file in sorted(material.glob("pages/*.webp"))
        ]

    def example(self, chance: Random) -> np.ndarray:
        """Grey pixels, whether each is in the middle of a line, and whether that is unknown."""
        if chance.random() < REAL_SHARE:
            return _square(chance.choice(self._real), 0.2, chance)
        draft = self._drawn.page(SIDE + 128, chance)
        weighted = 255 * (np.arange(256) / max(1, int(draft.ink.max()))) ** chance.uniform(0.4, 1.3)
        grey = 255 - cv2.LUT(draft.ink, weighted.clip(0, 255).astype(np.uint8))
        return _square(np.dstack([grey, draft.marks, np.zeros_like(grey)]), 0.08, chance)


def _labels(page: Path) -> tuple[np.ndarray, np.ndarray]:
    """The teacher's marks count as unknown where they are faint, or may be a stack of cells."""
    shades = cv2.imread(str(page.with_suffix(".png")), cv2.IMREAD_GRAYSCALE)
    marks, unknown = shades == 255, shades == 128
    _, blobs, stats, _ = cv2.connectedComponentsWithStats(marks.view(np.uint8))
    _, _, width, height, area = stats.T
    is_tall = height > width
    if area[1:][is_tall[1:]].sum() < area[1:].sum() / 2:
        usual = np.median(height[1:])
        is_tangle = (area < 0.7 * width * height) & (height > 1.7 * usual) & (width < 5 * height)
        unknown |= marks & (is_tall | is_tangle)[blobs]
    # The faint rim that every line has says nothing of doubt.
    unknown = cv2.morphologyEx(unknown.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    return marks.view(np.uint8) * 255, cv2.dilate(unknown, np.ones((5, 5), np.uint8)) * 255


def _square(page: np.ndarray, zoom: float, chance: Random) -> np.ndarray:
    """Somewhere on the page, at some size, perhaps skewed or turned, with a scanner's border."""
    height, width, _ = page.shape
    x, y = (side / 2 + (side - 0.8 * SIDE) * chance.uniform(-0.5, 0.5) for side in (width, height))
    skew = chance.choice([0, 0, chance.gauss(0, 1), chance.gauss(0, 1), chance.gauss(0, 4)])
    angle = skew + chance.choice([0] * 9 + [90, 180, 270])
    matrix = cv2.getRotationMatrix2D((x, y), angle, chance.lognormvariate(0.05, zoom))
    matrix[:, 2] += SIDE / 2 - x, SIDE / 2 - y
    border = chance.choice([255, 255, 255, 200, 20]), 0, 0
    square = cv2.warpAffine(page, matrix, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=border)
    return np.ascontiguousarray(square.transpose(2, 0, 1))
