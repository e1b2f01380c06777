"""Finds the ruling lines of tables, logs and forms in a page's image."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from enrichers.layout.boxes import touching
from enrichers.layout.frame import Frame
from enrichers.layout.phrases import Phrase, text_height
from outcrop.enricher import Box

TEXT_PIXELS, MOST_PIXELS = 12, 4_000_000
"""The image is shrunk until a line of text is this high, or it is no larger than this."""
SHORTEST_ACROSS, SHORTEST_DOWN, THICKEST = 4.0, 2.2, 0.8
"""In heights of the text."""
CONTRAST = 14


class Rules(NamedTuple):
    """As boxes of no thickness, in the frame."""

    across: list[Box]
    down: list[Box]


NO_RULES = Rules([], [])


def find_rules(image: Image.Image, frame: Frame, pieces: list[Phrase]) -> Rules:
    """`pieces` are the page's text."""
    height = text_height(pieces)
    zoom = min(TEXT_PIXELS / height, math.sqrt(MOST_PIXELS / (frame.width * frame.height)))
    zoom = min(zoom, 30_000 / max(frame.width, frame.height))
    level = frame.levelled(image, (0, 0, frame.width, frame.height), zoom, darkest=True)
    height *= zoom
    across = _strokes(level, SHORTEST_ACROSS * height, THICKEST * height) / zoom
    down = _strokes(cv2.transpose(level), SHORTEST_DOWN * height, THICKEST * height) / zoom
    return Rules(
        _apart_from(pieces, [(start, y, end, y) for start, end, y in across.tolist()]),
        [(x, start, x, end) for start, end, x in down.tolist()],
    )


def _apart_from(pieces: list[Phrase], rules: list[Box]) -> list[Box]:
    """Without underlinings, and the edges that the feet of close-set letters make."""
    reaches = [
        (p.left - p.height, p.top, p.right + p.height, p.bottom + 0.1 * p.height) for p in pieces
    ]
    return [
        rule
        for rule, near in zip(rules, touching(rules, reaches))
        if not any(reaches[i][0] < rule[0] and rule[2] < reaches[i][2] for i in near)
    ]


def _strokes(grey: np.ndarray, shortest: float, thickest: float) -> np.ndarray:
    """The start, end and place of each long edge along the rows.

    Edges, unlike ink, also show white rules and the borders of shaded cells.
    """
    kernel = np.ones((1, max(15, round(shortest)) | 1), np.uint8)
    long, gap = np.zeros_like(grey), np.ones((1, 7), np.uint8)
    # An edge is broken where another rule crosses it.
    crossings = (cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, gap) > CONTRAST).view(np.uint8)[1:-1]
    for step in (cv2.subtract(grey[2:], grey[:-2]), cv2.subtract(grey[:-2], grey[2:])):
        if step is not None:
            edges = (step > CONTRAST).view(np.uint8)
            edges |= cv2.morphologyEx(edges, cv2.MORPH_CLOSE, gap) & crossings
            long[1:-1] |= cv2.morphologyEx(edges, cv2.MORPH_OPEN, kernel, borderValue=0)
    # A scanned rule has small breaks, and each has two edges.
    long = cv2.morphologyEx(long, cv2.MORPH_CLOSE, np.ones((3, 9), np.uint8), borderValue=0)
    strokes = []
    for contour in cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        if cv2.contourArea(contour) < max(3, thickest) * width:
            strokes.append((x, x + width, y + height / 2))
    return np.array(strokes).reshape(-1, 3)
