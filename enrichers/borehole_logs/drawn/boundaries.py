"""Settles the depths of a sheet's boundaries from what is printed and what is drawn."""

import statistics
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.drawn.columns import Column, Number, Scale, rising
from enrichers.borehole_logs.drawn.dividers import Divider
from enrichers.borehole_logs.drawn.ordering import paired
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import OTHER_MEASURE, is_depth_heading
from outcrop.model.phrases import phrase

BESIDE, DISPLACED = 1.3, 4.0
"""In heights of the text: how far a depth is printed from its line, and how far where they crowd."""
FROM_SCALE = phrase("The depth is measured on the scale.")
MENDED = phrase("The depth was printed without its decimal point.")


@dataclass
class Boundary:
    depth: float
    y: float
    divider: Divider | None = None
    is_printed: bool = False
    doubt: str | None = None


def nearest(places: Sequence[float], y: float) -> float:
    """The distance to the nearest of these sorted places."""
    index = bisect_left(places, y)
    return min((abs(place - y) for place in places[max(index - 1, 0) : index + 1]), default=1e9)


def printed_beside_scale(
    panel: Panel, body: Body, columns: list[Column], scale: Scale,
    dividers: list[Divider], paragraphs: list[float],
) -> list[Number]:  # fmt: skip
    """Of all numbers that agree with the scale, those that are not of samples, runs or casings."""
    h = panel.height
    agreeing = [
        column.keeping(rising(own))
        for column in columns
        if (own := [n for n in column.numbers if _agrees(n, scale, body, h)])
        if len(own) >= 0.5 * sum(body.top < n.y < body.bottom for n in column.numbers)
        if any(n.decimals for n in own) or is_depth_heading(column.heading)
    ]
    lines = sorted(divider.points_at for divider in dividers)
    levels = max((c.numbers for c in agreeing if c.is_level), key=len, default=[])
    levels = [number for number in levels if number.value >= 0]
    level_depths = [number.value for number in levels]

    def is_backed(number: Number, column: Column) -> bool:
        y = scale.y(number.value)
        if nearest(level_depths, number.value) < 0.015 or nearest(lines, y) < 0.6 * h:
            return True
        if levels or OTHER_MEASURE.search(column.heading) or y > body.bottom - h / 2:
            return False
        return _is_ruled(panel, body, column, y) or (not lines and nearest(paragraphs, y) < h)

    def worth(entry: tuple[Column, list[Number]]) -> float:
        column, backed = entry
        return len(backed) ** 2 / len(column.numbers) * (1 + is_depth_heading(column.heading))

    backed = [(c, [n for n in c.numbers if is_backed(n, c)]) for c in agreeing if not c.is_level]
    # A sample may lie at a boundary by chance.
    backed = [
        (column, own)
        for column, own in backed
        if is_depth_heading(column.heading)
        or len(own)
        >= max(4 if OTHER_MEASURE.search(column.heading) else 2, 0.7 * len(column.numbers))
    ]
    if not backed and not levels:
        backed = [(c, c.numbers) for c in agreeing if _parts_paragraphs(c, body, paragraphs, h)]
    column, chosen = max(backed, key=worth, default=(None, []))
    if column and not levels and len(chosen) >= max(2, 0.6 * len(column.numbers)):
        chosen = chosen if OTHER_MEASURE.search(column.heading) else column.numbers
    depths = [number.value for number in chosen]
    # A level that differs from the depth beside it is misread, or the depth is.
    rows = [number.y for number in chosen]
    more = [n for n in levels if nearest(depths, n.value) > 0.025 and nearest(rows, n.y) > 0.4 * h]
    return sorted([*chosen, *more], key=lambda number: number.value)


def _agrees(number: Number, scale: Scale, body: Body, height: float) -> bool:
    is_inside = body.top < number.y < body.bottom + height
    return is_inside and abs(scale.y(number.value) - number.y) < DISPLACED * height


def _parts_paragraphs(column: Column, body: Body, paragraphs: list[float], height: float) -> bool:
    """Where no lines are drawn, depths next to the words have a description between each two."""
    is_next_to_words = body.left - 4 * height < column.right < body.right
    if len(column.numbers) < 3 or not is_next_to_words or OTHER_MEASURE.search(column.heading):
        return False
    places = {bisect_left(paragraphs, number.y - height / 2) for number in column.numbers}
    return len(places) > max(0.7 * len(column.numbers), 0.3 * len(paragraphs))


def _is_ruled(panel: Panel, body: Body, column: Column, y: float) -> bool:
    """Whether a line runs at that depth from the number towards the descriptions."""
    h = panel.height
    x = column.right + 2 * h if column.right < body.left else column.left - 2 * h
    return any(x0 < x < x1 and abs(at - y) < 0.5 * h for x0, at, x1, _ in panel.rules.across)


def boundaries_of(
    printed: list[Number], dividers: list[Divider], scale: Scale | None, height: float
) -> list[Boundary]:
    """Each printed depth with its line, and then the lines that have none, by the scale."""
    places = [scale.y(number.value) if scale else number.y for number in printed]

    def gain(i: int, j: int) -> float:
        divider, ys = dividers[j], (places[i], printed[i].y)
        miss = min(abs(y - end) for y in ys for end in (divider.points_at, divider.y)) / height
        # A bend that could not be followed has mostly pushed the line down.
        is_pushed = 0 < divider.y - places[i] < 12 * height and divider.y == divider.points_at
        return 3 - miss if miss < BESIDE else 1 - miss / 15 if is_pushed or miss < 2.5 else 0

    pairs = dict(paired(len(printed), len(dividers), gain))
    if scale:
        misses = [dividers[j].points_at - places[i] for i, j in pairs.items()]
        if close := [miss for miss in misses if abs(miss) < BESIDE * height]:
            scale = Scale(scale.slope, scale.origin + statistics.median(close))
    found = [
        Boundary(
            number.value, scale.y(number.value) if scale else number.y,
            dividers[pairs[i]] if i in pairs else None, True, MENDED if number.is_mended else None,
        )
        for i, number in enumerate(printed)
    ]  # fmt: skip
    if scale:
        taken, used = [boundary.y for boundary in found], set(pairs.values())
        found += [
            Boundary(scale.depth(d.points_at), d.points_at, d, doubt=FROM_SCALE)
            for j, d in enumerate(dividers)
            if j not in used and nearest(taken, d.points_at) > 0.5 * height
        ]
    return sorted(found, key=lambda boundary: boundary.depth)
