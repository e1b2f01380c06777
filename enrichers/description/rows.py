"""Rows of text with their place and size, and the pages that they make up."""

import math
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from enrichers.description.roles import LETTERS, Role, role_of
from enrichers.description.vocabulary import CONTENTS, SCALE

NEARBY_ROWS = 40
SPARSE_LETTERS = 1100
SMALL_WORD = re.compile(r" [a-zà-ž]{2}")


@dataclass(eq=False)
class Row:
    """Lengths are in heights of the upright page, or of one sheet's worth of a long strip."""

    text: str
    left: float
    top: float
    right: float
    height: float
    block: str = "text"
    """The role that the layout gives its block."""
    above: Row | None = field(default=None, repr=False)
    below: Row | None = field(default=None, repr=False)
    mates: list[Row] = field(default_factory=list, repr=False)
    """All rows on its level, from the left."""
    size: float = field(init=False)
    """Of the type. OCR gives heights roughly, so the width of the letters counts as well."""

    def __post_init__(self) -> None:
        width = 2 * (self.right - self.left) / len(self.text)
        self.size = math.sqrt(self.height * min(max(width, self.height / 2), 2 * self.height))

    @property
    def role(self) -> Role:
        return role_of(self.text)

    @property
    def before(self) -> Row | None:
        place = self.mates.index(self)
        return self.mates[place - 1] if place else None

    @property
    def after(self) -> Row | None:
        place = self.mates.index(self) + 1
        return self.mates[place] if place < len(self.mates) else None

    def lines_from(self, other: Row) -> float:
        """The step to another row, in their heights."""
        return 2 * abs(self.top - other.top) / (self.height + other.height)

    def is_like(self, other: Row, slack: float = 0.17) -> bool:
        ratios = self.height / other.height, self.size / other.size
        return min(abs(math.log(ratio)) for ratio in ratios) < slack

    def is_aligned(self, other: Row) -> bool:
        """At the left, at the right or in the middle."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) < 2 * min(
            self.height, other.height
        )

    def upwards(self, most: int) -> list[Row]:
        return [self.above, *self.above.upwards(most - 1)] if most and self.above else []

    def downwards(self, most: int) -> list[Row]:
        return [self.below, *self.below.downwards(most - 1)] if most and self.below else []


@dataclass(eq=False)
class Face:
    """What a page says in one direction of writing. It must have a row."""

    place: int
    """Among the pages that have text, from 0."""
    rows: list[Row]
    width: float = 0.7
    height: float = 1.0
    is_main: bool = True
    """Whether most of the page is written in this direction."""
    has_look: bool = True

    def __post_init__(self) -> None:
        rows = self.rows
        rows.sort(key=lambda row: row.top)
        level: list[Row] = []
        for row in rows:
            if level and row.top - level[0].top > 0.6 * min(row.height, level[0].height):
                level.sort(key=lambda mate: mate.left)
                level = []
            level.append(row)
            row.mates = level
        level.sort(key=lambda mate: mate.left)
        for place, row in enumerate(rows):
            row.below = _nearest(row, rows[place + 1 : place + NEARBY_ROWS])
            row.above = _nearest(row, rows[max(0, place - NEARBY_ROWS) : place][::-1])

    @cached_property
    def usual_size(self) -> float:
        return statistics.median(r.size for r in self.rows for _ in range(len(r.text) // 8 + 1))

    @cached_property
    def prose(self) -> int:
        """How many rows are like those of a paragraph."""
        long = (row.text[:80] for row in self.rows if len(row.text) > 30)
        return sum(len(SMALL_WORD.findall(text)) > 3 for text in long)

    @cached_property
    def is_cover(self) -> bool:
        """Whether it is sparse. Small print, such as that of an inset map, does not count."""
        rows = [row for row in self.rows if row.size > 0.007]
        is_sparse = sum(len(row.text) for row in rows) < SPARSE_LETTERS and self.prose < 8
        has_cells = sum(len(row.mates) > 2 for row in rows) >= len(rows) / 3
        is_large = sum(row.size > 0.014 for row in rows) > 2 or len(rows) > len(self.rows) / 2
        is_drawing = any(row.top > 0.8 and SCALE.match(row.text) for row in self.rows)
        is_sparse = is_sparse and len(rows) < 50 and not is_drawing
        return self.is_main and self.has_look and is_sparse and is_large and not has_cells

    @cached_property
    def words_of_logos(self) -> set[str]:
        """Of the firms and journals that it names, whose logo may stand at its top."""
        rows = self.rows[: 50 if self.is_cover else 14]
        firms = (row.text for row in rows if row.role in (Role.BODY, Role.STAMP))
        return {word for text in firms for word in LETTERS.findall(text.lower())}

    @cached_property
    def start_of_list(self) -> float:
        """Where a table of contents or a list of references starts."""
        return next((row.top for row in self.rows if CONTENTS.fullmatch(row.text)), math.inf)

    def is_at_edge(self, row: Row) -> bool:
        return row.block in ("header", "footer") or not 0.08 < row.top < self.height - 0.09

    def labelled(self, label: re.Pattern[str]) -> Iterator[tuple[Row, list[tuple[str, Row]]]]:
        """Each row that starts with the label, and what may be its value, the likeliest first."""
        for row in self.rows:
            if not (found := label.match(row.text)):
                continue
            if rest := row.text[found.end() :].strip(" :.-–_"):
                yield row, [(rest, row)]
                continue
            # There may be room for a signature, which OCR reads as debris.
            below = [
                r for r in row.downwards(2) if len(r.text.strip(". ")) > 1 and row.lines_from(r) < 9
            ]
            others = [*filter(None, [row.after]), *below[:1]]
            yield row, [(other.text.strip(" :"), other) for other in others]


def _nearest(row: Row, others: list[Row]) -> Row | None:
    for other in others:
        if other.left < row.right and row.left < other.right and other.mates is not row.mates:
            return other
    return None
