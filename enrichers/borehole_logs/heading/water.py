"""Groundwater readings: in the heading, in notes beside the layers, or in a column of their own."""

import re
from collections.abc import Iterator

from enrichers.borehole_logs.heading.labels import entries
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import FEET, FOOT_M, pattern
from outcrop.enricher import Groundwater
from outcrop.model.phrases import phrase
from outcrop.text.dates import find_dates

LABEL = pattern(
    r"ground ?water(?: (?:level|table|depth))?|water[ -](?:level|table|strike|struck|depth|encountered)"
    r"|depth to water|(?:at (?:time|end) of|while|after) (?:drilling|excavation)(?= ?:?\s*\d+\.\d|:)"
    r"|\b(?-i:GW[LTS]?|SWL|R?WSP|GWSp?)\b|\bwsp\b|grundwasser(?:spiegel|stand)?"
    r"|wasser(?:spiegel|stand|zutritt)|nappe(?: phr[ée]atique)?|(?:niveau|venue) (?:d['’]eau|piézo\w+)"
    r"|(?:livello (?:di |della )?)?falda|livello (?:piezometrico|statico)|grondwater(?:stand|spiegel)?"
)
NONE = pattern(r"\b(?:no|not|none|dry|kein\w*|nicht|pas|aucune?|non|assente|geen|niet)\b")
DAY = re.compile(
    r"\d{1,2}([./-])\d{1,2}\1(?:\d{4}|\d\d)(?!\d)|\d{4}-\d\d-\d\d|\d{1,2}\.? [^\W\d]{3,9}\.? \d{4}"
)
READING = re.compile(
    r"(?<![\w.,:/])[-+]?(\d{1,4}(?:[.,]\d{1,2})?)(?![.,:/]?\d) ?(m\b|cm\b|ft\b|feet\b|['’])?(?! ?[%°h])"
)
COLUMN = pattern(r"^(?:water|wasser\w*|eau|falda|grondwater\w*|grundwasser\w*)(?: ?level.*)?$")
FROM_LEVEL = phrase("It is printed as an elevation.")


def readings(panel: Panel, ground_m: float | None, day_first: bool) -> list[Groundwater]:
    found = [*_labelled(panel, ground_m, day_first), *_in_column(panel)]
    return list({(one.depth_m, one.date): one for one in found}.values())


def _labelled(panel: Panel, ground_m: float | None, day_first: bool) -> Iterator[Groundwater]:
    for entry in entries(panel, LABEL):
        is_soil_class = entry.label == "GW" and not entry.is_own  # well-graded gravel
        if is_soil_class or NONE.search(entry.label[-30:] + entry.text[:40]):
            continue
        days = list(DAY.finditer(entry.text))
        text = DAY.sub(lambda day: " " * len(day[0]), entry.text)
        values = [one for one in READING.finditer(text) if one[2] or not one[1].isdigit()]
        if not values or len(text[: values[0].start()].split()) > (5 if entry.is_own else 0):
            continue
        for place, value in enumerate(values):
            is_feet = value[2] not in (None, "m", "cm") or (
                not value[2] and FEET.search(entry.label)
            )
            depth = float(value[1].replace(",", "."))
            depth *= FOOT_M if is_feet else 0.01 if value[2] == "cm" else 1
            is_level = ground_m is not None and ground_m > 30 and abs(ground_m - depth) < depth / 2
            dates = find_dates(days[place][0], day_first) if place < len(days) else ()
            if place == 0 or place < len(days):
                yield Groundwater(
                    page=panel.page.number, box=panel.on_page([entry.box]),
                    depth_m=round((ground_m or 0) - depth if is_level else depth, 2),
                    date=next((str(date) for _, date in dates), None),
                    doubt=FROM_LEVEL if is_level else None,
                )  # fmt: skip


def _in_column(panel: Panel) -> Iterator[Groundwater]:
    for text, (left, _, right, bottom) in panel.labels:
        if (
            not COLUMN.match(text)
            or "level" not in panel.heading(left, right, bottom + 3 * panel.height, 4).lower()
        ):
            continue
        for piece in panel.pieces:
            value = re.fullmatch(r"(\d{1,2}[.,]\d\d?) ?m", piece.text)
            if value and piece.top > bottom and left < (piece.left + piece.right) / 2 < right:
                depth, box = float(value[1].replace(",", ".")), panel.on_page([piece.box])
                yield Groundwater(page=panel.page.number, box=box, depth_m=depth)
