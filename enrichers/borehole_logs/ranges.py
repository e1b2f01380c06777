"""Reads a log that is a list: each description opens with its range of depths."""

import re
import statistics
from itertools import pairwise, permutations
from typing import NamedTuple

from enrichers.borehole_logs.inches import decimal_feet
from enrichers.borehole_logs.panel import Panel, rows_of, wording
from enrichers.borehole_logs.sheet import Strata
from enrichers.borehole_logs.vocabulary import (
    DEPTH,
    END_NOTE,
    FEET,
    FOOT_M,
    ground_words,
    metres_per_unit,
    pattern,
)
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Layer

_DEPTH, _UNIT = r"\d{1,4}(?:[.,]\d{1,2})?", r"(?:c?m\b\.?|ft\b\.?|feet\b|['’])"
RANGE = pattern(
    rf"(?:(?:(?:from|von|de|da|van) (?:m\.? ?)?)?(?:(?P<top>-?{_DEPTH})|GL|surface) ?{_UNIT}? ?"
    rf"(?:[-–—÷]{{1,2}}|to|bis|[àa]|tot)|bis|jusqu['’]à|fino a|tot|[-–—]) ?(?:m\.? ?(?=\d))?"
    rf"-?(?P<bottom>{_DEPTH})(?![.,]?\d) ?(?P<unit>{_UNIT})?(?=[\s:;]|$)(?! ?(?:%|°|mm\b))[\s:;]*"
)
LONGEST = 7
"""The most words in a range."""
MOST_CHAINS = 8
GAP = 3.0
"""In heights of the text: a description ends at a wider gap."""


class Range(NamedTuple):
    top: float | None
    bottom: float
    unit: str | None
    opening: Phrase


def read_range(text: str) -> tuple[float | None, float, str | None, int] | None:
    """The top, bottom and unit of the range that opens the text, and its length in words."""
    if not (found := RANGE.match(plain := decimal_feet(text))):
        return None
    top = abs(float(found["top"].replace(",", "."))) if found["top"] else None
    bottom = float(found["bottom"].replace(",", "."))
    is_rising = top is None or top < bottom
    words = len(text.split()) - len(plain[found.end() :].split())
    return (top, bottom, found["unit"], max(words, 1)) if is_rising else None


def read_ranges(panel: Panel) -> Strata | None:
    if not (chains := _chains(panel)):
        return None
    ranges, layers = chains[0], None
    # The list may be set in two columns.
    for first, second in permutations(chains[:MOST_CHAINS], 2):
        x = min(one.opening.left for one in second) - panel.height
        is_beside = x > max(one.opening.right for one in first) + 5 * panel.height
        if is_beside and ranges in (first, second) and first[-1].bottom == second[0].top:
            left, top, right, bottom = panel.box
            layers = _layers(panel.part((left, top, x, bottom)), first)
            layers += _layers(panel.part((x, top, right, bottom)), second)
            break
    layers = layers or _layers(panel, ranges)
    described = sum(bool(ground_words(layer.description)) for layer in layers)
    return Strata(layers=layers, form="listed") if 2 * described >= len(layers) else None


def _layers(panel: Panel, ranges: list[Range]) -> list[Layer]:
    h = panel.height
    left = min(one.opening.left for one in ranges)
    after = statistics.median(one.opening.right for one in ranges)
    taken = {box for one in ranges for box in one.opening.boxes}
    top = ranges[0].opening.top
    right = min(
        (x for x, y0, _, y1 in panel.rules.down if y0 < top + h < y1 and x > _prose(panel, after)),
        default=panel.box[2],
    )
    beside = [
        p for one in ranges for p in panel.near(one.opening.middle, h / 2) if ground_words(p.text)
    ]
    if beside and all(piece.right < left + h for piece in beside):  # the words come first
        left, right = min(piece.left for piece in beside), left
    pieces = [
        Phrase([word for word, _ in kept], [box for _, box in kept])
        for piece in panel.pieces
        if left - h < piece.left < right and piece.middle > top - h
        if (kept := [pair for pair in zip(piece.words, piece.boxes) if pair[1] not in taken])
    ]
    unit, rows, layers = _unit(panel, ranges), list(rows_of(pieces))[::-1], list[Layer]()
    for one, following in zip(ranges, [*ranges[1:], None]):
        block, end = [one.opening], following.opening.top if following else panel.box[3]
        while rows and rows[-1].middle < end:
            row = rows.pop()
            if row.top - block[-1].bottom < GAP * h and not END_NOTE.match(row.text):
                block.append(row)
        from_m = layers[-1].to_m if layers else 0.0
        layers.append(
            Layer(
                page=panel.page.number, box=panel.on_page(row.box for row in block),
                from_m=from_m if one.top is None else round(one.top * unit, 2),
                to_m=round(one.bottom * unit, 2), description=wording(block[1:]),
            )
        )  # fmt: skip
    return layers


def _prose(panel: Panel, after: float) -> float:
    """Where the descriptions start."""
    lefts = [p.left for p in panel.pieces if p.right > after and ground_words(p.text)]
    return max(statistics.median(lefts), after) + panel.height if lefts else after


def _chains(panel: Panel) -> list[list[Range]]:
    """Ranges below each other, without those that lie within another. The best chain is first."""
    found, h = [], panel.height
    for row in rows_of(panel.pieces):
        gaps = [b[0] - a[2] for a, b in pairwise(row.boxes)]
        for start in (0, *(index for index, gap in enumerate(gaps, 1) if gap > 0.7 * h)):
            words = row.words[start : start + LONGEST]
            if read := read_range(" ".join(word.text for word in words)):
                own = slice(start, start + read[3])
                found.append(Range(*read[:3], Phrase(row.words[own], row.boxes[own])))
    chains: dict[int, list[Range]] = {}
    for one in found:
        place = round(one.opening.left / (3 * h))
        for key in (place - 1, place, place + 1):
            chain = chains.setdefault(key, [])
            if not chain or one.bottom > chain[-1].bottom or one.top == 0:
                chain.append(one)
    # Dashes alone are a list's bullets or minus signs.
    listed = [
        one for one in chains.values() if one[0].top is not None or one[0].opening.text[0].isalpha()
    ]
    return sorted(listed, key=lambda chain: (-_meetings(chain), -len(chain)))


def _meetings(ranges: list[Range]) -> int:
    return sum(b.top in (None, a.bottom) for a, b in pairwise(ranges))


def _unit(panel: Panel, ranges: list[Range]) -> float:
    units = " ".join(one.unit or "" for one in ranges)
    if re.search("['’]", units) or FEET.search(units):
        return FOOT_M
    first = ranges[0].opening
    above = panel.heading(first.left, first.right, first.top, 4)
    headings = (text for text, _ in panel.labels if DEPTH.search(text))
    return next(filter(None, map(metres_per_unit, (units, above, *headings))), panel.usual_unit)
