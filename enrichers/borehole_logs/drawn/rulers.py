"""Finds the printed scale among the columns of numbers."""

from dataclasses import dataclass

from enrichers.borehole_logs.drawn.columns import (
    ON_LINE,
    Column,
    Scale,
    fitted,
    step_of,
)
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import (
    OTHER_MEASURE,
    is_depth_heading,
    metres_per_unit,
)

GUESSED_STEP = 5
"""In heights of the text: a metre on a scale of which only one number is printed."""


@dataclass
class Ruler:
    """A printed scale."""

    column: Column
    scale: Scale
    step: float


def ruler_of(column: Column, height: float) -> Ruler | None:
    fewest = 2 if is_depth_heading(column.heading) else 4
    if len(column.numbers) < fewest or (column.heading.endswith("%") and fewest > 2):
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


def lone_number(panel: Panel, columns: list[Column]) -> Ruler | None:
    """The last sheet of a log may be too short for a second number of its scale."""
    headed = [column for column in columns if is_depth_heading(column.heading)]
    if len(headed) != 1 or len(headed[0].numbers) != 1 or (number := headed[0].numbers[0]).decimals:
        return None
    slope = 1 / (GUESSED_STEP * panel.height)
    return Ruler(headed[0], Scale(slope, number.y - number.value / slope), 1.0)


def worth_of(ruler: Ruler) -> float:
    column = ruler.column
    trust = 2.0 if is_depth_heading(column.heading) else 1
    trust *= 0.3 if OTHER_MEASURE.search(column.heading) else 1
    trust *= 1.2 if metres_per_unit(column.heading) == 1 else 1
    return column.span * trust * (0.4 if column.is_level else 1)


def is_along_hole(ruler: Ruler, other: Ruler) -> bool:
    """Of a slanted hole's two scales, the one along it reaches deeper than the vertical one."""
    y = other.column.numbers[-1].y
    is_alike = ruler.step == other.step and worth_of(ruler) > 0.8 * worth_of(other)
    is_deeper = 1.02 * other.scale.depth(y) < ruler.scale.depth(y) < 2 * other.scale.depth(y)
    return is_alike and is_deeper and not ruler.column.is_level
