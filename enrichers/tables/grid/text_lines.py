"""The words of a table, line by line."""

import re
import statistics
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from outcrop.enricher import Box

_LEADER = re.compile(r"(?:\. ?){3,}$|…+\.*$|^\.{3,}|_{3,}$")
_VALUE = re.compile(
    r"[-+−–<>≤≥~±(\[$€£*# ]*\d*[\d.,'’:/ ]*\d[\d.,'’:/ ]*"
    r"(?:[-–−±x×,] ?[-−$]?[\d.,' ]+)?(?:[eE][-+]?\d+)?[%‰°)\]*†‡ ]*(?:[a-zA-Z]{1,2}\.?|ppm|ppb|\(.{1,8}\))?"
)
_NO_VALUE = re.compile(r"(?i)[-–—*†‡#x.…]+|\(?(n\.? ?/?[ad]\.?|x|nil|tr)\)?")


@dataclass(eq=False)
class Token:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float = 1.0
    is_turned: bool = False
    is_at_tab_stop: bool = False
    """Whether it starts just where the lines below it do."""
    blots: list[Box] = field(default_factory=list)
    """Of its ink, on a scan."""

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(eq=False)
class TextLine:
    tokens: list[Token]
    """From the left."""
    middle: float
    unit: float
    """For its gaps: a space is less than half of it."""


def is_value(text: str) -> bool:
    """Whether it is a number or stands for one. Such a cell does not wrap."""
    return len(text) < 30 and bool(_VALUE.fullmatch(text) or _NO_VALUE.fullmatch(text))


def height_of(tokens: Iterable[Token]) -> float:
    return statistics.median(token.bottom - token.top for token in tokens)


def text_lines(pieces: Iterable[list[Token]], height: float) -> list[TextLine]:
    """Each piece is a run of words that stays in one line."""
    runs = sorted(((_level(piece), piece) for piece in pieces), key=lambda run: run[0])
    groups: list[list[tuple[float, list[Token]]]] = []
    for level, piece in runs:
        last = groups[-1] if groups else []
        if not last or level - last[-1][0] > 0.3 * height or level - last[0][0] > 0.8 * height:
            groups.append([])
        groups[-1].append((level, piece))
    unit = _unit([token for _, piece in runs for token in piece], height)
    lines = [
        TextLine([t for _, piece in group for t in piece], group[len(group) // 2][0], unit)
        for group in groups
    ]
    lines = _with_indices(lines, height)
    for line in lines:
        line.tokens = _without_leaders(sorted(line.tokens, key=lambda t: t.left + t.right), height)
    lines = [line for line in lines if line.tokens]
    _mark_tab_stops(lines, height)
    return lines


def _mark_tab_stops(lines: list[TextLine], height: float) -> None:
    """A depth may stand close before a description, whose further lines show where it starts."""
    edge = min((line.tokens[0].left for line in lines), default=0)
    starts = sorted(
        line.tokens[0].left for line in lines if line.tokens[0].left > edge + 3 * height
    )
    for line in (line for line in lines if any(map(str.isdigit, line.tokens[0].text))):
        for before, token in pairwise(line.tokens):
            near = bisect(starts, token.left + 0.15 * height) - bisect(
                starts, token.left - 0.15 * height
            )
            token.is_at_tab_stop = near >= max(2, len(lines) / 6) and not before.text.endswith(",")


def _unit(tokens: list[Token], height: float) -> float:
    """A typewriter's space is as wide as its letters, and so are its points and its i."""
    widths: dict[bool, list[float]] = {True: [], False: []}
    for token in (token for token in tokens if len(token.text) > 2):
        narrow = sum(sign in ".,:;'()ilftrI" for sign in token.text) / len(token.text)
        if not narrow or narrow > 0.22:
            widths[bool(narrow)].append((token.right - token.left) / len(token.text))
    if not all(widths.values()):
        return height
    thin, full = (statistics.median(widths[is_narrow]) for is_narrow in (True, False))
    return min(max(height, 2.1 * full), 1.5 * height) if thin > 0.9 * full else 0.75 * height


def _level(piece: list[Token]) -> float:
    return statistics.median(token.middle for token in piece)


def _with_indices(lines: list[TextLine], height: float) -> list[TextLine]:
    """Raised and lowered signs, and bullets, join the line whose words they touch."""
    for place, line in enumerate(lines):
        near = (other for other in lines[max(place - 1, 0) : place + 2] if other is not line)
        hosts = [other for other in near if abs(other.middle - line.middle) < 0.7 * height]
        for host in sorted(hosts, key=lambda other: abs(other.middle - line.middle)):
            if all(
                len(token.text) < 4 and any(_gap(token, o) < height / 2 for o in host.tokens)
                for token in line.tokens
            ) or all(len(t.text) == 1 and not t.text.isalnum() for t in line.tokens):
                host.tokens += line.tokens
                line.tokens = []
    return lines


def _gap(a: Token, b: Token) -> float:
    return max(a.left - b.right, b.left - a.right)


def _without_leaders(tokens: list[Token], height: float) -> list[Token]:
    """Dots that lead the eye to the next cell, and typed bars between cells, are no text."""
    kept = []
    for place, token in enumerate(tokens):
        dots = [t for t in tokens[max(place - 1, 0) : place + 2] if not t.text.strip(".·")]
        if token.text == "|" or (
            token in dots and any(t is not token and _gap(t, token) < height for t in dots)
        ):
            continue
        text = _LEADER.sub("", token.text)
        if text and text != token.text:
            lost = (token.right - token.left) * (1 - len(text) / len(token.text))
            if token.text.startswith(text):
                token.right = min(token.right - lost / 2, token.left + 0.6 * height * len(text))
            token.text = text
        if text or len(token.text) < 4:
            kept.append(token)
    return kept
