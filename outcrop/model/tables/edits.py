"""People's corrections of tables.

Each edit is one change, so that it can be undone alone, and keeps the table as it had been read.
If a rerun gives another grid, that table takes its place, and the change stays in its cell.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from outcrop.enricher import Table
from outcrop.model.items import SAME_BOX, area, item_change, overlap, shared_area, unpacked

SAME_TEXT = 2 / 3
"""The share of cells that must agree for two readings to have the same grid."""


class CellEdit(TypedDict):
    row: int
    column: int
    text: str
    was: str


class TableEdit(TypedDict, total=False):
    seen: str
    """The table as it had been read, packed: every request for its document loads the edits."""
    cell: CellEdit
    caption: str
    header_rows: int
    is_table: bool
    """True confirms every cell, and False removes the table."""


class Revised(NamedTuple):
    found: Table
    now: Table


@dataclass(eq=False)
class _Edited:
    found: Table
    edits: list[TableEdit] = field(default_factory=list)


def table_change(name: str, revised: Revised, edit: TableEdit) -> dict[str, TableEdit]:
    """The change to store for a table of the field with this name."""
    return item_change(name, revised.found, edit)


def revised_tables(found: Iterable[Table], edits: Iterable[tuple[int, TableEdit]]) -> list[Revised]:
    """Page by page. Takes each edit with its page, the earliest first."""
    pages: dict[int, list[_Edited]] = defaultdict(list)
    for table in found:
        pages[table.page or 0].append(_Edited(table))
    targets: dict[tuple[int, str], _Edited] = {}
    for page, edit in edits:
        if (key := (page, edit["seen"])) not in targets:
            targets[key] = _target(pages[page], _seen(edit, page))
        targets[key].edits.append(edit)
    return [
        Revised(one.found, _applied(one))
        for page in sorted(pages)
        for one in pages[page]
        if all(edit.get("is_table", True) for edit in one.edits)
    ]


def _seen(edit: TableEdit, page: int) -> Table:
    table = unpacked(edit["seen"], Table)
    table.page = page
    return table


def _target(tables: list[_Edited], seen: Table) -> _Edited:
    """The page's table with the grid that was seen. If none has it, `seen` joins the page."""
    if twin := next((one for one in tables if _has_same_grid(one.found, seen)), None):
        return twin
    covered = [
        one
        for one in tables
        if not one.edits and shared_area(one.found.box, seen.box) >= SAME_BOX * area(one.found.box)
    ]
    above = sum(one.found.box[1] < seen.box[1] for one in tables)
    tables.insert(tables.index(covered[0]) if covered else above, target := _Edited(seen))
    tables[:] = [one for one in tables if one not in covered]
    return target


def _has_same_grid(first: Table, second: Table) -> bool:
    if overlap(first.box, second.box) < SAME_BOX or _shape(first) != _shape(second):
        return False
    pairs = [pair for rows in zip(first.rows, second.rows) for pair in zip(*rows) if any(pair)]
    return sum(ours == theirs for ours, theirs in pairs) >= SAME_TEXT * len(pairs)


def _shape(table: Table) -> tuple[int, int, set[Sequence[int]]]:
    spans = {(cell.row, cell.column, cell.row_span, cell.column_span) for cell in table.cells}
    return len(table.rows), len(table.rows[0]), set(spans)


def _applied(edited: _Edited) -> Table:
    if not edited.edits:
        return edited.found
    table = edited.found.model_copy(deep=True)
    if confirmed := [edit for edit in edited.edits if edit.get("is_table")]:
        # What a person has confirmed does not change with a new reading.
        seen = _seen(confirmed[-1], table.page or 0)
        table.rows, table.caption, table.header_rows = seen.rows, seen.caption, seen.header_rows
        table.annotated, table.certainty = True, 1.0
    corrected = set()
    for edit in edited.edits:
        table.caption = edit.get("caption", table.caption)
        table.header_rows = edit.get("header_rows", table.header_rows)
        if change := edit.get("cell"):
            table.rows[change["row"]][change["column"]] = change["text"]
            corrected.add((change["row"], change["column"]))
    for cell in table.cells:
        if confirmed or (cell.row, cell.column) in corrected:
            cell.confidence = 1.0
    if table.cells and table.certainty is not None:
        table.certainty = max(table.certainty, min(cell.confidence for cell in table.cells))
    table.score = 1.0
    return table
