"""Reads logs from tables: of intervals with their descriptions, or of formation tops."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from enrichers.borehole_logs.drawn.columns import rising
from enrichers.borehole_logs.heading.measures import ground_level
from enrichers.borehole_logs.heading.names import BARE_NAME, name_in
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.ranges import read_range
from enrichers.borehole_logs.sheet import Heading, LogSheet, Printed, Strata
from enrichers.borehole_logs.tabled.columns import THICKNESS, Columns, Roles, names_depth, number_in
from enrichers.borehole_logs.vocabulary import OF_A_HOLE, pattern
from enrichers.layout.boxes import around
from outcrop.enricher import Box, Layer, Table
from outcrop.model.phrases import phrase

TOTAL = pattern(r"total depth|\bT\.?D\b|end(?:teufe|tiefe)|einddiepte|prof\w+ (?:fin|tot)ale|\bEOH")
SUM = pattern(r"total|sum|gesamt")
SUMMED = phrase("The depth is the sum of the thicknesses.")
TOPS = pattern(r"\btops\b|\b(?:MD|TVD?|KB|RT)\b")


class Row(NamedTuple):
    top: float | None
    bottom: float | None
    thickness: float | None
    elevation: float | None
    words: str
    box: Box
    hole: str
    is_unfinished: bool
    """Whether the hole ends within it, as a thickness of 200+ says."""

    @property
    def reach(self) -> float | None:
        """Its bottom, as printed or by its thickness."""
        if self.bottom is None and self.top is not None and self.thickness:
            return self.top + self.thickness
        return self.bottom


def may_hold_log(table: Table) -> bool:
    heads = (cell for row in table.rows[:6] for cell in row)
    is_headed = any(names_depth(cell) or THICKNESS.search(cell) for cell in heads)
    return len(table.rows) > 2 and is_headed and any(Columns(table).roles())


def read_table(
    table: Table, page: int, around_it: str, panel: Panel | None = None
) -> Iterator[LogSheet]:
    """`around_it` is the text just above and below it, which may name the hole."""
    columns = Columns(table)
    about = " ".join([table.caption, around_it, *map(" ".join, table.rows[: columns.header_rows])])
    # Tables of design values and of a region's formations have depths too, but no hole.
    is_of_a_hole = bool(OF_A_HOLE.search(about) or TOPS.search(about))
    for roles in columns.roles():
        for hole, rows in groupby(_rows(table, columns, roles), key=lambda row: row.hole):
            if sheet := _sheet(list(rows), roles.unit or (panel.usual_unit if panel else 1), page):
                if name := hole or roles.name or name_in(table.caption) or name_in(around_it):
                    sheet.heading.values["name"] = Printed(page=page, box=table.box, value=name)
                if panel and (ground := _ground_in_heading(panel, table, columns, roles)):
                    sheet.heading.values["elevation_m"] = ground
                sheet.strata.is_sure = is_of_a_hole or bool(
                    name and (hole or columns.are_formations)
                )
                if roles.top is None and roles.bottom is None:
                    # Measured outcrops and a region's formations have thicknesses too.
                    sheet.strata.is_sure = bool(OF_A_HOLE.search(about) and name)
                    for layer in sheet.strata.layers:
                        layer.doubt = SUMMED
                yield sheet


def _ground_in_heading(
    panel: Panel, table: Table, columns: Columns, roles: Roles
) -> Printed | None:
    """Where each hole has its own columns, their heading may give its ground level."""
    head = [c.box for c in table.cells if c.row < columns.header_rows and c.column in roles.own]
    if (
        roles.name
        and head
        and (found := ground_level(panel.part(panel.frame.level([around(head)])[0])))
    ):
        return Printed(page=panel.page.number, box=panel.on_page([found[1]]), value=found[0])
    return None


def _rows(table: Table, columns: Columns, roles: Roles) -> Iterator[Row]:
    boxes: dict[int, list[Box]] = {}
    for cell in table.cells:
        boxes.setdefault(cell.row, []).append(cell.box)
    summed = 0.0
    hole, numbered = "", (roles.top, roles.bottom, roles.thickness, roles.elevation)
    for index, cells in enumerate(table.rows[columns.header_rows :], columns.header_rows):
        hole = next((cells[c] for c in columns.of_holes if BARE_NAME.fullmatch(cells[c])), hole)
        top, bottom, thickness, level = (
            None if c is None else number_in(cells[c]) for c in numbered
        )
        if roles.top is None and roles.bottom is None:
            if thickness and not SUM.match(" ".join(cells).strip()):
                bottom = summed = summed + thickness
        elif ranged := read_range(cells[roles.top if roles.top is not None else roles.bottom or 0]):
            top, bottom = ranged[:2]
        words = ", ".join(" ".join(cells[c].split()) for c in columns.described if cells[c])
        words = words or " ".join(cell for cell in cells if TOTAL.search(cell))
        if top is not None or bottom is not None:
            box = around(boxes.get(index, [table.box]))
            is_unfinished = roles.thickness is not None and "+" in cells[roles.thickness]
            top, bottom = top and abs(top), bottom and abs(bottom)
            yield Row(top, bottom, thickness, level, words, box, hole, is_unfinished)


def _outermost(rows: list[Row]) -> list[Row]:
    """Without the seams and members that are listed within a formation, and misprints."""
    kept: list[Row] = []
    for row in rows:
        above = kept[-1].reach if kept else None
        if row.reach is None:
            is_within = bool(kept) and (row.top or 0) < (kept[-1].bottom or 0)
        else:
            is_within = above is not None and row.reach <= above
        if not is_within or TOTAL.search(row.words):
            kept.append(row)
    return rising(kept, lambda row: row.bottom or (row.top or 0) + 0.001)


def _sheet(rows: list[Row], unit: float, page: int) -> LogSheet | None:
    kept = _outermost(rows)
    if len(kept) < max(2, 0.25 * len(rows)):
        return None
    heading, layers = Heading(), list[Layer]()
    for row, following in zip(kept, [*kept[1:], None]):
        if TOTAL.match(row.words) and not following:
            depth = round((row.top or row.bottom or 0) * unit, 2)
            heading.values["depth_m"] = Printed(page=page, box=row.box, value=depth)
            break
        if following:
            bottom = following.top if row.bottom is None else row.bottom
        else:
            bottom = row.bottom if row.is_unfinished else row.reach
        above = layers[-1].to_m if layers else 0.0
        layers.append(
            Layer(
                page=page, box=row.box, description=row.words,
                from_m=above if row.top is None else max(round(row.top * unit, 2), above or 0),
                to_m=None if bottom is None else round(bottom * unit, 2),
            )
        )  # fmt: skip
    strata = Strata(layers=layers, form="tabled", ground_m=_ground(rows, unit))
    return LogSheet(page=page, box=around(row.box for row in kept), heading=heading, strata=strata)


def _ground(rows: list[Row], unit: float) -> float | None:
    """What tops and their elevations add up to."""
    sums = Counter(
        round((row.top + row.elevation) * unit, 2)
        for row in rows
        if row.top is not None and row.elevation is not None
    )
    return next((total for total, count in sums.most_common(1) if 2 * count > len(rows)), None)
