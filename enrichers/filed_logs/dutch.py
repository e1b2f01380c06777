"""The Dutch formats, which pygef reads: GEF boreholes, and the BRO's geotechnical boreholes."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from enrichers.filed_logs.filing import Filing, date_in, filed_log, number
from enrichers.filed_logs.positions import in_degrees, on_grid
from outcrop.enricher import BoreholeLog, Groundwater, Layer

if TYPE_CHECKING:
    from pygef.bore import BoreData

UNNAMED = ("niet gedefinieerd", "onbekend", "unknown")
MAIN_SOILS = {"G": "grind", "K": "klei", "L": "leem", "V": "veen", "Z": "zand"}
ADMIXTURES = {"g": "grindig", "h": "humeus", "k": "kleiig", "s": "siltig", "z": "zandig"}
DEGREES = {"": "", "1": "zwak ", "2": "matig ", "3": "sterk ", "4": "uiterst "}
SOIL_CODE = re.compile(r"[GKLVZ](?:[ghkmsz][1-4x]?)*")
"""Of NEN 5104. pygef turns these into fewer names of a later standard, and loses the admixtures."""


def read_gef(filing: Filing) -> list[BoreholeLog]:
    import pygef

    text = "\n".join(map(str.strip, filing.lines)).lstrip() + "\n"
    if not (end := re.search(r"^#EOH.*\n", text, re.MULTILINE)):
        raise ValueError("its header has no end")
    bore = pygef.read_bore(io.BytesIO(text.encode()), engine="gef")
    records = [line for line in text[end.end() :].splitlines() if line.strip()]
    pages = list(map(filing.page_of, records)) if len(records) == len(bore.data) else []

    def stated(keyword: str, code: int) -> str:
        """pygef does not hand on these lines of the header."""
        found = re.search(rf"^#{keyword}\s*=\s*{code}\s*,([^,\n]*)", text, re.MULTILINE)
        return found[1].strip() if found else ""

    depth, water = (number(stated("MEASUREMENTVAR", code)) for code in (16, 18))
    date = date_in(stated("MEASUREMENTTEXT", 16), True)
    return [_log(filing, bore, pages, depth, water, date)]


def read_bro(filing: Filing) -> list[BoreholeLog]:
    from lxml import etree
    from pygef.broxml.parse_bore import read_bore

    data = filing.path.read_bytes()
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    dates = [
        date_in(one.findtext("{*}boring/{*}boringStartDate/{*}date") or "")
        for one in root.iterfind("{*}dispatchDocument/*")
    ]
    return [
        _log(filing, bore, [], bore.final_bore_depth, bore.groundwater_level, date)
        for bore, date in zip(read_bore(io.BytesIO(data)), dates)
    ]


def _log(
    filing: Filing, bore: BoreData, pages: Sequence[int], depth: float | None,
    water: float | None, date: str | None,
) -> BoreholeLog:  # fmt: skip
    page, standard, own = filing.first_page, bore.standardized_location, bore.delivered_location
    layers = [
        Layer(
            page=pages[place] if pages else page, description=_description(row),
            from_m=row["upperBoundary"], to_m=row["lowerBoundary"],
        )
        for place, row in enumerate(bore.data.to_dicts())
    ]  # fmt: skip
    # The standardised location has its latitude first.
    position = standard and in_degrees(str(standard.y), str(standard.x))
    x, y, system = (own.x, own.y, own.srs_name or "") if own else (None, None, "")
    return filed_log(
        page, position or on_grid(x, y, system, filing.settings), layers,
        [] if water is None else [Groundwater(page=page, depth_m=water, date=date)],
        name=(bore.bro_id or bore.alias or "").strip() or None,
        elevation_m=bore.delivered_vertical_position_offset, depth_m=depth, date=date,
    )  # fmt: skip


def _description(row: Mapping[str, Any]) -> str:
    code = (row.get("geotechnicalSoilCode") or "").strip()
    if SOIL_CODE.fullmatch(code):
        lesser = re.findall(r"([ghksz])([1-4]?)", code)
        parts = [MAIN_SOILS[code[0]], *(DEGREES[much] + ADMIXTURES[kind] for kind, much in lesser)]
    else:
        names = (row.get(column) for column in ("geotechnicalSoilName", "color"))
        parts = [
            re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
            for name in names
            if name and name not in UNNAMED
        ]
    parts += re.split(r"(?:^| )\d+\) ", row.get("remarks") or "")
    return ", ".join(filter(None, map(str.strip, parts)))
