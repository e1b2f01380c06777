"""Reads the depths that OCR has passed over, as it does with short numbers beside ticks and rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from enrichers.borehole_logs.drawn.body import upright_rules
from enrichers.borehole_logs.drawn.columns import NUMBER
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import DESCRIPTION, LEVEL, OTHER_MEASURE, is_depth_heading
from enrichers.layout.boxes import around, touching
from enrichers.layout.phrases import Phrase
from enrichers.ocr.decoding import Reading
from outcrop.enricher import Box, Word

Read = Callable[[np.ndarray], list[Reading]]
TEXT_PIXELS, CONTRAST = 24, 45
MOST_COLUMNS, MOST_NUMBERS = 3, 30
LEAST_CONFIDENCE = 0.85


def with_unread_numbers(panel: Panel, read: Read) -> Panel:
    found = []
    for column in islice(_columns(panel), MOST_COLUMNS):
        for box, pixels in islice(_blots(panel, column), MOST_NUMBERS):
            words = read(pixels)
            text = "".join(word.text for word in words)
            if NUMBER.fullmatch(text) and min(word.confidence for word in words) > LEAST_CONFIDENCE:
                found.append(Phrase([Word(text, panel.on_page([box]))], [box]))
    return replace(panel, pieces=[*panel.pieces, *found]) if found else panel


def _columns(panel: Panel) -> Iterator[Box]:
    """Those below a heading of depths or levels, in the row of the heading of descriptions."""
    h, reached = panel.height, 0.0
    titles = [box[3] for text, box in panel.labels if DESCRIPTION.match(text)]
    for text, (x0, _, x1, y1) in sorted(panel.labels, key=lambda label: label[1][0]):
        is_named = is_depth_heading(text) or (LEVEL.match(text) and not OTHER_MEASURE.search(text))
        if not is_named or x0 < reached or all(abs(y1 - y) > 6 * h for y in titles):
            continue
        walls, middle = upright_rules(panel, y1, y1 + 15 * h), (x0 + x1) / 2
        left = max((x for x in walls if x0 - 4 * h < x < middle), default=x0 - h)
        reached = min((x for x in walls if middle < x < x1 + 4 * h), default=x1 + h)
        if reached > left + h and y1 < panel.box[3] - 4 * h:
            yield left, y1 + h / 4, reached, panel.box[3]


def _blots(panel: Panel, column: Box) -> Iterator[tuple[Box, np.ndarray]]:
    """Runs of ink as high as digits on which no word lies, each with its pixels."""
    grey, zoom = panel.pixels(column, TEXT_PIXELS)
    line = panel.height * zoom
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    dark = cv2.subtract(paper, grey)
    ink = (dark > CONTRAST).view(np.uint8)
    rules = np.zeros_like(ink)
    for shape in ((round(1.5 * line), 1), (1, round(1.2 * line))):
        rules |= cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
    is_rule = cv2.dilate(rules, np.ones((3, 3), np.uint8)) > 0
    ink[is_rule], dark[is_rule] = 0, 0
    rows: list[list[Box]] = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(ink)[2][1:].tolist():
        if 0.35 * line < height < 1.3 * line and width > 2:
            if not rows or y > rows[-1][0][1] + 0.3 * line:
                rows.append([])
            rows[-1].append((x, y, x + width, y + height))
    runs = np.array([around(row) for row in rows], int).reshape(-1, 4)
    boxes: list[Box] = list(map(tuple, (runs / zoom + column[:2] * 2).tolist()))
    covers = touching(boxes, [piece.box for piece in panel.pieces])
    for (x0, y0, x1, y1), box, near in zip(runs.tolist(), boxes, covers):
        if not near:
            margin = round(0.3 * (y1 - y0))
            part = np.pad(dark[y0:y1, x0:x1], [(margin, margin), (2 * margin, 2 * margin)])
            yield box, 255 - part
