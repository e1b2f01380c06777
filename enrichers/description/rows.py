"""The first pages as rows of text with their place and size, from which a title page is read."""

import statistics
from dataclasses import dataclass

from outcrop.enricher import Box, Page

LONGEST = 400
"""Of a row. What is longer is a paragraph, and would only slow the patterns down."""


@dataclass
class Row:
    text: str
    top: float
    height: float
    """As a share of the page; the same for all rows of a page that has no look."""
    left: float = 0.0
    right: float = 1.0


def rows_of(page: Page) -> list[Row]:
    """From the top down, in the direction in which most of the page is written."""
    if not page.lines:
        lines = [" ".join(line.split())[:LONGEST] for line in page.text.splitlines()]
        return [Row(text, place / 50, 0.012) for place, text in enumerate(lines) if text]
    turns = [turn for words, turn in page.lines for text, _ in words if text.isalpha()]
    main = statistics.mode(turns or [0])
    rows: list[Row] = []
    for words, turn in page.lines:
        if turn == main:
            boxes = [_upright(box, turn) for _, box in words]
            height = statistics.median(box[3] - box[1] for box in boxes)
            bottom = statistics.median(box[3] for box in boxes)
            text = " ".join(text for text, _ in words)
            row = Row(text, bottom - height, height, boxes[0][0], boxes[-1][2])
            # A raised footnote mark breaks a line in the text layer.
            before = rows[-1] if rows else None
            if (
                before
                and abs(before.top - row.top) < height / 2
                and -0.01 < row.left - before.right < 0.02
            ):
                before.text, before.right = f"{before.text} {text}".replace(" ,", ","), row.right
            else:
                rows.append(row)
    return sorted(rows, key=lambda row: row.top)


def _upright(box: Box, turn: int) -> tuple[float, ...]:
    x0, y0, x1, y1 = box
    for _ in range(turn // 90):
        x0, y0, x1, y1 = y0, 1 - x1, y1, 1 - x0
    return x0, y0, x1, y1
