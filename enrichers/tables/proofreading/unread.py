"""Ink within a table for which OCR gave no word: lone digits, dashes, and signs at a word's end."""

import re
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from enrichers.layout.boxes import around, middle_of, touching
from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.grid.text_lines import Token
from enrichers.tables.proofreading.ink import Ink
from enrichers.tables.proofreading.signs import is_dash
from enrichers.tables.proofreading.spellings import spellings_of
from outcrop.enricher import Box

LETTER, NEAR, BEARING, TWO_LINES = 0.35, 0.45, 0.08, 1.6
"""In heights of the text."""
DASHES_OF_A_RULE, MOST_READINGS = 4, 60
INCOMPLETE, LEGIBLE = 0.1, 0.4
"""Confidences."""


@dataclass
class Completed:
    pieces: list[list[Token]]
    rules: list[Box] = field(default_factory=list)
    """Those that are typed as dashes."""
    illegible: list[Box] = field(default_factory=list)


def completed(pieces: list[list[Token]], ink: Ink, recogniser: LineRecogniser) -> Completed:
    height = ink.height
    dropped = _misplaced([token for piece in pieces for token in piece], ink)
    pieces = [kept for piece in pieces if (kept := [t for t in piece if t not in dropped])]
    tokens = [token for piece in pieces for token in piece]
    clumps = _clumps(_fit_to_ink(tokens, ink), height)
    pieces = [kept for piece in pieces if (kept := [t for t in piece if not _is_rule(t, height)])]
    found, readings = Completed(pieces), 0
    boxes = list(map(around, clumps))
    reaches = [
        (x0 - NEAR * height, y0, x1 + NEAR * height, y1) for x0, y0, x1, y1 in map(_axis, boxes)
    ]
    sides = np.array([(token.left, token.right) for token in tokens]).reshape(-1, 2)
    levels = np.array([token.middle for token in tokens])
    for blots, box, near in zip(clumps, boxes, touching(reaches, [t.box for t in tokens])):
        left, level, right, _ = _axis(box)
        token = Token("-" * len(blots), left, level - height / 2, right, level + height / 2)
        token.blots = blots
        are_dashes = all(is_dash(blot, height) for blot in blots)
        has_letter = any(blot[3] - blot[1] > LETTER * height for blot in blots)
        is_on_a_line = abs(levels - level).min(initial=np.inf) < 0.25 * height
        is_in_column = bool(
            ((sides[:, 0] < right + height / 2) & (sides[:, 1] > left - height / 2)).any()
        )
        hosts = [tokens[i] for i in near if not ink.is_ruled_between(tokens[i].box, box)]
        if not has_letter and sum(is_dash(blot, height) for blot in blots) >= DASHES_OF_A_RULE:
            found.rules += [] if is_on_a_line else [_axis(box)]
        elif not has_letter and not (are_dashes and is_on_a_line):
            continue
        elif hosts and len(blots) < 3:
            if has_letter or not hosts[-1].text[0].isalpha():
                _join(hosts[-1], blots)
        elif len(blots) < 3 and not (is_on_a_line and is_in_column):
            continue  # dirt
        elif are_dashes:
            found.pieces += [[token]] * (right - left < 2.5 * height)
        else:
            seen = (
                spellings_of(blots, ink, recogniser)
                if (readings := readings + 1) <= MOST_READINGS
                else {}
            )
            token.text, token.confidence = next(iter(seen.items()), ("", 0))
            if token.confidence > (INCOMPLETE if is_on_a_line else LEGIBLE) and re.search(
                r"[^\W_]|[%<>*]", token.text
            ):
                found.pieces.append([token])
            elif is_on_a_line:
                found.illegible.append(box)
    return found


def _misplaced(tokens: list[Token], ink: Ink) -> set[Token]:
    """Words that lie over two lines, and scraps within another word, such as its comma."""
    height, dropped = ink.height, set()
    middles = [middle_of(token.box) for token in tokens]
    for token, near in zip(tokens, touching(middles, [token.box for token in tokens])):
        hosts = [tokens[i] for i in near if len(tokens[i].text) > max(2, len(token.text))]
        if hosts and len(token.text) < 3:
            dropped.add(token)
            hosts[0].confidence = min(hosts[0].confidence, LEGIBLE)
    for token in (t for t in tokens if t.bottom - t.top > TWO_LINES * height and not t.is_turned):
        middle = (ink.blots[:, :2] + ink.blots[:, 2:]) / 2
        own = ink.blots[((middle > token.box[:2]) & (middle < token.box[2:])).all(axis=1)]
        own = own[own[:, 3] - own[:, 1] > LETTER * height]
        if len(own) and own[:, 1].max() > own[:, 3].min():
            dropped.add(token)
    return dropped


def _is_rule(token: Token, height: float) -> bool:
    """A stroke that was read as a letter, and of which no ink is left without the rules."""
    return token.text in "1Il|[]" and all(y1 - y0 < LETTER * height for _, y0, _, y1 in token.blots)


def _fit_to_ink(tokens: list[Token], ink: Ink) -> list[Box]:
    """Gives each word the blots that it covers most, and their width. Returns the others."""
    height, blots = ink.height, list(map(tuple, ink.blots.tolist()))
    boxes = [(t.left, t.top - 0.1 * height, t.right, t.bottom + 0.1 * height) for t in tokens]
    left_over = []
    for blot, near in zip(blots, touching(list(map(_axis, blots)), boxes)):
        if near:
            max((tokens[index] for index in near), key=partial(_claim, blot)).blots.append(blot)
        else:
            left_over.append(blot)
    for token in (token for token in tokens if token.blots):
        left, _, right, _ = around(token.blots)
        if right - left > 0.5 * (token.right - token.left - height):  # or most of it is too faint
            token.left, token.right = left - BEARING * height, right + BEARING * height
    return left_over


def _claim(blot: Box, token: Token) -> float:
    shared = min(blot[2], token.right) - max(blot[0], token.left)
    return shared - abs((blot[1] + blot[3]) / 2 - token.middle) / 2


def _join(token: Token, blots: list[Box]) -> None:
    token.left, _, token.right, _ = around([token.box, *blots])
    token.blots += blots
    token.confidence = min(token.confidence, INCOMPLETE)


def _axis(box: Box) -> Box:
    middle = (box[1] + box[3]) / 2
    return box[0], middle, box[2], middle


def _clumps(blots: list[Box], height: float) -> list[list[Box]]:
    """Runs of blots along a line. A point counts as high as a small letter."""
    blots = sorted(blots)
    raised = [(x0, min(y0, y1 - 0.4 * height), x1, y1) for x0, y0, x1, y1 in blots]
    reaches = [(x0 - NEAR * height, y0, x0, y1) for x0, y0, _, y1 in raised]
    clumps: list[list[Box]] = []
    clump_of: list[list[Box]] = []
    for index, (blot, near) in enumerate(zip(blots, touching(reaches, raised))):
        before = [other for other in near if other < index]
        clump_of.append(clump_of[max(before)] if before else [])
        if not before:
            clumps.append(clump_of[-1])
        clump_of[-1].append(blot)
    return clumps
