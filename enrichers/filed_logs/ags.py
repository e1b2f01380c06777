"""The holes of an AGS 3 or AGS 4 file, with their layers and water strikes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from enrichers.filed_logs.ags_groups import Row, rows_of
from enrichers.filed_logs.filing import Filing, date_in, filed_log
from enrichers.filed_logs.positions import Position, in_degrees, on_grid
from outcrop.enricher import BoreholeLog, Groundwater, Layer

REMARKED_DATES = re.compile(r"^Dates?: ((?:[\d-]+|unknown)(?:; (?:[\d-]+|unknown))*)\.")
"""Outcrop's own export keeps in a remark the dates for which AGS has no place."""


def read_ags(filing: Filing) -> list[BoreholeLog]:
    rows = rows_of(filing, ("PROJ", "LOCA", "GEOL", "WSTG"))
    site = ", ".join(row.text(name) for row in rows["PROJ"] for name in ("PROJ_LOC", "PROJ_NAME"))
    holes: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for group in ("LOCA", "GEOL", "WSTG"):
        for row in rows[group]:
            holes[row.text("LOCA_ID")][group].append(row)
    return [_log(filing, own, site) for name, own in holes.items() if name]


def _log(filing: Filing, rows: dict[str, list[Row]], site: str) -> BoreholeLog:
    hole = (rows["LOCA"] or rows["GEOL"] or rows["WSTG"])[0]
    name, original = hole.text("LOCA_ID"), hole.text("LOCA_ORID")
    return filed_log(
        _page(filing, hole), _position(filing, hole, site),
        [_layer(filing, row) for row in rows["GEOL"]],
        [reading for row in rows["WSTG"] for reading in _readings(filing, row)],
        name=original if original and name.startswith(f"{original} (") else name,
        elevation_m=_length(filing, hole, "LOCA_GL"), depth_m=_length(filing, hole, "LOCA_FDEP"),
        date=_dates(hole, "LOCA_STAR", "LOCA_REM")[0] or _dates(hole, "LOCA_ENDD", "")[0],
    )  # fmt: skip


def _position(filing: Filing, hole: Row, site: str) -> Position:
    east, north = hole.metres("LOCA_NATE"), hole.metres("LOCA_NATN")
    return in_degrees(hole.text("LOCA_LON"), hole.text("LOCA_LAT")) or on_grid(
        east, north, hole.text("LOCA_GREF"), filing.settings, site
    )


def _layer(filing: Filing, row: Row) -> Layer:
    wording = row.text("GEOL_DESC") or row.text("GEOL_FORM") or row.text("GEOL_GEOL")
    return Layer(
        page=_page(filing, row), description=wording,
        from_m=_length(filing, row, "GEOL_TOP"), to_m=_length(filing, row, "GEOL_BASE"),
    )  # fmt: skip


def _readings(filing: Filing, row: Row) -> Iterator[Groundwater]:
    """A dry hole has a row without a depth."""
    if (depth := row.metres("WSTG_DPTH")) is not None:
        for date in _dates(row, "WSTG_DTIM", "WSTG_REM"):
            yield Groundwater(page=_page(filing, row), depth_m=depth, date=date)


def _length(filing: Filing, row: Row, heading: str) -> float | None:
    length = row.metres(heading)
    if length is None and re.search(r"\d", row.text(heading)):
        filing.damaged_lines.add(row.line)
    return length


def _dates(row: Row, heading: str, remark: str) -> list[str | None]:
    if found := REMARKED_DATES.match(row.text(remark)):
        return [date_in(text) for text in found[1].split("; ")]
    return [date_in(row.text(heading), not row.units.get(heading, "").startswith("mm"))]


def _page(filing: Filing, row: Row) -> int:
    return filing.page_of(filing.lines[row.line - 1])
