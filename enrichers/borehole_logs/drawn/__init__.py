"""Reads a log whose descriptions stand beside a scale or a column of depths."""

import re
import statistics
from dataclasses import replace
from itertools import pairwise

from enrichers.borehole_logs.drawn.body import Body, body_of, framed
from enrichers.borehole_logs.drawn.boundaries import (
    FROM_SCALE,
    Boundary,
    boundaries_of,
    printed_beside_scale,
)
from enrichers.borehole_logs.drawn.columns import Column, Scale, fitted, rising
from enrichers.borehole_logs.drawn.depths import Depths, depths_of
from enrichers.borehole_logs.drawn.descriptions import description_rows, openings
from enrichers.borehole_logs.drawn.dividers import Divider, find_dividers
from enrichers.borehole_logs.drawn.evidence import Evidence, are_samples
from enrichers.borehole_logs.drawn.layers import layers_of
from enrichers.borehole_logs.drawn.legend import by_legend
from enrichers.borehole_logs.drawn.rows import lettered_boxes, row_boundaries
from enrichers.borehole_logs.drawn.rulers import Ruler
from enrichers.borehole_logs.drawn.water_signs import water_signs
from enrichers.borehole_logs.heading.water import readings
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.sheet import Strata
from enrichers.borehole_logs.vocabulary import (
    BOTTOM,
    DEPTH,
    OTHER_MEASURE,
    REMARK,
    ground_words,
    is_depth_heading,
)

AT_DEPTH = re.compile(r"^@ ?[\d.]+ ?(?:['’]|ft|feet|m)?\W*")
FURTHEST = 12
"""In heights of the text: how far crowding may push a depth or a line from its place."""


def read_drawn(panel: Panel) -> Strata | None:
    depths = depths_of(panel)
    ruler = depths.ruler
    axis = ruler.column if ruler else _main_column(depths.columns, panel.height)
    if not axis or not (body := body_of(panel, axis, ruler)):
        return None
    if not ruler and any(are_samples(axis, other, panel.height) for other in depths.columns):
        return None
    scale = ruler.scale if ruler else _scale_of(axis, panel.height)
    evidence = Evidence(panel, depths, axis, body, scale is not None)
    if not evidence.is_worth_a_look:
        return None
    dividers = find_dividers(panel, body, axis.left > body.right)
    if ruler:
        strata, boundaries = _by_ruler(panel, body, ruler, dividers, depths)
    else:
        strata, boundaries = _by_printed_depths(panel, body, axis, scale, dividers, depths.unit)
    strata.is_sure = evidence.shows_a_log(strata.layers, boundaries)
    if strata.is_sure and strata.is_to_scale and scale and not readings(panel, None, True):
        strata.groundwater = water_signs(panel, body, scale, depths.unit)
    strata.ground_m = None if depths.ground is None else round(depths.ground * depths.unit, 2)
    return strata if strata.is_sure or evidence.may_go_on(strata.layers) else None


def _main_column(columns: list[Column], height: float) -> Column | None:
    def worth(column: Column) -> float:
        trust = 3.0 if is_depth_heading(column.heading) else 1.0
        trust *= 1.3 if BOTTOM.search(column.heading) else 1
        trust *= 0.2 if OTHER_MEASURE.search(column.heading) else 1
        trust *= 1 if any(number.decimals for number in column.numbers) else 0.6
        trust *= 1.5 if _scale_of(column, height) else 1
        return len(column.numbers) * trust * (0.9 if column.is_level else 1)

    chains = [
        column.keeping(chain)
        for column in columns
        if DEPTH.search(column.heading) or not OTHER_MEASURE.search(column.heading)
        if len(chain := rising(column.numbers)) >= 0.5 * len(column.numbers)
        if len(chain) >= (1 if is_depth_heading(column.heading) or column.is_level else 3)
    ]
    # Of two columns for from and to, the second reaches deeper.
    return max(chains, key=lambda column: (worth(column), column.numbers[-1].value), default=None)


def _scale_of(column: Column, height: float) -> Scale | None:
    """That of the depths of boundaries, if they are printed where they lie."""
    gaps = [b.y - a.y for a, b in pairwise(column.numbers)]
    # The rows of a table, which are close and even, may fit a line by chance.
    if len(gaps) < 2 or max(gaps) < 1.5 * min(gaps):
        return None
    fit = fitted(column.numbers, min(0.7 * height, 0.12 * statistics.mean(gaps)))
    return fit[0] if fit and len(fit[1]) >= max(3, 0.6 * len(column.numbers)) else None


