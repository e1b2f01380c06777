"""Borehole logs as an AGS 4.1.1 file."""

import datetime
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import IO

from anyascii import anyascii

from outcrop.model.tables.grid import one_line
from search.boreholes.rows import CitedLog

ID, TEXT, LENGTH, DAY, ANGLE = (
    ("", "ID"),
    ("", "X"),
    ("m", "3DP"),
    ("yyyy-mm-dd", "DT"),
    ("", "DMS"),
)
"""A column's unit and type. Depths in feet need the third decimal."""
GROUPS = {
    "PROJ": {"PROJ_ID": ID, "PROJ_NAME": TEXT},
    "TRAN": {
        "TRAN_ISNO": TEXT, "TRAN_DATE": DAY, "TRAN_PROD": TEXT, "TRAN_STAT": TEXT,
        "TRAN_AGS": TEXT, "TRAN_RECV": TEXT, "TRAN_DLIM": TEXT, "TRAN_RCON": TEXT,
    },
    "TYPE": {"TYPE_TYPE": TEXT, "TYPE_DESC": TEXT},
    "UNIT": {"UNIT_UNIT": TEXT, "UNIT_DESC": TEXT},
    "LOCA": {
        "LOCA_ID": ID, "LOCA_GL": LENGTH, "LOCA_REM": TEXT, "LOCA_FDEP": LENGTH, "LOCA_STAR": DAY,
        "LOCA_LAT": ANGLE, "LOCA_LON": ANGLE, "LOCA_LLZ": TEXT, "LOCA_ORID": TEXT,
    },
    "GEOL": {
        "LOCA_ID": ID, "GEOL_TOP": LENGTH, "GEOL_BASE": LENGTH, "GEOL_DESC": TEXT, "GEOL_REM": TEXT,
    },
    "WSTG": {"LOCA_ID": ID, "WSTG_DPTH": LENGTH, "WSTG_DTIM": DAY, "WSTG_REM": TEXT},
}  # fmt: skip
TYPES = {
    "ID": "Unique identifier", "X": "Text", "3DP": "Value; 3 decimal places",
    "DT": "Date time in international format", "DMS": "Degrees:Minutes:Seconds",
}  # fmt: skip
UNITS = {"m": "metre", "yyyy-mm-dd": "year month day"}
Rows = Iterator[tuple[str, Sequence[str]]]
"""Each with its group."""


def write_ags(logs: Iterable[CitedLog], file: IO[bytes]) -> None:
    """Each group is gathered in a file of its own. One without rows is not allowed."""
    with ExitStack() as stack:
        parts = {group: stack.enter_context(tempfile.TemporaryFile()) for group in GROUPS}
        for group, values in _rows(logs):
            parts[group].write(_line("DATA", *values))
        for group, part in parts.items():
            if part.tell():
                units, types = zip(*GROUPS[group].values())
                file.write(_line("GROUP", group) + _line("HEADING", *GROUPS[group]))
                file.write(_line("UNIT", *units) + _line("TYPE", *types))
                part.seek(0)
                shutil.copyfileobj(part, file)
                file.write(b"\r\n")


def _rows(logs: Iterable[CitedLog]) -> Rows:
    today = datetime.date.today().isoformat()
    yield "PROJ", ["Outcrop", "Borehole logs from an archive"]
    yield "TRAN", ["1", today, "Outcrop", "Draft", "4.1.1", "Not stated", "|", "+"]
    yield from (("TYPE", pair) for pair in TYPES.items())
    yield from (("UNIT", pair) for pair in UNITS.items())
    taken: set[str] = set()
    counts: dict[str, int] = defaultdict(lambda: 1)
    for cited in logs:
        # Many reports have a BH1, and a file may have only one.
        key = name = _text(cited.log.name or "") or "Unnamed"
        while key in taken:
            counts[name] += 1
            key = f"{name} ({counts[name]})"
        taken.add(key)
        yield from _log_rows(cited, key, name)


def _log_rows(cited: CitedLog, key: str, name: str) -> Rows:
    log = cited.log
    day, dates = _dates([log.date])
    doubts = [spot.doubt for spot in log.spots.values()]
    remark = _remark(dates, *doubts, _source(cited, log.page))
    angles = [_angle(log.lat), _angle(log.lon), "" if log.lon is None else "WGS84"]
    yield "LOCA", [key, _length(log.elevation_m), remark, _length(log.depth_m), day, *angles, name]
    # A group may have only one row for the same depths.
    layers, readings = defaultdict(list), defaultdict(list)
    for layer in log.layers:
        layers[_length(layer.from_m), _length(layer.to_m)].append(layer)
    for depths, same in layers.items():
        wording = " ".join(layer.description for layer in same)
        yield "GEOL", [key, *depths, wording, _remark(same[0].doubt, _source(cited, same[0].page))]
    for reading in log.groundwater:
        readings[_length(reading.depth_m)].append(reading)
    for depth, own in readings.items():
        day, dates = _dates([reading.date for reading in own])
        yield "WSTG", [key, depth, day, _remark(dates, own[0].doubt, _source(cited, own[0].page))]


def _dates(dates: list[str | None]) -> tuple[str, str]:
    """A whole date for its column, and a remark for what does not fit there."""
    try:
        day = datetime.date.strptime(dates[0] or "", "%Y-%m-%d").isoformat()
    except ValueError:
        day = ""
    if not dates[1:] and (day or not dates[0]):
        return day, ""
    return day, f"Date{'s' * bool(dates[1:])}: {'; '.join(date or 'unknown' for date in dates)}."


def _source(cited: CitedLog, page: int | None) -> str:
    return f"Source: {cited.url(page) or f'{cited.path}, page {page}'}"


def _remark(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def _length(metres: float | None) -> str:
    return "" if metres is None else f"{metres:z.3f}"


def _angle(degrees: float | None) -> str:
    if degrees is None:
        return ""
    minutes, seconds = divmod(round(abs(degrees) * 3600, 5), 60)
    return f"{'-' * (degrees < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:08.5f}"


def _text(text: str) -> str:
    """AGS allows one line, and no letter beyond Latin-1."""
    latin = re.sub(r"[^\0-\xff]+", lambda found: anyascii(found[0]), text)
    return one_line("".join(filter(str.isprintable, one_line(latin))))


def _line(*values: str) -> bytes:
    quoted = ('"' + _text(value).replace('"', '""') + '"' for value in values)
    return f"{','.join(quoted)}\r\n".encode()
