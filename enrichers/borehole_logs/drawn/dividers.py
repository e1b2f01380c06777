"""Finds the lines between descriptions, and follows each to the depth that it points at."""

from dataclasses import dataclass

import cv2
import numpy as np

from enrichers.borehole_logs.drawn.bends import followed
from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.panel import Panel

TEXT_PIXELS = 16
CONTRAST = 28
SOLID, DASHED = 0.55, 0.3
"""The least share of the column's width that such a line covers."""
MARGIN = 10
"""In heights of the text: how far beside the column a line is followed."""


@dataclass(frozen=True)
class Divider:
    y: float
    """Where it parts the descriptions."""
    points_at: float
    """Where it ends, after any bend that makes room for words."""


def find_dividers(panel: Panel, body: Body, towards_right: bool) -> list[Divider]:
    """`towards_right` says that the depths stand on that side."""
    if body.right - body.left < 3 * panel.height:
        return []
    h = panel.height
    box = (body.left - MARGIN * h, body.top - h, body.right + MARGIN * h, body.bottom + h)
    grey, zoom = panel.pixels(box, TEXT_PIXELS)
    line = h * zoom
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    ink = (cv2.subtract(paper, grey) > CONTRAST).view(np.uint8)
    bare = ink.copy()
    for piece in panel.pieces:
        x0, y0, x1, y1 = (round((v - box[i % 2]) * zoom) for i, v in enumerate(piece.box))
        if any(map(str.isalnum, piece.text)) and min(x1, y1) > 0:
            bare[max(y0, 0) : y1, max(x0, 0) : x1] = 0
    start, end = round(MARGIN * line), ink.shape[1] - round(MARGIN * line)
    inner = slice(start + round(line / 2), end - round(line / 2))
    rows = _lines(ink[:, inner], bare[:, inner], line)

    walls = [None if wall is None else (wall - box[0]) * zoom for wall in body.walls]
    mirrored = None if walls[1] is None else ink.shape[1] - walls[1]
    dividers = []
    for row in rows:
        end_row = followed(ink, row, (start + end) / 2, walls[0], line)
        if abs(end_row - row) < 1 and towards_right:
            end_row = followed(ink[:, ::-1], row, (start + end) / 2, mirrored, line)
        dividers.append(Divider(box[1] + (row + 0.5) / zoom, box[1] + (end_row + 0.5) / zoom))
    return dividers


def _lines(ink: np.ndarray, bare: np.ndarray, line: float) -> list[float]:
    """The rows that a solid or a dashed line runs along. `bare` is the ink without the words."""
    thick = np.ones((3, 1), np.uint8)
    run = np.ones((1, round(min(3 * line, ink.shape[1] / 2)) | 1), np.uint8)
    thin = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, round(0.9 * line) | 1), np.uint8))
    solid = cv2.morphologyEx(cv2.dilate(thin, thick), cv2.MORPH_OPEN, run).mean(axis=1) > SOLID
    wide = cv2.dilate(bare, thick)
    cover = wide.mean(axis=1)
    parts = np.array([part.any(axis=1) for part in np.array_split(wide, 8, axis=1)]).sum(axis=0)
    # Unlike a pattern or writing that was not read, a line has blank paper on both sides.
    gap = max(4, round(0.35 * line))
    beside = np.maximum(np.roll(cover, gap), np.roll(cover, -gap))
    dashed = (cover > DASHED) & (parts >= 7) & (beside < 0.4 * cover)
    edges = np.flatnonzero(np.diff(np.concatenate([[0], solid | dashed, [0]]))).reshape(-1, 2)
    amount = ink.sum(axis=1) ** 2 + 1.0
    return [
        float(np.average(np.arange(first, after), weights=amount[first:after]))
        for first, after in edges.tolist()
        if after - first < line
    ]
