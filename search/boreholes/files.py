"""The formats in which borehole logs are written."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from itertools import batched, chain
from pathlib import Path
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from outcrop.errors import BadInput
from outcrop.store.archive.json_form import log_json
from search.boreholes.ags import write_ags
from search.boreholes.rows import FLAT, SUBJECTS, CitedLog, Row, Subject
from search.showing.exports import (
    FORMATS,
    XLSX,
    Entry,
    Export,
    FileFormat,
    append_layer,
    json_array,
)

BATCH = 500
MOST_ROWS, MOST_LINKS = 1_048_575, 65_530
"""Excel's limits for a sheet. Further links stay as text."""
WIDTHS = {"description": 70, "title": 30, "path": 30, "url": 30, "name": 16, "coordinates": 22}
Logs = Iterable[CitedLog]


def export_of(logs: Logs, subject: Subject) -> Export:
    entries = (Entry(row, row, one.geometry) for one in logs for row in subject.rows(one))
    return Export(subject.header, entries)


def _as(ending: str, subject: Subject) -> Callable[[Logs, IO[bytes]], None]:
    return lambda logs, file: file.writelines(FORMATS[ending].write(export_of(logs, subject)))


def _json(logs: Logs, file: IO[bytes]) -> None:
    entries = (
        {"id": one.id, "title": one.title, "path": one.path, "url": one.url(one.log.page)}
        | log_json(one.log)
        for one in logs
    )
    file.writelines(json_array("[", entries, "]"))


def _geopackage(logs: Logs, file: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boreholes.gpkg")
        # The empty batch gives a file its layers also when nothing matches.
        for batch in chain([()], batched(logs, BATCH, strict=False)):
            for name, subject in SUBJECTS.items():
                append_layer(path, name, export_of(batch, subject), "Point")
        with path.open("rb") as whole:
            shutil.copyfileobj(whole, file)


def _workbook(logs: Logs, file: IO[bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        sheets = {name: book.add_worksheet(name.title()) for name in SUBJECTS}
        counts, bold = dict.fromkeys(SUBJECTS, 0), book.add_format({"bold": True})
        for name, sheet in sheets.items():
            for column, heading in enumerate(SUBJECTS[name].header):
                sheet.set_column(column, column, WIDTHS.get(heading, 12))
                sheet.write_string(0, column, heading, bold)
            sheet.freeze_panes(1, 2)
        for cited in logs:
            for name, subject in SUBJECTS.items():
                for row in subject.rows(cited):
                    counts[name] += 1
                    _write_row(sheets[name], counts[name], subject, row)
        for name, sheet in sheets.items():
            sheet.autofilter(0, 0, counts[name], len(SUBJECTS[name].header) - 1)
        book.close()


def _write_row(sheet: Worksheet, place: int, subject: Subject, row: Row) -> None:
    if place > MOST_ROWS:
        raise BadInput("There are too many layers for Excel.", "Choose fewer, or take GeoPackage.")
    for column, name in enumerate(subject.header):
        if (cell := row.get(name)) is None:
            continue
        if name == "url" and place <= MOST_LINKS:
            sheet.write_url(place, column, cell)
        elif isinstance(cell, str):
            sheet.write_string(place, column, cell)
        else:
            sheet.write_number(place, column, cell)


LOG_FORMATS: dict[str, FileFormat[CitedLog]] = {
    "gpkg": FileFormat(FORMATS["gpkg"].media_type, _geopackage),
    "xlsx": FileFormat(XLSX, _workbook),
    "csv": FileFormat("text/csv", _as("csv", FLAT)),
    "ags": FileFormat("text/plain", write_ags),
    "geojson": FileFormat(FORMATS["geojson"].media_type, _as("geojson", SUBJECTS["holes"])),
    "json": FileFormat("application/json", _json),
}
