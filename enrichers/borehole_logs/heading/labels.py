"""Finds a label on a form, and the places where its value may stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.borehole_logs.panel import Panel
from enrichers.layout.boxes import around
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Box

RIGHT, BELOW = 28, 2.2
"""In heights of the text: how far from its label a value may stand."""
FILLER = re.compile(r"^(?:[\s:=._~≈…]|(?:ca|approx|env)\b|\([^()]{0,22}\)|\[[^]]{0,22}\])+")


class Entry(NamedTuple):
    label: str
    """With what stands between it and the value, such as a unit."""
    text: str
    box: Box
    is_own: bool
    """Whether it is written in one run with the label."""
    is_below: bool = False


def entries(panel: Panel, label: re.Pattern[str]) -> Iterator[Entry]:
    """For each such label from the top down, its possible values, the likeliest first."""
    for phrase in panel.phrases:
        if found := label.search(phrase.text):
            yield from entries_after(panel, phrase, found)


def entries_after(panel: Panel, phrase: Phrase, found: re.Match[str]) -> Iterator[Entry]:
    rest = FILLER.sub("", phrase.text[found.end() :])
    label = phrase.text[: len(phrase.text) - len(rest)]
    if rest:
        yield Entry(label, rest, _box_from(phrase, len(label)), True)
    if re.search(r"\d", rest) or len(rest) > 16:
        return
    beside, below = right_of(panel, phrase), _below(panel, phrase)
    if below and FILLER.fullmatch(below[0].text):  # a unit
        phrase, below = below[0], _below(panel, below[0])
        label += f" {phrase.text}"
    is_boxed = beside and is_ruled_between(panel, phrase, beside[0])
    for run in (below, beside) if is_boxed else (beside, below):
        if run:
            text = FILLER.sub("", " ".join(one.text for one in run))
            yield Entry(label + rest, text, around(one.box for one in run), False, run is below)


def right_of(panel: Panel, phrase: Phrase) -> list[Phrase]:
    """The next phrase on its line, and any that follow closely."""
    h = panel.height
    near = [
        other
        for other in panel.near(phrase.middle, 0.8 * max(h, phrase.height))
        if phrase.right - h / 2 < other.left < phrase.right + RIGHT * h and other is not phrase
    ]
    near.sort(key=lambda other: other.left + 4 * abs(other.middle - phrase.middle))
    run: list[Phrase] = []
    for other in near:
        is_started = any(re.search(r"\w", one.text) for one in run)
        if is_started and (other.left > run[-1].right + 2 * h or not other.is_beside(run[-1])):
            break
        if is_started and is_ruled_between(panel, run[-1], other):
            break
        run.append(other)
    return run


def left_of(panel: Panel, phrase: Phrase) -> list[Phrase]:
    """The phrase before it on its line, if that may be its label."""
    before = [
        other
        for other in panel.near(phrase.middle, 0.5 * panel.height)
        if phrase.left - RIGHT * panel.height < other.right <= phrase.left
    ]
    return [
        one for one in sorted(before, key=lambda p: p.right)[-1:] if not re.search(r"\d", one.text)
    ]


def _below(panel: Panel, phrase: Phrase) -> list[Phrase]:
    reach = BELOW * max(panel.height, phrase.height)
    return [
        other
        for other in panel.near(phrase.bottom + reach / 2, reach / 2)
        if other.left < phrase.right and other.right > phrase.left
    ][:1]


def is_ruled_between(panel: Panel, left: Phrase, right: Phrase) -> bool:
    slack = panel.height / 2
    return any(
        left.right - slack < x < right.left + slack and y0 < right.middle < y1
        for x, y0, _, y1 in panel.rules.down
    )


def _box_from(phrase: Phrase, start: int) -> Box:
    """Around the words from that character on."""
    return around(phrase.boxes[phrase.text.count(" ", 0, start) :])
