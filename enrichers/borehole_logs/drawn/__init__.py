"""Reads a log whose descriptions stand beside a scale or a column of depths."""

from dataclasses import replace
from itertools import pairwise

from enrichers.borehole_logs.drawn.body import NEAR, Body, body_of
from enrichers.borehole_logs.drawn.boundaries import (
    Boundary,
    boundaries_of,
    printed_beside_scale,
)
from enrichers.borehole_logs.drawn.columns import Column, Number, Scale, fitted, rising
from enrichers.borehole_logs.drawn.depths import Depths, Ruler, depths_of, is_depth_heading
from enrichers.borehole_logs.drawn.descriptions import cuts_of, description_rows, openings
from enrichers.borehole_logs.drawn.dividers import Divider, find_dividers
from enrichers.borehole_logs.drawn.rows import row_boundaries
from enrichers.borehole_logs.heading.names import name_of
from enrichers.borehole_logs.panel import Panel, wording
from enrichers.borehole_logs.sheet import Strata
from enrichers.borehole_logs.vocabulary import (
    CONTINUED,
    END_NOTE,
    OF_A_HOLE,
    OTHER_MEASURE,
    ground_words,
)
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Layer
from outcrop.text.lexicon import WORD

SHARED = "It shares its description with the layer above."
FROM_WORDS = "No boundary is drawn, so the depth is where the next description starts."
LEAST_GROUND_WORDS = 0.08
"""Their share among the words of descriptions that have no heading."""


def read_drawn(panel: Panel) -> Strata | None:
    depths, h = depths_of(panel), panel.height
    ruler = depths.ruler
    axis = ruler.column if ruler else _main_column(depths.columns)
    if not axis or not (body := body_of(panel, axis, ruler)):
        return None
    rows = description_rows(panel, body, axis.numbers)
    if not _is_a_log(panel, axis, body, rows, ruler is not None):
        return None
    dividers = find_dividers(panel, body, axis.left > body.right)
    if ruler:
        scale, body, dividers = _framed(ruler, body, dividers, rows, h)
        tops = [row.top for row, start in zip(rows, openings(rows, h)) if start == 1]
        printed = printed_beside_scale(panel, body, depths.columns, scale, dividers, tops)
        rows = description_rows(panel, body, [*axis.numbers, *printed])
        inner = [divider for divider in dividers if divider.y < body.bottom - h / 2]
        boundaries = boundaries_of(printed, inner, scale, h)
        if not boundaries and len(tops) > 3 and not _is_walled_in(body, dividers):
            boundaries = [Boundary(scale.depth(y), y, doubt=FROM_WORDS) for y in tops[1:]]
        return _strata(panel, body, rows, boundaries, scale, depths)
    strata = _without_ruler(panel, body, axis, dividers, depths)
    fit = fitted(axis.numbers, h)
    strata.is_to_scale = bool(fit and len(fit[1]) >= max(4, 0.7 * len(axis.numbers)))
    return strata


def _main_column(columns: list[Column]) -> Column | None:
    def worth(column: Column) -> float:
        trust = 3 if is_depth_heading(column.heading) else 1
        trust *= 0.3 if OTHER_MEASURE.search(column.heading) else 1
        trust *= 1 if any(number.decimals for number in column.numbers) else 0.6
        return len(column.numbers) * trust * (0.9 if column.is_level else 1)

    chains = [
        column.keeping(chain)
        for column in columns
        if len(chain := rising(column.numbers)) >= 0.6 * len(column.numbers)
        if len(chain) >= (2 if is_depth_heading(column.heading) else 3)
    ]
    return max(chains, key=worth, default=None)


def _is_a_log(panel: Panel, axis: Column, body: Body, rows: list[Phrase], has_ruler: bool) -> bool:
    """Descriptions and depths also stand in sections and charts, which speak of no hole."""
    text = wording(row for row in rows if row.middle > axis.numbers[0].y - 15 * panel.height)
    ground, words = ground_words(text), len(WORD.findall(text))
    is_depth, is_named = is_depth_heading(axis.heading), name_of(panel) is not None
    of_a_hole = is_named or any(OF_A_HOLE.search(label) for label, _ in panel.labels)
    if has_ruler and body.is_headed and (is_depth or is_named):
        return of_a_hole or ground > 1 or bool(CONTINUED.search(text))
    if body.is_headed and is_depth and is_named:
        return words > 1
    if ground < 2 or ground < LEAST_GROUND_WORDS * words:
        return False
    has_decimals = any(number.decimals for number in axis.numbers)
    return (is_depth and (of_a_hole or body.is_headed)) or (
        is_named and (has_ruler or has_decimals)
    )


def _is_walled_in(body: Body, dividers: list[Divider]) -> bool:
    """In a ruled form, paragraphs without a line between them are remarks on one layer."""
    return None not in body.walls and bool(dividers)


