"""Reads what is typed on the dotted line of a form, whose dots would pass for decimal points."""

import re
from dataclasses import replace

import cv2
import numpy as np

from enrichers.ocr.canvas import resized
from enrichers.ocr.recognition import ReadLine, StripReader

HEIGHT = 48
FEWEST_DOTS, FEWEST_LETTERS = 6, 3
DOTS = re.compile(r"[.·_]{2,}|…+\.*")
_MAY_BE_DOTTED = re.compile(rf"{DOTS.pattern}|(?:^| )\.(?!\d+(?: |$))|\d\.\d+\.\d+\.")


def read_without_dots(lines: list[ReadLine], reader: StripReader, language: str) -> None:
    for line in lines:
        strip = replace(line.strip, height=1.2 * line.strip.height)  # it may cut through the dots
        width = max(16, round(strip.length * HEIGHT / strip.height))
        if (
            _MAY_BE_DOTTED.search(line.text)
            and _dots(resized(reader.cut(strip), width, HEIGHT)).any()
        ):
            words = reader.look(strip, HEIGHT, 1.0, _erased)
            for word in words:
                word.weigh(language)
                word.spellings = {DOTS.sub("", word.text): 1.0}
            line.words = [word for word in words if word.text.strip(".")] or line.words


def _erased(line: np.ndarray) -> np.ndarray:
    return np.where(_dots(line), np.median(line), line).astype(np.uint8)


def _dots(line: np.ndarray) -> np.ndarray:
    """The specks of one size that follow each other along one level, if something stands on them.

    Those in a table of contents lead only to a page number, and do no harm.
    """
    ink = cv2.threshold(line, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    _, labels, stats, middles = cv2.connectedComponentsWithStats(ink)
    (_, _, width, height, area), (x, y) = stats.T, middles.T
    dots = np.flatnonzero((height < HEIGHT / 5) & (width < HEIGHT / 3) & (y > HEIGHT / 2))
    if len(dots) >= FEWEST_DOTS:
        is_level = abs(y[dots] - np.median(y[dots])) < HEIGHT / 10
        dots = dots[is_level & (area[dots] < 1.7 * np.median(area[dots]) + 2)]
    if len(dots) >= FEWEST_DOTS:
        dots = _in_rows(dots[np.argsort(x[dots])], x, area)
    is_letter = (height > HEIGHT / 3) & (np.arange(len(x)) > 0)
    if len(dots) < FEWEST_DOTS or (is_letter & (x > x[dots[0]])).sum() < FEWEST_LETTERS:
        return np.zeros(line.shape, bool)
    own = np.isin(labels, dots)
    return cv2.dilate(own.view(np.uint8), np.ones((5, 5), np.uint8)).view(bool) & (own | (ink == 0))


def _in_rows(dots: np.ndarray, x: np.ndarray, area: np.ndarray) -> np.ndarray:
    """A dot on its own is a decimal point, unless the line is seen to run on between the words."""
    steps = np.diff(x[dots])
    runs = np.split(dots, 1 + np.flatnonzero(steps > min(1.5 * np.median(steps), 0.7 * HEIGHT)))
    runs_on = any(1 < len(run) <= 3 for run in runs[1:-1])
    usual = np.median(area[dots])
    kept = [run for run in runs if len(run) > 1 or (runs_on and area[run[0]] <= 1.3 * usual)]
    return np.concatenate([dots[:0], *kept])
