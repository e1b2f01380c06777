"""Reads logs from tables: of intervals with their descriptions, or of formation tops."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from enrichers.borehole_logs.drawn.columns import Number, rising
from enrichers.borehole_logs.heading.names import BARE_NAME, name_in
from enrichers.borehole_logs.ranges import read_range
from enrichers.borehole_logs.sheet import Heading, LogSheet, Printed, Strata
from enrichers.borehole_logs.vocabulary import (
    BOTTOM,
    DEPTH,
    DESCRIPTION,
    HOLE,
    TOP,
    is_geological,
    metres_per_unit,
    pattern,
)
from enrichers.layout.boxes import around
from outcrop.enricher import Box, Layer, Table

UNITS = pattern(
    r"formati[oe]|formazion|\bunit|einheit|unité|member|eenheid|schicht|rock|soil|gestein"
)
NOT_DEPTH = pattern(
    r"thick|m[äa]chtig|[ée]paiss|spessore|dikte|sub ?-?sea|elev|\b[ck]ote|quota|\bA[SH][LD]\b|\bm?SS\b"
    r"|\bNAP|\bRL\b|TVDSS|differ|prognos|predict|\bage\b|\bMa\b|\btime|water|casing"
)
VERTICAL = pattern(r"\bTVD?\b")
SAMPLES = pattern(r"sample|\bprobe|échantillon|campione|monster|\bplug|\bppm\b|\bppb\b|g/t")
TOTAL = pattern(r"total depth|\bT\.?D\b|end(?:teufe|tiefe)|einddiepte|prof\w+ (?:fin|tot)ale|\bEOH")
SURFACE = pattern(r"surface|GL\b|spud")
MEASURE = re.compile(
    r"[~c. ]{0,3}(\d{1,2}[,'’ ]\d{3}(?:\.\d+)?|\d{1,4}(?:[.,]\d{1,3})?)(?![\d/]|\.\d)"
)


@dataclass
class Row:
    top: float | None
    bottom: float | None
    words: str
    box: Box
    indent: float
    hole: str = ""


def read_table(table: Table, page: int, around_it: str) -> Iterator[LogSheet]:
    """`around_it` is the text just above and below it, which may name the hole."""
    count = max(table.header_rows, _heading_rows(table))
    heads, body = _headings(table, count), table.rows[count:]
    if not count or len(body) < 2 or any(SAMPLES.search(head) for head in heads):
        return
    described = _described(heads, body)
    if not described:
        return
    for top, bottom in _depth_columns(heads, body, described):
        own = heads[top if top is not None else bottom or 0]
        cells = " ".join(row[top or bottom or 0] for row in body)
        unit = 0.3048 if cells.count("'") >= len(body) / 2 else metres_per_unit(own) or 1.0
        rows = list(_rows(table, count, heads, described, top, bottom))
        for hole, group in groupby(rows, key=lambda row: row.hole):
            name = hole or name_in(own) or name_in(table.caption) or name_in(around_it)
            if sheet := _sheet(list(group), unit, page, name):
                yield sheet


def _heading_rows(table: Table) -> int:
    """Down to the last row near the top that names a depth."""
    rows = enumerate(table.rows[:6], 1)
    named = (n for n, row in rows if any(_names_depth(cell) and len(cell) < 50 for cell in row))
    return max((n for n in named if not any(map(_number, table.rows[n - 1]))), default=0)


def _names_depth(head: str) -> bool:
    return bool(DEPTH.search(head) or TOP.search(head) or BOTTOM.search(head))


def _headings(table: Table, count: int) -> list[str]:
    """Each column's own, from the lowest row up, with those that span it."""
    heads = [[row[column] for row in table.rows[:count]] for column in range(len(table.rows[0]))]
    for cell in table.cells:
        if cell.row < count and cell.column_span < len(heads):
            for column in range(cell.column + 1, cell.column + cell.column_span):
                heads[column][cell.row] = table.rows[cell.row][cell.column]
    return [" ".join(" ".join(head).split()) for head in heads]


def _number(cell: str) -> float | None:
    if not (found := MEASURE.match(cell)):
        return 0.0 if SURFACE.match(cell) else None
    digits = re.sub(r"[,'’ ](?=\d{3}(?!\d))", "", found[1])
    return float(digits.replace(",", "."))


def _described(heads: list[str], body: list[list[str]]) -> list[int]:
    """The columns that say what was met."""
    found = []
    for column, head in enumerate(heads):
        cells = [row[column] for row in body if re.search(r"[^\W\d]{3}", row[column])]
        geological = sum(map(is_geological, cells))
        is_named = DESCRIPTION.search(head) or UNITS.search(head)
        if (is_named and geological) or geological >= max(2, 0.6 * len(body)):
            found.append(column)
    return found


