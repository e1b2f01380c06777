"""Makes up pages for the detector: prose, tables, logs, forms and maps."""

from pathlib import Path
from random import Random

import cv2
import numpy as np

from training.reader.drafting import Draft, Lettering, lettering
from training.reader.phrases import Phrases, column
from training.reader.typesetting import Hand, TypeCase

VARIANTS = 9
"""A column repeats so many different cells, since setting each anew takes too long."""


class DrawnPages:
    def __init__(self, material: Path) -> None:
        self._phrases, self._case = Phrases(material / "words.json"), TypeCase(material / "faces")

    def page(self, side: int, chance: Random) -> Draft:
        draft, hand = Draft(side, chance), self._case.choose(chance)
        kinds = [self._prose, self._cover, self._table, self._log, self._form, self._map]
        chance.choices(kinds, [3, 1.5, 5, 4, 2, 1.5])[0](draft, hand, chance)
        return draft

    def _words(self, hand: Hand, count: int, size: float, chance: Random) -> Lettering:
        return lettering(hand, " ".join(self._phrases.tokens(chance, count)), size)

    def _prose(self, draft: Draft, hand: Hand, chance: Random) -> None:
        size, margin = chance.triangular(7, 28, 11), chance.randrange(200)
        leading = size * chance.choice([1.0, 1.1, 1.2, 1.2, 1.4, 2.0])
        gutter = chance.choice([draft.side * 2, chance.uniform(300, 450)])
        for left in (margin, gutter + size * chance.uniform(1.2, 3)):
            room = gutter - left if left < gutter else draft.side
            indented, inset = 0, 0.0
            for y in np.arange(chance.randrange(120), draft.side * (left < draft.side), leading):
                if not indented and chance.random() < 0.03:  # a large initial
                    indented = chance.randint(2, 3)
                    letter = chance.choice("ABCDEGHILMNPRSTUVW")
                    initial = lettering(hand, letter, size + (indented - 1) * leading / 0.7)
                    draft.write(initial, left, y + (indented - 1) * leading)
                    inset = initial.width + chance.uniform(0.3, 0.6) * initial.size / 2
                if indented or chance.random() < 0.88:
                    x = left + (inset if indented else 3 * size * (chance.random() < 0.1))
                    tokens = self._phrases.tokens(
                        chance, chance.choice([16, 16, chance.randint(1, 8)])
                    )
                    if chance.random() < 0.06:
                        tokens[0] = " ".join(tokens[0])  # letter-spaced
                    line = lettering(hand, " ".join(tokens), size)
                    line = line._replace(ink=line.ink[:, : max(1, round(room - x + left))])
                    draft.write(line, x, y)
                    if chance.random() < 0.05:
                        draft.rule(x, y + 0.15 * size, x + line.width, y + 0.15 * size)
                indented = max(0, indented - 1)

    def _cover(self, draft: Draft, hand: Hand, chance: Random) -> None:
        y = chance.uniform(0, 100)
        while y < draft.side:
            size = chance.choice([chance.uniform(10, 24), chance.uniform(20, 64)])
            hand = self._case.choose(chance) if chance.random() < 0.3 else hand
            text = " ".join(self._phrases.tokens(chance, chance.randint(1, 5)))
            text = text.upper() if chance.random() < 0.5 else text
            line = lettering(hand, " ".join(text[:12]) if chance.random() < 0.1 else text, size)
            x, y = (draft.side - line.width) / 2 + chance.gauss(0, 60), y + size
            draft.write(line, x, y)
            if chance.random() < 0.15:  # the frame of a stamp
                corners = np.array(
                    [x - size / 2, y - size, x + line.width + size / 2, y + size / 3]
                )
                cv2.rectangle(
                    draft.ink, *corners.astype(int).reshape(2, 2).tolist(), draft.shade, 2
                )
            y += size * chance.choice([0.4, 0.4, 1, 3])

    def _cells(self, hand: Hand, size: float, chance: Random) -> list[Lettering]:
        stretch = chance.choice([1, 1, 0.82])
        if chance.random() < 0.2:
            return [self._words(hand, chance.randint(1, 2), size, chance) for _ in range(VARIANTS)]
        return [lettering(hand, text, size, stretch) for text in column(chance, VARIANTS)]

    def _table(self, draft: Draft, hand: Hand, chance: Random) -> None:
        size = chance.triangular(6, 22, 10)
        pitch = size * chance.choice([1.05, 1.15, 1.2, 1.3, 1.5, chance.uniform(1.2, 3)])
        rows = np.arange(chance.uniform(0, 150), draft.side - chance.uniform(0, 150), pitch)
        is_ruled, x = chance.random() < 0.55, chance.uniform(0, 100)
        for y in rows[:: chance.choice([1, 1, 5, 99]) if pitch > 1.19 * size else 99]:
            draft.rule(0, y - 0.3 * size - pitch / 2, draft.side, y - 0.3 * size - pitch / 2)
        has_turned_heads = chance.random() < 0.25
        while x < draft.side:
            cells = self._cells(hand, size, chance)
            width = max(size, *(cell.width for cell in cells))
            padding = size * chance.triangular(0.25 if is_ruled else 0.55, 3, 0.7)
            filled, place = (
                chance.choice([1, 1, 1, 0.9, chance.random()]),
                chance.choice([0, 0.5, 1]),
            )
            if is_ruled:
                draft.rule(x, 0, x, rows[-1] + size)
            if has_turned_heads:
                head = self._words(hand, chance.randint(1, 2), size, chance)
                draft.write(head, x + padding + (width + 0.6 * size) / 2, rows[0] - 1.3 * pitch, 90)
            for y in rows:
                if chance.random() < filled:
                    cell = chance.choice(cells)
                    draft.write(cell, x + padding + place * (width - cell.width), y)
            x += width + 2 * padding

    def _log(self, draft: Draft, hand: Hand, chance: Random) -> None:
        x, usual = chance.uniform(0, 60), chance.uniform(8, 17)
        while x < draft.side:
            kind = chance.choices(["rock", "scale", "values", "words"], [2, 1, 6, 1])[0]
            size = max(5.5, usual * (1 if kind == "words" else chance.uniform(0.5, 1)))
            cells = self._cells(hand, size, chance)
            width = max(cell.width for cell in cells) + size * chance.triangular(0.2, 3, 0.8)
            width = {"rock": chance.uniform(15, 70), "words": 22 * size}.get(kind, width)
            if kind == "words":
                cells = [self._words(hand, chance.randint(3, 7), size, chance) for _ in cells]
                cells = [cell._replace(ink=cell.ink[:, : round(width - size)]) for cell in cells]
            draft.rule(x, 0, x, draft.side, chance.choice([1, 1, 1, 2]))
            if kind == "scale":
                for y in np.arange(0, draft.side, chance.uniform(4, 16)):
                    draft.rule(x, y, x + 3, y)
                x += 4
            self._log_column(draft, x, width, None if kind == "rock" else cells, chance)
            x += width

    def _log_column(
        self, draft: Draft, x: float, width: float, cells: list[Lettering] | None, chance: Random
    ) -> None:
        top, is_hatched, is_ruled = 0.0, chance.random() < 0.15, chance.random() < 0.6
        place, leading = chance.choice([0.15, 0.5, 0.5, 0.9]), chance.uniform(1.0, 1.35)
        while top < draft.side:
            bottom = top + chance.triangular(14, 170, 30)
            if is_ruled:
                draft.rule(x, top, x + width, top)
            if chance.random() < (0.25 if cells is None else 0.7 * is_hatched):
                draft.hatch(x, top, x + width, bottom)
            elif cells is None:
                draft.symbols(x, top, x + width, bottom)
            if cells:
                size = cells[0].size
                first = chance.choice([top + 0.95 * size, chance.uniform(top + size, bottom)])
                rows = np.arange(first, bottom - 0.2 * size, leading * size)
                for y in rows[: chance.choice([0, 1, 1, 1, 2, 3, 5])]:
                    cell = chance.choice(cells)
                    draft.write(cell, x + 1 + place * (width - cell.width - 1), y)
            top = bottom

    def _form(self, draft: Draft, hand: Hand, chance: Random) -> None:
        size, typist = chance.uniform(8, 18), self._case.choose(chance)
        is_dotted = chance.random() < 0.6
        for y in np.arange(chance.uniform(0, 80), draft.side, size * chance.uniform(1.7, 3.2)):
            x = chance.uniform(0, 120)
            while x < draft.side:
                draft.write(label := self._words(hand, chance.randint(1, 3), size, chance), x, y)
                x += label.width + size / 2
                value = chance.choice(self._cells(typist, size * chance.uniform(1, 1.3), chance))
                start = x + size * chance.uniform(1, 5)
                end = start + value.width + size * chance.uniform(0, 10)
                if chance.random() < 0.85:
                    draft.write(value, start, y - size * chance.uniform(-0.1, 0.35))
                if is_dotted:
                    draft.dots(x, end, y)
                else:
                    draft.rule(x, y + 1, end, y + 1)
                x = end + size * chance.uniform(1.2, 6)

    def _map(self, draft: Draft, hand: Hand, chance: Random) -> None:
        for _ in range(chance.randrange(25)):
            bends = np.array([[chance.gauss(0, 3) for _ in "xy"] for _ in range(60)])
            path = bends.cumsum(0).cumsum(0) / 3 + [chance.randrange(draft.side) for _ in "xy"]
            shade, width = chance.randint(80, 255), chance.randint(1, 2)
            cv2.polylines(draft.ink, [path.astype(np.int32)], False, shade, width, cv2.LINE_AA)
        for _ in range(chance.randint(3, 30)):
            label = self._words(hand, chance.randint(1, 2), chance.triangular(7, 36, 9), chance)
            angle = chance.choice([0, 0, 0, 90, chance.uniform(-90, 90)])
            draft.write(label, chance.randrange(draft.side), chance.randrange(draft.side), angle)
