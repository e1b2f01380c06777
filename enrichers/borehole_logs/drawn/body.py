"""Finds the column of descriptions, and where the log starts and ends on the sheet."""

from dataclasses import dataclass, replace

import numpy as np

from enrichers.borehole_logs.drawn.columns import Column, Scale, busiest
from enrichers.borehole_logs.drawn.rulers import Ruler
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import (
    CONTINUED,
    DEPTH,
    DESCRIPTION,
    GROUND,
    OF_A_HOLE,
    ground_words,
)
from enrichers.layout.phrases import Phrase
from outcrop.text.lexicon import WORD

NEAR = 0.8
"""In heights of the text: how far a scale's number may stand from the line that it names."""


@dataclass
class Body:
    top: float
    bottom: float
    left: float
    right: float
    """Of the descriptions."""
    walls: tuple[float | None, float | None]
    """The nearest upright rule on each side of them."""
    is_headed: bool


def body_of(panel: Panel, axis: Column, ruler: Ruler | None) -> Body | None:
    """`axis` is the column of depths that reaches furthest."""
    h, first, last = panel.height, axis.numbers[0], axis.numbers[-1]
    step = ruler.step / ruler.scale.slope if ruler else max(axis.span / len(axis.numbers), 4 * h)
    above = [(text, box) for text, box in panel.labels if box[3] < first.y]
    titles = [box for text, box in above if _is_title(text)]
    over_axis = [
        box
        for text, box in above
        if DEPTH.search(text) or text in ("[m]", "(m)")
        if box[0] < axis.right + h and box[2] > axis.left - h
    ]
    head = max((box[3] for box in over_axis or titles), default=None)
    titles = [box for box in titles if head is not None and abs(box[3] - head) < 10 * h]
    if head is None or (ruler and head < first.y - 3 * step - 10 * h):
        top = first.y - step - NEAR * h if ruler else _end_of_heading(panel, first.y - h)
    else:
        top = max([head, *(box[3] for box in titles)])
    inside = [p for p in panel.pieces if max(top, first.y - 3 * step) < p.middle < last.y + step]
    weighed = [(p.left, p.right, weight) for p in inside if (weight := _weight(p))]
    weighed += [(x0, x1, 4 if x1 - x0 > y1 - y0 else 0.5) for x0, y0, x1, y1 in titles]
    if not weighed:
        return None
    table = np.array(weighed)
    x = busiest(table[:, :2], table[:, 2])
    covering = table[(table[:, 0] <= x) & (x <= table[:, 1])]
    # The scale may go on far below the hole, where its walls have ended.
    lowest = max(
        (p.bottom for p in inside if p.left < x < p.right and ground_words(p.text)), default=last.y
    )
    walls = upright_rules(panel, first.y - h, max(min(lowest, last.y), first.y + 6 * h) + h)
    wall_left = max((wall for wall in walls if wall < x), default=None)
    wall_right = min((wall for wall in walls if wall > x), default=None)
    left, right = float(covering[:, 0].min()), float(covering[:, 1].max())
    # Depths between the wall and the words are no part of the column.
    if wall_left is not None and not wall_left < axis.left < x:
        left = wall_left
    if wall_right is not None and not x < axis.left < wall_right:
        right = wall_right
    reach = min(left, axis.left), max(right, axis.right)
    bottom = _bottom(panel, axis, reach, step if ruler else None)
    if ruler and (foot := _foot(panel, (wall_left, wall_right), last.y)) < bottom - h:
        bottom = foot
    is_headed = any(box[0] < right and box[2] > left for box in titles)
    if bottom < top + h:
        return None
    return Body(top, bottom, left, right, (wall_left, wall_right), is_headed)


def _end_of_heading(panel: Panel, lowest: float) -> float:
    """Where no column is headed, the log starts below what is said of the hole."""
    above = [p for p in panel.phrases if p.bottom < lowest and not ground_words(p.text)]
    ends = [p.bottom for p in above if GROUND.search(p.text) or OF_A_HOLE.search(p.text)]
    return max(ends, default=panel.box[1])


def _is_title(text: str) -> bool:
    return bool(DESCRIPTION.search(text)) and not ground_words(text.lower().replace("soil", ""))


