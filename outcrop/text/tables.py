"""Delimited text as people save it: any separator, a byte-order mark, a title above the rows."""

import csv
import io
import re
from collections import Counter

from outcrop.errors import BadInput
from outcrop.text.decoding import decoded

SEPARATORS = "\t;,|"


def checked_text(data: bytes, name: str) -> str:
    text = decoded(data)
    if text.count("\0") > 0.01 * len(text):
        raise BadInput(t"{name} is not text.", "Save it as CSV in UTF-8.")
    return text.replace("\0", "")


def text_rows(data: bytes, name: str, separators: str = SEPARATORS) -> list[tuple[int, list[str]]]:
    """Each row that has a value, with the line on which it starts."""
    text = checked_text(data, name)
    if declared := re.match(r"sep=(.)\r?\n", text):
        return _rows("\n" + text[declared.end() :], declared[1])
    return _rows(text, separator_of(text[:200_000], separators))


def separator_of(sample: str, separators: str = SEPARATORS) -> str:
    return max(separators, key=lambda sign: _regularity(sample, sign))


def _rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            rows.append((line, [cell.strip() for cell in cells]))
        line = reader.line_num + 1
    return rows


def _regularity(sample: str, separator: str) -> tuple[float, int]:
    """The right separator splits nearly every row, and most into the same number of cells."""
    widths = Counter(len(cells) for _, cells in _rows(sample, separator))
    split = [count for width, count in widths.items() if width > 1]
    return round((sum(split) + max(split, default=0)) / max(widths.total(), 1), 2), sum(split)
