"""Tables as an Excel workbook, one sheet each."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from outcrop.errors import BadInput
from outcrop.text.numbers import read_number
from search.tables.sheets import Sheet

MOST_SHEETS = 5000
"""A workbook is put together in memory, and Excel hardly opens a larger one."""
FIRST_ROW = 3
"""Below the caption, the source and an empty row."""
LONGEST_NAME, WIDEST_COLUMN = 31, 50
TEXT = "@"
Style = Callable[[str, bool, bool], Format]


def write_workbook(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    book = Workbook(file, {"in_memory": True})
    style = cache(partial(_style, book))
    for place, sheet in enumerate(sheets, 1):
        if place > MOST_SHEETS:
            raise BadInput(
                t"There are more than {MOST_SHEETS:,} tables, too many for one workbook.",
                "Choose fewer, or take them as CSV files in a ZIP file.",
            )
        _fill(book.add_worksheet(_name(place, sheet)), sheet, style)
    book.close()


def _name(place: int, sheet: Sheet) -> str:
    """Unique by its number. Excel forbids some signs in it."""
    start, end = f"{place} ", f" p{sheet.pages}"
    stem = re.sub(r"[^\w .-]|[^\0-\uffff]", "_", sheet.stem)
    return start + stem[: LONGEST_NAME - len(start + end)] + end


def _style(book: Workbook, form: str, is_header: bool, is_unsure: bool) -> Format:
    marked = {"italic": True, "bg_color": "#FFE49A"} if is_unsure else {}
    return book.add_format({"num_format": form, "bold": is_header, "valign": "top", **marked})


def _fill(page: Worksheet, sheet: Sheet, style: Style) -> None:
    table, has_unsure = sheet.head.table, False
    widths = [8] * len(table.rows[0])
    for place in sheet.places():
        row, column = FIRST_ROW + place.row, place.column
        number = read_number(place.text, sheet.decimal_sign)
        form = number.form if number else TEXT if place.text else "General"
        look = style(form, place.row < table.header_rows, place.is_unsure)
        if place.row_span > 1 or place.column_span > 1:
            last = row + place.row_span - 1, column + place.column_span - 1
            page.merge_range(row, column, *last, "", look)
        if number:
            page.write_number(row, column, float(number.plain), look)
        elif place.text:
            page.write_string(row, column, place.text, look)
        elif place.is_unsure:
            page.write_blank(row, column, None, look)
        if place.column_span == 1:
            widths[column] = max(widths[column], len(place.text) + 2)
        has_unsure |= place.is_unsure
    for column, width in enumerate(widths):
        page.set_column(column, column, min(width, WIDEST_COLUMN))
    if table.header_rows:
        page.freeze_panes(FIRST_ROW + table.header_rows, 0)
    caption = table.caption or f"Table {sheet.head.number}"
    page.write_string(0, 0, caption, style(TEXT, True, False))
    source = f"{sheet.title} ({sheet.path}), page{'s' * (len(sheet.parts) > 1)} {sheet.pages}"
    source += ". Shaded cells in italics are unsure." * has_unsure
    if sheet.url:
        page.write_url(1, 0, sheet.url)
    page.write_string(1, 0, source)