def _depth_columns(
    heads: list[str], body: list[list[str]], described: list[int]
) -> list[tuple[int | None, int | None]]:
    """Those of tops and of bottoms, for each hole that has columns of its own."""
    columns = [
        column
        for column, head in enumerate(heads)
        if column not in described and _names_depth(head) and not NOT_DEPTH.search(head)
        if 2 * sum(_number(row[column]) is not None for row in body) >= len(body)
    ]
    columns = [column for column in columns if not VERTICAL.search(heads[column])] or columns
    are_units = any(UNITS.search(heads[column]) for column in described)
    by_hole: dict[str | None, list[int]] = {}
    for column in columns:
        by_hole.setdefault(name_in(heads[column]), []).append(column)
    pairs: list[tuple[int | None, int | None]] = []
    for own in by_hole.values():
        bottom = next((column for column in own if BOTTOM.search(heads[column])), None)
        others = [column for column in own if column != bottom]
        top = next((column for column in others if TOP.search(heads[column])), None)
        if top is None and others:
            cells = [row[others[0]] for row in body if row[others[0]]]
            is_top = are_units or bottom is not None or _number(cells[0]) == 0
            is_top = is_top or any(map(read_range, cells))
            top, bottom = (others[0], bottom) if is_top else (None, others[0])
        pairs.append((top, bottom))
    return pairs


def _rows(
    table: Table, count: int, heads: list[str], described: list[int],
    top: int | None, bottom: int | None,
) -> Iterator[Row]:  # fmt: skip
    boxes: dict[int, dict[int, Box]] = {}
    for cell in table.cells:
        boxes.setdefault(cell.row, {})[cell.column] = cell.box
    holes = [c for c, head in enumerate(heads) if c not in (top, bottom, *described)]
    holes = [c for c in holes if re.search(rf"(?i){HOLE}|^BH|\bID\b", heads[c])]
    hole = ""
    for index, cells in enumerate(table.rows[count:], count):
        hole = next((cells[c] for c in holes if BARE_NAME.fullmatch(cells[c])), hole)
        depths = [None if column is None else _number(cells[column]) for column in (top, bottom)]
        if ranged := read_range(cells[top if top is not None else bottom or 0]):
            depths = [ranged[0], ranged[1]]
        words = ", ".join(" ".join(cells[c].split()) for c in described if cells[c])
        own = boxes.get(index, {})
        indent = own[described[0]][0] if described[0] in own else 0
        if depths != [None, None]:
            box = around(own.values()) if own else table.box
            yield Row(depths[0], depths[1], words, box, indent, hole)


def _outermost(rows: list[Row]) -> list[Row]:
    """Without the seams and members that are listed within a formation, and misprints."""
    kept: list[Row] = []
    for row in rows:
        above = kept[-1].bottom if kept else None
        if above is None or row.top is None or (row.bottom or row.top + 0.01) > above:
            kept.append(row)
    depths = [Number(row.top or row.bottom or 0, (i,) * 4) for i, row in enumerate(kept)]
    if all(row.top is not None for row in kept):
        depths = [Number(row.top or 0, (i,) * 4) for i, row in enumerate(kept)]
    return [kept[int(number.box[0])] for number in rising(depths)]


def _sheet(rows: list[Row], unit: float, page: int, name: str | None) -> LogSheet | None:
    kept = _outermost(rows)
    if len(kept) < max(2, 0.25 * len(rows)):
        return None
    heading, box, layers = Heading(), around(row.box for row in kept), list[Layer]()
    if name:
        heading.values["name"] = Printed(page=page, box=box, value=name)
    for row, following in zip(kept, [*kept[1:], None]):
        if TOTAL.search(row.words) and not following:
            depth = round((row.top or row.bottom or 0) * unit, 2)
            heading.values["depth_m"] = Printed(page=page, box=row.box, value=depth)
            break
        bottom = row.bottom if row.bottom is not None or not following else following.top
        above = layers[-1].to_m if layers else 0.0
        layers.append(
            Layer(
                page=page, box=row.box, description=row.words,
                from_m=above if row.top is None else round(row.top * unit, 2),
                to_m=None if bottom is None else round(bottom * unit, 2),
            )
        )  # fmt: skip
    strata = Strata(layers=layers, form="tabled")
    return LogSheet(page=page, box=box, heading=heading, strata=strata)
