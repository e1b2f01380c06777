"""Reads what a sheet says of its hole: name, position, ground level, depth, date and water."""

import re
from collections.abc import Iterator

from enrichers.borehole_logs.heading.labels import Entry, entries
from enrichers.borehole_logs.heading.names import name_of
from enrichers.borehole_logs.heading.position import position_on
from enrichers.borehole_logs.heading.water import DAY, readings
from enrichers.borehole_logs.heading.water import LABEL as WATER
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.sheet import Heading, Printed
from enrichers.borehole_logs.vocabulary import FEET, GROUND, TOTAL, pattern
from outcrop.enricher import Box
from outcrop.text.dates import find_dates, is_day_first

ANY_LEVEL = pattern(
    r"^(?:elev(?:ation|\b\.?)|level|reduced level|R\.?L\b|[kc]ot[ea]\b(?: \w{4,})?|höhe|altitud\w+|quota|hoogte"
    r"|mv\b|z\b)|(?<=\d )z ?[:=]|\belevation ?:"
)
WITH_DATUM = re.compile(
    r"(?<![\w.,'’])([-+−–]?\d{1,4}[.,]\d{1,3}) ?m? ?\.?"
    r"(?:P\.?D|A?[Oo]D|AHD|NAP|N\.A\.P|NGF|TAW|NH?N|[üu]\.? ?(?:M|NH?N)|s\.? ?(?:l\.? ?)?m|a\.?s\.?l)\b"
)
"""A level that has no known label."""
DRILLED = pattern(
    r"\bspud(?: date)?|date (?:from|start\w*|drilled|commenced)|start(?:ed| date)|commenced|\bdrilled\b(?! by)"
    r"|gebohrt(?: am| vom)?|(?:ausführungs|bohr)datum|ausgeführt(?: am| vom)?|ausführung|bohrbeginn"
    r"|(?:ex[ée]cut|r[ée]alis)é(?: le| du)?|date (?:de )?début|data (?:di )?(?:inizio|esecuzione)|boordatum"
)
ANY_DATE = pattern(r"\b(?:dates?|datum|data)\b")
MEASURE = re.compile(
    r"(?P<before>(?:[^\d+−–-]|[-–](?! ?\d)){0,28}?)(?P<sign>[+−–-]?) ?"
    r"(?P<number>\d{1,2}[,'’]\d{3}(?:\.\d+)?(?!\d)|\d{1,4}(?:[.,]\d{1,3})?)(?![./:,-]?\d) ?"
    r"(?P<unit>(?:cm|mm|ft|feet)\b|['’%]|m)?"
)
RELATIVE = pattern(r"respect to|relative to|above ground|below")
LEADS_IN = pattern(
    r"(?:\W|\d|\b(?:at|of|was|a|depth|bei|à|op|ca|in|m|ü|M|NN|NHN|NGF|NAP|mNAP|s|l|slm|mOD|AOD|muM|KB|MD|ft|well|head|[üu]ber|NAP|t|o|v)\b)*"
)


def read_heading(panel: Panel) -> Heading:
    heading = Heading()

    def keep(name: str, value: str | float, box: Box) -> None:
        printed = Printed(page=panel.page.number, box=panel.on_page([box]), value=value)
        heading.values.setdefault(name, printed)

    if name := name_of(panel):
        keep("name", name.text, name.box)
    if position := position_on(panel):
        keep("coordinates", *position)
    if ground := ground_level(panel):
        keep("elevation_m", *ground)
    for metres, entry in _measures(panel, TOTAL):
        if metres and not re.search(r"PB\W*T\.?D", entry.label):
            keep("depth_m", abs(metres), entry.box)
    orders = (is_day_first(day[0]) for phrase in panel.phrases for day in DAY.finditer(phrase.text))
    day_first = False not in set(orders)
    for label in (DRILLED, ANY_DATE):
        for entry in entries(panel, label):
            for found, date in find_dates(entry.text, day_first):
                if found.start() < 12 and (date.month or entry.text == found[0]):
                    keep("date", str(date), entry.box)
    heading.groundwater = readings(panel, heading.number("elevation_m"), day_first)
    return heading


def ground_level(panel: Panel) -> tuple[float, Box] | None:
    for label in (GROUND, ANY_LEVEL):
        for metres, entry in _measures(panel, label):
            if -450 < metres < 6000 and not RELATIVE.search(entry.text):
                return metres, entry.box
    for phrase in panel.phrases:
        found = WITH_DATUM.search(phrase.text)
        if found and len(phrase.words) < 7 and not WATER.search(phrase.text):
            return float(re.sub("[−–]", "-", found[1]).replace(",", ".")), phrase.box
    return None


def _measures(panel: Panel, label: re.Pattern[str]) -> Iterator[tuple[float, Entry]]:
    """In metres."""
    for entry in entries(panel, label):
        found = MEASURE.match(entry.text)
        if (
            not found
            or found["unit"] in ("cm", "mm", "%")
            or not LEADS_IN.fullmatch(found["before"])
        ):
            continue
        # Under a bare heading stands the first number of a column, and Level 2 is an address.
        is_plain = entry.is_own and not found["number"].isdigit()
        if label is ANY_LEVEL and not (is_plain or ":" in entry.label or found["unit"]):
            continue
        is_feet = found["unit"] not in (None, "m") or (
            not found["unit"] and FEET.search(entry.label)
        )
        digits = found["number"]
        if re.fullmatch(r"\d\d?[,'’]\d{3}(?:\.\d+)?", digits) and (
            label is TOTAL or "," not in digits or "." in digits or is_feet
        ):
            digits = re.sub("[,'’]", "", digits)
        value = float(digits.replace(",", ".")) * (0.3048 if is_feet else 1)
        yield round(value if found["sign"] in ("", "+") else -value, 2), entry
