"""Shortens a large table of numbers to what anyone would search for: headings, names and words."""

import re
from collections.abc import Iterator
from itertools import filterfalse

LARGE_CHARACTERS = 250_000
FIRST_ROWS = 100
"""Of each table in the file, for as long as all such rows fit into `LARGE_CHARACTERS`."""
FILE_SHARE, ROW_SHARE = 0.4, 0.25
"""How many of the values must be numbers. A hole, from, to, rock and colour make 0.4."""
SAMPLES, SAMPLE_CHARACTERS = 100, 1000
GAP = "[…]"

LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:?\d\d)?"
NUMBER = re.compile(
    r"[<>]?[-+−]?[\d.'’]+(?:[eEdD][-+]\d+|(?<=\.\d)\d*[eE]\d+|%)?|[-<>*]+|-?(?i:nan|inf|n/?a|null)"
    rf"|\d{{1,4}}[-/](?:\d\d?|[A-Z][A-Za-z]{{2}})[-/]\d{{1,4}}(?:T{_TIME})?|{_TIME}"
)
"""Also dates, times and the marks of a missing value."""
PLAIN_NUMBERS = re.compile(r"(?:[\s,;]*+-?[\d.]++(?!-))*+\s*")
"""A quick test for the commonest kind of row."""
# A decimal comma parts a number into two, which are left out alike.
SEPARATORS_AS_TABS = str.maketrans(dict.fromkeys(',;|"[]', "\t"))


def condensed(text: str) -> str:
    """The first rows stay, and of the others each cell that is no number, once."""
    if len(text) <= LARGE_CHARACTERS or _share_of_numbers(text) < FILE_SHARE:
        return text
    return "".join(_kept(text))


def lines_of(text: str) -> Iterator[str]:
    """With their ends, and without a second copy of a large text."""
    return (line[0] for line in LINE.finditer(text))


def _share_of_numbers(text: str) -> float:
    starts = range(0, len(text), len(text) // SAMPLES)
    sample = " ".join(text[start : start + SAMPLE_CHARACTERS] for start in starts)
    values = sample.translate(SEPARATORS_AS_TABS).split()
    return 1 - len(_words(values)) / max(len(values), 1)


def _kept(text: str) -> Iterator[str]:
    seen: set[str] = set()
    rows, room, is_in_gap = 0, LARGE_CHARACTERS, False
    for line in lines_of(text):
        if is_in_gap and PLAIN_NUMBERS.fullmatch(line):
            continue
        tabbed = line.translate(SEPARATORS_AS_TABS)
        values = tabbed.split()
        words = _words(values)
        is_row = len(words) <= (1 - ROW_SHARE) * len(values)
        if not is_row and line not in seen:  # a heading, or a note
            seen.add(line)
            rows, is_in_gap = 0, False
            yield line
        elif rows < FIRST_ROWS and len(line) <= room:
            rows, room, is_in_gap = rows + bool(values), room - len(line), False
            yield line
        elif is_row:
            if not is_in_gap:
                is_in_gap = True
                yield f"{GAP}\n"
            for cell in _cells(tabbed, set(words)) if words else ():
                if cell not in seen:
                    seen.add(cell)
                    yield f"{cell}\n"


def _words(values: list[str]) -> list[str]:
    return list(filterfalse(NUMBER.fullmatch, values))


def _cells(row: str, words: set[str]) -> Iterator[str]:
    """Those with words. KB 12 is one cell, unless single spaces are all that parts the row."""
    cells = row.strip().replace("  ", "\t").split("\t")
    for values in map(str.split, cells):
        if not words.isdisjoint(values):
            own = [value for value in values if value in words]
            is_whole = len(cells) > 1 and len(values) - len(own) <= len(own) + 1
            yield from [" ".join(values)] if is_whole else own
