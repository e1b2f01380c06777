"""The part of a page that one log takes up, upright and level."""

import math
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from enrichers.borehole_logs.vocabulary import FOOT_M, GROUND, TOTAL, pattern
from enrichers.layout.boxes import around
from enrichers.layout.frame import Frame
from enrichers.layout.level_page import LevelPage
from enrichers.layout.phrases import Phrase, join_pieces
from enrichers.layout.rules import Rules
from enrichers.layout.spacing import broken_at_gaps
from outcrop.enricher import Box, Page

LETTER, VALUE = re.compile(r"[^\W\d]|%"), re.compile(r"\d[.,]\d")
IN_FEET, IN_METRES = pattern(r"\b(?:ft|feet)\b"), pattern(r"\d ?m\b|\(m\b|\bmet(?:re|er)")
LEADER = re.compile(r"(?:\. ?){4,}|…+")
MOST_PIXELS, LONGEST_SIDE = 3_000_000, 30_000
HEADING_REACH = 14
"""In heights of the text: how far above its first entry a column's heading may end."""


@dataclass
class Panel:
    page: Page
    frame: Frame
    box: Box
    pieces: list[Phrase]
    turned: list[tuple[str, Box]]
    """Writing that stands on end, as many headings of columns do."""
    rules: Rules
    height: float
    """Of its text."""

    @classmethod
    def of(cls, page: Page, level: LevelPage) -> Panel:
        frame = level.frame
        lines = broken_at_gaps([x for x in page.lines if x.words and (x.turn - frame.turn) % 180])
        boxes = [around(word.box for word in line.words) for line in lines]
        turned = list(zip((line.text for line in lines), frame.level(boxes) if boxes else []))
        whole = (0, 0, frame.width, frame.height)
        return cls(page, frame, whole, level.pieces, turned, level.rules, level.height)

    def part(self, box: Box) -> Panel:
        def holds(other: Box) -> bool:
            return box[0] <= other[0] < box[2] and box[1] <= (other[1] + other[3]) / 2 < box[3]

        pieces = [piece for piece in self.pieces if holds(piece.box)]
        turned = [label for label in self.turned if holds(label[1])]
        down = [rule for rule in self.rules.down if box[0] <= rule[0] <= box[2]]
        rules = Rules(self.rules.across, down)
        return replace(self, box=box, pieces=pieces, turned=turned, rules=rules)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return sorted(join_pieces(self.pieces, self.rules.down), key=lambda p: (p.middle, p.left))

    def near(self, y: float, reach: float) -> list[Phrase]:
        """The phrases whose middle is within reach of that level."""
        ends = [bisect(self.phrases, y + side * reach, key=lambda p: p.middle) for side in (-1, 1)]
        return self.phrases[ends[0] : ends[1]]

    @cached_property
    def labels(self) -> list[tuple[str, Box]]:
        """All writing that may head a column, from the top down."""
        level = [
            (piece.text, piece.box)
            for piece in self.pieces
            if len(piece.words) < 7 and LETTER.search(piece.text) and not _has_a_value(piece.text)
        ]
        return sorted([*level, *self.turned], key=lambda label: label[1][3])

    @property
    def usual_unit(self) -> float:
        """In metres, for depths that have none: feet, if all else on the page is in feet."""
        text = self.page.text
        return FOOT_M if len(IN_FEET.findall(text)) > 1 and not IN_METRES.search(text) else 1.0

    def heading(self, left: float, right: float, top: float, reach: float = HEADING_REACH) -> str:
        """What is written above a column that starts at `top`."""
        slack, highest = 0.3 * self.height, top - reach * self.height
        return " ".join(
            text
            for text, (x0, _, x1, y1) in self.labels
            if highest < y1 < top + slack and x0 < right + slack and x1 > left - slack
        )

    def pixels(self, box: Box, text_pixels: int) -> tuple[np.ndarray, float]:
        """That part in grey with text that high, and how many of its pixels make one of the frame's."""
        width, height = box[2] - box[0], box[3] - box[1]
        zoom = min(text_pixels / self.height, math.sqrt(MOST_PIXELS / width / height))
        zoom = min(zoom, LONGEST_SIDE / max(width, height))
        assert self.page.image
        return self.frame.levelled(self.page.image, box, zoom), zoom

    def on_page(self, boxes: Iterable[Box]) -> Box:
        return self.frame.page_boxes([around(boxes)])[0]


def rows_of(pieces: Iterable[Phrase]) -> Iterator[Phrase]:
    """Those that stand side by side joined into one, from the top down."""
    rows: list[list[Phrase]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and piece.is_beside(rows[-1][0]):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    for row in rows:
        row.sort(key=lambda piece: piece.left)
        yield Phrase([w for p in row for w in p.words], [box for p in row for box in p.boxes])


def wording(rows: Iterable[Phrase]) -> str:
    return " ".join(LEADER.sub("", row.text).strip() for row in rows)


def _has_a_value(text: str) -> bool:
    """As an entry in the head of the sheet has, in itself or beside it."""
    return bool(VALUE.search(text) or TOTAL.match(text) or GROUND.match(text))
