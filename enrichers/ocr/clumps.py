"""Finds short words by their ink alone: letter-sized blots that stand close together in a row."""

import cv2
import numpy as np

from enrichers.ocr.canvas import Canvas
from enrichers.ocr.finding import Strip

LINE_PIXELS = 22
"""The page is shrunk until its usual line is this high. The sizes below are in such pixels."""
LOWEST, HIGHEST, WIDEST = 6, 26, 200
RULE_ACROSS, RULE_DOWN = 45, 31
LETTER_GAP = 0.3
"""On each side of a letter, in its heights."""


def find_clumps(canvas: Canvas, like: Strip, taken: list[Strip]) -> list[Strip]:
    """Those with the angle and about the height of `like`, outside the strips that are `taken`."""
    zoom = min(LINE_PIXELS / like.height, 1.5)
    grey = canvas.pixels((0, 0, canvas.width, canvas.height), zoom)
    turning = cv2.getRotationMatrix2D((0, 0), like.angle, 1)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * grey.shape[::-1] @ turning[:, :2].T
    turning[:, 2] = -corners.min(axis=0)
    size = np.ptp(corners, axis=0).astype(int) + 1
    ink = _without_rules(cv2.warpAffine(grey, turning, size, borderMode=cv2.BORDER_REPLICATE))
    for strip in taken:
        middle = turning @ (strip.x * zoom, strip.y * zoom, 1)
        outline = middle, (strip.length * zoom, strip.height * zoom), strip.angle - like.angle
        cv2.fillConvexPoly(ink, cv2.boxPoints(outline).astype(np.int32), 0)
    back = cv2.invertAffineTransform(turning) / zoom
    strips = []
    for left, top, width, height in _words(ink):
        x, y = back @ (left + width / 2, top + height / 2, 1)
        strips.append(Strip(x, y, (width + 0.6 * height) / zoom, 1.36 * height / zoom, like.angle))
    return strips


def _without_rules(grey: np.ndarray) -> np.ndarray:
    ink = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 21, 25)
    across = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, RULE_ACROSS), np.uint8))
    down = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((RULE_DOWN, 1), np.uint8))
    return cv2.subtract(ink, cv2.dilate(across | down, np.ones((3, 3), np.uint8)))


def _words(ink: np.ndarray) -> list[tuple[int, int, int, int]]:
    contours = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    outlines = (c for c in contours if cv2.contourArea(c, True) <= 0)  # the others are holes
    blots = np.array([cv2.boundingRect(outline) for outline in outlines]).reshape(-1, 4)
    _, _, width, height = blots.T
    is_letter = (height >= LOWEST) & (height <= HIGHEST) & (width < 6 * height)
    is_mark = (height < LOWEST) & (width * height >= 3) & (width < LINE_PIXELS)
    # Letters join along their middles, so that a line does not catch on the next.
    joined = np.zeros_like(ink)
    for x, y, w, h in blots[is_letter].tolist():
        gap = round(LETTER_GAP * h)
        joined[y + h // 3 : y + h - h // 3, max(0, x - gap) : x + w + gap] = 1
    for x, y, w, h in blots[is_mark].tolist():  # a point or a minus sign is a bridge
        joined[max(0, y - 3) : y + h // 2, max(0, x - 6) : x + w + 6] = 1
    labels = cv2.connectedComponents(joined)[1]
    words: dict[int, list[list[int]]] = {}
    for x, y, w, h in blots[is_letter].tolist():
        words.setdefault(labels[y + h // 2, x], []).append([x, y, x + w, y + h])
    for x, y, w, _ in blots[is_mark].tolist():
        if letters := words.get(labels[max(0, y - 1), x]):
            letters.append([x, letters[0][1], x + w, letters[0][3]])
    boxes = (
        (min(x0), min(y0), max(x1), max(y1)) for x0, y0, x1, y1 in (zip(*w) for w in words.values())
    )
    return [
        (x0, y0, x1 - x0, y1 - y0)
        for x0, y0, x1, y1 in boxes
        if y1 - y0 <= HIGHEST and 0.2 * (y1 - y0) < x1 - x0 < WIDEST
    ]
