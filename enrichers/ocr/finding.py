"""Finds the lines of text on a canvas, at any angle."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from enrichers.ocr.canvas import Canvas
from enrichers.ocr.networks import GRID, LineDetector
from enrichers.ocr.preparation import content_bounds
from enrichers.ocr.untangling import CheckedDetector

Detector = LineDetector | CheckedDetector

STANDARD_SIDE = 1152
"""A page is scaled to this size for the detector; a big sheet to `SHEET_DPI`."""
SHEET_DPI = 98
TILE, OVERLAP = 1536, 32
THIN_CORE = 4.0
"""In the detector's pixels. Where lines are this thin, it misses some."""
MASK_PIXELS = 80_000_000


@dataclass(frozen=True)
class Strip:
    """A rectangle around a line, in the canvas's pixels. Its angle is that of the writing."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    @property
    def turn(self) -> int:
        return round(self.angle / 90) * 90 % 360

    @property
    def direction(self) -> tuple[float, float]:
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))

    def turned(self, degrees: int) -> Strip:
        sides = (self.height, self.length) if degrees % 180 else (self.length, self.height)
        return Strip(self.x, self.y, *sides, self.angle + degrees)

    def part(self, start: float, end: float) -> Strip:
        """From one distance along the line to another."""
        shift, (across, down) = (start + end - self.length) / 2, self.direction
        return replace(self, x=self.x + shift * across, y=self.y + shift * down, length=end - start)

    def bounds(self) -> tuple[float, float, float, float]:
        across, down = map(abs, self.direction)
        width = self.length * across + self.height * down
        height = self.length * down + self.height * across
        return self.x - width / 2, self.y - height / 2, self.x + width / 2, self.y + height / 2


def find_strips(canvas: Canvas, detector: Detector) -> list[Strip]:
    largest = math.sqrt(MASK_PIXELS / (canvas.width * canvas.height))
    zoom = min(max(STANDARD_SIDE / canvas.page_side, SHEET_DPI / canvas.dpi), 2.0, largest)
    strips, thin = _find_at(canvas, detector, zoom)
    closer = min(zoom * 1.6, 2.0, largest)
    if thin >= max(8, 0.25 * len(strips)) and closer > 1.2 * zoom:
        strips, _ = _find_at(canvas, detector, closer)
    return strips


def _find_at(canvas: Canvas, detector: Detector, zoom: float) -> tuple[list[Strip], int]:
    """Tiles are joined as one mask before lines are traced, so none is cut or found twice."""
    mask = np.zeros((math.ceil(canvas.height * zoom) + 2, math.ceil(canvas.width * zoom) + 2), "u1")
    for top, bottom in _spans(canvas.height, zoom):
        for left, right in _spans(canvas.width, zoom):
            cores = _cores(canvas.pixels((left, top, right, bottom), zoom), detector)
            skip_x, skip_y = OVERLAP * bool(left), OVERLAP * bool(top)
            kept = cores[skip_y:, skip_x:]
            x, y = round(left * zoom) + skip_x, round(top * zoom) + skip_y
            mask[y : y + kept.shape[0], x : x + kept.shape[1]] = kept
    strips, thin = [], 0
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), sides, angle = cv2.minAreaRect(contour)
        length, height = sides[0] + 1, sides[1] + 1
        if min(length, height) < 2.5 or cv2.contourArea(contour, True) > 0:  # a speck or a hole
            continue
        if height > length:
            length, height, angle = height, length, angle + 90
        angle = (angle + 45) % 180 - 45
        if length < 2 * height:  # too short to tell its slope
            angle = round(angle / 90) * 90
        thin += height <= THIN_CORE
        # The network marks a shrunken line. Tight margins make letters large, and so cheap.
        margin = 0.7 * length * height / (length + height)
        length, height = length + margin + 0.8 * height, height + margin
        strips.append(
            Strip((x + 0.5) / zoom, (y + 0.5) / zoom, length / zoom, height / zoom, angle)
        )
    return strips, thin


def _spans(side: int, zoom: float) -> Iterator[tuple[int, int]]:
    count = max(1, math.ceil((side * zoom - 2 * OVERLAP) / (TILE - 2 * OVERLAP)))
    overlap = 2 * OVERLAP / zoom
    step = (side - overlap) / count
    for index in range(count):
        yield round(index * step), min(side, round((index + 1) * step + overlap))


def _cores(grey: np.ndarray, detector: Detector) -> np.ndarray:
    cores = np.zeros(grey.shape, np.uint8)
    if bounds := content_bounds(grey):
        x0, y0, x1, y1 = bounds
        part = grey[y0:y1, x0:x1]
        extra_height, extra_width = (-side % GRID for side in part.shape)
        padded = np.pad(
            part, ((0, extra_height), (0, extra_width)), constant_values=np.median(part[::7, ::7])
        )
        cores[y0:y1, x0:x1] = detector.cores(padded)[: y1 - y0, : x1 - x0]
    return cores
