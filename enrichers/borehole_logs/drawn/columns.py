"""Columns of numbers that rise or fall down the page, and the scales that they make."""

import re
import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

import numpy as np

from enrichers.borehole_logs.panel import Panel
from outcrop.enricher import Box

# A tick or a rule beside a number is often read as part of it.
NUMBER = re.compile(
    r"(?:[\[|_(EFL£—]|[-−–](?=-))?(?P<sign>[-−–+])?(?P<whole>\d{1,4})(?:[.,:](?P<decimals>\d{1,3}))?"
    r"(?P<unit>m|ft|['’])?[-−–—_|\].]{0,2}"
)
UNIT = re.compile(r"m\.?|ft\.?|[-−–—_|]+")
ON_LINE = 0.55
"""In heights of the text: how far a number of a scale may stand from its place."""
MOST_TRIALS = 60


@dataclass(frozen=True)
class Number:
    value: float
    box: Box
    decimals: int = 0
    unit: str | None = None
    is_mended: bool = False

    @property
    def y(self) -> float:
        return (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True)
class Scale:
    slope: float
    """Units for each pixel."""
    origin: float
    """Where zero is."""

    def depth(self, y: float) -> float:
        return (y - self.origin) * self.slope

    def y(self, depth: float) -> float:
        return self.origin + depth / self.slope


@dataclass
class Column:
    numbers: list[Number]
    """From the top down."""
    heading: str = ""
    is_level: bool = False
    """Whether they were printed as elevations."""

    @property
    def left(self) -> float:
        return statistics.median(number.box[0] for number in self.numbers)

    @property
    def right(self) -> float:
        return statistics.median(number.box[2] for number in self.numbers)

    @property
    def span(self) -> float:
        return self.numbers[-1].y - self.numbers[0].y

    def keeping(self, numbers: Sequence[Number]) -> Column:
        return replace(self, numbers=list(numbers))


def number_columns(panel: Panel) -> Iterator[Column]:
    """The fullest first."""
    numbers = sorted(_numbers(panel), key=lambda number: number.y)
    slack = 0.15 * panel.height
    spans = np.array([(n.box[0] - slack, n.box[2] + slack) for n in numbers]).reshape(-1, 2)
    left = np.arange(len(numbers))
    while len(left):
        x = busiest(spans[left], np.ones(len(left)))
        inside = (spans[left, 0] <= x) & (x <= spans[left, 1])
        yield Column([numbers[index] for index in left[inside]])
        left = left[~inside]


def busiest(spans: np.ndarray, weights: np.ndarray) -> float:
    """The place that the greatest weight of spans covers."""
    places = spans.T.ravel()
    order = np.argsort(places, kind="stable")
    peak = np.concatenate([weights, -weights])[order].cumsum().argmax()
    return float(places[order[peak : peak + 2]].mean())


def _numbers(panel: Panel) -> Iterator[Number]:
    """Those that stand alone or open a line."""
    for piece in panel.pieces:
        for word, box in zip(piece.words, piece.boxes):
            if found := NUMBER.fullmatch(word.text):
                decimals = found["decimals"] or ""
                value = float(f"{found['whole']}.{decimals}")
                value = value if found["sign"] in (None, "+") else -value
                yield Number(value, box, len(decimals), found["unit"])
            elif not UNIT.fullmatch(word.text):
                break


def with_decimal_points(numbers: list[Number]) -> list[Number]:
    """Among 1.70 and 4.00, 210 has lost its point."""
    decimals, count = Counter(number.decimals for number in numbers).most_common(1)[0]
    if not decimals or count < 0.6 * len(numbers):
        return numbers
    most = max(abs(number.value) for number in numbers if number.decimals)
    return [
        replace(n, value=n.value / 10**decimals, decimals=decimals, is_mended=True)
        if not n.decimals and abs(n.value) > max(3 * most, 10**decimals - 1)
        else n
        for n in numbers
    ]


def rising[T](numbers: Sequence[T], value: Callable[[T], float] = attrgetter("value")) -> list[T]:
    """The most of them that rise down the page."""
    ends: list[int] = []
    before: list[int | None] = []
    for index, number in enumerate(numbers):
        place = bisect_left(ends, value(number), key=lambda end: value(numbers[end]))
        before.append(ends[place - 1] if place else None)
        ends[place : place + 1] = [index]
    chain, at = [], ends[-1] if ends else None
    while at is not None:
        chain.append(numbers[at])
        at = before[at]
    return chain[::-1]


def fitted(numbers: Sequence[Number], tolerance: float) -> tuple[Scale, list[Number]] | None:
    """The rising line that most of them lie on, within so many pixels, and those that do."""
    ys, values = np.array([(number.y, number.value) for number in numbers]).reshape(-1, 2).T
    count = len(numbers)
    firsts = range(0, count, 1 + count // MOST_TRIALS)
    pairs = {(i, i + gap) for i in firsts for gap in (1, 2, count // 3, count // 2, count - 1 - i)}
    trials = [
        (i, j)
        for i, j in sorted(pairs)
        if j < count and values[j] > values[i] and ys[j] > ys[i] + tolerance
    ]
    if not trials:
        return None
    a, b = np.array(trials).T[:, :, None]
    misses = np.abs(ys[a] + (values - values[a]) * (ys[b] - ys[a]) / (values[b] - values[a]) - ys)
    near = misses[np.minimum(misses, tolerance).sum(axis=1).argmin()] < tolerance
    pixels, origin = np.polyfit(values[near], ys[near], 1).tolist()
    if pixels <= 0:
        return None
    return Scale(1 / pixels, origin), [number for number, on in zip(numbers, near) if on]


def step_of(numbers: Sequence[Number]) -> float | None:
    """The round interval at which they follow each other, though some are missing."""
    gaps = [round(b.value - a.value, 3) for a, b in pairwise(numbers) if b.value > a.value]
    if not gaps:
        return None
    step, count = min(Counter(gaps).items(), key=lambda entry: (-entry[1], entry[0]))
    regular = sum(abs(gap / step - round(gap / step)) < 0.01 for gap in gaps)
    is_round = f"{step:e}".startswith(("1.000", "2.000", "2.500", "4.000", "5.000"))
    return step if is_round and regular >= 0.85 * len(gaps) and count >= 0.3 * len(gaps) else None
