"""Examples for the recogniser: short ribbons of drawn or real lines, before they are worn."""

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from enrichers.ocr import ribbon
from training.reader.phrases import Phrases, cell
from training.reader.typesetting import BASELINE, CELL, EM, FORMULA, LETTER_GAP, Hand, TypeCase

ZOOM = 1.5
"""Ribbons are made larger than the network sees them, so that wear has detail to work on."""
HEIGHT, WIDTH = round(ribbon.HEIGHT * ZOOM), round(384 * ZOOM)
MOST_LETTERS = 64
GAP = 255
"""Marks the columns between two lines. Ink stays below it."""

Piece = tuple[np.ndarray, str]
Example = tuple[np.ndarray, list[int]]
_CODES = {letter: code for code, letter in enumerate(ribbon.ALPHABET)}


def _joined(piece_within: Callable[[int], Piece | None], chance: Random) -> Example:
    """Lays pieces end to end while there is room for them."""
    row, x, label = np.full((HEIGHT, WIDTH), GAP, np.uint8), chance.randrange(12), ""
    for _ in range(8):
        if WIDTH - x < HEIGHT:
            break
        if piece := piece_within(WIDTH - x):
            ink, text = piece
            if ink.shape[1] <= WIDTH - x and len(label) + len(text) < MOST_LETTERS:
                row[:, x : x + ink.shape[1]] = np.minimum(ink, GAP - 1)
                x += ink.shape[1] + round(ribbon.GAP_PIXELS * ZOOM) + chance.randrange(12)
                label = f"{label} {text}".strip()
    return row, [_CODES[letter] for letter in label]


class DrawnRibbons:
    def __init__(self, material: Path) -> None:
        self._phrases, self._case = Phrases(material / "words.json"), TypeCase(material / "faces")

    def example(self, chance: Random) -> Example:
        hand, tokens = self._case.choose(chance), self._phrases.tokens(chance, 12)
        stretch = ribbon.SQUEEZE * chance.lognormvariate(0, 0.13)
        are_short = chance.random() < 0.2
        if are_cells := chance.random() < 0.12:
            tokens = [cell(chance) for _ in tokens]
        elif chance.random() < 0.07:
            share = chance.choice([0.4, 1])
            tokens = [_spaced(t, chance) if chance.random() < share else t for t in tokens]

        def piece_within(room: int) -> Piece | None:
            top = BASELINE - EM * chance.triangular(0.62, 1.05, 0.78)
            bottom = BASELINE + EM * chance.triangular(0.04, 0.42, 0.18)
            scale = stretch * HEIGHT / (bottom - top)
            text, most = "", 1 if are_cells else chance.randint(1, 2) if are_short else 12
            while tokens and most:
                longer = hand.writable(f"{text} {tokens[-1]}")
                if (hand.width(longer) + EM) * scale > room:
                    break
                text, most = longer, most - 1
                tokens.pop()
            chance.shuffle(tokens)
            if not text:
                return None
            bottom += EM * chance.uniform(0, 0.3) * bool(FORMULA.search(text))
            ink = _cut(_in_its_setting(hand, text, chance), top, bottom, scale, room, chance)
            return ink, " ".join(text.replace(LETTER_GAP, "").split())

        return _joined(piece_within, chance)


def _spaced(token: str, chance: Random) -> str:
    if len(token) < 3 or not token.isalpha():
        return token
    start = chance.choice([0, max(0, len(token) - 10)])  # no more fits on a ribbon
    return LETTER_GAP.join(["", *token[start : start + 10], ""])