def _framed(
    ruler: Ruler, body: Body, dividers: list[Divider], rows: list[Phrase], height: float
) -> tuple[Scale, Body, list[Divider]]:
    """Sets the scale by the line that it starts at, since its numbers may stand above their ticks."""
    scale, first = ruler.scale, ruler.column.numbers[0]
    lowest = min(first.y + NEAR * height, max(rows[0].middle if rows else 1e9, scale.y(0) + height))
    above = [divider.y for divider in dividers if body.top < divider.y < lowest]

    def miss(y: float) -> float:
        steps = max(0, round(scale.depth(y) / ruler.step))
        return y - scale.y(steps * ruler.step)

    top = max(body.top, scale.y(0))
    if starts := [y for y in above if abs(miss(y)) < NEAR * height and not ruler.column.is_level]:
        top = min((y for y in starts if y < starts[0] + 1.5 * height), key=lambda y: abs(miss(y)))
        if len(ruler.column.numbers) > 1:
            scale = Scale(scale.slope, scale.origin + miss(top))
    elif above and above[0] > top:
        top = max(y for y in above if y < above[0] + height)
    inside = [divider for divider in dividers if divider.y > top + 0.4 * height]
    return scale, replace(body, top=top), inside


def _without_ruler(
    panel: Panel, body: Body, axis: Column, dividers: list[Divider], depths: Depths
) -> Strata:
    h, printed = panel.height, axis.numbers
    fit = fitted(printed, h) if len(printed) > 2 else None
    scale = fit[0] if fit and len(fit[1]) >= max(3, 0.6 * len(printed)) else None
    if scale:
        printed = [n for n in printed if abs(scale.y(n.value) - n.y) < 12 * h]
        body = replace(body, top=max(body.top, min(scale.y(0) - h, printed[0].y - h)))
    rows = description_rows(panel, body, axis.numbers)
    dividers = [divider for divider in dividers if divider.y > body.top]
    if boundaries := row_boundaries(axis, rows, dividers, scale, h):
        return _strata(panel, body, rows, boundaries, None, depths)
    first_row = rows[0].middle if rows else body.top
    inner = [d for d in dividers if first_row < d.y < max(printed[-1].y + 12 * h, body.top)]
    boundaries = boundaries_of(printed, inner, scale, h)
    if scale and not _mostly_lined(boundaries, printed):
        boundaries = [boundary for boundary in boundaries if boundary.is_printed]
    while not boundaries[-1].is_printed:
        boundaries.pop()
    return _strata(panel, body, rows, boundaries, None, depths)


def _mostly_lined(boundaries: list[Boundary], printed: list[Number]) -> bool:
    """Only then is a line without a number a boundary whose depth was not read."""
    return 2 * sum(bool(b.is_printed and b.divider) for b in boundaries) > len(printed)


def _strata(
    panel: Panel, body: Body, rows: list[Phrase], boundaries: list[Boundary],
    scale: Scale | None, depths: Depths,
) -> Strata:  # fmt: skip
    h, unit = panel.height, depths.unit
    ends = [row.middle for row in rows if END_NOTE.match(row.text)]
    rows = [row for row in rows if not ends or row.middle < ends[0]]
    start = None if not scale or scale.depth(body.top - h) > 0 else 0.0
    top = Boundary(0, body.top)
    if boundaries and (boundaries[0].depth <= 0 or (scale and boundaries[0].y < body.top + h / 3)):
        top, *boundaries = boundaries
        start = max(top.depth, 0)
    cuts = cuts_of(boundaries, rows, h)
    places = [0, *(cut for cut in cuts if cut is not None), len(rows)]
    blocks = iter(rows[first:end] for first, end in pairwise(places))
    layers: list[Layer] = []
    for upper, lower, cut in zip([top, *boundaries], [*boundaries, None], [0, *cuts]):
        if cut is not None:
            block = next(blocks)
        band = (body.left, upper.y, body.right, lower.y if lower else body.bottom)
        is_own = block and cut is not None
        layers.append(
            Layer(
                page=panel.page.number, description=wording(block),
                box=panel.on_page([row.box for row in block] if is_own else [band]),
                from_m=layers[-1].to_m if layers else start and round(start * unit, 2),
                to_m=round(lower.depth * unit, 2) if lower else None,
                doubt=(lower and lower.doubt) or (SHARED if cut is None else None),
            )
        )  # fmt: skip
    if not scale and (layers[-1].doubt or not ground_words(layers[-1].description)):
        layers.pop()  # what stands below the last depth is the foot of the sheet
    is_lone = depths.ruler and len(depths.ruler.column.numbers) == 1
    return Strata(
        layers=layers, form="drawn", is_to_scale=scale is not None,
        end_m=round(scale.depth(body.bottom) * unit, 2) if scale else None,
        pitch=scale.slope * unit if scale else None,
        anchor_m=depths.ruler.column.numbers[0].value * unit if depths.ruler and is_lone else None,
        ground_m=None if depths.ground is None else round(depths.ground * unit, 2),
    )  # fmt: skip