def _weight(piece: Phrase) -> float:
    words = len(WORD.findall(piece.text))
    return 2 * ground_words(piece.text) + 0.25 * words + 3 * bool(CONTINUED.search(piece.text))


def upright_rules(panel: Panel, top: float, bottom: float) -> list[float]:
    """Those that run along most of that stretch. A scanned rule comes in pieces, which count together."""
    reaches = [(rule[0], min(rule[3], bottom) - max(rule[1], top)) for rule in panel.rules.down]
    places, lengths = np.array(sorted(r for r in reaches if r[1] > 0)).reshape(-1, 2).T
    sums = np.concatenate([[0], lengths.cumsum()])
    starts, ends = (np.searchsorted(places, places + side * 0.4 * panel.height) for side in (-1, 1))
    return places[sums[ends] - sums[starts] > 0.5 * (bottom - top)].tolist()


def _bottom(panel: Panel, axis: Column, reach: tuple[float, float], step: float | None) -> float:
    """At the rule that closes the form, or else a step below the scale's last number."""
    h, first, last = panel.height, axis.numbers[0].y, axis.numbers[-1].y
    wide = sorted(
        y for x0, y, x1, _ in panel.rules.across if x0 < reach[0] + h and x1 > reach[1] - 2 * h
    )
    if any(
        first + h < y < last - h for y in wide
    ):  # the boundaries reach from the words to the depths
        if step and (foot := _rule_across_the_form(panel, first, last)) and foot < last + step + h:
            return foot
        if step:
            return max((y for y in wide if last - h < y < last + step + h), default=last + step)
        return min((y for y in wide if y > last + 1.5 * h), default=panel.box[3])
    closing = (y for y in wide if y > last - NEAR * h and (not step or y < last + 3 * step + h))
    return next(closing, last + step if step else panel.box[3])


def _rule_across_the_form(panel: Panel, first: float, last: float) -> float | None:
    """The first below the scale that is as long as any, unless the boundaries are that long too."""
    h = panel.height
    longest = max(x1 - x0 for x0, _, x1, _ in panel.rules.across)
    ys = sorted(y for x0, y, x1, _ in panel.rules.across if x1 - x0 > longest - h and y > first + h)
    return ys[0] if ys and ys[0] > last - h else None


def framed(
    ruler: Ruler, body: Body, lines: list[float], rows: list[Phrase], height: float
) -> tuple[Scale, Body]:
    """Sets the scale by the line that it starts at, since its numbers may stand above their ticks."""
    scale, first = ruler.scale, ruler.column.numbers[0]
    lowest = min(first.y + NEAR * height, max(rows[0].middle if rows else 1e9, scale.y(0) + height))
    above = [y for y in lines if body.top < y < lowest]

    def miss(y: float) -> float:
        steps = max(0, round(scale.depth(y) / ruler.step))
        return y - scale.y(steps * ruler.step)

    top = max(body.top, scale.y(0))
    if starts := [y for y in above if abs(miss(y)) < NEAR * height and not ruler.column.is_level]:
        top = min((y for y in starts if y < starts[0] + 1.5 * height), key=lambda y: abs(miss(y)))
        if len(ruler.column.numbers) > 2:
            scale = Scale(scale.slope, scale.origin + miss(top))
    elif above and above[0] > top:
        top = max(y for y in above if y < above[0] + height)
    last = max([ruler.column.numbers[-1].y - NEAR * height, *(row.middle for row in rows[-1:])])
    feet = (y for y in lines if y > max(last, body.bottom - 2.5 * height))
    bottom = next((y for y in feet if abs(miss(y)) < height / 3), body.bottom)
    return scale, replace(body, top=top, bottom=bottom)


def _foot(panel: Panel, walls: tuple[float | None, float | None], y: float) -> float:
    """Where the walls that reach down to `y` end, or the bottom of the panel."""
    h, end = panel.height, y - panel.height
    for x, y0, _, y1 in sorted(panel.rules.down, key=lambda rule: rule[1]):
        if y0 < end + h and any(wall is not None and abs(x - wall) < h / 2 for wall in walls):
            end = max(end, y1)
    return end if end > y - h else panel.box[3]
