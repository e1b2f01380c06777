"""Tells which columns give depths, whether as such, as negative numbers or as elevations."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from enrichers.borehole_logs.drawn.columns import (
    ON_LINE,
    Column,
    Number,
    Scale,
    fitted,
    number_columns,
    rising,
    step_of,
    with_decimal_points,
)
from enrichers.borehole_logs.heading import ground_level
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import (
    DEPTH,
    DESCRIPTION,
    LEVEL,
    OTHER_MEASURE,
    metres_per_unit,
    pattern,
)
from outcrop.enricher import Box

LOWLAND = 100
"""A hole that starts higher seldom reaches the datum."""
FROM_OR_TO = pattern(r"(?:^|\s)(?:from|to|von|bis|de|à|da|a|van|tot)(?: \W?(?:m|ft)\W?)?$")
HAND_AUGER = pattern(r"boormeester|edelman|\bcm ?-? ?mv")
"""Dutch logs of shallow holes give centimetres without saying so."""
GUESSED_STEP = 5
"""In heights of the text: a metre on a scale of which only one number is printed."""


@dataclass
class Ruler:
    """A printed scale."""

    column: Column
    scale: Scale
    step: float


@dataclass
class Depths:
    ruler: Ruler | None
    columns: list[Column]
    """The others, with their numbers as depths. Not all need be depths."""
    unit: float
    """In metres."""
    ground: float | None
    """What depths and levels add up to."""


def depths_of(panel: Panel) -> Depths:
    measures = [box for text, box in panel.labels if DEPTH.search(text) or LEVEL.search(text)]
    titles = [box for text, box in panel.labels if DESCRIPTION.match(text)]
    printed = [_headed(panel, column, measures, titles) for column in number_columns(panel)]
    unit = _unit(panel, printed)
    summed = _common_sum(printed, panel.height)
    ground = summed
    if ground is None and (stated := ground_level(panel)):
        ground = stated[0] / unit
    columns = [depths for column in printed if (depths := _as_depths(column, ground))]
    rulers = [(ruler, c) for c in columns if (ruler := _ruler(c, panel.height))]
    if not rulers:
        return Depths(_lone_number(panel, columns), columns, unit, summed)
    best, source = max(rulers, key=lambda entry: _worth(entry[0]))
    others = [column for column in columns if not any(column is own for _, own in rulers)]
    if ground is not None:
        others = [_signed(c, ground, best.scale) if c.is_level else c for c in others]
    # The depths of boundaries may stand among the numbers of the scale.
    on_ruler = set(best.column.numbers)
    if between := [n for n in source.numbers if n not in on_ruler and n.decimals]:
        others.append(source.keeping(between))
    return Depths(best, others, metres_per_unit(best.column.heading) or unit, summed)


def _headed(panel: Panel, column: Column, measures: list[Box], titles: list[Box]) -> Column:
    """Without the numbers above its heading, which belong to the head of the sheet.

    `measures` are the labels of depths and levels, and `titles` those of descriptions.
    """
    h, left, right = panel.height, column.left, column.right
    middle = column.numbers[len(column.numbers) // 2].y
    ends = [
        y1
        for x0, _, x1, y1 in measures
        if x0 < right + 0.6 * h and x1 > left - 0.6 * h and y1 < middle and x1 - x0 < 12 * h
    ]
    numbers = [number for number in column.numbers if not ends or number.y > ends[-1]]
    first = numbers[0].box[1]
    if ends := ends or [box[3] for box in titles if box[3] < first]:
        heading = panel.heading(left, right, min(ends[-1] + 3 * h, first), 7)
    else:
        heading = panel.heading(left, right, first)
    return Column(with_decimal_points(numbers), heading)


def _unit(panel: Panel, columns: list[Column]) -> float:
    for column in columns:
        if sum(n.unit not in (None, "m") for n in column.numbers) > max(1, len(column.numbers) / 2):
            return 0.3048
    headings = [column.heading for column in columns if not OTHER_MEASURE.search(column.heading)]
    headings += [text for text, _ in panel.labels]
    units = (metres_per_unit(heading) for heading in headings if DEPTH.search(heading))
    is_whole = not any(number.decimals for column in columns[:2] for number in column.numbers)
    is_auger = is_whole and any(HAND_AUGER.search(piece.text) for piece in panel.pieces)
    return next(filter(None, units), 0.01 if is_auger else 1.0)


def _falling(column: Column) -> list[Number]:
    """With the minus signs that OCR lost: below a negative level, all are negative."""
    numbers, is_below = [], False
    for number in column.numbers:
        numbers.append(replace(number, value=-abs(number.value)) if is_below else number)
        is_below = is_below or number.value < 0
    return numbers


def _common_sum(columns: list[Column], height: float) -> float | None:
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


def _as_depths(column: Column, ground: float | None) -> Column | None:
    levels = _falling(column)
    negated = [replace(number, value=-number.value) for number in levels]
    down, up = len(rising([n for n in column.numbers if n.value >= 0])), len(rising(negated))
    is_depth = bool(DEPTH.search(column.heading))
    is_level = bool(LEVEL.search(column.heading)) and not is_depth
    is_level = is_level and not re.search("(?i)water|wasser|eau", column.heading)
    if (
        is_level and ground is not None and ground < LOWLAND and down > max(up, 1)
    ):  # below the datum, without signs
        levels = [replace(number, value=-abs(number.value)) for number in levels]
    elif down > up or (down == up and not is_level):
        return column.keeping([replace(n, value=abs(n.value)) for n in column.numbers])
    is_negative = all(number.value >= 0 for number in negated)
    if is_negative and (is_depth or ground is None or (not is_level and not negated[0].value)):
        return None if is_level else column.keeping(negated)
    if ground is None or not (is_level or _is_near(levels, ground)):
        return None
    depths = [replace(n, value=round(ground - n.value, 3)) for n in levels]
    return Column(depths, column.heading, is_level=True)


def _ruler(column: Column, height: float) -> Ruler | None:
    fewest = 2 if is_depth_heading(column.heading) else 4
    if len(column.numbers) < fewest:
        return None
    whole = [number for number in column.numbers if not number.decimals]
    for numbers in (column.numbers, whole):
        if not (fit := fitted(numbers, ON_LINE * height)):
            continue
        scale, on_line = fit
        step = step_of(on_line)
        if not step or len(on_line) < max(fewest, 0.4 * len(numbers)):
            continue
        is_round = column.is_level or all(
            abs(n.value / step - round(n.value / step)) < 0.01 for n in on_line[1:-1] or on_line
        )
        is_short = len(on_line) < 4 and any(number.decimals > 1 for number in on_line)
        if is_round and not is_short and step / scale.slope > height:
            return Ruler(column.keeping(on_line), scale, step)
    return None


def _lone_number(panel: Panel, columns: list[Column]) -> Ruler | None:
    """The last sheet of a log may be too short for a second number of its scale."""
    headed = [column for column in columns if is_depth_heading(column.heading)]
    if len(headed) != 1 or len(headed[0].numbers) != 1 or (number := headed[0].numbers[0]).decimals:
        return None
    slope = 1 / (GUESSED_STEP * panel.height)
    return Ruler(headed[0], Scale(slope, number.y - number.value / slope), 1.0)


def is_depth_heading(heading: str) -> bool:
    """A heading that spans several columns may name other things too."""
    other = OTHER_MEASURE.search(heading)
    return bool(DEPTH.search(heading) or FROM_OR_TO.search(heading)) and (
        not other or bool(re.search("(?i)scale", heading))
    )


def _worth(ruler: Ruler) -> float:
    column = ruler.column
    trust = 2 if is_depth_heading(column.heading) else 1
    trust *= 0.3 if OTHER_MEASURE.search(column.heading) else 1
    trust *= 1.2 if metres_per_unit(column.heading) == 1 else 1
    return column.span * trust * (0.4 if column.is_level else 1)


def _signed(column: Column, ground: float, scale: Scale) -> Column:
    """OCR loses minus signs, so each level gets the sign that puts it nearer its place."""

    def nearer(number: Number) -> Number:
        other = replace(number, value=round(2 * ground - number.value, 3))
        return min(number, other, key=lambda one: abs(scale.y(one.value) - one.y))

    return column.keeping([nearer(number) for number in column.numbers])


def _is_near(levels: list[Number], ground: float) -> bool:
    """Without a heading, falling numbers are levels only if they start just below the ground."""
    return -1 < ground - levels[0].value < 3 * (levels[0].value - levels[-1].value)
