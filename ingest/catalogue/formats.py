"""Reads any kind of catalogue file as tables of text."""

import datetime
import gzip
import io
import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ingest.catalogue.columns import header_score
from ingest.catalogue.iso import iso_records
from ingest.catalogue.questions import Unclear, reason
from outcrop.errors import BadInput
from outcrop.model.phrases import Phrase, phrase
from outcrop.text.decoding import decoded
from outcrop.text.tables import text_rows

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
GIS_FILES = (".geojson", ".gpkg", ".shp", ".kml", ".fgb")
HEADER_WITHIN, MOST_MEGABYTES = 30, 1000
Rows = list[tuple[str, list[str]]]
"""Each with where it stands."""


@dataclass
class Table:
    header: list[str]
    rows: Rows


class UnknownHeader(Unclear):
    def __init__(self, name: str, likely: list[Table]) -> None:
        cause = phrase(t"{name} has no header with known column names.")
        super().__init__("columns", cause, phrase("Say what its columns hold."))
        self.likely = likely


def ending_of(name: str) -> str:
    """Notepad adds `.txt` to whatever it saves."""
    return Path(re.sub(r"\.gz$|(?:(?<=\.xml)|(?<=json))\.txt$", "", name.lower())).suffix


def read_tables(
    path: Path, chosen: Mapping[str, str], crs: str | None, labels: Collection[str] = ()
) -> list[Table]:
    """The names in `chosen` and `labels` help to find the header."""
    ending = ending_of(path.name)
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.suffix.lower() == ".xml")
            return [_iso_table((file.name, file.read_bytes()) for file in files)]
        _check_size(path.name, path.stat().st_size)
        if ending in (".tar", ".tgz", ".zip") and (members := list(_xml_members(path))):
            return [_iso_table(iter(members))]
        if ending in (*GIS_FILES, ".zip"):
            return [_gis_table(path, crs)]
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            data = file.read(int(MOST_MEGABYTES * 1e6) + 1)
        _check_size(path.name, len(data))
        if ending == ".xml":
            return [_iso_table(iter([(path.name, data)]))]
        if ending == ".json":
            content = json.loads(decoded(data), object_pairs_hook=_with_all_values)
            return [_json_table(path, content, crs)]
        if ending in SPREADSHEETS:
            return _under_headers(_sheets(data, path.name), path.name, chosen, labels)
        lines: Rows = [
            (phrase(t"line {number}"), cells) for number, cells in text_rows(data, path.name)
        ]
        return _under_headers([lines], path.name, chosen, labels)
    except (
        OSError,
        EOFError,
        ValueError,
        RecursionError,
        zlib.error,
        tarfile.TarError,
        zipfile.BadZipFile,
    ) as error:
        raise BadInput(
            t"{path.name} cannot be read: {reason(error)}.", "Export it again."
        ) from error


