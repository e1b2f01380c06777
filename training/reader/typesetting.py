"""Sets a line glyph by glyph, so that each can be struck askew or faintly, as by a typewriter."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from enrichers.ocr.ribbon import ALPHABET
from training.reader.phrases import FORMULAS

EM, CELL, BASELINE, BEARING = 40, 64, 44, 8
"""Capitals are 0.7 `EM` high. A glyph's origin in its square cell is at `BEARING`, `BASELINE`."""
LETTER_GAP = "\u200b"
"""Between the letters of a word that is spaced out for emphasis. It is no part of the label."""
GLYPHS = [*ALPHABET[1:], "ﬁ", "ﬂ"]
TYPEWRITERS = re.compile(
    r"typewriter|compagnon|cmunt|cmunvt|lmmono|cursor|NimbusMono|FreeMono|Courier Prime(?! [SC])"
    r"|Tlwg|Go-Mono|PTM|LinLibertine_M",
    re.IGNORECASE,
)
OFFICE_FACES = re.compile(r"Liberation|Nimbus|termes|heros|schola|C059|Carlito|OldStandard|routed")
SLANTED = re.compile(r"ital|obli|slant|It$|_R.?I$|cmun(.*[io]|it|sl|st|tx)$", re.IGNORECASE)
FRACTION = re.compile(r"(?<=\d) \d/\d\b")
FORMULA = re.compile(rf"\b(?:{'|'.join(FORMULAS)})\b")


@dataclass
class Glyph:
    ink: np.ndarray
    left: int
    top: int
    advance: float


Face = dict[str, Glyph]


def _glyph(cell: np.ndarray, advance: float) -> Glyph:
    x, y, width, height = cv2.boundingRect(cell)
    return Glyph(cell[y : y + height, x : x + width].copy(), x - BEARING, y, advance)


def _load(file: Path) -> Face:
    cells = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE).reshape(-1, CELL, CELL)
    advances = json.loads(file.with_suffix(".json").read_text())
    return {g: _glyph(cell, advances[g]) for g, cell in zip(GLYPHS, cells) if g in advances}


