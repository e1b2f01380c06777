"""Describes each piece of text by its wording, its rules and its neighbours, for the finder."""

import re
from typing import NamedTuple

import numpy as np

from enrichers.layout.level_page import LevelPage
from enrichers.layout.phrases import MARKER

WINDOW, MOST_RULES = 100, 300
"""Neighbours are sought among this many pieces above and below, so that time grows evenly."""
NEIGHBOURS, WORDING, PIECE_FEATURES, LINK_FEATURES = 12, 22, 53, 14
FAR = 100.0
"""In heights of the text, as all lengths here are."""
_PATTERNS = [
    re.compile(pattern).search
    for pattern in (
        r"^[-+<>(−$ ]*[\d.,' ]*\d[\d.,]*[ %)*]*$",
        r"\d[.,]\d",
        r"(?i)^\W?(tab(le|leau|elle|ella|el)?|exhibit|schedule)\b",
        r"(?i)^\W?(fig(ure|ura|uur)?|abb(ildung)?|chart|plate|appendix)\b",
        r"(?i)^(\*|(sources?|notes?|quelle|fonte|bron|anmerkung|remarque|nb)\b)",
        r"^[a-zà-ÿ]",
        r"^\(",
        r"^[•·▪–—*o-]( |$)",
        r"^\d+(\.\d+)*\.? +[^\W\d]",
        r"[^.]\.$",
        r":$",
        r"[^\W\d],?[-,;]$",
        r"(\. ?){4}",
        r"=",
        r"\b(19|20)\d\d\b",
    )
]
_SMALL_WORD = re.compile(
    r"\b(?:the|of|and|in|to|is|are|was|for|with|der|die|das|und|ist|de|la|le|les|et|di|il|van|het)\b"
)


class Sketch(NamedTuple):
    """What the finder knows of a page. Training also cuts these up and joins them anew."""

    boxes: np.ndarray
    wording: np.ndarray
    across: np.ndarray
    down: np.ndarray

    @classmethod
    def of(cls, page: LevelPage) -> Sketch:
        boxes, across, down = (
            np.array(part, np.float32).reshape(-1, 4) / page.height
            for part in ([piece.box for piece in page.pieces], *page.rules)
        )
        wording = np.array([wording_of(piece.text) for piece in page.pieces], np.float32)
        return cls(boxes, wording.reshape(-1, WORDING), across, down)


class Graph(NamedTuple):
    pieces: np.ndarray
    neighbours: np.ndarray
    """Left, right, three above, three below, and then the fourth in each direction.

    A piece stands in for one that it lacks.
    """
    links: np.ndarray


def wording_of(text: str) -> list[float]:
    size, words = len(text), text.count(" ") + 1
    return [
        *(bool(search(text)) for search in _PATTERNS),
        bool(MARKER.fullmatch(text)),
        *(sum(map(test, text)) / size for test in (str.isdigit, str.isalpha, str.isupper)),
        len(_SMALL_WORD.findall(text)) / words * 3,
        size**0.5 / 5,
        words**0.5 / 2,
    ]


