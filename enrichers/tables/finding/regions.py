"""Gathers the pieces that the network has marked into tables, and gives each its box."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from enrichers.layout.boxes import around
from enrichers.layout.level_page import FEWEST_PIECES, LevelPage
from enrichers.tables.finding.network import Verdict
from outcrop.enricher import Box

LIKELY, LEAST_SCORE = 0.5, 0.65
RULE_REACH, MARGIN = 2.5, 0.3
"""In heights of the text."""


class Region(NamedTuple):
    box: Box
    """In the page's frame."""
    pieces: list[int]
    score: float


def regions_of(page: LevelPage, verdict: Verdict) -> list[Region]:
    """From the top."""
    if (verdict.inside > LIKELY).sum() < FEWEST_PIECES:
        return []
    boxes = np.array([piece.box for piece in page.pieces])
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    regions: list[Region] = []
    free = np.ones(len(boxes), bool)
    for group in sorted(_groups(boxes, verdict), key=len, reverse=True):
        for part in _split(group, middles, verdict):
            if len(part := part[free[part]]) < FEWEST_PIECES:
                continue
            text = around(boxes[_trimmed(part, middles, verdict.inside, free)].tolist())
            box = _with_rules(text, page, boxes[~_within(middles, text)])
            pieces = np.flatnonzero(_within(middles, box) & free)
            free[pieces] = False
            if len(pieces) >= FEWEST_PIECES and verdict.inside[pieces].mean() > LEAST_SCORE:
                regions.append(Region(box, pieces.tolist(), float(verdict.inside[pieces].mean())))
    return sorted(regions, key=lambda region: region.box[1])


def _groups(boxes: np.ndarray, verdict: Verdict) -> list[np.ndarray]:
    # SciPy is slow to load, and every command loads this module.
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    marked = verdict.inside > LIKELY
    own, slot = np.nonzero(marked[:, None] & marked[verdict.neighbours] & (verdict.together > 0.7))
    links = coo_matrix((np.ones(len(own)), (own, verdict.neighbours[own, slot])), (len(boxes),) * 2)
    labels = connected_components(links, directed=False)[1]
    groups: list[np.ndarray] = []
    for label in np.unique(labels[marked]):
        group = np.flatnonzero(labels == label)
        for place in reversed(range(len(groups))):
            if _overlap(around(boxes[group].tolist()), around(boxes[groups[place]].tolist())):
                group = np.concatenate([group, groups.pop(place)])
        groups.append(group)
    return groups


def _split(group: np.ndarray, middles: np.ndarray, verdict: Verdict) -> Iterator[np.ndarray]:
    """One wrong link joins two tables, so all the links across a cut have a say."""
    is_member = np.zeros(len(middles), bool)
    is_member[group] = True
    others = verdict.neighbours[group]
    own, slot = np.nonzero(is_member[others] & (others != group[:, None]))
    together = verdict.together[group[own], slot]
    for axis in (1, 0):
        order = group[np.argsort(middles[group, axis])]
        places = np.zeros(len(middles), int)
        places[order] = np.arange(len(order))
        first, last = np.sort([places[group[own]], places[others[own, slot]]], axis=0)
        votes, voters = (
            np.cumsum(
                np.bincount(first, weights, len(order)) - np.bincount(last, weights, len(order))
            )
            for weights in (together, None)
        )
        shares = (votes / np.maximum(voters, 1))[:-1]
        if len(shares) and shares.min() < LIKELY:
            for part in np.split(order, [shares.argmin() + 1]):
                yield from _split(part, middles, verdict)
            return
    yield group


def _trimmed(
    group: np.ndarray, middles: np.ndarray, inside: np.ndarray, free: np.ndarray
) -> np.ndarray:
    """Without a stray piece at its edge, which would draw a paragraph into the box."""
    for axis in (1, 0):
        held = np.flatnonzero(_within(middles, around(np.tile(middles[group], 2).tolist())) & free)
        held = held[np.argsort(middles[held, axis])]
        sums = np.concatenate([[0], np.cumsum(inside[held] - 0.4)])
        end = (sums - np.minimum.accumulate(sums)).argmax()
        kept = held[sums[: end + 1].argmin() : end]
        group = kept if len(kept) else group
    return group


def _with_rules(text: Box, page: LevelPage, others: np.ndarray) -> Box:
    """The box reaches to the table's outer rules, but over no other text."""
    left, top, right, bottom = text
    reach, margin = RULE_REACH * page.height, MARGIN * page.height
    x, y = ((others[:, :2] + others[:, 2:]) / 2).T
    stacked = y[(x > left) & (x < right) | (others[:, 0] < left) & (others[:, 2] > right)]
    ceiling = stacked[stacked < top].max(initial=-np.inf)
    floor = stacked[stacked > bottom].min(initial=np.inf)
    level = others[(y > top) & (y < bottom)]
    wall_left = level[level[:, 2] < right, 2].max(initial=-np.inf)
    wall_right = level[level[:, 0] > left, 0].min(initial=np.inf)

    inner = [r for r in page.rules.down if left < r[0] < right and r[1] < bottom and r[3] > top]
    highest = min([top - reach, *(rule[1] - margin for rule in inner)])
    lowest = max([bottom + reach, *(rule[3] + margin for rule in inner)])
    own = [
        rule
        for rule in page.rules.across
        if max(ceiling, highest) < rule[1] < min(floor, lowest)
        and min(rule[2], right) - max(rule[0], left) > 0.6 * max(right - left, rule[2] - rule[0])
        and rule[0] > wall_left - reach
        and rule[2] < wall_right + reach
    ]
    # One that is much longer than those between its rows is the page's, as over a footer.
    lengths = [x1 - x0 for x0, y, x1, _ in own if top < y < bottom]
    own = [rule for rule in own if rule[2] - rule[0] < max(lengths, default=np.inf) + 2 * reach]
    sides = [
        (max(x0, min(wall_left, left)), y0, min(x1, max(wall_right, right)), y1)
        for x0, y0, x1, y1 in own
    ]
    x0, y0, x1, y1 = around([text, *sides])
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin


def _within(points: np.ndarray, box: Box) -> np.ndarray:
    return ((points >= box[:2]) & (points <= box[2:])).all(axis=1)


def _overlap(a: Box, b: Box) -> bool:
    return min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1])
