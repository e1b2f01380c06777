"""Shares out the lines of the descriptions among the layers."""

import math
import re
import statistics
from bisect import bisect_left
from itertools import pairwise

from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.drawn.boundaries import Boundary
from enrichers.borehole_logs.drawn.columns import UNIT, Number
from enrichers.borehole_logs.drawn.ordering import paired
from enrichers.borehole_logs.panel import Panel, rows_of
from enrichers.layout.phrases import Phrase

IN_BRACKETS = re.compile(r"\([-+]?\d+[.,]\d+\)")
"""A boundary's level, or a layer's thickness."""


def description_rows(panel: Panel, body: Body, depths: list[Number]) -> list[Phrase]:
    """Without the `depths` that open some of them."""
    taken, slack = {number.box for number in depths}, 0.5 * panel.height
    pieces = []
    for piece in panel.pieces:
        if body.top < piece.middle < body.bottom:
            kept = [
                (word, box)
                for word, box in zip(piece.words, piece.boxes)
                if box not in taken and body.left - slack < (box[0] + box[2]) / 2 < body.right
            ]
            if len(kept) < len(piece.words) and kept and UNIT.fullmatch(kept[0][0].text):
                del kept[0]
            text = "".join(word.text for word, _ in kept)
            if any(map(str.isalnum, text)) and not IN_BRACKETS.fullmatch(text):
                pieces.append(Phrase([word for word, _ in kept], [box for _, box in kept]))
    return list(rows_of(pieces))


def openings(rows: list[Phrase], height: float) -> list[float]:
    """For each row, from 0 to 1, how much it looks like the first of a description."""
    if not rows:
        return []
    pitches = [b.middle - a.middle for a, b in pairwise(rows) if b.middle - a.middle < 1.9 * height]
    pitch = statistics.median(pitches) if pitches else 1.3 * height
    widest = max(row.right for row in rows)

    def opening(before: Phrase, row: Phrase) -> float:
        if row.middle - before.middle > 1.35 * pitch:
            return 1.0
        has_room = widest - before.right > row.boxes[0][2] - row.left + height
        is_open = before.text.endswith((",", "-", ";", ":"))
        return 0 if is_open else 0.3 * has_room + 0.3 * row.text[0].isupper()

    return [1.0, *(opening(*pair) for pair in pairwise(rows))]


def cuts_of(boundaries: list[Boundary], rows: list[Phrase], height: float) -> list[int | None]:
    """For each boundary the first row below it, or None where one description holds for both sides."""
    # A boundary may also lie below all rows.
    middles, starts = [*(row.middle for row in rows), math.inf], [*openings(rows, height), 1.0]
    cuts = [bisect_left(middles, b.divider.y) if b.divider else None for b in boundaries]
    is_ruled = 5 * sum(cut is not None for cut in cuts) >= len(cuts)
    lined = [(-1, 0), *((i, cut) for i, cut in enumerate(cuts) if cut is not None)]
    for (before, first), (after, end) in pairwise([*lined, (len(cuts), len(rows))]):
        loose = boundaries[before + 1 : after]

        def gain(i: int, j: int, loose: list[Boundary] = loose, first: int = first) -> float:
            row, y = first + j + 1, loose[i].y
            above, below = middles[row - 1], middles[row]
            miss = max(above - y, y - below, 0) / height
            if is_ruled:
                return starts[row] - 0.5 if miss < 0.5 and below - y < 2 * height else 0
            return 0.5 + 2 * starts[row] - 0.3 * miss if starts[row] or not miss else 0

        for i, j in paired(len(loose), max(0, end - first - (end < len(rows))), gain):
            cuts[before + 1 + i] = first + j + 1
        for index, boundary in enumerate(loose, before + 1):
            if cuts[index] is None and first < end and boundary.y < rows[first].top + height / 2:
                cuts[index] = first
            elif cuts[index] is None and not is_ruled and first < end:
                is_last = not any(cuts[index:after]) and boundary.y > rows[end - 1].top
                cuts[index] = end if is_last else None
    return cuts
