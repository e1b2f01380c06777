"""A scanned table's pixels, level and without its rules, and the blots of ink in them."""

import cv2
import numpy as np
from PIL import Image

from enrichers.layout.level_page import LevelPage
from outcrop.enricher import Box

TEXT_PIXELS, MOST_PIXELS = 26, 6_000_000
CONTRAST, SHADE = 50, 190
"""On paper darker than a shade, writing may be white."""
RULE_ACROSS, RULE_DOWN, TALLEST, SPECK = 2.5, 1.4, 1.5, 0.07
"""In heights of the text."""


class Ink:
    def __init__(self, image: Image.Image, page: LevelPage, box: Box, height: float) -> None:
        self.height, self._corner = height, np.array(box[:2] * 2)
        area = (box[2] - box[0]) * (box[3] - box[1])
        self._zoom = min(TEXT_PIXELS / height, (MOST_PIXELS / area) ** 0.5)
        self._line = height * self._zoom
        self._contrast = _contrast(page.frame.levelled(image, box, self._zoom), self._line)
        ink = (self._contrast > CONTRAST).view(np.uint8)
        rules = _long(ink, RULE_DOWN * self._line, 1) & self._corridors(page.rules.down, 0.8)
        rules |= _long(ink, 1, RULE_ACROSS * self._line)
        self._rules = rules.view(bool)
        ink[self._rules], self._contrast[self._rules] = 0, 0
        self.blots = self._blots(ink, self._corridors(page.rules.down, 0.35))
        """Their boxes in the page's frame."""

    def _corridors(self, rules: list[Box], width: float) -> np.ndarray:
        """Where these rules may run, bent as they are. Elsewhere a tall stroke is writing."""
        mask = np.zeros_like(self._contrast)
        for x0, y0, x1, y1 in map(self._pixels, rules):
            cv2.line(mask, (x0, y0), (x1, y1), 1, max(1, round(self._line * width)))
        return mask

    def _pixels(self, box: Box) -> list[int]:
        return ((np.array(box) - self._corner) * self._zoom).round().astype(int).tolist()

    def _blots(self, ink: np.ndarray, corridors: np.ndarray) -> np.ndarray:
        line, boxes = self._line, []
        for contour in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            around = slice(max(y - 2, 0), y + height + 2), slice(max(x - 2, 0), x + width + 2)
            is_thin = width < 0.3 * line and corridors[y + height // 2, x + width // 2]
            is_flat = height <= 0.2 * line < width and self._rules[around].any()
            if is_flat or (is_thin and (height > 0.8 * line or self._rules[around].any())):
                self._rules[y : y + height, x : x + width] |= not is_flat  # what is left of a rule
                self._contrast[y : y + height, x : x + width] = 0
            elif width * height > (SPECK * line) ** 2 and height < TALLEST * line:
                boxes.append((x, y, x + width, y + height))
        return np.array(boxes).reshape(-1, 4) / self._zoom + self._corner

    def is_ruled_between(self, first: Box, second: Box) -> bool:
        (x0, y0, x1, y1), (x2, _, x3, _) = map(self._pixels, (first, second))
        start, end = sorted(((x0 + x1) // 2, (x2 + x3) // 2))
        return bool(self._rules[max((y0 + y1) // 2, 0) :][:1, max(start, 0) : end].any())

    def cut(self, box: Box) -> np.ndarray:
        """Just that part, dark on white and with a margin."""
        x0, y0, x1, y1 = self._pixels(box)
        part = self._contrast[max(y0 - 1, 0) : y1 + 1, max(x0 - 1, 0) : x1 + 1]
        margin = round(0.16 * (y1 - y0))
        return 255 - np.pad(part, [(margin, margin), (2 * margin + 2,) * 2])


def _contrast(grey: np.ndarray, line: float) -> np.ndarray:
    """To the tone behind the writing, which shading changes from cell to cell."""
    tone = cv2.medianBlur(np.ascontiguousarray(grey[::4, ::4]), max(3, round(line / 2) | 1))
    # Beside the edge of a shade, both tones are paper.
    kernel = np.ones((5, 5), np.uint8)
    darkest, lightest = cv2.erode(tone, kernel), cv2.dilate(tone, kernel)
    lightest[lightest > SHADE] = 255
    darkest, lightest = (
        cv2.resize(part, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        for part in (darkest, lightest)
    )
    return cv2.max(cv2.subtract(darkest, grey), cv2.subtract(grey, lightest))


def _long(ink: np.ndarray, height: float, width: float) -> np.ndarray:
    """Strokes of that height or width, though they waver by a pixel or two."""
    thick = cv2.dilate(ink, np.ones((1, 3) if height > width else (3, 1), np.uint8))
    kernel = np.ones((round(height) | 1, round(width) | 1), np.uint8)
    return cv2.morphologyEx(thick, cv2.MORPH_OPEN, kernel)