def graph_of(sketch: Sketch) -> Graph:
    boxes = sketch.boxes
    left, top, right, bottom = boxes.T
    middle, own = (top + bottom) / 2, np.arange(len(boxes))
    order = np.argsort(middle, kind="stable")
    size = min(2 * WINDOW, len(boxes))
    first = (np.argsort(order) - WINDOW).clip(0, len(boxes) - size)
    near = order[first[:, None] + np.arange(size)]

    lower = middle[near] - middle[:, None]
    lefts, rights = left[near] - left[:, None], right[near] - right[:, None]
    apart = np.maximum(left[near] - right[:, None], left[:, None] - right[near])
    distance = abs(lower)
    beside = (distance < 0.55) & (near != own[:, None])
    stacked = (apart < 0) & (distance >= 0.55)

    def nearest(allowed: np.ndarray, cost: np.ndarray) -> np.ndarray:
        best = np.where(allowed, cost, np.inf).argmin(axis=1)
        return np.where(allowed[own, best], near[own, best], own)

    found = [nearest(beside & (lefts < 0), apart), nearest(beside & (lefts > 0), apart)]
    for side in (lower <= -0.55, lower >= 0.55):
        found += [nearest(side & stacked, distance + 0.01 * abs(edge)) for edge in (lefts, rights)]
        found += [nearest(side & ~stacked, distance + 0.03 * apart)]
    for slot in (0, 1, 2, 5):
        second = found[slot][found[slot]]
        found.append(second[second])
    neighbours = np.stack(found, axis=1)

    close = stacked & (distance < 8)
    counts = [beside & (lefts < 0), beside & (lefts > 0), close]
    counts += [close & (abs(edge) < 0.35) for edge in (lefts, rights, (lefts + rights) / 2)]
    counts += [close & (lefts < -2) & (rights > 2), close & (lefts > -0.5) & (rights < 0.5)]
    low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    margins = np.hstack([boxes[:, :2] - low, high - boxes[:, 2:]])
    across, down = _nearest_rules(sketch.across, boxes), _nearest_rules(*_flipped(sketch))
    lengths = [right - left, *margins.T, *across, *down]
    pieces = np.column_stack(
        [
            sketch.wording,
            *(_squashed(count.sum(axis=1)) for count in counts),
            *map(_squashed, lengths),
            (right - left) / (high[0] - low[0] + 1),
            2 * np.log((bottom - top).clip(0.3, 3)),
        ]
    )
    links = _links(boxes, neighbours, across, down)
    return Graph(pieces.astype(np.float32), neighbours, links.astype(np.float32))


def _flipped(sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
    return sketch.down[:, [1, 0, 3, 2]], sketch.boxes[:, [1, 0, 3, 2]]


def _nearest_rules(rules: np.ndarray, boxes: np.ndarray) -> list[np.ndarray]:
    """Above and then below: its distance, how far it reaches to each side, and the count of all."""
    rules = rules[np.argsort(rules[:, 0] - rules[:, 2])[:MOST_RULES]]
    rules = np.vstack([np.zeros((1, 4), np.float32), rules])
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).T
    passing = (rules[:, 0] < x[:, None]) & (rules[:, 2] > x[:, None])
    found = []
    for sign in (-1, 1):
        distances = sign * (rules[:, 1] - y[:, None])
        distances[~passing | (distances < 0)] = FAR
        rule, distance = rules[distances.argmin(axis=1)], distances.min(axis=1)
        reaches = np.array([boxes[:, 0] - rule[:, 0], rule[:, 2] - boxes[:, 2]]) * (distance < FAR)
        found += [distance.clip(0, FAR), *reaches, (distances < FAR).sum(axis=1)]
    return found


def _links(
    boxes: np.ndarray, neighbours: np.ndarray, across: list[np.ndarray], down: list[np.ndarray]
) -> np.ndarray:
    own, other = boxes[:, None], boxes[neighbours]
    shift = other - own
    x, y = (shift[..., 0] + shift[..., 2]) / 2, (shift[..., 1] + shift[..., 3]) / 2
    gaps = np.maximum(other[..., :2] - own[..., 2:], own[..., :2] - other[..., 2:])
    edges = [shift[..., 0], shift[..., 2], x, y]
    features = [
        np.ones_like(x),
        *(_squashed(2 * edge) for edge in (*edges, gaps[..., 0], gaps[..., 1])),
        *(np.exp(-3 * abs(edge)) for edge in edges),
        shift[..., 3] - shift[..., 1],
        np.where(y < 0, across[0][:, None], across[4][:, None]) < abs(y),
        np.where(x < 0, down[0][:, None], down[4][:, None]) < abs(x),
    ]
    exists = neighbours != np.arange(len(boxes))[:, None]
    return np.stack(features, axis=2).clip(-3, 3) * exists[..., None]


def _squashed(lengths: np.ndarray) -> np.ndarray:
    return np.arcsinh(lengths) / 2.5
