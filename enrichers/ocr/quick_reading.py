"""Reads many strips at once with the quick recogniser."""

import itertools

import numpy as np

from enrichers.ocr.canvas import resized
from enrichers.ocr.decoding import Reading, read_words
from enrichers.ocr.finding import Strip
from enrichers.ocr.recognition import ReadLine, StripReader
from enrichers.ocr.ribbon import ALPHABET, FRAME_PIXELS, HEIGHT, as_ink, ribbon_width
from enrichers.ocr.students import QuickRecogniser

HALF_A_LETTER = 5
STRIPS_AT_ONCE = 200
"""Bounds the memory that a crowded sheet takes."""


class QuickReader:
    def __init__(self, teacher: StripReader, recogniser: QuickRecogniser) -> None:
        self._cut, self.nearby, self._recogniser = teacher.cut, teacher.nearby, recogniser

    def read_all(self, strips: list[Strip]) -> list[ReadLine]:
        starts = range(0, len(strips), STRIPS_AT_ONCE)
        return [
            line for start in starts for line in self._read(strips[start : start + STRIPS_AT_ONCE])
        ]

    def _read(self, strips: list[Strip]) -> list[ReadLine]:
        widths = [ribbon_width(strip.length, strip.height) for strip in strips]
        inks = [as_ink(resized(self._cut(s), width, HEIGHT)) for s, width in zip(strips, widths)]
        return list(map(_decoded, strips, inks, self._recogniser.frames(inks)))


def _decoded(strip: Strip, ink: np.ndarray, frames: np.ndarray) -> ReadLine:
    words = read_words(frames, ALPHABET, FRAME_PIXELS)
    scale = strip.length / ink.shape[1]
    for word, (left, right) in zip(words, itertools.pairwise(_borders(words, ink))):
        word.start = scale * max(left, min(word.start - HALF_A_LETTER, right - 1))
        word.end = scale * min(right, max(word.end + HALF_A_LETTER, left + 1))
        # A letter may straddle two of these short frames, which is no sign of doubt.
        word.confidence = min(1.0, word.spellings[word.text]) ** (1 / len(word.text))
    return ReadLine(strip, words)


def _borders(words: list[Reading], ink: np.ndarray) -> list[int]:
    """The line's ends and the palest column between each two words.

    The network marks a letter anywhere along its width, so its frames alone would cut into words.
    """
    width = ink.shape[1]
    if len(words) < 2:
        return [0, width]
    darkness = np.convolve(ink.sum(axis=0), np.ones(5), "same")
    borders = [0]
    for before, after in itertools.pairwise(words):
        start = min(int(before.end) - FRAME_PIXELS, width - 1)
        borders.append(start + int(darkness[start : int(after.start) + FRAME_PIXELS].argmin()))
    return [*borders, width]
