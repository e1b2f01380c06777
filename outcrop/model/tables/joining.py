"""Which tables go on from the page before, and so are one for export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Any

from outcrop.enricher import UNSURE, Table
from outcrop.model.tables.grid import column_names
from outcrop.text.lexicon import squeezed

# "Suite" is also a body of rock, so it counts only alone, in brackets, or after a number or a dash.
CONTINUED = re.compile(
    r"\b(?:continued|continuation|cont'?d|fortsetzung|fortgesetzt|segue|continuazione)\b"
    r"(?: \w+ (?:page|p\.|seite|pagina) \d+)?|\b(?:cont|forts)\b(?=\W*$)"
    r"|(?:^|(?<=[(\d–—-]))[ .:]{0,3}suite(?: et fin)?(?=\)|\W*$)",
    re.IGNORECASE,
)
LABEL = re.compile(r"\d+(?:[.-]\d+)*|\b[IVX]+\b")
FIGURE = re.compile(r"\W*\d[\W\d]*")
LOOK_ALIKES = str.maketrans("01l", "oii")
COLUMN_SHIFT = 0.12
"""How far a column may move from page to page, as a share of the table's width."""


@dataclass(eq=False)
class Part:
    """What one page has of a table."""

    table: Table
    number: int
    """Its place among the document's, from 1."""
    whole: list[Part] = field(repr=False)
    """All parts of its table, itself among them."""
    repeated: int = 0
    """How many of its rows repeat the header."""

    @property
    def page(self) -> int:
        return self.table.page or 0

    @property
    def head(self) -> Part:
        return self.whole[0]

    @property
    def continues(self) -> bool:
        return self.head is not self

    @property
    def first_body_row(self) -> int:
        return self.repeated if self.continues else self.table.header_rows

    @cached_property
    def column_names(self) -> list[str]:
        return self.head.column_names if self.continues else column_names(self.table)

    def place_json(self) -> dict[str, Any]:
        return {"number": self.number, "continues": self.continues}


def as_parts(tables: Sequence[Table]) -> list[Part]:
    """Takes a document's tables in reading order."""
    parts: list[Part] = []
    for number, table in enumerate(tables, 1):
        repeated = _rows_repeated(parts[-1].head.table, parts[-1].table, table) if parts else None
        whole = [] if repeated is None else parts[-1].whole
        parts.append(Part(table, number, whole, repeated or 0))
        whole.append(parts[-1])
    return parts


def _rows_repeated(head: Table, last: Table, table: Table) -> int | None:
    """How many rows repeat the header, or None if it is a table of its own."""
    if table.page != (last.page or 0) + 1 or len(table.rows[0]) != len(last.rows[0]):
        return None
    says_so = _says_continued(head.caption, table.caption)
    is_unbroken = last.closes_page and table.opens_page
    if not (says_so or (is_unbroken and squeezed(table.caption) in ("", squeezed(head.caption)))):
        return None
    repeated, most = 0, min(head.header_rows or table.header_rows, len(head.rows), len(table.rows))
    while repeated < most and _is_same_row(head, table, repeated):
        repeated += 1
    if not all(_is_data(head, last, row) for row in table.rows[repeated : table.header_rows]):
        return None
    return repeated if repeated or says_so or _has_same_columns(last, table) else None


def _says_continued(first: str, caption: str) -> bool:
    rest, marks = CONTINUED.subn("", caption.replace("’", "'"))
    labels = {found[0] for text in (first, rest) if (found := LABEL.search(text))}
    return marks > 0 and len(labels) <= 1


def _is_same_row(head: Table, table: Table, row: int) -> bool:
    """One letter tells Au from Ag, so only a cell that OCR doubted may differ."""
    ours, theirs = (
        [squeezed(text).translate(LOOK_ALIKES) for text in one.rows[row]] for one in (head, table)
    )
    differing = {column for column, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]}
    cells = (cell for one in (head, table) for cell in one.cells) if differing else ()
    doubted = {cell.column for cell in cells if cell.row == row and cell.confidence < UNSURE}
    return differing <= doubted and 3 * len(differing) <= len(ours)


def _is_data(head: Table, last: Table, row: Sequence[str]) -> bool:
    """A page's first row is easily taken for a header, but that has no numbers over numbers."""
    header = head.rows[: head.header_rows]
    numeric = [
        column
        for column, text in enumerate(last.rows[-1])
        if FIGURE.fullmatch(text) and not any(FIGURE.fullmatch(names[column]) for names in header)
    ]
    return 2 * sum(bool(FIGURE.fullmatch(row[column])) for column in numeric) > len(numeric)


def _has_same_columns(first: Table, second: Table) -> bool:
    ours, theirs = _column_centres(first), _column_centres(second)
    return all(abs(ours[n] - theirs[n]) <= COLUMN_SHIFT for n in ours.keys() & theirs.keys())


def _column_centres(table: Table) -> dict[int, float]:
    """As shares of the way along a row."""
    axis = table.turn // 90 % 2
    start, end = table.box[axis], table.box[axis + 2]
    if table.turn >= 180:
        start, end = end, start
    centres: dict[int, list[float]] = {}
    for cell in table.cells:
        if cell.column_span == 1 and start != end:
            middle = (cell.box[axis] + cell.box[axis + 2]) / 2
            centres.setdefault(cell.column, []).append((middle - start) / (end - start))
    return {column: fmean(own) for column, own in centres.items()}
