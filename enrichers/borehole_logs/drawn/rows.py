"""Logs that are not to scale, in which each depth stands in the row of its layer."""

import math
import re
from bisect import bisect_left
from itertools import pairwise

from enrichers.borehole_logs.drawn.boundaries import Boundary, nearest
from enrichers.borehole_logs.drawn.columns import Column, Scale
from enrichers.borehole_logs.drawn.descriptions import openings
from enrichers.borehole_logs.drawn.dividers import Divider
from enrichers.borehole_logs.vocabulary import BOTTOM, TOP, pattern
from enrichers.layout.phrases import Phrase

MOST = 0.8
FIELD = re.compile(r"[a-i9]\)")
"""OCR takes g for 9."""
FORMATION = pattern(r"\bformation\b")
"""Formations are listed by their tops."""


def row_boundaries(
    axis: Column, rows: list[Phrase], dividers: list[Divider], scale: Scale | None, height: float
) -> list[Boundary]:
    """Nothing if the depths stand at the boundaries instead."""
    numbers, middles = axis.numbers, [row.middle for row in rows]
    lines = [divider.y for divider in dividers]
    cells = [bisect_left(lines, number.y) for number in numbers]
    is_ruled = len(set(cells)) > MOST * len(numbers)
    at_lines = sum(nearest(lines, number.y) < 0.8 * height for number in numbers)
    beside_words = sum(nearest(middles, number.y) < 0.3 * height for number in numbers)
    if not rows or (is_ruled and (scale or (at_lines == len(numbers) > beside_words))):
        return []
    if is_ruled:
        edges = [rows[0].top - height, *lines, rows[-1].bottom + height]
        spans = [(edges[cell], edges[cell + 1]) for cell in cells]
    else:
        starts = list(zip(middles, openings(rows, height)))
        firsts = [y for y, start in starts if start]
        beside = sum(nearest(firsts, number.y) < 0.45 * height for number in numbers)
        if beside < MOST * len(numbers):
            return []
        # A depth may stand in the last line of its description.
        clear, tops = [y for y, start in starts if start == 1], []
        for above, y in pairwise([-math.inf, *(number.y for number in numbers)]):
            own = clear[bisect_left(clear, above + height) : bisect_left(clear, y + height / 2)]
            tops.append((own[-1] if own else y) - 0.6 * height)
        spans = list(zip(tops, [*tops[1:], _end_of_paragraph(rows, numbers[-1].y, height)]))
    says_top = TOP.search(axis.heading) or any(FORMATION.search(row.text) for row in rows)
    says_bottom = BOTTOM.search(axis.heading)
    are_tops = not numbers[0].value or (
        not says_bottom and (bool(says_top) or (scale is not None and middles[0] < spans[0][0]))
    )
    return [
        Boundary(number.value, y, Divider(y, y), is_printed=True)
        for number, y in zip(numbers, (span[not are_tops] for span in spans))
    ]


def lettered_boxes(
    axis: Column, rows: list[Phrase], height: float
) -> tuple[list[Boundary], list[Phrase]] | None:
    """Where each layer fills the fields a), b), c) of a box. Gives the rows without those letters."""
    tops = [row.top - height / 4 for row in rows if row.text.startswith("a)")]
    boxes = [bisect_left(tops, number.y) for number in axis.numbers]
    if 0 in boxes or len(set(boxes)) < max(len(boxes), 2):
        return None
    ends = [*tops, rows[-1].bottom + height]
    boundaries = [
        Boundary(number.value, ends[box], Divider(ends[box], ends[box]), is_printed=True)
        for number, box in zip(axis.numbers, boxes)
    ]
    filled = [
        Phrase([word for word, _ in kept], [box for _, box in kept])
        for row in rows
        if row.middle > tops[boxes[0] - 1]
        if (kept := [one for one in zip(row.words, row.boxes) if not FIELD.fullmatch(one[0].text)])
    ]
    return boundaries, filled


def _end_of_paragraph(rows: list[Phrase], y: float, height: float) -> float:
    for row in rows:
        if y < row.middle < y + 2 * height:
            y = row.middle
    return y + 0.6 * height
