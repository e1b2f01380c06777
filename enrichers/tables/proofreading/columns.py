"""What the other cells of its column say of a reading."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from enrichers.tables.grid.text_lines import is_value

FEWEST_CELLS, ENOUGH_ALIKE = 4, 8
_LIKE_DIGITS = str.maketrans("OoDIl|BSZ", "000111852")
_STRAY_RULE = re.compile(r"^[\[|](?=[^\]]+$)|(?<=[^\[]{3})\|$")
_PER_CENT = re.compile(r"(?i)(?:(?<=wt)|(?<=vol)|(?<=mol))\.? ?8(?!\d)")
"""A typewriter's per cent sign is much like an 8."""


def shape_of(text: str) -> str:
    """`12.50` and `3.75` have one shape, as do `RC01` and `RC117`."""
    text = re.sub(r"(?<![.,\d])\d+", "9", text.replace(" ", ""))
    return re.sub(r"[^\W\d_]+", "a", re.sub(r"\d", "9", text))


class Column:
    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = Counter(texts)
        self._shapes = Counter(map(shape_of, self._texts.elements()))
        numbers = sum(count for text, count in self._texts.items() if _is_number(text))
        self.is_numeric = numbers > self._texts.total() / 2

    def is_odd(self, text: str) -> bool:
        """Whether, of cells that are otherwise alike, it is one of very few with its shape."""
        total, usual = self._shapes.total(), max(self._shapes.values(), default=0)
        if self.is_numeric and not _is_number(text) and any(map(str.isdigit, text)):
            return True
        if _STRAY_RULE.search(text):
            return True
        own = self._shapes[shape_of(text)]
        is_regular = total >= FEWEST_CELLS and usual >= total / 2
        return (
            is_regular
            and own <= max(1, total / 15)
            and (self.is_numeric or any(map(str.isdigit, text)))
        )

    def fit(self, text: str, own: str) -> float:
        """A logarithm of odds, for `text` in the place of the cell that now reads `own`."""
        shape = shape_of(text)
        alike = self._shapes[shape] - (shape == shape_of(own))
        same = self._texts[text] - (text == own)
        return (
            math.log(min(alike, ENOUGH_ALIKE) + 0.3)
            + 0.5 * bool(same)
            + 1.5 * (self.is_numeric and _is_number(text))
        )

    def lookalikes(self, text: str) -> Iterator[str]:
        """Letters that are printed much like digits, and points like commas, in a column of numbers."""
        if self.is_numeric and any(map(str.isdigit, text)):
            yield (digits := text.translate(_LIKE_DIGITS))
            yield re.sub(r"(?<=\d)\.(?=\d{3}(?!\d))", ",", digits)
            yield re.sub(r"^\.(?=\d+\.\d)", "-", re.sub(r"(?<=\d) (?=\d\d?$)", ".", digits))
        yield _STRAY_RULE.sub("", text)


def _is_number(text: str) -> bool:
    return is_value(text) and not re.search(r"[^\W\d_]", text)


class Heading:
    """In the place of a column, for a cell of the header."""

    def __init__(self, has_numbers: bool) -> None:
        self._has_numbers = has_numbers

    def is_odd(self, text: str) -> bool:
        is_stray_eight = text == "8" and not self._has_numbers
        return is_stray_eight or bool(_PER_CENT.search(text) or _STRAY_RULE.search(text))

    def fit(self, text: str, own: str) -> float:
        return -3.0 * self.is_odd(text)

    def lookalikes(self, text: str) -> Iterator[str]:
        yield _STRAY_RULE.sub("", _PER_CENT.sub("%", text))
        if text == "8" and not self._has_numbers:
            yield "%"
