"""Reads again, without the rules around them, the cells that look wrong."""

import math
import re
import statistics
from collections import defaultdict
from typing import NamedTuple

from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.grid import Grid
from enrichers.tables.grid.entries import Entry
from enrichers.tables.grid.text_lines import is_value
from enrichers.tables.proofreading.columns import Column, Heading
from enrichers.tables.proofreading.ink import Ink
from enrichers.tables.proofreading.signs import (
    has_capital,
    in_its_case,
    lacks_digit,
    lacks_sign,
    raised_signs,
)
from enrichers.tables.proofreading.spellings import spellings_of
from outcrop.enricher import Box
from outcrop.text.indices import with_raised_end

MOST_READINGS, LONGEST = 30, 70
POSSIBLE, DOUBTED, SURE = 0.1, 0.7, 0.9
FIRST_READING = 0.6
"""Its weight beside the second."""
_PARTED_NUMBER = re.compile(r"[-<]?\d*(?:\. | \.)\d+")
_LETTERS = re.compile(r"(?=(?:.*[a-z]){3})(?:[a-zCOSUVWXZ1], ?)+[a-zCOSUVWXZ1]")
"""A list of small letters, as of the parts of a permit."""


class _Case(NamedTuple):
    entry: Entry
    blots: list[Box]
    context: Column | Heading


def look_again(grid: Grid, ink: Ink, recogniser: LineRecogniser) -> None:
    """At the most suspect first. What there is no time for is marked."""
    cases = _cases(grid)
    suspects = [(suspicion, case) for case in cases if (suspicion := _suspicion(case, ink))]
    suspects.sort(key=lambda suspect: -suspect[0])
    for _, case in suspects[:MOST_READINGS]:
        _settle(case, spellings_of(case.blots, ink, recogniser), ink.height)
    for suspicion, (entry, *_) in suspects[MOST_READINGS:]:
        if suspicion > 1:
            entry.reword(entry.text, min(entry.confidence, DOUBTED))
    _follow_heights(cases, ink.height)


def _follow_heights(cases: list[_Case], height: float) -> None:
    """OCR sees a word alone, and so cannot tell how high it stands or how tall it is."""
    digits = [
        y1 - y0 for entry, blots, _ in cases if entry.text.isdigit() for _, y0, _, y1 in blots
    ]
    capitals = statistics.median(digits or [0])
    for entry, blots, _ in cases:
        text, words = entry.text, entry.text.split()
        if text[-1:].isdigit() and (count := raised_signs(blots, height)):
            is_counted = len(blots) == len(_unspaced(text))
            entry.reword(with_raised_end(text, count * is_counted), min(entry.confidence, DOUBTED))
        elif text.isdigit() and blots[-1][3] - min(blot[1] for blot in blots) > 1.35 * capitals:
            entry.reword(text, min(entry.confidence, DOUBTED))  # it may end in a fraction
        elif _PARTED_NUMBER.fullmatch(text):
            entry.reword(_unspaced(text), entry.confidence)
        elif has_capital(text, blots, height):
            entry.reword(text[0].upper() + text[1:], entry.confidence)
        elif _LETTERS.fullmatch(text):
            entry.reword(text.lower().replace("1", "l"), entry.confidence)
        elif len(words) == len(entry.tokens):
            cased = (in_its_case(w, token.blots, capitals) for w, token in zip(words, entry.tokens))
            entry.reword(" ".join(cased), entry.confidence)


def _cases(grid: Grid) -> list[_Case]:
    texts = defaultdict[int, list[str]](list)
    for cell in (cell for cell in grid.cells if cell.rows.start >= grid.header_rows):
        texts[cell.columns.start] += [entry.text for entry in cell.entries]
    columns = {number: Column(own) for number, own in texts.items()}
    names = (e.text for c in grid.cells if c.rows.start < grid.header_rows for e in c.entries)
    heading = Heading(any(name.isdigit() and name != "8" for name in names))
    return [
        _Case(
            entry,
            blots,
            heading if cell.rows.start < grid.header_rows else columns[cell.columns.start],
        )
        for cell in grid.cells
        for entry in cell.entries
        if len(entry.text) <= LONGEST and not any(token.is_turned for token in entry.tokens)
        if (blots := sorted(blot for token in entry.tokens for blot in token.blots))
    ]


def _suspicion(case: _Case, ink: Ink) -> float:
    entry = case.entry
    if not entry.text.strip("-"):
        return 0
    return (
        (1 - entry.confidence) * (entry.confidence < SURE)
        + (not all(token.blots for token in entry.tokens))
        + 0.5 * case.context.is_odd(entry.text)
        + 2 * lacks_digit(entry.text, case.blots, ink.height)
        + 3 * lacks_sign(entry.text, case.blots, ink.height)
    )


def _settle(case: _Case, seen: dict[str, float], height: float) -> None:
    """Weighs both readings by how well each fits its column."""
    entry, context, old = case.entry, case.context, case.entry.text
    if not seen:
        return
    spaced = {_unspaced(text): text for text in (*reversed(seen), old)}
    second = defaultdict[str, float](float)
    for text, chance in seen.items():
        second[spaced[_unspaced(text)]] += chance
    chances = {
        text: chance
        for text, chance in second.items()
        if chance > POSSIBLE and not _has_lost_sign(text, old)
    }
    chances[old] = second[old] + FIRST_READING * entry.confidence
    for text, chance in list(chances.items()):
        for alike in context.lookalikes(text):
            chances[alike] = max(chances.get(alike, 0), POSSIBLE * chance)
    best = max(chances, key=lambda text: math.log(chances[text] + 1e-6) + context.fit(text, old))
    confidence = second[best] * (SURE if context.is_odd(best) else 1)
    if best != old or lacks_sign(best, case.blots, height):
        confidence = min(confidence, DOUBTED)
    entry.reword(best, confidence)


def _has_lost_sign(text: str, old: str) -> bool:
    """A point that touches a rule is wiped out with it."""
    before, after = (re.findall(r"[-.,°]", _unspaced(one)) for one in (old, text))
    return is_value(old) and len(after) < len(before)


def _unspaced(text: str) -> str:
    return text.replace(" ", "")
