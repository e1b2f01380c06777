"""Puts a page's words into lines and blocks, in reading order."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from PIL import Image

from enrichers.layout.cells import Cell, rows_of_cells
from enrichers.layout.columns import is_prose, regions, split_margins
from enrichers.layout.frame import Frame
from enrichers.layout.phrases import Phrase, join_pieces, split_at_rules, split_lines
from enrichers.layout.rules import NO_RULES, Rules, find_rules
from enrichers.layout.spacing import join_spaced_letters
from outcrop.enricher import Line

Role = Literal["header", "text", "cells", "footer"]
GAPS_OF_A_TABLE = 3


class Block(NamedTuple):
    role: Role
    lines: list[Line]


@dataclass
class Arrangement:
    frame: Frame
    """Of the direction in which most of the page is written."""
    rules: Rules = NO_RULES
    blocks: list[Block] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in block.lines]


def arrange(
    lines: Sequence[Line], size: tuple[int, int],
    image: Callable[[], Image.Image | None] = lambda: None,
) -> Arrangement:  # fmt: skip
    """There must be a word. Without the `image`, rules play no part."""
    by_turn: dict[int, list[Line]] = {}
    for line in lines:
        if line.words:
            by_turn.setdefault(line.turn, []).append(join_spaced_letters(line, size))
    main, *others = sorted(by_turn.values(), key=lambda g: -sum(len(line.text) for line in g))
    page = Arrangement(Frame(main, size))
    pieces = split_lines(main, page.frame)
    # Plain prose is not worth rendering.
    if _gaps(pieces) >= GAPS_OF_A_TABLE and (picture := image()):
        page.rules = find_rules(picture, page.frame, pieces)
    phrases = join_pieces(split_at_rules(pieces, page.rules.down), page.rules.down)
    header, body, footer = split_margins(phrases, page.frame.height)
    page.blocks += _blocks(header, page.rules, page.frame.turn, "header")
    page.blocks += _blocks(body, page.rules, page.frame.turn)
    page.blocks += _blocks(footer, page.rules, page.frame.turn, "footer")
    for group in others:
        phrases = join_pieces(split_lines(group, Frame(group, size)), [])
        place = _place_of_turned(group, page)
        page.blocks[place:place] = _blocks(phrases, NO_RULES, group[0].turn)
    return page


def _place_of_turned(turned: list[Line], page: Arrangement) -> int:
    """Before the table whose columns they head, or else at the end."""
    words = [word for line in turned for word in line.words]
    tops = (box[1] for box in page.frame.level([word.box for word in words]))
    level = statistics.median(top for word, top in zip(words, tops) for _ in word.text)
    for place, (role, lines) in enumerate(page.blocks):
        if role == "cells" and page.frame.level([lines[-1].words[0].box])[0][1] > level:
            return place
    return len(page.blocks)


def _gaps(pieces: list[Phrase]) -> int:
    """How often two pieces stand side by side that are not both from columns of prose."""
    return sum(
        a.is_beside(b) and (_is_figure(a) or _is_figure(b) or not (is_prose(a) or is_prose(b)))
        for a, b in pairwise(sorted(pieces, key=lambda piece: piece.middle))
    )


def _is_figure(piece: Phrase) -> bool:
    return len(piece.words) < 4 and not any(map(str.isalpha, piece.text))


def _blocks(
    phrases: list[Phrase], rules: Rules, turn: int, role: Role | None = None
) -> Iterator[Block]:
    for region in regions(phrases, rules.across):
        rows = rows_of_cells(region, rules.across)
        for are_cells, run in groupby(rows, lambda row: len(row) > 1 and not role):
            lines = [line for row in run for line in _lines(row, turn)]
            yield Block(role or ("cells" if are_cells else "text"), lines)


def _lines(row: Iterable[Cell], turn: int) -> Iterator[Line]:
    """Cells that follow each other on one level share a line."""
    last, *rest = (phrase for cell in row for phrase in cell)
    words = list(last.words)
    for phrase in rest:
        if not phrase.is_beside(last) or phrase.left < last.left:
            yield Line(words, turn)
            words = []
        words += phrase.words
        last = phrase
    yield Line(words, turn)
