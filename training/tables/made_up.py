"""Sets made-up pages as boxes of text, for the kinds of table and of prose that real pages lack."""

import random
import textwrap
from collections.abc import Callable

import numpy as np

from enrichers.tables.finding.graph import Sketch, wording_of
from outcrop.enricher import Box
from outcrop.text.lexicon import LANGUAGES, frequencies
from training.tables.mosaics import OUTSIDE, Example


class MadeUpPage:
    """Lengths are in heights of the text."""

    def __init__(self, seed: int) -> None:
        self._chance = chance = random.Random(seed)
        self._vocabulary = list(frequencies(chance.choice(["en", "en", *LANGUAGES])))[:5000]
        self._letter, self._leading = chance.uniform(0.38, 0.68), chance.uniform(1.0, 1.45)
        self._width, self._y = chance.randint(45, 105) * self._letter, 0.0
        self._case: Callable[[str], str] = str.upper if chance.random() < 0.08 else str
        self._is_spread = chance.random() < 0.2
        self._pieces: list[tuple[str, Box, int]] = []
        self._across: list[Box] = []
        self._down: list[Box] = []
        self._table, self._count = OUTSIDE, 0

    def example(self) -> Example:
        blocks = [self._paragraph, self._list, self._heading, self._formula, self._chart]
        blocks += [self._captioned_table]
        for block in self._chance.choices(
            blocks, [4, 2, 2, 0.6, 0.6, 4], k=self._chance.randint(2, 6)
        ):
            if self._y < 50:
                block()
                self._y += self._chance.uniform(0.3, 2.5)
        texts, boxes, tables = zip(*self._pieces)
        parts = (boxes, list(map(wording_of, texts)), self._across, self._down)
        arrays = [
            np.array(part, np.float32).reshape(len(part), -1)
            if part
            else np.zeros((0, 4), np.float32)
            for part in parts
        ]
        return Example(Sketch(*arrays), np.array(tables))

    def _words(self, fewest: int, most: int, rare: bool = False) -> str:
        chance, first = self._chance, 150 if rare else 1
        ranks = (
            first * (5000 / first) ** chance.random() for _ in range(chance.randint(fewest, most))
        )
        words = (self._vocabulary[int(rank) - 1] + "," * (chance.random() < 0.07) for rank in ranks)
        return " ".join(words).rstrip(",").capitalize()

    def _put(self, text: str, x: float, y: float, room: float = 0, align: float = 0) -> None:
        width = len(text) * self._letter
        left = x + (room - width) * align
        self._pieces.append((self._case(text), (left, y, left + width, y + 1), self._table))

    def _wrapped(self, text: str, width: float) -> list[str]:
        return textwrap.wrap(text, max(4, round(width / self._letter)))

    def _prose(self, text: str, x: float = 0, align: float = 0) -> None:
        for line in self._wrapped(text, self._width - x):
            words = line.split()
            cuts = [
                n for n in range(1, len(words)) if self._is_spread and self._chance.random() < 0.25
            ]
            left = x + (self._width - x - len(line) * self._letter) * align
            for start, end in zip([0, *cuts], [*cuts, len(words)]):
                self._put(part := " ".join(words[start:end]), left, self._y)
                left += len(part) * self._letter + self._chance.uniform(0.75, 1.3)
            self._y += self._leading

    def _paragraph(self) -> None:
        self._prose(self._words(6, 70) + self._chance.choice("...:"))

    def _heading(self) -> None:
        if self._chance.random() < 0.5:
            self._put(f"{self._chance.randint(1, 9)}.{self._chance.randint(0, 9)}", 0, self._y)
            self._prose(self._words(1, 5, True), self._chance.uniform(3, 6))
        else:
            self._prose(self._words(1, 6, True), align=self._chance.choice([0, 0.5]))

    def _list(self) -> None:
        chance = self._chance
        mark = chance.choice(["•", "-", "{}.", "({})", "[{}]", "4.{}", "{})", "a)", "o"])
        indent, gap, most = (
            chance.uniform(0, 5),
            chance.choice([0, 0.5, 1.2]),
            chance.choice([5, 15, 40]),
        )
        hang = len(mark) * self._letter + chance.uniform(0.8, 3)
        for number in range(1, chance.randint(3, 9)):
            self._put(mark.format(number), indent, self._y)
            self._prose(self._words(2, most) + ".", indent + hang)
            self._y += gap

    def _formula(self) -> None:
        chance = self._chance
        for number in range(chance.randint(1, 3)):
            x = chance.uniform(3, 8)
            for part in [
                "a",
                "=",
                *chance.choices(["k", "x2", "+", "(1 - n)", "2", "dt", "0.5"], k=4),
            ]:
                self._put(part, x, self._y + chance.choice([0, 0, 0.7, -0.7]))
                x += len(part) * self._letter + chance.uniform(0.7, 1.6)
            self._put(f"({number + 1})", 0, self._y, self._width, 1)
            self._y += 2.6

    def _chart(self) -> None:
        chance, top = self._chance, self._y
        ticks, step, pitch = (
            chance.randint(4, 9),
            chance.choice([1, 5, 20, 0.5]),
            chance.uniform(1.5, 3),
        )
        right, bottom = self._width * chance.uniform(0.6, 1), top + ticks * pitch
        has_grid = chance.random() < 0.5
        for tick in range(ticks + 1):
            y = bottom - tick * pitch
            self._put(f"{tick * step}", 0, y - 0.5, 4, 1)
            self._across += [(5, y, right, y)] * (has_grid or not tick)
        self._down.append((5, top, 5, bottom))
        count, is_named = chance.randint(3, 9), chance.random() < 0.4
        room = (right - 5) / count
        for place in range(count):
            label = (
                self._wrapped(self._words(1, 3, True), room)[:3]
                if is_named
                else [str(1990 + place)]
            )
            for row, line in enumerate(label):
                self._put(
                    line[: int(room / self._letter) - 1] or "a",
                    5 + place * room,
                    bottom + 0.5 + row,
                    room,
                    0.5,
                )
            if chance.random() < 0.4:
                self._put(
                    f"{chance.uniform(0, 99):.1f}",
                    5 + place * room,
                    chance.uniform(top, bottom - 1),
                    room,
                    0.5,
                )
        self._y = bottom + 4.5
        self._prose(f"Figure {ticks}. {self._words(3, 14)}")

    def _captioned_table(self) -> None:
        chance = self._chance
        place = chance.choice(["above", "above", "above", "plain", "below", "none"])
        label = chance.choice(["Table {}.", "TABLE {}", "Tab. {}:", "Tabelle {}"]).format(
            chance.randint(1, 20)
        )
        if place in ("above", "plain"):
            align = chance.choice([0, 0.5])
            for text in (
                chance.choice([[f"{label} "], [label, ""], [label, "", ""]])
                if place == "above"
                else [""]
            ):
                self._prose(text + self._words(2, 12) * (text != label), align=align)
            self._y += chance.uniform(0.2, 2)
        self._table = self._count = self._count + 1
        self._rows()
        self._table = OUTSIDE
        self._y += chance.uniform(0.2, 1.5)
        if place == "below":
            self._prose(f"{label} {self._words(3, 20)}")
        for _ in range(chance.choice([0, 0, 1, 2])):
            self._prose(chance.choice(["Source: ", "* ", "Note: ", "a ", ""]) + self._words(3, 25))

    def _column(self, is_first: bool) -> tuple[Callable[[], str], int]:
        """What makes its cells, and its width in letters."""
        chance = self._chance
        digits, places, unit = (
            chance.randint(1, 5),
            chance.randint(0, 2),
            chance.choice(["", "", "", "", " m", "%", "."]),
        )

        def number() -> str:
            return f"{chance.uniform(0, 10**digits):.{places}f}"

        most = chance.choice([8, 20, 40])
        kinds: list[tuple[Callable[[], str], int]] = [
            (lambda: number() + unit, digits + places + 3),
            (lambda: f"{number()} - {number()}{unit}", 2 * (digits + places) + 7),
            (lambda: f"BH{chance.randint(1, 10**digits)}", digits + 3),
            (lambda: self._words(1, 3, True), chance.randint(14, 30)),
            (lambda: self._words(2, most), chance.randint(22, 60)),
        ]
        return chance.choices(kinds, [2, 2, 2, 4, 1] if is_first else [8, 0.6, 0.6, 2, 1.8])[0]

    def _rows(self) -> None:
        chance = self._chance
        columns = [
            self._column(not place) for place in range(chance.choice([2, 2, 3, 3, 4, 5, 6, 9]))
        ]
        gutter = chance.uniform(0.9, 3)
        widths = np.array([letters * self._letter + gutter for _, letters in columns])
        widths += max(0, (self._width * chance.uniform(0.5, 1.1) - widths.sum()) / len(widths))
        xs = (
            np.cumsum([0, *widths]) + max(0, self._width - widths.sum()) * chance.choice([0, 0.5])
        ).tolist()
        aligns = [0 if letters > 13 else chance.choice([0, 0.5, 1]) for _, letters in columns]
        style = chance.choice(["none", "none", "head", "head", "rows", "frame", "grid", "grid"])
        padding, top = (
            chance.choice([0, 0, 0.3, 0.6, 1.2]) + 0.3 * (style in ("rows", "grid")),
            self._y,
        )
        gaps = [0, *(chance.choice([0, 0, 0, 0.2, 0.7]) for _ in columns[1:])]
        groups, heading_align = chance.choice([0, 0, 0.12, 0.25]), chance.choice([0, 0, 0.5])

        def row(cells: list[str], is_ruled: bool) -> None:
            wrapped = [self._wrapped(cell, width - gutter) for cell, width in zip(cells, widths)]
            for lines, x, width, align in zip(wrapped, xs, widths, aligns):
                for number, line in enumerate(lines):
                    self._put(
                        line,
                        x + gutter / 2,
                        self._y + number * self._leading,
                        width - gutter,
                        align,
                    )
            self._y += max(map(len, wrapped)) * self._leading + padding
            self._across += [(xs[0], self._y - 0.2, xs[-1], self._y - 0.2)] * is_ruled

        row([""] * len(columns), style != "none")
        if chance.random() < 0.8:
            if len(columns) > 3 and chance.random() < 0.4:
                self._put(self._words(1, 3, True), xs[2], self._y, xs[-1] - xs[2], 0.5)
                self._y += self._leading + 0.3
            row([self._words(1, chance.choice([1, 3]), True) for _ in columns], style != "none")
            self._y += chance.uniform(0, 1) * (style in ("none", "head"))
        for number in range(chance.choice([2, 3, 5, 8, 12, 20, 30])):
            if self._y - top > 55:
                break
            if chance.random() < groups or (groups and not number):
                self._y += chance.uniform(0, 1.5)
                heading = self._wrapped(self._words(1, 8, True), xs[-1] - xs[0] - gutter)[0]
                self._put(
                    heading, xs[0] + gutter / 2, self._y, xs[-1] - xs[0] - gutter, heading_align
                )
                self._y += self._leading + padding + chance.choice([0, 0.8])
            cells = [make() * (chance.random() >= gap) for (make, _), gap in zip(columns, gaps)]
            row(cells, style in ("rows", "grid"))
        row([""] * len(columns), style in ("head", "frame"))
        if style in ("frame", "grid"):
            self._down += [(x, top, x, self._y - padding) for x in xs]