def _monospaced(face: Face, pitch: int) -> Face:
    """Typewriters had far more faces than there are fonts of them. This makes up others."""
    fitted = {}
    for sign, glyph in face.items():
        height, width = glyph.ink.shape
        wanted = min(pitch - 2, round(width * 1.25) if sign.isalnum() else width)
        ink = (
            cv2.resize(glyph.ink, (wanted, height), interpolation=cv2.INTER_AREA)
            if width
            else glyph.ink
        )
        fitted[sign] = Glyph(ink, (pitch - wanted) // 2, glyph.top, pitch)
    return fitted


def _scaled(glyph: Glyph, scale: float, drop: int) -> Glyph:
    ink = cv2.resize(glyph.ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Glyph(ink, glyph.left, glyph.top + drop, glyph.advance * scale)


class TypeCase:
    def __init__(self, folder: Path) -> None:
        faces = {file.stem: _load(file) for file in sorted(folder.glob("*.png"))}
        faces = {name: face for name, face in faces.items() if " " in face}
        upright = {name: face for name, face in faces.items() if not SLANTED.search(name)}
        real = [face for name, face in upright.items() if TYPEWRITERS.search(name)]
        made_up = [_monospaced(face, 23 + i % 6) for i, face in enumerate(upright.values())]
        self._typed = real * 12 + made_up
        office = [face for name, face in upright.items() if OFFICE_FACES.search(name)]
        self._printed = [*faces.values(), *upright.values(), *office * 6]

    def choose(self, chance: Random) -> Hand:
        is_typed = chance.random() < 0.5
        face = chance.choice(self._typed if is_typed else self._printed)
        if is_typed and chance.random() < 0.3:  # other digits or capitals than the face's own
            other, kind = chance.choice(self._typed), chance.choice([str.isdigit, str.isupper])
            pitch = face["0"].advance
            face = face | {s: g for s, g in other.items() if kind(s) and abs(g.advance - pitch) < 3}
        return Hand(face, is_typed, chance)


class Hand:
    """One face with one way of setting it."""

    def __init__(self, face: Face, is_typed: bool, chance: Random) -> None:
        self.face, self.is_typed, self._chance = face, is_typed, chance
        self._tracking = chance.gauss(0, 1.2) + (chance.random() < 0.06) * chance.uniform(0, 7)
        self._wobble = chance.uniform(0, 2.2) if is_typed else chance.uniform(0, 0.8)
        self._faintness = chance.uniform(0, 0.65) if is_typed else chance.uniform(0, 0.2)
        self._space = 1.0 if is_typed else chance.uniform(0.85, 2.0)
        self._letter_gap = face["0"].advance if is_typed else EM * chance.uniform(0.12, 0.5)
        self._slips = is_typed * chance.choice([0, 0, 0.1, 0.3])
        self._stand_ins = {}
        if is_typed and chance.random() < 0.3:  # machines without keys for 1 and 0
            self._stand_ins = {"1": chance.choice("llI"), "0": "O"}

    def writable(self, text: str) -> str:
        return " ".join(
            "".join(sign for sign in text if sign in self.face or sign == LETTER_GAP).split()
        )

    def width(self, text: str) -> float:
        return sum(self._advance(sign) for sign in text)

    def set(self, text: str) -> np.ndarray:
        """Ink from 0 to 255, `CELL` high, with at least `EM` to spare at either end."""
        random = self._chance.random
        if not self.is_typed and "ﬁ" in self.face and "ﬂ" in self.face and random() < 0.5:
            text = text.replace("fi", "ﬁ").replace("fl", "ﬂ")
        if self._stand_ins:
            text = re.sub(r"\b\d\d+\b", self._with_stand_ins, text)
        line = np.zeros((CELL + 16, int(self.width(text)) + 4 * EM + 30 * text.count(" ")), "u1")
        x = float(EM + BEARING)
        formulas = FORMULA.finditer(text) if random() < 0.8 else []
        lowered = {index for formula in formulas for index in range(*formula.span())}
        fractions = FRACTION.finditer(text) if not self.is_typed and random() < 0.7 else []
        raised = {index for fraction in fractions for index in range(*fraction.span())}
        for index, sign in enumerate(text):
            if index in raised:
                x -= self._advance(sign)
                if sign != " ":
                    small = _scaled(self.face[sign], 0.64, -3)
                    self._strike(line, small, x + self._advance(sign))
                    x += small.advance
            elif sign == " ":
                x += 30 * random() * (random() < 0.12)
            elif index in lowered and sign.isdigit():
                self._strike(line, subscript := self._subscript(self.face[sign]), x)
                x += subscript.advance - self.face[sign].advance
            elif sign != LETTER_GAP:
                slip = 9 * (random() - random()) * (random() < self._slips)  # of the carriage
                self._strike(line, self.face[sign], x + slip)
                if self.is_typed and random() < 0.004:  # a mistake, typed over
                    self._strike(line, self.face[self._chance.choice("aeinrstx")], x, 0.5)
            x += self._advance(sign)
        return line[8:-8]

    def _subscript(self, glyph: Glyph) -> Glyph:
        """A typist turned the roller, and had no smaller type."""
        scale, drop = (1, self._chance.randint(9, 18)) if self.is_typed else (0.66, 16)
        return _scaled(glyph, scale, drop)

    def _with_stand_ins(self, number: re.Match[str]) -> str:
        return "".join(self._stand_ins.get(digit, digit) for digit in number[0])

    def _advance(self, sign: str) -> float:
        if sign == LETTER_GAP:
            return self._letter_gap
        advance = self.face[sign].advance
        if sign == " ":
            return max(advance, 10) * self._space + 2 * max(0, self._tracking)
        return max(3, advance + self._tracking)

    def _strike(self, line: np.ndarray, glyph: Glyph, x: float, force: float = 1.0) -> None:
        random = self._chance.random
        left = round(x + glyph.left + self._wobble * (random() - random()) * 1.3)
        top = round(8 + glyph.top + self._wobble * (random() - random()) * 1.6)
        place = line[top : top + glyph.ink.shape[0], left : left + glyph.ink.shape[1]]
        if place.shape == glyph.ink.shape:
            force *= 1 - self._faintness * random() ** 2
            np.maximum(place, cv2.convertScaleAbs(glyph.ink, alpha=force), out=place)
