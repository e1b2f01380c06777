"""Reads strips of a canvas with the recogniser."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from enrichers.ocr.canvas import Canvas, Rectangle, resized
from enrichers.ocr.decoding import Reading, read_words
from enrichers.ocr.finding import Strip
from enrichers.ocr.networks import FRAME_PIXELS, LineRecogniser

HEIGHT = 32
FRAMES_PER_LETTER = 1.9
WIDEST = 1536
WINDOW = 2560
"""A canvas that is too big for memory is cut from in squares of this side."""


@dataclass
class ReadLine:
    strip: Strip
    words: list[Reading]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def confidence(self) -> float:
        return self.evidence / max(1, self.letters)

    @property
    def letters(self) -> int:
        return sum(len(word.text) for word in self.words)

    @property
    def evidence(self) -> float:
        return sum(word.confidence * len(word.text) for word in self.words)


def read_pixels(grey: np.ndarray, recogniser: LineRecogniser) -> list[Reading]:
    """Reads a line that is already cut out and level."""
    width = max(16, round(grey.shape[1] * HEIGHT / grey.shape[0]))
    return _read(resized(grey, width, HEIGHT), recogniser, grey.shape[1])


def _read(line: np.ndarray, recogniser: LineRecogniser, length: float) -> list[Reading]:
    # Very long lines go in overlapping pieces, which are joined frame to frame.
    width, pieces, lap = line.shape[1], [], 64 // FRAME_PIXELS
    for start in range(0, max(1, width - 128), WIDEST - 128):
        frames = _frames_of(line[:, start : start + WIDEST], recogniser)
        pieces.append(frames[lap if start else 0 : -lap if start + WIDEST < width else None])
    return read_words(np.concatenate(pieces), recogniser.alphabet, FRAME_PIXELS * length / width)


def _frames_of(line: np.ndarray, recogniser: LineRecogniser) -> np.ndarray:
    # Few different widths, because each new one costs the network a set-up.
    height, width = line.shape
    step = 32 if width < 512 else 64
    padded = np.full((height, math.ceil(width / step) * step), np.median(line[:, -4:]), "u1")
    padded[:, :width] = line
    return recogniser.frames(padded)[: math.ceil(width / FRAME_PIXELS)]


class StripReader:
    def __init__(self, canvas: Canvas, recogniser: LineRecogniser) -> None:
        self._canvas, self._recogniser = canvas, recogniser
        self._window: tuple[Rectangle, np.ndarray] | None = None
        self._letters, self._frames = 20.0, 20 * FRAMES_PER_LETTER / 0.85

    def nearby(self, strip: Strip) -> tuple[float, float]:
        """A sort key that keeps the strips of one window together."""
        return (0, 0) if self._canvas.fits else (strip.y // WINDOW, strip.x // WINDOW)

    def read(self, strip: Strip) -> ReadLine:
        """Wide type is squeezed more than narrow, since time goes by width."""
        squeeze = min(max(FRAMES_PER_LETTER * self._letters / self._frames, 0.6), 1.0)
        line = ReadLine(
            strip, self.look(strip, HEIGHT, squeeze if strip.length > 8 * strip.height else 1)
        )
        if line.confidence > 0.9:
            for word in line.words:
                if len(word.text) > 3:
                    self._letters += len(word.text)
                    self._frames += (word.end - word.start) * HEIGHT / strip.height / FRAME_PIXELS
        return line

    def read_all(self, strips: list[Strip]) -> list[ReadLine]:
        return [self.read(strip) for strip in strips]

    def look(
        self, strip: Strip, height: int, squeeze: float,
        prepare: Callable[[np.ndarray], np.ndarray] = np.asarray,
    ) -> list[Reading]:  # fmt: skip
        width = max(16, round(strip.length * height / strip.height * squeeze))
        line = prepare(resized(self.cut(strip), width, height))
        return _read(line, self._recogniser, strip.length)

    def cut(self, strip: Strip) -> np.ndarray:
        """The strip's pixels, turned level: this is what deskews and rotates."""
        (left, top, _, _), pixels = self._around(strip)
        width, height = max(2, round(strip.length)), max(2, round(strip.height))
        x, y = strip.x - left - 0.5, strip.y - top - 0.5
        matrix = cv2.getRotationMatrix2D((x, y), strip.angle, 1)
        matrix[:, 2] += (width - 1) / 2 - x, (height - 1) / 2 - y
        paper = int(pixels[0, :: max(1, pixels.shape[1] // 16)].max())
        return cv2.warpAffine(pixels, matrix, (width, height), borderValue=paper)

    def _around(self, strip: Strip) -> tuple[Rectangle, np.ndarray]:
        canvas = self._canvas
        x0, y0, x1, y1 = np.clip(strip.bounds(), 0, (canvas.width, canvas.height) * 2)
        if self._window:
            left, top, right, bottom = self._window[0]
            if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
                return self._window
        part = 0, 0, canvas.width, canvas.height
        if not canvas.fits:
            row, column = (index * WINDOW for index in self.nearby(strip))
            part = (
                max(0, int(min(x0, column - 400))),
                max(0, int(min(y0, row - 200))),
                min(canvas.width, math.ceil(max(x1, column + WINDOW + 400))),
                min(canvas.height, math.ceil(max(y1, row + WINDOW + 200))),
            )
        self._window = part, canvas.pixels(part)
        return self._window
