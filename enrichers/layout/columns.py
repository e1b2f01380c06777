"""Cuts a page into regions that are read one after the other: margins and columns of prose."""

import re
from collections.abc import Iterator

import numpy as np

from enrichers.layout.boxes import touching
from enrichers.layout.phrases import Phrase, text_height
from outcrop.enricher import Box

PROSE_LETTERS, COLUMN_LINES, MOST_EDGES = 22, 4, 24
MARGIN = 0.1
"""The share of the page's height in which a header or a footer lies."""
MEASUREMENT = re.compile(r"\d+[.,]\d+\W*m?|\d[\d.,]* ?[-–] ?[\d.,]+ ?m?")


def split_margins(phrases: list[Phrase], page_height: float) -> list[list[Phrase]]:
    """The header, the body and the footer. The two are set off by space, and in no large type."""
    height = text_height(phrases)
    header = _set_off([(p.top, p.bottom, p) for p in phrases], height, page_height)
    from_below = [(page_height - p.bottom, page_height - p.top, p) for p in phrases]
    footer = _set_off(from_below, height, page_height)
    apart = {*header, *footer}
    return [header, [p for p in phrases if p not in apart], footer]


def _set_off(
    spans: list[tuple[float, float, Phrase]], height: float, page_height: float
) -> list[Phrase]:
    """`spans` are the distances of each phrase's near and far side from the page's edge."""
    spans.sort(key=lambda span: span[0])
    reach = spans[0][1]
    for count, (near, far, phrase) in enumerate(spans):
        if near - reach > height:
            return [phrase for *_, phrase in spans[:count]]
        if (
            far > min(MARGIN * page_height, spans[0][0] + 3 * height)
            or phrase.height > 1.3 * height
        ):
            break
        reach = max(reach, far)
    return []


def regions(phrases: list[Phrase], rules: list[Box]) -> Iterator[list[Phrase]]:
    """`rules` are those across the page. Like a headline, one that crosses a gutter ends it."""
    pending = [phrases]
    while pending:
        if region := pending.pop():
            if parts := _split_at_gutter(region, np.array(rules).reshape(-1, 4)):
                pending += reversed(parts)
            else:
                yield region


def _split_at_gutter(phrases: list[Phrase], rules: np.ndarray) -> list[list[Phrase]] | None:
    """Above, left, right and below, for the gutter with the most prose on both sides."""
    prose = np.array([is_prose(phrase) for phrase in phrases])
    if prose.sum() < 2 * COLUMN_LINES:
        return None
    boxes = np.array([phrase.box for phrase in phrases])
    middle = (boxes[:, 1] + boxes[:, 3]) / 2
    slack = np.median(boxes[prose, 3] - boxes[prose, 1]) / 2
    best, parts = COLUMN_LINES - 1, None
    for x in _column_edges(boxes[prose], slack):
        right = boxes[:, 0] >= x - slack
        left = (boxes[:, 2] <= x + slack) & ~right
        if min((left & prose).sum(), (right & prose).sum()) <= best:
            continue
        crossing = np.vstack([boxes[~left & ~right], rules[(rules[:, 0] < x) & (rules[:, 2] > x)]])
        levels = (crossing[:, 1] + crossing[:, 3]) / 2
        is_inset = _are_insets(crossing, boxes[left], boxes[right], slack)
        ends = np.sort(levels[~is_inset])
        band = np.searchsorted(ends, middle)
        counts = (np.bincount(band[s & prose], minlength=len(ends) + 1) for s in (left, right))
        # Prose in a gutter shows it to be the middle of a column.
        insets = np.bincount(
            band[prose & ~left & ~right & ~np.isin(middle, ends)], minlength=len(ends) + 1
        )
        both = np.minimum(*counts) - insets
        if both.max() > best:
            fullest = np.flatnonzero(both == both.max())  # the middle one halves what is left to do
            inside = (band == fullest[len(fullest) // 2]) & (left | right)
            top, bottom = _extent(middle[inside], middle[inside & prose], 6 * slack)
            inside &= (top <= middle) & (middle <= bottom)
            above = ~inside & (middle < top)
            masks = above, inside & left, inside & right, ~inside & ~above
            found = [[phrases[i] for i in np.flatnonzero(mask)] for mask in masks]
            if not _is_table(found[1], found[2]):
                best, parts = int(both.max()), found
    return parts


def _column_edges(prose: np.ndarray, slack: float) -> np.ndarray:
    """Where most lines start below each other. The scattered labels of a map have no such place."""
    starts = [(x, y, x, y) for x, y in prose[:, :2].tolist()]
    around = [(x - slack, y - 6 * slack, x + slack, y + 6 * slack) for x, y, _, _ in starts]
    is_stacked = [len(near) > 1 for near in touching(around, starts)]
    edges, counts = np.unique(np.floor(prose[is_stacked, 0] / slack), return_counts=True)
    return np.sort(edges[np.argsort(-counts, kind="stable")[:MOST_EDGES]]) * slack


def _are_insets(boxes: np.ndarray, left: np.ndarray, right: np.ndarray, slack: float) -> np.ndarray:
    """Which of the things in a gutter have the prose run past them on both sides."""
    levels = (boxes[:, 1] + boxes[:, 3]) / 2
    are_passed = np.ones(len(boxes), bool)
    for side in (left, right):
        side = side[np.argsort(side[:, 1] + side[:, 3])]
        middles = (side[:, 1] + side[:, 3]) / 2
        places = np.searchsorted((middles[:-1] + middles[1:]) / 2, levels)
        nearest, distances = side[places], abs(middles[places] - levels)
        is_clear = (nearest[:, 2] < boxes[:, 0]) | (nearest[:, 0] > boxes[:, 2])
        are_passed &= is_clear & (distances < 2 * slack)
    return are_passed


def is_prose(phrase: Phrase) -> bool:
    return (
        len(phrase.text) >= PROSE_LETTERS
        and sum(map(str.isalpha, phrase.text)) > len(phrase.text) / 2
    )


def _extent(rows: np.ndarray, prose: np.ndarray, reach: float) -> tuple[float, float]:
    """Of the prose, with the headings and short last lines that adjoin it."""
    adjoining = rows[(rows > prose.min() - reach) & (rows < prose.max() + reach)]
    return adjoining.min(), adjoining.max()


def _is_table(left: list[Phrase], right: list[Phrase]) -> bool:
    """Two columns of a log have rows in common, each led by a depth."""
    texts = [[phrase for phrase in side if is_prose(phrase)] for side in (left, right)]
    depths = [phrase for phrase in left if MEASUREMENT.fullmatch(phrase.text)]
    rows = sum(
        all(any(p.left > depth.right and p.is_beside(depth) for p in side) for side in texts)
        for depth in depths
    )
    return rows >= max(2, min(map(len, texts)) / 5)