def _check_size(name: str, size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise BadInput(t"{name} has over {MOST_MEGABYTES} MB.", "Import it in parts.")


def _under_headers(
    sheets: list[Rows], name: str, chosen: Mapping[str, str], labels: Collection[str]
) -> list[Table]:
    """A title may stand above the header, and a sheet may hold only notes."""
    tables = []
    for rows in filter(None, sheets):
        scores = [header_score(cells, chosen, labels) for _, cells in rows[:HEADER_WITHIN]]
        header = rows[(place := scores.index(max(scores)))][1]
        if max(scores) > (sum(map(bool, header)) > 2 or len(sheets) > 1):
            tables.append(Table(header, [row for row in rows[place + 1 :] if row[1] != header]))
    if not tables:
        if not any(sheets):
            raise BadInput(t"{name} is empty.", "Export it again.")
        raise UnknownHeader(name, [_under_first_full_row(rows) for rows in sheets if rows])
    return tables


def _under_first_full_row(rows: Rows) -> Table:
    filled = [sum(map(bool, cells)) for _, cells in rows[:HEADER_WITHIN]]
    place = next(place for place, count in enumerate(filled) if 2 * count > max(filled))
    return Table(rows[place][1], rows[place + 1 :])


def _sheets(data: bytes, name: str) -> list[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    has_merges = name.lower().endswith((".xlsx", ".xlsm", ".xls"))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            n: _cells(book.get_sheet_by_name(n, load_merged_cells=has_merges))
            for n in book.sheet_names
        }
    except CalamineError as error:
        raise BadInput(
            t"{name} cannot be read: {error}.", "Save it again, with no password."
        ) from error
    numbered: list[Rows] = [
        [
            (phrase(t"sheet {sheet}, row {n}") if len(sheets) > 1 else phrase(t"row {n}"), cells)
            for n, row in enumerate(rows, 1)
            if any(cells := list(map(_text, row)))
        ]
        for sheet, rows in sheets.items()
    ]
    return [rows for rows in numbered if rows]


def _cells(sheet: Any) -> list[list[Any]]:
    """A cell that is merged downwards holds for each of its rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _gis_table(path: Path, crs: str | None) -> Table:
    from outcrop.geo.geofiles import read_geofile

    try:
        frame = read_geofile(path, path.name, crs).to_wkt(rounding_precision=7)
    except BadInput as error:
        if crs:
            raise
        # If it can be read in some grid, only its system is missing. Otherwise this fails too.
        read_geofile(path, path.name, "EPSG:3857")
        raise Unclear("crs", phrase(error.cause), phrase(error.remedy)) from error
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return _of_mappings(
        [(phrase(t"feature {n}"), row | {"crs": "4326"}) for n, row in enumerate(rows, 1)]
    )


def _with_all_values(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a name that stands twice, JSON would keep the last, which may be the more open rule."""
    named: dict[str, Any] = {}
    for name, value in pairs:
        named[name] = [named[name], value] if named.get(name, value) != value else value
    return named


def _json_table(path: Path, content: Any, crs: str | None) -> Table:
    if isinstance(content, dict) and content.get("type") in ("Feature", "FeatureCollection"):
        return _gis_table(path, crs)
    # Some programs wrap what they write, as in {"metadata": {...}} or {"records": [...]}.
    while isinstance(content, dict) and len(content) == 1 and not header_score(list(content), {}):
        if not isinstance(inner := next(iter(content.values())), dict | list):
            break
        content = inner
    entries = content if isinstance(content, list) else [content]
    if not all(isinstance(entry, dict) for entry in entries):
        raise ValueError(phrase("it must hold an object, or a list of objects"))
    return _of_mappings([(phrase(t"entry {n}"), entry) for n, entry in enumerate(entries, 1)])


def _xml_members(path: Path) -> Iterator[tuple[str, bytes]]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(path.name, sum(member.file_size for member in archive.infolist()))
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            if not any(name.lower().endswith(GIS_FILES) for name in names):
                yield from ((n, archive.read(n)) for n in names if n.lower().endswith(".xml"))
        return
    with tarfile.open(path) as bundle:
        for member in bundle:
            _check_size(path.name, member.offset + member.size)
            if member.isfile() and member.name.lower().endswith(".xml"):
                yield member.name, bundle.extractfile(member).read()  # type: ignore[union-attr]


def _iso_table(files: Iterator[tuple[str, bytes]]) -> Table:
    return _of_mappings([entry for name, data in files for entry in iso_records(name, data)])


def _of_mappings(entries: list[tuple[str, dict[Any, Any]]]) -> Table:
    header = list({name: None for _, entry in entries for name in entry})
    rows = [(where, [_text(entry.get(name)) for name in header]) for where, entry in entries]
    return Table(list(map(_text, header)), rows)


def _text(cell: Any) -> str:
    if isinstance(cell, Phrase):
        return cell
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    if isinstance(cell, list):
        return "; ".join(map(_text, cell))
    text = json.dumps(cell) if isinstance(cell, dict) else "" if cell is None else str(cell).strip()
    return text.encode(errors="replace").decode()  # JSON can hold half of a character