def _by_ruler(
    panel: Panel, body: Body, ruler: Ruler, dividers: list[Divider], depths: Depths
) -> tuple[Strata, list[Boundary]]:
    h, numbers, unit = panel.height, ruler.column.numbers, depths.unit
    lines = [divider.y for divider in dividers]
    scale, body = framed(ruler, body, lines, description_rows(panel, body, numbers), h)
    rows = description_rows(panel, body, numbers)
    inner = [one for one in dividers if body.top + 0.4 * h < one.y < body.bottom - h / 2]
    starts = list(zip(rows, openings(rows, h)))
    tops = [row.top for row, start in starts if start == 1]
    printed = printed_beside_scale(panel, body, depths.columns, scale, inner, tops)
    boundaries = boundaries_of(printed, inner, scale, h)
    named = [row.top for row, start in starts if start > 0.5 and _opens_a_layer(row.text)]
    if not printed and len(named) > 1 + 3 * len(inner):
        drawn = by_legend(panel, body, named, scale)
        # In a ruled form, a few paragraphs with no edge beside them are remarks on one layer.
        is_ruled = bool(dividers) and None not in body.walls
        if not is_ruled or len(named) > 3 + 3 * len(inner) or drawn[0].doubt == FROM_SCALE:
            boundaries = drawn
    # The depth at which a later sheet starts is no boundary.
    start = round(scale.depth(body.top) / ruler.step) * ruler.step
    boundaries = [
        one
        for one in boundaries
        if not start or one.y > body.top + 0.2 * h or (one.is_printed and one.depth > start)
    ]
    levels = [number for column in depths.columns if column.is_level for number in column.numbers]
    rows = description_rows(panel, body, [*numbers, *printed, *levels])
    layers = layers_of(panel, body, rows, boundaries, unit, scale.depth(body.top - h) <= 0)
    strata = Strata(
        layers=layers, form="drawn", is_to_scale=True, pitch=scale.slope * unit,
        start_m=round(scale.depth(body.top) * unit, 2), end_m=round(scale.depth(body.bottom) * unit, 2),
        anchor_m=numbers[-1].value * unit if len(numbers) < 3 else None,
    )  # fmt: skip
    return strata, boundaries


def _by_printed_depths(
    panel: Panel,
    body: Body,
    axis: Column,
    scale: Scale | None,
    dividers: list[Divider],
    unit: float,
) -> tuple[Strata, list[Boundary]]:
    h, printed = panel.height, axis.numbers
    if scale:
        printed = [n for n in printed if abs(scale.y(n.value) - n.y) < FURTHEST * h]
        body = replace(body, top=max(body.top, min(scale.y(0), printed[0].y) - h))
    rows = description_rows(panel, body, axis.numbers)
    dividers = [divider for divider in dividers if divider.y > body.top]
    if lettered := lettered_boxes(axis, rows, h):
        boundaries, rows = lettered
    elif not (boundaries := row_boundaries(axis, rows, dividers, scale, h)):
        first = rows[0].middle if rows else body.top
        inner = [one for one in dividers if first < one.y < printed[-1].y + FURTHEST * h]
        boundaries = boundaries_of(printed, inner, scale, h)
        # A line without a number is a boundary only where the numbers have lines.
        if 2 * sum(bool(one.is_printed and one.divider) for one in boundaries) <= len(printed):
            boundaries = [one for one in boundaries if one.is_printed]
        while not boundaries[-1].is_printed:
            boundaries.pop()
    is_at_surface = bool(scale and scale.depth(body.top - 4 * h) <= 0)
    layers = layers_of(panel, body, rows, boundaries, unit, is_at_surface, ends_at_last=True)
    on_scale = sum(abs(scale.y(n.value) - n.y) < h for n in printed) if scale else 0
    is_to_scale = on_scale > 3 and (is_at_surface or on_scale > 0.9 * len(printed))
    return Strata(layers=layers, form="drawn", is_to_scale=is_to_scale), boundaries


def _opens_a_layer(text: str) -> bool:
    return bool(ground_words(text)) and not REMARK.match(AT_DEPTH.sub("", text))
