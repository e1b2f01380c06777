"""A hole's coordinates, as they are printed."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from enrichers.borehole_logs.heading.labels import entries_after, right_of
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import pattern
from enrichers.layout.boxes import around
from enrichers.layout.phrases import Phrase
from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.grids import NUMBER
from enrichers.places.printed.squares import SQUARE
from outcrop.enricher import Box

LABEL = pattern(
    r"[ck]o-?[oö]rd|\bgrid\b|\bN\.?G\.?R\b|easting|northing|\blat(?:itud\w*)?\b|\blong(?:itud\w*)?\b"
    r"|\bUTM|\bGPS|\bposi[tz]i|^(?-i:[XYEN]) ?(?:\(\w+\))? ?(?:[:=]|$|\d)|\d ?m?(?-i:[EN])\b"
    r"|^(?:location|lage|standort|situation|ubicazione|locatie)\W+\d|\d{3}['’]\d{3} ?/|°.*°"
)
ROWS = 3.6
"""In heights of the text: how far below the label the second number may stand."""
AXIS = re.compile(
    r"(?<![^\W\d])(?<![\d.])(?:(?P<E>(?i:easting|east|ostwert|ost|est|rechts(?:wert)?)|[ER]|RW)"
    r"|(?P<N>(?i:northing|north|nordwert|nord|hoch(?:wert)?)|[NH]|HW)|(?P<X>[Xx])|(?P<Y>[Yy])"
    r"|(?P<lat>(?i:latitud\w*|lat|breite))|(?P<lon>(?i:longitud\w*|long?|länge)))"
    r"(?![^\W\d])(?i:[ -]?(?:[ck]o-?[oö]rd\w*|wert))?"
)
PAIRS = (("lat", "lon"), ("E", "N"), ("X", "Y"))
ON_GRID = re.compile(
    r"-?(?:\d{1,2}(?P<mark>['’ ,.])\d{3}(?P=mark)\d{3}|\d{3}['’ ,.]\d{3}|\d(?: ?\d{3}){2}|\d{5,8})"
    r"(?:[.,]\d{1,3})?(?![\d/]|[.,-]\d)"
)
ANGLE = pattern(
    r"(\d{1,3})[\Wº]{1,3}(?:[0o]\W{1,3}(?=\d\d?\W+\d))?([0-5]?\d)\W{1,3}([0-5]?\d(?:[.,]\d+)?)\W{0,4}([NSEW])"
)
"""After its label, whatever OCR has made of the signs for degrees and minutes."""
APART, MOST_LABELS = 60, 30
"""In heights of the text, for two numbers of one position; and for each axis on a sheet."""


class Ordinate(NamedTuple):
    text: str
    box: Box


def position_on(panel: Panel) -> tuple[str, Box] | None:
    """The first on the sheet. If it is given in several ways, degrees win: they need no grid."""
    found = [*_by_axes(panel), *_by_label(panel)]
    reach = min((box[1] for _, box in found), default=0) + ROWS * panel.height
    first = [one for one in found if one[1][1] < reach]
    return max(first, key=lambda one: any(find_degrees(one[0], None)), default=None)


def _by_axes(panel: Panel) -> Iterator[tuple[str, Box]]:
    """Each number has a label of its own, and other entries may stand between the two."""
    found: dict[str, list[Ordinate]] = {}
    for phrase in panel.phrases:
        for label in islice(AXIS.finditer(phrase.text), MOST_LABELS):
            own = found.setdefault(axis := label.lastgroup or "", [])
            # In 451230 E 206780 N, the letters follow their numbers.
            is_trailing = re.search(r"\d ?m?[EN]\W*$", phrase.text) and len(label[0]) == 1
            if len(own) < MOST_LABELS and not is_trailing:
                own += islice(_ordinates(panel, phrase, label, axis), 1)
    for first, second in PAIRS:
        pairs = [(a, b) for a in found.get(first, ()) for b in found.get(second, ())]
        for a, b in pairs:
            is_near = math.dist(a.box[:2], b.box[:2]) < APART * panel.height
            if is_near and a.text != b.text:
                text = (
                    f"{a.text} {b.text}"
                    if first == "lat"
                    else f"{first} {a.text} {second} {b.text}"
                )
                yield text, around([a.box, b.box])
                break


def _ordinates(panel: Panel, phrase: Phrase, label: re.Match[str], axis: str) -> Iterator[Ordinate]:
    for entry in entries_after(panel, phrase, label):
        if axis in PAIRS[0]:
            if angle := ANGLE.match(entry.text):
                yield Ordinate("{}°{}'{}\" {}".format(*angle.groups()).upper(), entry.box)
        elif number := ON_GRID.match(entry.text):
            yield Ordinate(number[0], entry.box)


def _by_label(panel: Panel) -> Iterator[tuple[str, Box]]:
    for phrase in islice((p for p in panel.phrases if LABEL.search(p.text)), MOST_LABELS):
        rows = _rows(panel, phrase)
        for count in range(1, len(rows) + 1):
            parts = [part for row in rows[:count] for part in row]
            if text := _pair(" ".join(part.text for part in parts)):
                yield text, around(part.box for part in parts)
                break


def _rows(panel: Panel, label: Phrase) -> list[list[Phrase]]:
    """The label with what follows it, and the same for the lines below."""
    h, beside = panel.height, right_of(panel, label)
    first = [label, *beside]
    second = right_of(panel, first[-1])
    if second and (LABEL.search(second[0].text) or len(second[0].text) == 1):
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
