"""Finds lines with the quick detector, and asks PP-OCR where that has run lines together."""

import cv2
import numpy as np

from enrichers.ocr.canvas import Rectangle
from enrichers.ocr.networks import GRID, LineDetector
from enrichers.ocr.students import QuickDetector
from outcrop.settings import Settings

CORE_LOGIT = 0.5
"""Stricter than for PP-OCR, since the quick detector marks lines thicker and may join them."""
RAGGED, THICK, VERY_THICK = 0.72, 1.4, 2.2
"""The share of its rectangle that a blob fills, and its height in those of the page's lines."""
CONTEXT, MOST_SHARE = 12, 0.5


class CheckedDetector:
    def __init__(self, quick: QuickDetector, teacher: LineDetector) -> None:
        self._quick, self._teacher = quick, teacher

    @classmethod
    def of(cls, settings: Settings) -> CheckedDetector:
        return cls(QuickDetector.of(settings), LineDetector.of(settings))

    def cores(self, grey: np.ndarray) -> np.ndarray:
        cores = self._quick.logits(grey) > CORE_LOGIT
        tangles = _tangles(cores)
        views = [_around(tangle, *grey.shape) for tangle in tangles]
        if sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in views) > MOST_SHARE * grey.size:
            return self._teacher.cores(grey)
        for (x0, y0, x1, y1), (left, top, right, bottom) in zip(tangles, views):
            seen = self._teacher.cores(grey[top:bottom, left:right])
            cores[y0:y1, x0:x1] = seen[y0 - top : y1 - top, x0 - left : x1 - left]
        return cores


def _tangles(cores: np.ndarray) -> list[Rectangle]:
    contours = cv2.findContours(cores.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sides = np.array([sorted(cv2.minAreaRect(contour)[1]) for contour in contours]).reshape(-1, 2)
    lines = sides[sides[:, 1] > 3 * sides[:, 0] + 10]
    usual = np.median(lines[:, 0]) + 1 if len(lines) else 1
    tangles = []
    for contour, (height, length) in zip(contours, sides):
        is_ragged = cv2.contourArea(contour) < RAGGED * height * length
        if height + 1 > (THICK if is_ragged else VERY_THICK) * usual:
            x, y, across, down = cv2.boundingRect(contour)
            tangles.append((x, y, x + across, y + down))
    return tangles


def _around(tangle: Rectangle, height: int, width: int) -> Rectangle:
    """With room to see its setting, in one of few sizes, and within the picture."""
    spans = []
    for start, end, side in ((tangle[0], tangle[2], width), (tangle[1], tangle[3], height)):
        size = min(side, -(-(end - start + 2 * CONTEXT) // GRID) * GRID)
        first = min(max(0, (start + end - size) // 2), side - size)
        spans.append((first, first + size))
    (left, right), (top, bottom) = spans
    return left, top, right, bottom
