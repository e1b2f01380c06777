"""A sheet to draw on, which keeps the exact place of each line written on it."""

import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from training.reader.typesetting import BASELINE, CELL, EM, Hand

LINE_HEIGHT, MIDDLE = 0.97, 0.31
"""In sizes of the type: the strip that the recogniser expects, and its middle above the baseline."""
_FRACTION = 4
"""Bits of a coordinate that OpenCV takes as lying between pixels."""


class Lettering(NamedTuple):
    ink: np.ndarray
    size: float
    is_text: bool

    @property
    def width(self) -> int:
        return self.ink.shape[1]


def lettering(hand: Hand, text: str, size: float, stretch: float = 1.0) -> Lettering:
    line = hand.set(text := hand.writable(text))
    left, _, width, _ = cv2.boundingRect(line)
    shape = max(1, round(width * stretch * size / EM)), round(CELL * size / EM)
    ink = cv2.resize(line[:, left : left + max(1, width)], shape, interpolation=cv2.INTER_AREA)
    return Lettering(ink, shape[1] * EM / CELL, any(map(str.isalnum, text)))


class Draft:
    def __init__(self, side: int, chance: Random) -> None:
        self.side, self._chance = side, chance
        self.ink, self.marks = np.zeros((2, side, side), np.uint8)
        self.shade = chance.randint(110, 255)

    def write(self, line: Lettering, x: float, baseline: float, angle: float = 0) -> None:
        """Turned anticlockwise about the start of its baseline."""
        rise = BASELINE * line.size / EM
        x, top = round(x), round(baseline - rise)
        matrix = cv2.getRotationMatrix2D((0, rise), angle, 1)
        matrix[:, 2] += x, top
        if angle:
            np.maximum(self.ink, cv2.warpAffine(line.ink, matrix, self.ink.shape), out=self.ink)
        else:
            self._paste(line.ink, x, top)
        if line.is_text:
            length, height = _core(line.width, line.size)
            middle = np.array([line.width / 2, rise - MIDDLE * line.size]) - 0.5
            corners = middle + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (length, height) / 2
            points = (corners @ matrix[:, :2].T + matrix[:, 2]) * 2**_FRACTION
            cv2.fillConvexPoly(self.marks, points.round().astype(np.int32), 255, 8, _FRACTION)

    def rule(self, x0: float, y0: float, x1: float, y1: float, width: int = 1) -> None:
        cv2.line(self.ink, (round(x0), round(y0)), (round(x1), round(y1)), self.shade, width)

    def dots(self, x0: float, x1: float, y: float) -> None:
        pitch = self._chance.randint(3, 9)
        row = self.ink[
            round(y) : round(y) + self._chance.randint(1, 2), max(0, round(x0)) : round(x1)
        ]
        row[:, np.arange(row.shape[1]) % pitch < self._chance.randint(1, pitch - 2)] = self.shade

    def hatch(self, x0: float, y0: float, x1: float, y1: float) -> None:
        """Slanted lines, which text may be printed over."""
        area = self.ink[max(0, round(y0)) : round(y1), max(0, round(x0)) : round(x1)]
        rows, columns = np.indices(area.shape)
        pitch, way = self._chance.randint(5, 12), self._chance.choice([1, -1])
        area[(rows + way * columns) % pitch == 0] = self.shade

    def symbols(self, x0: float, y0: float, x1: float, y1: float) -> None:
        """The pattern of a rock in a log: rings, crosses, dashes and ticks, which are no letters."""
        chance = self._chance
        pitch, scatter = chance.randint(6, 18), chance.choice([0, 0, 3])
        shapes = chance.sample(list(_SYMBOLS), chance.randint(1, 3))
        for row, y in enumerate(np.arange(y0 + 4, y1 - 3, pitch * chance.uniform(0.6, 1.1))):
            for x in np.arange(x0 + 4 + row % 2 * pitch / 2, x1 - 3, pitch):
                place = x + chance.uniform(-scatter, scatter), y + chance.uniform(-scatter, scatter)
                path = (np.array(chance.choice(shapes)) * pitch / 4 + place) * 2**_FRACTION
                cv2.polylines(
                    self.ink, [path.astype(np.int32)], False, self.shade, 1, cv2.LINE_AA, _FRACTION
                )

    def _paste(self, ink: np.ndarray, x: int, y: int) -> None:
        ink, x, y = ink[max(0, -y) :, max(0, -x) :], max(0, x), max(0, y)
        place = self.ink[y : y + ink.shape[0], x : x + ink.shape[1]]
        np.maximum(place, ink[: place.shape[0], : place.shape[1]], out=place)


_SYMBOLS = (
    [(math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)) for step in range(9)],
    [(-1, -1), (0, 1), (1, -1)],
    [(-1, 0), (1, 0), (0, 0), (0, -1), (0, 1)],
    [(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)],
    [(-1, 1), (0, -1), (1, 1), (-1, 1)],
    [(-1.5, 0), (1.5, 0)],
    [(0, -1.3), (0, 1.3)],
    [(0, 0), (0.2, 0)],
    [(-2, 1), (2, 1), (2, -1)],
)


def _core(width: float, size: float) -> tuple[float, float]:
    """The sides of the mark that `enrichers.ocr.finding` grows back into the line's strip."""
    length, height = max(width - 0.25 * size, 0.85 * size), 0.6 * size
    for _ in range(3):
        height = LINE_HEIGHT * size / (1 + 0.7 * length / (length + height))
    return length - 1, height - 1  # a polygon is filled with its edges
