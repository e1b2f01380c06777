"""Old logs give feet and inches. They are read as feet with decimals."""

import re
from dataclasses import replace

from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import pattern
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Word

FEET_AND_INCHES = pattern(
    r"(?<![\d.,])(\d{1,4}) ?(?:['’]|ft\.?)[ -]?(1[01]|\d) ?(?:[\"”]|['’]{2}|ins?\b\.?)"
)
OF_FEET, OF_INCHES = pattern(r"\W?(?:ft|feet)\W{0,2}"), pattern(r"\W?(?:ins?|inch(?:es)?)\W{0,2}")
MOST_PAIRS = 6
WIDEST = 5
"""In heights of the text: from the heading of feet to that of their inches."""


def decimal_feet(text: str) -> str:
    return FEET_AND_INCHES.sub(lambda found: _feet(found[1], found[2]), text)


def _feet(feet: str, inches: str) -> str:
    return f"{int(feet) + int(inches) / 12:.2f}'"


def with_decimal_feet(panel: Panel) -> Panel:
    """The same panel if it has no inches."""
    pieces = [_rewritten(piece) for piece in panel.pieces]
    for left, middle, right, top in _columns(panel)[:MOST_PAIRS]:
        inside = [p for p in pieces if p.top > top and left < (p.left + p.right) / 2 < right]
        rows: dict[Phrase, list[Phrase]] = {}
        for piece in sorted(inside, key=lambda piece: piece.middle):
            if re.fullmatch(r"(?:\d{1,4}|[-–—])(?: (?:\d\d?|[-–—]))?", piece.text):
                first = next((one for one in [*rows][-1:] if one.is_beside(piece)), piece)
                rows.setdefault(first, []).append(piece)
        taken = {piece for row in rows.values() for piece in row}
        pieces = [piece for piece in pieces if piece not in taken]
        pieces += [_joined(row, left, middle) for row in rows.values()]
    return panel if pieces == panel.pieces else replace(panel, pieces=pieces)


def _rewritten(piece: Phrase) -> Phrase:
    if not FEET_AND_INCHES.fullmatch(piece.text):
        return piece
    return Phrase([Word(decimal_feet(piece.text), piece.words[0].box)], [piece.box])


def _columns(panel: Panel) -> list[tuple[float, float, float, float]]:
    """For each pair its left edge, the line between the two, its right edge and its top."""
    h = panel.height
    words = [
        (w.text, box)
        for p in panel.pieces
        if len(p.words) < 5 and not re.search(r"\d", p.text)
        for w, box in zip(p.words, p.boxes)
    ]
    feet = [box for text, box in words if OF_FEET.fullmatch(text)]
    return [
        (a[0] - h, (a[2] + b[0]) / 2, b[2] + h / 2, b[3] - h / 2)
        for text, b in words
        if OF_INCHES.fullmatch(text)
        for a in feet
        if abs(a[3] - b[3]) < h / 2 and -h / 2 < b[0] - a[2] < WIDEST * h
    ]


def _joined(row: list[Phrase], left: float, middle: float) -> Phrase:
    parts = {
        box[0] + box[2] > 2 * middle: word.text
        for piece in row
        for word, box in zip(piece.words, piece.boxes)
        if word.text.isdecimal()
    }
    word = Word(_feet(parts.get(False, "0"), parts.get(True, "0")), row[0].words[0].box)
    return Phrase([word], [(left, row[0].top, middle, row[0].bottom)])
