"""Where the title and the header of a table end."""

import re
from itertools import pairwise

import numpy as np

from enrichers.tables.grid.entries import Entry, Lattice
from enrichers.tables.grid.header_cells import ruled_span

MOST_LINES = 12
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\W?\d?")


def header_lines(lattice: Lattice) -> int | None:
    """How many lines it has, or None if nothing sets it off from the body."""
    lines = lattice.lines
    limit = min(MOST_LINES, len(lines) - 1)
    rules = [n + 1 for n in range(limit) if lattice.ruled[n].mean() > 0.6]
    numeric = _numeric_columns(lattice)
    # A few numbers above the first rule are part of the columns' names.
    start = next((n for n in rules[:1] if _is_wordy(lines[:n])), 0)
    data = next((n for n in range(start, limit + 1) if _is_data(lines[n], numeric)), None)
    if data is None:
        return next((n for n in rules if _is_divided(lattice, n)), None)
    # Numbers head the columns of a table if a rule or an empty corner sets them off.
    has_corner = lines[data][0].columns.start == 0
    if not data and (not has_corner or (rules[:1] == [1] and 2 not in rules and len(lines) > 3)):
        return 1
    if ends := [n for n in rules if n <= data and _is_divided(lattice, n)]:
        for start, stop in pairwise(sorted({*ends, data})):
            if not _is_subheader(lines[start:stop], numeric):
                return start
        return data
    pitches = np.diff(lattice.levels[: data + 1])
    is_gap = pitches > 1.5 * max(pitches.min(initial=np.inf), lattice.height)
    for end in (np.flatnonzero(is_gap) + 1).tolist():
        is_row = end < data and lines[end][0].columns.start == 0 and end > 1
        if _is_divided(lattice, end) and (is_row or not _is_subheader(lines[end:data], numeric)):
            return end
    end = data
    while end > 1 and _is_heading(lattice, end - 1) and _is_divided(lattice, end - 1):
        end -= 1
    return end


def _is_wordy(lines: list[list[Entry]]) -> bool:
    values = [sum(entry.is_value for entry in line) for line in lines]
    is_last_data = values[-1] >= 0.75 * (len(lines[-1]) - 1) and lines[-1][0].columns.start == 0
    return 3 * sum(values) < sum(map(len, lines)) and len(lines) < 7 and not is_last_data


def _numeric_columns(lattice: Lattice) -> dict[int, bool]:
    """For each, whether its numbers have letters, such as a unit. The lower lines tell most."""
    words, bare, lettered = counts = np.zeros((3, lattice.width))
    for number, line in enumerate(lattice.lines):
        for entry in line:
            kind = 1 + any(map(str.isalpha, entry.text)) if entry.is_value else 0
            counts[kind, entry.columns.start] += number**2
    return {
        c: bool(lettered[c] > bare[c] / 10)
        for c in np.flatnonzero(bare + lettered > words).tolist()
    }


def _is_data(line: list[Entry], numeric: dict[int, bool]) -> bool:
    own = [entry for entry in line if entry.columns.start in numeric]
    values = [
        entry
        for entry in own
        if entry.is_value and len(entry.columns) == 1
        if numeric[entry.columns.start] or not re.search(r"\d ?[a-z]{2}", entry.text)
    ]
    are_years = len(values) > 1 and all(_YEAR.fullmatch(entry.text) for entry in values)
    is_lone_year = (
        len(values) == 1 == len(own) and own[0].columns.start and _YEAR.fullmatch(own[0].text)
    )
    has_decimals = any(re.fullmatch(r"[-−<]?\d*[.,]\d+", entry.text) for entry in values)
    return (
        len(values) > len(own) / (3 if has_decimals else 2) and not are_years and not is_lone_year
    )


def _is_divided(lattice: Lattice, end: int) -> bool:
    """Whether the lines up to there name single columns, and not only groups of them."""
    named = {
        e.columns.start
        for line in lattice.lines[:end]
        for e in line
        if len(ruled_span(lattice, e)) == 1
    }
    return len(named) >= (lattice.width - 1) / 2


def _is_subheader(lines: list[list[Entry]], numeric: dict[int, bool]) -> bool:
    """Whether they have words, such as units, over most columns of numbers."""
    named = {entry.columns.start for line in lines for entry in line if not entry.is_value}
    return len(lines) < 5 and len(named & numeric.keys() - {0}) >= max(2, len(numeric) / 3)


def is_header(lattice: Lattice, count: int) -> bool:
    """Not if they only give the first of a list of names and values."""
    first = [entry for line in lattice.lines[:count] for entry in line]
    rest = [entry for line in lattice.lines[count:] for entry in line]
    if (
        count == 1 == len(first) and not lattice.ruled[0].any()
    ):  # the end of a cell from the page before
        return False
    if lattice.width > 2 and lattice.ruled[count - 1].all():
        return True
    if all(line[0].text.endswith(":") for line in lattice.lines[count - 1 : count + 2]):
        return False
    return not any(
        _has_number(entry) and not _YEAR.search(entry.text) and count == 1
        and 2 * sum(map(_has_number, below)) > len(below)
        for entry in first
        for below in [[other for other in rest if other.columns == entry.columns]]
    )  # fmt: skip


def _has_number(entry: Entry) -> bool:
    return sum(map(str.isdigit, entry.text)) > len(entry.text) / 4


def _is_heading(lattice: Lattice, number: int) -> bool:
    """Whether the line is the title of a group of rows, or the start of a wrapped first row."""
    line, levels = lattice.lines[number], lattice.levels
    is_set_off = levels[number] - levels[number - 1] > 1.3 * (levels[number + 1] - levels[number])
    return is_set_off or (len(line) == 1 and line[0].columns.start == 0)


def title_lines(lattice: Lattice, count: int) -> int:
    """How many of the header's first lines are a title over the whole table."""
    left, right = lattice.extents[0, 0], lattice.extents[-1, 1]
    for number, (entry, *others) in enumerate(lattice.lines[: max(count - 1, 0)]):
        is_centred = (
            abs(entry.left + entry.right - left - right) < 0.06 * (right - left) + lattice.height
        )
        reach = lattice.walled(entry) or ruled_span(lattice, entry)
        is_flush = entry.left < left + lattice.height and len(entry.columns) > 1
        is_wide = (is_flush or lattice.ruled[number].all()) and not lattice.walled(entry)
        is_over_all = len(reach) == lattice.width or (
            reach == entry.columns and len(reach) > 1 and is_centred
        )
        if others or not (is_over_all or is_wide):
            return number
    return max(count - 1, 0)
