"""Moves word boxes just so far that PDF readers find the same words, lines and order in them.

Poppler goes by geometry alone: it joins words that touch, ends a line at a wide gap or a step in
the baseline, and ends a block where the size of the letters changes.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import shapely

from ingest.searchable.blocks import size_scales
from outcrop.enricher import Box, Line, Word

# In heights of the line.
DESCENT = 0.2
NARROWEST_GAP, WIDEST_GAP = 0.25, 0.6
NARROW_LETTER, NARROWEST_LETTER = 0.2, 0.11
"""Poppler takes narrower letters for one letter printed twice."""
CELL_GAP = 3
"""A wider gap parts a table's cells, and stays."""
MOST_DRIFT = 2.5
"""A skewed line is set level, in steps if its ends would lie too far from the ink."""
WIDEST_PITCH = 1.35
GUTTER = 1.6
"""Poppler reads across a narrower one."""

SAME_SIZE = 1.4
"""Lines within this factor of the page's usual height all get one size."""
MOST_GROWTH = 1.4


class Run(NamedTuple):
    """Words on one baseline, turned upright."""

    words: Sequence[Word]
    height: float
    turn: int

    @property
    def box(self) -> Box:
        lefts, _, rights, _ = zip(*(word.box for word in self.words))
        middles = list(map(_middle, self.words))
        top = (min(middles) + max(middles) - self.height) / 2
        return min(lefts), top, max(rights), top + self.height


def typeset(lines: Sequence[Line], size: tuple[float, float]) -> Iterator[Line]:
    """Boxes come as fractions of the page, and go as points that end at the baseline."""
    upright = [
        Line([Word(text, _turned(_scaled(box, size), -turn)) for text, box in words], turn)
        for words, turn in lines
    ]
    usual = median(_height(word) for line in upright for word in line.words)
    body = _body_height(upright, usual)
    runs = [run for line in upright for run in _level_runs(line, usual, body)]
    boxes = shapely.STRtree([shapely.box(*run.box) for run in runs])
    for run, scale in zip(runs, size_scales(boxes)):
        height = run.height * scale
        baseline = run.box[3] - DESCENT * run.height
        words = [
            Word(text, _turned((left, baseline - height, right, baseline), run.turn))
            for text, left, right in _spaced(run, _right_edge(run, boxes))
        ]
        yield Line(words, run.turn)


def _body_height(lines: Sequence[Line], usual: float) -> float:
    """Widely spaced lines would each be a block, and two columns of such blocks a table."""
    steps = (_middle(b.words[0]) - _middle(a.words[0]) for a, b in pairwise(lines))
    pitch = median([step for step in steps if step > usual / 2] or [usual])
    return min(max(usual, pitch / WIDEST_PITCH), MOST_GROWTH * usual)


def _level_runs(line: Line, usual_height: float, body_height: float) -> Iterator[Run]:
    height = median(map(_height, line.words))
    if 1 / SAME_SIZE < height / usual_height < SAME_SIZE:
        height = body_height
    # The box around a slanted label is far higher than its letters.
    letter = median((box[2] - box[0]) / len(text) for text, box in line.words)
    height = max(min(height, letter / NARROW_LETTER), 1.0)
    words: list[Word] = []
    for word in line.words:
        if words and abs(_middle(word) - _middle(words[0])) > MOST_DRIFT * height:
            yield Run(words, height, line.turn)
            words = []
        words.append(word)
    yield Run(words, height, line.turn)


def _right_edge(run: Run, boxes: shapely.STRtree) -> float:
    """Short of the next column, which would count as the same one across a narrow gutter."""
    _, top, right, bottom = run.box
    gutter = GUTTER * run.height
    beside = shapely.box(right, top - run.height, right + gutter, bottom + run.height)
    lefts = shapely.bounds(boxes.geometries[boxes.query(beside)])[:, 0]
    return min([right, *(lefts[lefts > right] - gutter)])


def _spaced(run: Run, edge: float) -> list[tuple[str, float, float]]:
    """Each word ends an ordinary space before the next on its right, and gives way if it must."""
    rightwards = sorted(run.words, key=lambda word: word.box[0])
    next_lefts = [word.box[0] for word in rightwards[1:]] + [math.inf]
    places, free = {}, -math.inf
    for word, next_left in zip(rightwards, next_lefts):
        left, right = max(word.box[0], free), word.box[2]
        if (gap := (next_left - right) / run.height) < CELL_GAP:
            right = next_left - min(max(gap, NARROWEST_GAP), WIDEST_GAP) * run.height
        right = max(min(right, edge), left + NARROWEST_LETTER * run.height * len(word.text))
        places[word], free = (word.text, left, right), right + NARROWEST_GAP * run.height
    return [places[word] for word in run.words]


def _height(word: Word) -> float:
    return max(word.box[3] - word.box[1], 1.0)


def _middle(word: Word) -> float:
    return (word.box[1] + word.box[3]) / 2


def _scaled(box: Box, size: tuple[float, float]) -> Box:
    return box[0] * size[0], box[1] * size[1], box[2] * size[0], box[3] * size[1]


def _turned(box: Box, degrees: int) -> Box:
    """Clockwise about the origin."""
    x0, y0, x1, y1 = box
    for _ in range(degrees // 90 % 4):
        x0, y0, x1, y1 = -y1, x0, -y0, x1
    return x0, y0, x1, y1
