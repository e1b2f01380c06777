"""Tells which columns of a sheet may give depths, and in which unit."""

from dataclasses import dataclass

from enrichers.borehole_logs.drawn.columns import (
    Column,
    number_columns,
    with_decimal_points,
)
from enrichers.borehole_logs.drawn.levels import as_depths, common_sum, signed
from enrichers.borehole_logs.drawn.rulers import (
    Ruler,
    is_along_hole,
    lone_number,
    ruler_of,
    worth_of,
)
from enrichers.borehole_logs.heading.measures import ground_level
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import (
    DEPTH,
    DESCRIPTION,
    FOOT_M,
    LEVEL,
    OTHER_MEASURE,
    metres_per_unit,
    pattern,
)
from outcrop.enricher import Box

HAND_AUGER = pattern(r"boormeester|edelman|\bcm ?-? ?mv")
"""Dutch logs of shallow holes give centimetres without saying so."""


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
    summed = common_sum(printed, panel.height)
    ground = summed
    if ground is None and (stated := ground_level(panel)):
        ground = stated[0] / unit
    columns = [depths for column in printed if (depths := as_depths(column, ground))]
    rulers = [(ruler, c) for c in columns if (ruler := ruler_of(c, panel.height))]
    if not rulers:
        return Depths(lone_number(panel, columns), columns, unit, summed)
    best, source = max(rulers, key=lambda entry: worth_of(entry[0]))
    best, source = next(
        (entry for entry in rulers if is_along_hole(entry[0], best)), (best, source)
    )
    others = [column for column in columns if not any(column is own for _, own in rulers)]
    if ground is not None:
        others = [signed(c, ground, best.scale) if c.is_level else c for c in others]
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
            return FOOT_M
    headings = [column.heading for column in columns if not OTHER_MEASURE.search(column.heading)]
    headings += [text for text, _ in panel.labels]
    units = (metres_per_unit(heading) for heading in headings if DEPTH.search(heading))
    is_whole = not any(number.decimals for column in columns[:2] for number in column.numbers)
    is_auger = is_whole and any(HAND_AUGER.search(piece.text) for piece in panel.pieces)
    return next(filter(None, units), 0.01 if is_auger else panel.usual_unit)
