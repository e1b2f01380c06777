"""Finds the columns of a table: its lines vote on each gap that might part two."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from enrichers.tables.grid.ruling import Ruling
from enrichers.tables.grid.text_lines import TextLine, Token, is_value
from outcrop.text.lexicon import zipf

SPACE, WIDE = 0.7, 1.3
"""In heights of the text."""
STEP = 1 / 8
ENOUGH = 0.5
_PREFIX = re.compile(r"[$€£<>≤≥~•·▪■●◦*+]|\(?[a-z][.)]")
_JOINT = re.compile(r"[-–−±x×/&=]|to|bis|à")
_RANGE = re.compile(r"[\d.,]+ [-–][\d.,]+(?:m|ft|cm)")
_THOUSANDS = re.compile(r"[-−<>(]?\d{1,3} \d{3}(?:[.,]\d+)?\)?")


@dataclass
class Gutter:
    """The space between two columns."""

    left: float
    right: float
    is_ruled: bool = False

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2


def partings(line: TextLine, ruling: Ruling, height: float) -> list[float]:
    """For each gap, from -1 if it surely lies within a cell to 1 if it surely parts two."""
    tokens, rules = line.tokens, ruling.passing(line.middle).tolist()
    gaps = [(after.left - before.right) / line.unit for before, after in pairwise(tokens)]
    found = [_parting(*pair, gap) for pair, gap in zip(pairwise(tokens), gaps)]
    for place, token in enumerate(tokens[1:-1], 1):
        near, far = sorted(gaps[place - 1 : place + 1])
        if _JOINT.fullmatch(token.text) and (far < WIDE or (near < SPACE and far < 2 * WIDE)):
            found[place - 1] = found[place] = -0.8
    for place, token in enumerate(tokens[1:]):
        if (
            token.is_at_tab_stop
            and gaps[place] > 0.35
            and not _PREFIX.fullmatch(tokens[place].text)
        ):
            found[place] = max(found[place], 0.6)
    for place, (before, after) in enumerate(pairwise(tokens) if rules else ()):
        start = max(before.right - 0.8 * height, (before.left + before.right) / 2)
        end = min(after.left + 0.8 * height, (after.left + after.right) / 2)
        if any(start < x < end for x in rules):
            found[place] = 1.0
    return found


def _parting(before: Token, after: Token, gap: float) -> float:
    if _PREFIX.fullmatch(before.text) and (gap < 2 or before.text in "$€£•"):
        return -0.5
    if re.search(r"\d[-–]$", before.text) and after.text[0].isdigit() and gap < 2 * WIDE:
        return -0.8
    if re.fullmatch(r"\d+['’]", before.text) and after.text[0].isdigit() and gap < 2:
        return -0.8  # feet and inches, or minutes and seconds
    if gap < 3 and _is_within_sentence(before.text, after.text):
        return -0.3  # justified text has wide spaces
    if _RANGE.fullmatch(f"{before.text} {after.text}") and gap < WIDE:
        return -0.8
    if gap > WIDE:
        return 1.0
    if gap < SPACE and _THOUSANDS.fullmatch(f"{before.text} {after.text}"):
        return -0.1 if gap > 0.45 else -0.6
    numbers = sum(is_value(t.text) or _is_code(t.text) for t in (before, after))
    if gap > SPACE:
        return 0.9 if numbers else 0.3 + (gap - SPACE)
    if numbers == 2 and not before.text.endswith((",", "-", "–", ";")) and gap > 0.1:
        return 0.0 if after.text[0] in "(%*" else 0.6
    return -0.2 if numbers and gap > 0.4 else -0.7


def _is_within_sentence(before: str, after: str) -> bool:
    """Whether a word such as `of` stands beside another in small letters."""
    is_plain = before.isalpha() and after.isalpha() and after.islower()
    rarer, commoner = sorted(zipf(word) * (len(word) > 1) for word in (before, after))
    return is_plain and rarer > 3.8 and commoner > 6


def _has_figures(line: TextLine) -> bool:
    """Numbers other than years, which are common in a header."""
    figures = (
        t for t in line.tokens if is_value(t.text) and not re.match(r"\(?(19|20)\d\d", t.text)
    )
    return sum(_is_code(token.text) for token in figures) > 1


def _is_code(text: str) -> bool:
    return sum(map(str.isdigit, text)) >= 2


def find_gutters(lines: list[TextLine], ruling: Ruling, height: float) -> list[Gutter]:
    """Every valley in the lines' ink is a candidate. The weakest goes until all are well founded."""
    start = min(token.left for line in lines for token in line.tokens) - height
    end = max(token.right for line in lines for token in line.tokens) + height
    step = max(STEP * height, (end - start) / 4000)
    votes = _Votes(lines, ruling, height, start, step, int((end - start) / step) + 1)
    valleys = votes.valleys()
    ruled = votes.ruled_places()
    valleys = [(a, b) for a, b in valleys if not any(a - 3 <= x <= b + 3 for x in ruled)]
    kept = sorted([(0, 0), *valleys, *((x, x) for x in ruled), (votes.size, votes.size)])

    def worth(place: int) -> float:
        is_fixed = place in (0, len(kept) - 1) or kept[place][0] in ruled
        return np.inf if is_fixed else votes.worth(*kept[place - 1 : place + 2])

    worths = list(map(worth, range(len(kept))))
    while True:
        # Where rules part the columns, a mere gap must be plain in most lines.
        needed = ENOUGH if len(ruled) < max(1, (len(kept) - 2) / 2) else max(1.7, len(lines) / 3)
        if min(worths) >= needed:
            break
        weakest = int(np.argmin(worths))
        del kept[weakest], worths[weakest]
        worths[weakest - 1 : weakest + 1] = worth(weakest - 1), worth(weakest)
    return [Gutter(start + a * step, start + b * step, a in ruled) for a, b in kept[1:-1]]