def _in_its_setting(hand: Hand, text: str, chance: Random) -> tuple[np.ndarray, int, int]:
    """The line with its neighbours and rules, and where its own ink starts and ends."""
    line = hand.set(text)
    left, _, width, _ = cv2.boundingRect(line)
    right = left + width
    if chance.random() < 0.45:
        leading, other = (
            round(EM * chance.uniform(0.98, 1.3)),
            np.roll(line, chance.randrange(400), 1),
        )
        np.maximum(line[: CELL - leading], other[leading:], out=line[: CELL - leading])
        np.maximum(line[leading:], other[: CELL - leading, ::-1], out=line[leading:])
    for odds, y in ((0.1, BASELINE + chance.randint(1, 10)), (0.03, chance.randint(6, 14))):
        if chance.random() < odds:
            rule = line[y : y + chance.randint(1, 3), chance.choice([0, left]) :]
            rule[:, np.arange(rule.shape[1]) % chance.choice([8, 24, 999, 999]) > 2] = 230
    if chance.random() < 0.08:  # the dotted line of a form
        y, size = BASELINE + chance.randint(-4, 7), chance.randint(2, 5)
        pitch = chance.randint(2 * size + 1, 24)
        line[y : y + size, np.arange(line.shape[1]) % pitch < size] = 230
    for x in (left - chance.randint(3, 16), right + chance.randint(0, 14)):
        if chance.random() < 0.07:
            line[:, x : x + chance.randint(1, 4)] = 230
    if len(text) < 8 and chance.random() < 0.06:  # a hatched column of a log
        rows, columns = np.indices(line.shape)
        slant = rows + chance.choice([1, -1]) * columns
        line[slant % chance.randint(16, 40) < chance.randint(2, 4)] = 230
    if chance.random() < 0.03:  # a contour or a pencil stroke
        ends = [(chance.randint(left, right), y) for y in (0, CELL)]
        cv2.line(line, ends[0], ends[1], chance.randint(90, 230), chance.randint(1, 2))
    return line, left, right


def _cut(
    setting: tuple[np.ndarray, int, int], top: float, bottom: float, scale: float, room: int,
    chance: Random,
) -> np.ndarray:  # fmt: skip
    """Cuts a line out as loosely as the detector does."""
    line, left, right = setting
    start, end = left - chance.uniform(-1, 22), right + chance.uniform(-1, 22)
    width = max(8, min(room, round((end - start) * scale)))
    slant = chance.gauss(0, 0.03) if chance.random() < 0.95 else chance.uniform(0, 0.25)
    drift = chance.gauss(0, 2.2)
    matrix = [
        [(end - start) / width, slant, start - slant * HEIGHT / 2],
        [drift / width, (bottom - top) / HEIGHT, top - drift / 2],
    ]
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpAffine(line, np.array(matrix), (width, HEIGHT), flags=flags)


class RealRibbons:
    def __init__(self, material: Path) -> None:
        self._lines: list[tuple[np.ndarray, list[Any]]] = []
        for file in sorted(material.glob("lines/*.json")):
            rows = cv2.imread(str(file.with_suffix(".webp")), cv2.IMREAD_GRAYSCALE)
            page, x = np.hstack(np.vsplit(rows, len(rows) // ribbon.HEIGHT)), 0
            for line in json.loads(file.read_text()):
                ink = ribbon.as_ink(page[:, x : x + line["width"]])
                self._lines.append(((ink * 255).astype(np.uint8), line["words"]))
                x += line["width"]
        self._starts = [
            (line, index)
            for line, (_, words) in enumerate(self._lines)
            for index, word in enumerate(words)
            if word[2]
        ]

    def example(self, chance: Random) -> Example:
        return _joined(lambda room: self._piece(room, chance), chance)

    def _piece(self, room: int, chance: Random) -> Piece | None:
        """A run of words that the teacher was sure of."""
        line, first = chance.choice(self._starts)
        ink, words = self._lines[line]
        cuts = [0, *((a[1] + b[0]) // 2 for a, b in pairwise(words)), ink.shape[1]]
        scale, last = ZOOM * chance.lognormvariate(0, 0.1), first
        while (
            last < len(words) and words[last][2] and (cuts[last + 1] - cuts[first]) * scale < room
        ):
            last += 1
        if cuts[last] - cuts[first] < 4:
            return None
        above, below = chance.gauss(0, 1.5), chance.gauss(0, 1.5)
        matrix = [
            [1 / scale, 0, cuts[first]],
            [0, (ribbon.HEIGHT + above + below) / HEIGHT, -above],
        ]
        piece = cv2.warpAffine(
            ink, np.array(matrix), (int((cuts[last] - cuts[first]) * scale), HEIGHT),
            flags=cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE,
        )  # fmt: skip
        return piece, " ".join(word[2] for word in words[first:last])
