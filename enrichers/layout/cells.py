"""Orders a region row by row, keeping the lines of a wrapped cell together."""

import re
from collections.abc import Iterator

from enrichers.layout.boxes import touching
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Box
from outcrop.text.lexicon import zipf

Cell = list[Phrase]

LEADING = 1.3
"""The most space between two lines of a cell, in their heights."""
LONG_LINE = 20
_WORD = re.compile(r"[^\W\d_]{2}")


def rows_of_cells(phrases: list[Phrase], rules: list[Box]) -> Iterator[list[Cell]]:
    """`rules` are those across the page, which no cell runs over."""
    return _rows(_cells(phrases, rules))


def _cells(phrases: list[Phrase], rules: list[Box]) -> list[Cell]:
    mates: dict[Phrase, list[Phrase]] = {}
    row: list[Phrase] = []
    for phrase in (in_order := sorted(phrases, key=lambda phrase: phrase.middle)):
        row = row if row and row[0].is_beside(phrase) else []
        row.append(phrase)
        mates[phrase] = row
    above = _lines_above(phrases)
    between = [
        (
            max(a.left, b.left) + b.height,
            a.middle + 0.3 * a.height,
            max(a.left, b.left) + b.height,
            b.top + 0.2 * b.height,
        )
        for b, a in above.items()
    ]
    ruled = {b for b, crossing in zip(above, touching(between, rules)) if crossing}
    cells: list[Cell] = []
    cell_of: dict[Phrase, Cell] = {}
    for phrase in in_order:
        cell = cell_of.get(above[phrase]) if phrase in above and phrase not in ruled else None
        if not cell or not _continues(cell, phrase, mates, above):
            cells.append(cell := [])
        cell.append(phrase)
        cell_of[phrase] = cell
    return cells


def _lines_above(phrases: list[Phrase]) -> dict[Phrase, Phrase]:
    """For phrases that have just one directly above them, and are its only one below."""
    reaches = [(p.left, p.top - LEADING * p.height, p.right, p.top) for p in phrases]
    above, below = {}, dict.fromkeys(phrases, 0)
    for phrase, near in zip(phrases, touching(reaches, [p.box for p in phrases])):
        higher = [p for i in near if (p := phrases[i]).middle < phrase.top]
        nearest = max(higher, key=lambda p: p.middle, default=phrase)
        higher = [p for p in higher if p.is_beside(nearest)]
        for other in higher:
            below[other] += 1
        if len(higher) == 1:
            above[phrase] = nearest
    return {phrase: other for phrase, other in above.items() if below[other] == 1}


def _continues(
    cell: Cell, phrase: Phrase, mates: dict[Phrase, list[Phrase]], above: dict[Phrase, Phrase]
) -> bool:
    last = cell[-1]
    if is_left_open(last.text):
        return True
    if not _WORD.search(last.text) or last.text.endswith(":"):
        return False
    others = [other for other in mates[phrase] if other is not phrase]
    if not others:
        return len(last.text) >= LONG_LINE or bool(_WORD.search(phrase.text))
    if not _WORD.search(phrase.text):
        return False
    # Numbers do not wrap, so one below another is in a new row.
    numbers = (other for other in others if other in above and _is_number(other.text))
    if any(mates[above[number]] is mates[last] for number in numbers):
        return False
    # Nor does a row begin where the first column is empty.
    head = min(mates[cell[0]], key=lambda other: other.left)
    if head is not cell[0] and all(other.left > head.right for other in mates[phrase]):
        return True
    widest = max(line.right for line in (*cell[-3:], phrase))
    would_fit = last.right + phrase.boxes[0][2] - phrase.left + last.height < widest
    is_sentence = len(last.text) >= LONG_LINE and (phrase.text[0].islower() or len(cell) > 1)
    leads = [other for other in others if other.right < phrase.left and _is_number(other.text)]
    # A depth is set on its layer's line. The tick of a scale is there only by chance, and roughly.
    is_level = any(abs(lead.middle - phrase.middle) < 0.2 * phrase.height for lead in leads)
    is_new_row = (is_level and _is_number(head.text)) or (leads and not phrase.text[0].islower())
    return is_sentence and not would_fit and not is_new_row


def _is_number(text: str) -> bool:
    return sum(map(str.isdigit, text)) > sum(map(str.isalpha, text)) / 2


def is_left_open(text: str) -> bool:
    """Whether it ends in a comma, half a word, or a word such as `with`."""
    head, _, last = text.rpartition(" ")
    if last.endswith((",", "-")):
        return bool(_WORD.search(last))
    return bool(head) and len(last) > 1 and last.islower() and zipf(last) > 6


def _rows(cells: list[Cell]) -> Iterator[list[Cell]]:
    """`cells` are sorted from the top. A tall one comes between those to its left and its right."""
    start = 0
    while start < len(cells):
        end = start + 1
        while end < len(cells) and cells[end][0].is_beside(cells[start][0]):
            end += 1
        tallest = max(cells[start:end], key=lambda cell: (len(cell) > 1, cell[-1].middle))
        if len(tallest) == 1:
            yield sorted(cells[start:end], key=lambda cell: cell[0].left)
        else:
            while end < len(cells) and cells[end][0].middle < tallest[-1].bottom:
                end += 1
            others = [cell for cell in cells[start:end] if cell is not tallest]
            left = [cell for cell in others if cell[0].left < tallest[0].left]
            right = [cell for cell in others if cell[0].left >= tallest[0].left]
            yield [cell for row in (*_rows(left), [tallest], *_rows(right)) for cell in row]
        start = end
