"""Tells a dash, a minus and a decimal point by their ink, since OCR often drops them."""

import math
import re
import statistics
from itertools import takewhile

from outcrop.enricher import Box

_NUMBER = re.compile(r"[-–−]?[\d.,]+")


def is_dash(blot: Box, height: float) -> bool:
    length, thickness = blot[2] - blot[0], blot[3] - blot[1]
    return thickness < 0.25 * height and length > max(0.17 * height, 1.25 * thickness)


def _has_minus(blots: list[Box], height: float) -> bool:
    """`blots` are those of a cell, from the left."""
    first, *rest = blots
    if not rest or not is_dash(first, height) or first[2] > rest[0][0] + 0.1 * height:
        return False
    top, bottom = min(blot[1] for blot in rest), max(blot[3] for blot in rest)
    return 0.25 < ((first[1] + first[3]) / 2 - top) / (bottom - top) < 0.8


def in_its_case(word: str, blots: list[Box], capitals: float) -> str:
    """Some letters differ from their capitals only in height."""
    if not blots or word.lower().strip("cosuvwxz"):
        return word
    is_tall = max(y1 - y0 for _, y0, _, y1 in blots) > 0.87 * capitals
    return word if is_tall else word.lower()


def has_capital(text: str, blots: list[Box], height: float) -> bool:
    """Whether a first letter that looks alike in both cases is as tall as a b, d, k or l after it."""
    (left, top, right, _), *rest = blots
    if not rest or not re.match("[cosuvwxz][a-z]*[bdhkl]", text):
        return False
    # Letters that touch are one blot.
    joined = text[1 : math.ceil(len(text) * (right - left) / (rest[-1][2] - left) - 0.3)]
    is_tall = top < min(blot[1] for blot in rest) + 0.1 * height
    return is_tall and not joined.strip("acegmnopqrsuvwxyz")


def raised_signs(blots: list[Box], height: float) -> int:
    """How many small ones stand above the line at the end of a cell."""
    top, foot = (statistics.median(blot[side] for blot in blots[-6:-1] or blots) for side in (1, 3))

    def is_raised(blot: Box) -> bool:
        return blot[3] < foot - 0.2 * height and blot[1] < top + 0.1 * height

    raised = list(takewhile(is_raised, reversed(blots)))
    is_digit = raised and raised[0][3] - raised[0][1] > 0.3 * height and raised[0][1] < top
    return len(raised) if is_digit else 0


def lacks_digit(text: str, blots: list[Box], height: float) -> bool:
    tall = sum(y1 - y0 > 0.45 * height for _, y0, _, y1 in blots)
    return bool(_NUMBER.fullmatch(text)) and tall > sum(map(str.isdigit, text))


def lacks_sign(text: str, blots: list[Box], height: float) -> bool:
    """Whether the ink of a number has a minus or a point that its text has not."""
    if not _NUMBER.fullmatch(text):
        return False
    if _has_minus(blots, height) and text[0] not in "-–−":
        return True
    foot = statistics.median(blot[3] for blot in blots)
    return not re.search("[.,]", text) and any(
        min(x1 - x0, y1 - y0) > 0.08 * height
        and max(x1 - x0, y1 - y0) < 0.35 * height
        and abs(y1 - foot) < 0.2 * height
        for x0, y0, x1, y1 in blots[:-1]
    )
