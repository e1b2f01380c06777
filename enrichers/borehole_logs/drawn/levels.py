"""Turns negative numbers and elevations into depths."""

import re
from collections import Counter
from dataclasses import replace

from enrichers.borehole_logs.drawn.columns import (
    Column,
    Number,
    Scale,
    rising,
)
from enrichers.borehole_logs.vocabulary import (
    DEPTH,
    LEVEL,
)

FAR_FROM_DATUM = 20
LOWLAND = 100
"""A hole that starts higher seldom reaches the datum."""


def as_depths(column: Column, ground: float | None) -> Column | None:
    levels = _falling(column)
    negated = [replace(number, value=-number.value) for number in levels]
    unsigned = [replace(number, value=abs(number.value)) for number in column.numbers]
    is_depth = bool(DEPTH.search(column.heading))
    is_unsigned = is_depth or 2 * sum(n.value < 0 for n in column.numbers) < len(unsigned)
    down = len(rising(unsigned if is_unsigned else [n for n in column.numbers if n.value >= 0]))
    up = len(rising(negated))
    is_level = bool(LEVEL.search(column.heading)) and not is_depth
    is_level = is_level and not re.search("(?i)water|wasser|eau", column.heading)
    if (
        is_level and ground is not None and ground < LOWLAND and down > max(up, 1)
    ):  # below the datum, without signs
        levels = [replace(number, value=-abs(number.value)) for number in levels]
    elif down > up or (down == up and not is_level):
        return column.keeping(unsigned)
    is_negative = all(number.value >= 0 for number in negated)
    are_levels = ground is not None and (
        is_level or (negated[0].value and _is_near(levels, ground))
    )
    if is_negative and (is_depth or not are_levels):
        return None if is_level else column.keeping(negated)
    if ground is None or not (is_level or _is_near(levels, ground)):
        return None
    depths = [replace(n, value=round(ground - n.value, 3)) for n in levels]
    return Column(depths, column.heading, is_level=True)


def _falling(column: Column) -> list[Number]:
    """With the right signs. OCR loses some, and takes ticks for others."""
    numbers: list[Number] = []
    for number in column.numbers:
        above = numbers[-1].value if numbers else 0
        is_tick = above > FAR_FROM_DATUM and 0.8 * above < -number.value < above
        is_lost = above < 0 < number.value
        numbers.append(replace(number, value=-number.value) if is_tick or is_lost else number)
    return numbers


def _is_near(levels: list[Number], ground: float) -> bool:
    """Without a heading, falling numbers are levels only if they start just below the ground."""
    return -1 < ground - levels[0].value < 3 * (levels[0].value - levels[-1].value)


def signed(column: Column, ground: float, scale: Scale) -> Column:
    """OCR loses minus signs, so each level gets the sign that puts it nearer its place."""

    def nearer(number: Number) -> Number:
        other = replace(number, value=round(2 * ground - number.value, 3))
        return min(number, other, key=lambda one: abs(scale.y(one.value) - one.y))

    return column.keeping([nearer(number) for number in column.numbers])


def common_sum(columns: list[Column], height: float) -> float | None:
    """Of a depth and the level beside it, where several pairs agree."""
    rows: dict[int, list[tuple[int, Number]]] = {}
    for index, column in enumerate(columns):
        if DEPTH.search(column.heading) or LEVEL.search(column.heading) or len(columns) < 8:
            for number in column.numbers:
                if number.decimals:
                    rows.setdefault(round(number.y / height), []).append((index, number))
    sums = {
        (i, j, round(a.value + b.value, 2), a.value)
        for row, entries in rows.items()
        for i, a in entries
        for j, b in (*entries, *rows.get(row + 1, ()), *rows.get(row - 1, ()))
        if i < j and abs(a.y - b.y) < 0.7 * height
    }
    for (i, j, total), count in Counter(entry[:3] for entry in sums).most_common(1):
        if count >= max(2, 0.5 * min(len(columns[i].numbers), len(columns[j].numbers))):
            return total
    return None
