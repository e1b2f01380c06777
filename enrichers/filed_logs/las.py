"""The hole that the header of a LAS file describes. Its curves are not read."""

import io
import re
from collections.abc import Iterator
from itertools import takewhile

from enrichers.filed_logs.filing import Filing, date_in, filed_log, metres, number
from enrichers.filed_logs.positions import in_degrees, on_grid
from outcrop.enricher import BoreholeLog, Spot
from outcrop.model.phrases import phrase
from outcrop.text.decoding import DATA_ENCODINGS, decoded

HEADER_BYTES = 1_000_000
NULLS = (-999.25, -999.0, -9999.0, -99999.0)
SECTION = re.compile(r"\s*~(?:(V|W|P|Log_P)|)", re.IGNORECASE)
DATA = re.compile(r"\s*~(?:A|\w+_Data)", re.IGNORECASE)


class _Header(dict[str, tuple[str, str]]):
    """Each mnemonic's value and unit. The methods give the first of several that is filled in."""

    def text(self, *names: str) -> str:
        return next((self[name][0] for name in names if name in self), "")

    def metres(self, *names: str, usual_unit: str | None = None) -> float | None:
        for text, unit in (self[name] for name in names if name in self):
            digits, _, written_unit = text.partition(" ")
            known = unit or written_unit or usual_unit
            if known and (length := metres(number(digits), known)) is not None:
                return length
        return None


def read_las(filing: Filing) -> list[BoreholeLog]:
    header = _header(filing)
    if not header.text("STRT", "WELL", "UWI"):
        raise ValueError("it has no section on its well")
    system = f"{header.text('HZCS', 'GDAT', 'CRS')} {header.text('UTM')} zone {header.text('ZONE')}"
    x = header.metres("X", "XCOORD", "XWELL", "EAST", usual_unit="m")
    y = header.metres("Y", "YCOORD", "YWELL", "NORTH", usual_unit="m")
    degrees = in_degrees(header.text("LONG", "LON"), header.text("LATI", "LAT"))
    unit = header.get("STRT", ("", ""))[1]
    log = filed_log(
        filing.first_page, degrees or on_grid(x, y, system, filing.settings),
        name=header.text("WELL", "UWI", "API") or None,
        elevation_m=header.metres("EGL", "GL", usual_unit=unit),
        depth_m=header.metres("TDD", "TD", "TDL", usual_unit=unit),
        date=date_in(header.text("SPUD", "DATE")),
    )  # fmt: skip
    if log.depth_m is None and (ends := list(filter(None, map(header.metres, ("STRT", "STOP"))))):
        log.depth_m = max(ends)
        doubt = phrase("The header has no total depth. This is the deepest reading.")
        log.spots["depth_m"] = Spot(page=filing.first_page, doubt=doubt)
    return [log]


def _header(filing: Filing) -> _Header:
    import lasio

    with filing.path.open("rb") as file:
        lines = decoded(file.read(HEADER_BYTES), DATA_ENCODINGS).splitlines()
    text = "\n".join(_plain_sections(lines))
    las = lasio.read(io.StringIO(text), ignore_data=True, ignore_header_errors=True)
    items = [*las.params, *las.well]
    nulls = {*NULLS, *(number(str(one.value)) for one in items if one.mnemonic == "NULL")} - {None}
    return _Header(
        (one.original_mnemonic.upper(), (value, one.unit))
        for one in items
        if (value := str(one.value).strip()) not in ("", "nan") and number(value) not in nulls
    )


def _plain_sections(lines: list[str]) -> Iterator[str]:
    """Those on the version, the well and its parameters. lasio stumbles over others of LAS 3."""
    is_wanted = False
    for line in takewhile(lambda line: not DATA.match(line), lines):
        if found := SECTION.match(line):
            is_wanted = bool(found[1])
            line = "~Parameter" if (found[1] or "").lower() == "log_p" else line
        if is_wanted:
            yield line
