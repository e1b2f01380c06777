"""The rows of an AGS file's groups. A damaged line costs only itself."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from enrichers.filed_logs.filing import Filing, metres, number

GROUP = re.compile(r'\s*"?(?:GROUP"?,"?|(\*\*)\??)(\w{4})\b')
AGS_3_NAMES = {"HOLE": "LOCA", "WSTK": "WSTG", "WSTK_DEP": "WSTG_DPTH", "WSTK_DATE": "WSTG_DTIM"}
Lines = list[tuple[int, list[str]]]
"""Each with its number in the file, and its values."""


class Row(NamedTuple):
    line: int
    values: dict[str, str]
    units: dict[str, str]

    def text(self, heading: str) -> str:
        return self.values.get(heading, "").strip()

    def metres(self, heading: str) -> float | None:
        return metres(number(self.text(heading)), self.units.get(heading, ""))


def rows_of(filing: Filing, wanted: Collection[str]) -> dict[str, list[Row]]:
    """By the names of AGS 4, also for AGS 3."""
    rows: dict[str, list[Row]] = {name: [] for name in wanted}
    for name, is_ags_3, lines in _groups(filing, wanted):
        rows[name] += _rows(filing, name, _as_ags_4(lines) if is_ags_3 else lines)
    return rows


def _groups(filing: Filing, wanted: Collection[str]) -> list[tuple[str, bool, Lines]]:
    groups: list[tuple[str, bool, Lines]] = []
    name = None
    for place, line in enumerate(filing.lines, 1):
        if found := GROUP.match(line):
            if (name := AGS_3_NAMES.get(found[2], found[2])) in wanted:
                groups.append((name, bool(found[1]), []))
        elif name in wanted and line.strip('", \t\x1a'):
            groups[-1][2].append((place, next(csv.reader([line.strip()]))))
    return groups


def _rows(filing: Filing, name: str, lines: Lines) -> Iterator[Row]:
    from python_ags4 import AGS4

    if not lines or lines[0][1][0] != "HEADING":
        filing.damaged_lines.update(place for place, _ in lines[:1])
        return
    headings = _without_padding(lines[0][1], 0)
    text, places = io.StringIO(), []
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([["GROUP", name], headings])
    for place, padded in lines[1:]:
        values = _without_padding(padded, len(headings))
        if len(values) == len(headings) and values[0] in ("UNIT", "TYPE", "DATA"):
            writer.writerow(values)
            places.append(place)
        else:
            filing.damaged_lines.add(place)
    columns = AGS4.AGS4_to_dict(text)[0][name]
    units: dict[str, str] = {}
    for place, cells in zip(places, zip(*columns.values())):
        row = dict(zip(columns, cells))
        if row["HEADING"] == "UNIT":
            units = row
        elif row["HEADING"] == "DATA":
            yield Row(place, row, units)


def _without_padding(values: list[str], width: int) -> list[str]:
    """A spreadsheet pads each row to the width of the file's widest."""
    filled = max((place for place, value in enumerate(values, 1) if value), default=0)
    return values[: max(width, filled)]


def _as_ags_4(lines: Lines) -> Lines:
    """python-ags4 does not read AGS 3, which breaks long lines and has other names."""
    headings, rows = ["HEADING"], Lines()
    for place, values in lines:
        if values[0].startswith("*") and not rows:
            names = (value.lstrip("*?") for value in values if value)
            headings += [AGS_3_NAMES.get(name, name.replace("HOLE_", "LOCA_")) for name in names]
        elif values[0] == "<UNITS>":
            rows.append((place, ["UNIT", "", *values[1:]]))
        elif values[0] == "<CONT>" and rows:
            more = defaultdict(str, enumerate(values[1:], 2))
            rows[-1][1][:] = [value + more[column] for column, value in enumerate(rows[-1][1])]
        elif (
            rows and len(last := rows[-1][1]) <= len(headings) and _goes_on(last, values, headings)
        ):
            last[-1:] = values
        else:
            rows.append((place, ["DATA", *values]))
    return [(lines[0][0], headings), *rows] if lines else []


def _goes_on(units: list[str], values: list[str], headings: list[str]) -> bool:
    """A long line of units ends in a comma, and goes on in the next."""
    return units[0] == "UNIT" and len(units) - 1 + len(values) <= len(headings)