class _Votes:
    """What each line says of each narrow strip of the table."""

    def __init__(
        self, lines: list[TextLine], ruling: Ruling, height: float, start: float, step: float,
        size: int,
    ) -> None:  # fmt: skip
        self.size = size
        self._parts = np.zeros((len(lines), size), np.float32)
        self._inked = np.zeros((len(lines), size + 1), np.int32)
        self._rules = np.zeros((len(lines), size), bool)
        self._weights = np.ones(len(lines), np.float32)
        for row, line in enumerate(lines):
            # OCR's boxes are a little too wide.
            spans = [
                (int((t.left - start) / step) + 1, int((t.right - start) / step))
                for t in line.tokens
            ]
            gaps = partings(line, ruling, height)
            for left, right in spans:
                self._parts[row, left : max(right, left + 1)] = -1
                self._inked[row, left + 1 : max(right, left + 1) + 1] = 1
            for ((_, left), (right, _)), parting in zip(pairwise(spans), gaps):
                self._parts[row, min(left, right - 1) : right] = parting
            places = ((ruling.passing(line.middle) - start) / step).astype(int)
            self._rules[row, places[(places > 0) & (places < size)]] = True
            if max(gaps, default=0) < ENOUGH:  # a heading or a note may run over the columns
                self._weights[row] = 0.3
        np.cumsum(self._inked, axis=1, out=self._inked)
        self._first_of_values = next(
            (n for n, line in enumerate(lines) if _has_figures(line)), len(lines)
        )

    def valleys(self) -> list[tuple[int, int]]:
        against = np.round(self._weights @ np.maximum(-self._parts, 0), 2)
        edges = [0, *(np.flatnonzero(np.diff(against)) + 1).tolist(), self.size]
        depths = against[edges[:-1]]
        lowest = np.flatnonzero((depths[1:-1] < depths[:-2]) & (depths[1:-1] < depths[2:])) + 1
        found = [(edges[place], edges[place + 1] - 1) for place in lowest]
        return [(a, b) for a, b in found if self._parts[:, (a + b) // 2].max() > 0]

    def ruled_places(self) -> list[int]:
        """Of the rules that have words on both sides, and that few words run over."""
        counts, places = self._rules.sum(axis=0), list[int]()
        for x in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
            around = slice(max(x - 4, 0), x + 5)
            clear = self._parts[:, around].max(axis=1) >= 0
            ruled = self._rules[:, around].any(axis=1)
            if (ruled & clear).sum() <= 0.5 * self._weights[~clear].sum():
                continue
            left = max((other for other in places if other < x), default=0)
            right = min((other for other in places if other > x), default=self.size)
            if self._filled(left + 4, x - 3).any() and self._filled(x + 4, right - 3).any():
                places.append(x)
        return places

    def worth(self, before: tuple[int, int], own: tuple[int, int], after: tuple[int, int]) -> float:
        x = sum(own) // 2
        parts = self._parts[:, x]
        both = self._filled(before[1], x) & self._filled(x, after[0]) & (parts > 0)
        weights = self._weights.copy()
        if both.any():  # a header may span the columns below it
            weights[: min(both.argmax(), self._first_of_values)] = 0.15
        return float(parts[both].sum() + 1.5 * weights @ np.minimum(parts, 0)) + 1e-4 * (
            own[1] - own[0]
        )

    def _filled(self, start: int, end: int) -> np.ndarray:
        start, end = (min(max(x, 0), self.size) for x in (start, end))
        return self._inked[:, end] > self._inked[:, start]
