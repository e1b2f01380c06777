"""The formats in which tables are written."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from outcrop.model.tables.grid import one_line
from outcrop.text.numbers import read_number
from search.showing.exports import BYTE_ORDER_MARK, XLSX, FileFormat, inert, json_array
from search.tables.sheets import Sheet
from search.tables.workbook import write_workbook

HARMLESS = re.compile(r"[-+\s]*|[-+]?\d[\d.,]*")
"""A dash for "none" or a signed number, which no spreadsheet runs."""


def csv_text(sheet: Sheet) -> str:
    """For programs: one line of names, and numbers with a point and no thousands marks."""

    def plain(text: str) -> str:
        number = read_number(text, sheet.decimal_sign)
        return number.plain if number else _inert(text)

    names = [list(map(_inert, sheet.head.column_names))] if sheet.head.column_names else []
    body = islice(sheet.rows(), sheet.head.table.header_rows, None)
    return _delimited([*names, *(map(plain, row) for row in body)], ",")


def tab_text(sheet: Sheet) -> str:
    """For pasting: as printed, since only the user's spreadsheet knows its own decimal sign."""

    def pasted(text: str) -> str:
        number = read_number(text, sheet.decimal_sign)
        return f"-{text.strip()[1:]}" if number and number.plain[0] == "-" else _inert(text)

    return _delimited((map(pasted, map(one_line, row)) for row in sheet.rows()), "\t")


def table_name(sheet: Sheet, ending: str) -> str:
    stem = re.sub(r"[^\w.-]+", "_", sheet.stem).strip("._-")[:60]
    return f"{stem or 'document'}_table-{sheet.head.number}_p{sheet.pages}.{ending}"


def _inert(text: str) -> str:
    return text if HARMLESS.fullmatch(text) else inert(text)


def _delimited(rows: Iterable[Iterable[str]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _csv(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    file.write(BYTE_ORDER_MARK + "\r\n".join(map(csv_text, sheets)).encode())


def _tabs(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    for place, sheet in enumerate(sheets):
        file.write(("\r\n" * (place > 0) + tab_text(sheet)).encode())


def _zip(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    """A CSV file for each table, and a list that says where each is from."""
    listed = [["file", "title", "path", "pages", "caption", "url"]]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
        for place, sheet in enumerate(sheets, 1):
            name = f"{place:04}_{table_name(sheet, 'csv')}"
            bundle.writestr(name, BYTE_ORDER_MARK + csv_text(sheet).encode())
            source = [
                sheet.title,
                sheet.path,
                sheet.pages,
                sheet.head.table.caption,
                sheet.url or "",
            ]
            listed.append([name, *map(inert, source)])
        bundle.writestr("contents.csv", BYTE_ORDER_MARK + _delimited(listed, ",").encode())


def _json(sheets: Iterable[Sheet], file: IO[bytes]) -> None:
    def entries() -> Iterator[object]:
        for sheet in sheets:
            yield {
                "path": sheet.path,
                "number": sheet.head.number,
                "pages": [part.page for part in sheet.parts],
                "caption": sheet.head.table.caption,
                "header_rows": sheet.head.table.header_rows,
                "decimal_sign": sheet.decimal_sign,
                "rows": list(sheet.rows()),
            }

    file.writelines(json_array("[", entries(), "]"))


TABLE_FORMATS: dict[str, FileFormat[Sheet]] = {
    "csv": FileFormat("text/csv", _csv),
    "tsv": FileFormat("text/tab-separated-values", _tabs),
    "xlsx": FileFormat(XLSX, write_workbook),
    "zip": FileFormat("application/zip", _zip),
    "json": FileFormat("application/json", _json),
}
