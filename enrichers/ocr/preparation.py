"""Prepares pixels for reading. Cleaning harms a good scan, so it is tried on unsure words only."""

import cv2
import numpy as np

from enrichers.ocr.canvas import Rectangle

MARGIN = 12


def content_bounds(grey: np.ndarray) -> Rectangle | None:
    """Crops empty margins and plain scan borders, light or dark. None for a blank page."""
    contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect((contrast > 24).astype(np.uint8))
    if min(width, height) < 5:
        return None
    right, bottom = min(x + width + MARGIN, grey.shape[1]), min(y + height + MARGIN, grey.shape[0])
    return max(x - MARGIN, 0), max(y - MARGIN, 0), right, bottom


def denoised(line: np.ndarray) -> np.ndarray:
    """Closes the gaps in dotted, broken or dithered letters."""
    return cv2.GaussianBlur(line, (0, 0), line.shape[0] / 40)


def thresholded(line: np.ndarray) -> np.ndarray:
    """Otsu's threshold for this line alone, which adapts to stains and shadows on the page."""
    return cv2.threshold(denoised(line), 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
