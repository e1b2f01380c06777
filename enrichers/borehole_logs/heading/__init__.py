"""Reads what a sheet says of its hole: name, position, ground level, depth, date and water."""

from enrichers.borehole_logs.heading.labels import entries
from enrichers.borehole_logs.heading.measures import ground_level, total_depth
from enrichers.borehole_logs.heading.names import name_of
from enrichers.borehole_logs.heading.position import position_on
from enrichers.borehole_logs.heading.water import DAY, readings
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.sheet import Heading, Printed
from enrichers.borehole_logs.vocabulary import pattern
from outcrop.enricher import Box
from outcrop.text.dates import find_dates, is_day_first

DRILLED = pattern(
    r"\bspud(?: date)?|date (?:from|start\w*|drilled|commenced)|start(?:ed| date)|commenced|\bdrilled\b(?! by)"
    r"|gebohrt(?: am| vom)?|(?:ausführungs|bohr)datum|ausgeführt(?: am| vom)?|ausführung|bohrbeginn"
    r"|(?:ex[ée]cut|r[ée]alis)é(?: le| du)?|date (?:de )?début|data (?:di )?(?:inizio|esecuzione)|boordatum"
)
ANY_DATE = pattern(r"\b(?:dates?|datum|data)\b")
SHEET = pattern(
    r"\b(?:sheet|blatt|feuille|foglio|blad)\W{0,3}(\d\d?) ?(?:of|von|sur|de|di|van|/) ?(\d\d?)\b"
)


def read_heading(panel: Panel, reached: float = 0) -> Heading:
    """`reached` is the depth of the lowest boundary on the sheet."""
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
    if depth := total_depth(panel, reached):
        keep("depth_m", *depth)
    counts = (found for phrase in panel.phrases if (found := SHEET.search(phrase.text)))
    heading.goes_on = any(int(found[1]) < int(found[2]) for found in counts)
    orders = (is_day_first(day[0]) for phrase in panel.phrases for day in DAY.finditer(phrase.text))
    day_first = False not in set(orders)
    for label in (DRILLED, ANY_DATE):
        for entry in entries(panel, label):
            for found, date in find_dates(entry.text, day_first):
                if found.start() < 12 and (date.month or entry.text == found[0]):
                    keep("date", str(date), entry.box)
    heading.groundwater = readings(panel, heading.number("elevation_m"), day_first)
    return heading
