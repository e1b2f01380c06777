"""Boundaries of a log that has neither printed depths nor lines between its descriptions."""

from bisect import bisect
from itertools import pairwise

import numpy as np

from enrichers.borehole_logs.drawn.body import Body, upright_rules
from enrichers.borehole_logs.drawn.boundaries import FROM_SCALE, Boundary
from enrichers.borehole_logs.drawn.columns import Scale
from enrichers.borehole_logs.drawn.dividers import CONTRAST, TEXT_PIXELS, Divider
from enrichers.borehole_logs.panel import Panel
from outcrop.model.phrases import phrase

FROM_WORDS = phrase("No boundary is drawn, so the depth is where the next description starts.")
NARROWEST, WIDEST = 1.2, 12
"""In heights of the text, for a column of patterns."""


def by_legend(panel: Panel, body: Body, tops: list[float], scale: Scale) -> list[Boundary]:
    """For each description that starts at one of `tops`, the edge in the column of patterns above it."""
    h, walls = panel.height, upright_rules(panel, body.top, tops[-1] + panel.height)
    words = [p for p in panel.pieces if body.top < p.middle < body.bottom and len(p.text) > 2]
    best: list[float | None] = [None] * len(tops)
    for left, right in pairwise(walls):
        written = sum(left < (p.left + p.right) / 2 < right for p in words)
        if NARROWEST * h < right - left < WIDEST * h and 2 * written < len(tops):
            found = _above_each(_edges(panel, body, left, right), tops, h)
            best = max(best, found, key=lambda ys: sum(y is not None for y in ys))
    if 2 * sum(y is not None for y in best) < len(tops):
        best = [None] * len(tops)
    boundaries = [
        Boundary(
            scale.depth(y or top),
            y or top,
            Divider(top, top),
            doubt=FROM_SCALE if y else FROM_WORDS,
        )
        for y, top in zip(best, tops[1:])
    ]
    if end := best[-1]:
        boundaries.append(
            Boundary(scale.depth(end), end, Divider(body.bottom, end), doubt=FROM_SCALE)
        )
    return boundaries


def _above_each(edges: list[float], tops: list[float], height: float) -> list[float | None]:
    """The last edge before each description but the first, and then the last of all."""
    found: list[float | None] = []
    for above, top in pairwise([*tops, np.inf]):
        before = bisect(edges, top + 0.7 * height)
        found.append(
            edges[before - 1] if before and edges[before - 1] > above + height / 2 else None
        )
    return found


def _edges(panel: Panel, body: Body, left: float, right: float) -> list[float]:
    """Where a line crosses the whole column, or its tint changes."""
    h, margin = panel.height, 0.2 * panel.height
    inner = (left + margin, body.top, right - margin, body.bottom - h / 2)
    grey, zoom = panel.pixels(inner, TEXT_PIXELS)
    steps = np.abs(grey[2:].astype(np.int16) - grey[:-2]) > CONTRAST
    rows = np.flatnonzero(steps.mean(axis=1) > 0.85) + 1.5
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 3) + 1)
    return [body.top + float(run.mean()) / zoom for run in runs if len(run)]
