"""A hole's coordinates, as they are printed."""

import re

from enrichers.borehole_logs.heading.labels import right_of
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import pattern
from enrichers.layout.boxes import around
from enrichers.layout.phrases import Phrase
from enrichers.places.degrees import find_degrees
from enrichers.places.grids import NUMBER, SQUARE
from outcrop.enricher import Box

LABEL = pattern(
    r"[ck]o-?[oö]rd|\bgrid\b|\bNGR\b|easting|northing|rechtswert|hochwert|\blat(?:itud\w*)?\b|\blong(?:itud\w*)?\b"
    r"|\bUTM|\bGPS|\bposi[tz]i|^(?-i:[XYENRH]|Ost|Nord|Est) ?(?:\(\w+\))? ?(?:[:=]|$|\d)|\d ?m?(?-i:[EN])\b"
)
ROWS = 3.6
"""In heights of the text: how far below the label the second number may stand."""


def position_on(panel: Panel) -> tuple[str, Box] | None:
    for phrase in panel.phrases:
        if LABEL.search(phrase.text):
            rows = _rows(panel, phrase)
            for count in range(1, len(rows) + 1):
                parts = [part for row in rows[:count] for part in row]
                if text := _pair(" ".join(part.text for part in parts)):
                    return text, around(part.box for part in parts)
    return None


def _rows(panel: Panel, label: Phrase) -> list[list[Phrase]]:
    """The label with what follows it, and the same for the lines below."""
    h, beside = panel.height, right_of(panel, label)
    first = [label, *beside]
    second = right_of(panel, first[-1])
    if second and LABEL.search(second[0].text):
        first += [*second, *right_of(panel, second[-1])]
    rows, seen = [first], set(first)
    reach = beside[0].right if beside and not re.search(r"\d", label.text) else label.right
    below = panel.near(label.bottom + ROWS * h / 2, ROWS * h / 2)
    # From the left, so that a label takes its value along.
    for other in sorted(below, key=lambda other: other.left):
        if other.left < reach and other.right > label.left - h and other not in seen:
            beside = [] if NUMBER.search(other.text) else right_of(panel, other)
            rows.append([one for one in (other, *beside) if one not in seen])
            seen.update(rows[-1])
    return [first, *sorted(rows[1:], key=lambda row: row[0].middle)]


def _pair(text: str) -> str | None:
    """Just the two numbers with their axes, without what stands between them on the form."""
    for found in find_degrees(text, None):
        before = re.search(r"(?i)(?:lat|lon|GPS|[ck]oord)\D{0,22}$", text[: found.start])
        return text[before.start() if before else found.start : found.end]
    if square := SQUARE.search(text):
        return f"NGR {square[0]}"
    numbers = list(NUMBER.finditer(text))[:2]
    if len(numbers) < 2:
        short = re.findall(r"(?<![\d.,])\d{5,7}(?:[.,]\d+)?(?![\d-])", text)[:2]
        return " / ".join(short) if len(short) == 2 and numbers else None
    axis = r"(?<![^\W\d])(?:([ENXY])|(?i:(e)asting|(n)orthing|(r)echts\w*|(h)och\w*))(?: ?\(\w+\))?[ :=.]*$"
    leads = [re.search(axis, text[: number.start()]) for number in numbers]
    axes = ["".join(lead.groups("")).upper() if lead else "" for lead in leads]
    if all(axes):
        axes = [{"R": "E", "H": "N"}.get(axis, axis) for axis in axes]
        return " ".join(f"{axis} {number[0]}" for axis, number in zip(axes, numbers))
    trails = [re.match(r" ?m?([EN])\b", text[number.end() :]) for number in numbers]
    return " / ".join(
        number[0] + (trail[0] if trail else "") for number, trail in zip(numbers, trails)
    )
