"""A page's words and rules, upright and level, as tables and logs are looked for in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from enrichers.layout.frame import Frame
from enrichers.layout.phrases import Phrase, split_at_rules, split_lines, text_height
from enrichers.layout.rules import NO_RULES, Rules, find_rules
from outcrop.enricher import Line, Page

TYPED_RULE = re.compile(r"[-_=–—*+|]{5,}")
FEWEST_PIECES, FEWEST_TURNED_WORDS = 4, 20


@dataclass
class LevelPage:
    frame: Frame
    lines: Sequence[Line]
    pieces: list[Phrase]
    """Of the lines in the frame's direction, cut at every wide gap and at rules."""
    rules: Rules
    height: float
    """Of its text."""

    @classmethod
    def of(cls, lines: Sequence[Line], frame: Frame, rules: Rules) -> LevelPage:
        pieces = split_at_rules(split_lines(lines, frame), rules.down)
        typed = [piece for piece in pieces if TYPED_RULE.fullmatch(piece.text.replace(" ", "_"))]
        typed = [piece for piece in typed if piece.right - piece.left > 3 * piece.height]
        across = [*rules.across, *((p.left, p.middle, p.right, p.middle) for p in typed)]
        ruling = set(typed)
        written = [piece for piece in pieces if piece not in ruling]
        return cls(frame, lines, written, Rules(across, rules.down), text_height(pieces))


def level_pages(page: Page) -> Iterator[LevelPage]:
    """One for each direction in which enough is written for a table."""
    layout, by_turn = page.values.get("layout"), dict[int, list[Line]]()
    for line in page.lines:
        if line.words:
            by_turn.setdefault(line.turn, []).append(line)
    words = sum(len(line.words) for lines in by_turn.values() for line in lines)
    for lines in by_turn.values():
        if sum(len(line.words) for line in lines) < min(FEWEST_TURNED_WORDS, words / 2):
            continue
        frame = Frame(lines, page["pixels"], layout["skew"] if layout else None)
        rules = _level_rules(layout["rules"], frame) if layout else NO_RULES
        if len((level := LevelPage.of(lines, frame, rules)).pieces) >= FEWEST_PIECES:
            yield level


def with_rules(level: LevelPage, page: Page) -> LevelPage:
    """For a page on which the layout has not looked for them."""
    assert page.image
    return LevelPage.of(level.lines, level.frame, find_rules(page.image, level.frame, level.pieces))


def _level_rules(segments: Sequence[Sequence[float]], frame: Frame) -> Rules:
    """From the ends of each rule on the page, as the field `layout` has them."""
    ends = np.array(segments).reshape(-1, 2, 2) @ frame.matrix[:, :2].T + frame.matrix[:, 2]
    rules = Rules([], [])
    for (x0, y0), (x1, y1) in zip(ends.min(axis=1).tolist(), ends.max(axis=1).tolist()):
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        if x1 - x0 > y1 - y0:
            rules.across.append((x0, y, x1, y))
        else:
            rules.down.append((x, y0, x, y1))
    return rules
