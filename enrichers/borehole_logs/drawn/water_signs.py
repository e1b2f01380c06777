"""Water levels that are only drawn: a triangle that stands on its tip."""

import re
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.drawn.columns import Scale
from enrichers.borehole_logs.drawn.dividers import TEXT_PIXELS
from enrichers.borehole_logs.heading.water import DAY, READING
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import pattern
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Box, Groundwater
from outcrop.model.phrases import phrase
from outcrop.text.dates import find_dates

FROM_SIGN = phrase("It is measured on the scale, at the sign for water.")
WATER = pattern(r"water|wasser|\beau\b|falda|acqua|nappe|\bGW\b|\bWsp\b|\bW\.?L\b|\bvod[ae]\b")
KEY = pattern(rf"{WATER.pattern}|(?:of|while|after) drilling|\bATD\b")
DEPTH = re.compile(r"-?\d\d?[.,]\d\d?(?: ?m)?")
MOST_PLACES = 40
MOST_SIGNS, SAME = 4, 0.15
"""More are a pattern or mark samples. A depth this near to the measured one is that of the sign."""
LIKENESS, DARK = 0.8, 150


def water_signs(panel: Panel, body: Body, scale: Scale, unit: float) -> list[Groundwater]:
    """The same sign marks levels and samples, so it is only looked for where water is spoken of."""
    h, signs = panel.height, dict[int, Box]()
    for place in islice(_places(panel, body), MOST_PLACES):
        found = [box for box in _triangles(panel, place) if body.top + h / 2 < box[3] < body.bottom]
        signs |= {round(box[3] / h): box for box in found if len(found) <= MOST_SIGNS}
    readings = []
    for box in sorted(signs.values(), key=lambda box: box[3]):
        text, depth = _beside(panel, box), scale.depth(box[3])
        values = (float(one[1].replace(",", ".")) for one in READING.finditer(DAY.sub("", text)))
        printed = next((one for one in values if abs(one - depth) * unit < SAME), None)
        dates = find_dates(day[0], True) if (day := DAY.search(text)) else ()
        if depth * unit > SAME:
            readings.append(
                Groundwater(
                    page=panel.page.number, box=panel.on_page([box]),
                    depth_m=round((depth if printed is None else printed) * unit, 2),
                    date=next((str(date) for _, date in dates), None),
                    doubt=FROM_SIGN if printed is None else None,
                )
            )  # fmt: skip
    return readings


def _places(panel: Panel, body: Body) -> Iterator[Box]:
    h = panel.height

    def near(phrase: Phrase) -> Box:
        return phrase.left - 4 * h, phrase.top - 2 * h, phrase.right + 4 * h, phrase.bottom + 2 * h

    short = [phrase for phrase in panel.phrases if len(phrase.words) < 7]
    inside = [phrase for phrase in short if body.top < phrase.middle < body.bottom]
    keys = (p for p in short if not body.top < p.middle < body.bottom and KEY.search(p.text))
    if any(any(_triangles(panel, near(key))) for key in islice(keys, MOST_SIGNS)):
        yield panel.box[0], body.top, panel.box[2], body.bottom
        return
    for text, (left, _, right, bottom) in panel.labels:
        if (
            body.top - 8 * h < bottom < body.top + h
            and WATER.search(text)
            and right < left + 12 * h
        ):
            yield left - h, body.top, right + h, body.bottom
    yield from (near(p) for p in inside if DAY.search(p.text) or WATER.search(p.text))
    if not body.is_headed:  # a bare profile has just the depth, left of its column
        yield from (near(p) for p in inside if p.right < body.left and DEPTH.fullmatch(p.text))


def _beside(panel: Panel, box: Box) -> str:
    h = panel.height
    return " ".join(
        phrase.text
        for phrase in panel.near(box[3], 1.6 * h)
        if phrase.left < box[2] + 2 * h and phrase.right > box[0] - 2 * h
    )


def _triangles(panel: Panel, place: Box) -> Iterator[Box]:
    """A filled one is what thin lines leave when they are taken away, and an open one is a hole."""
    grey, zoom = panel.pixels(place, TEXT_PIXELS)
    line, ink = panel.height * zoom, (grey < DARK).view(np.uint8)
    filled = cv2.morphologyEx(
        ink, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    filled -= cv2.morphologyEx(
        filled, cv2.MORPH_OPEN, np.ones((1, round(2.2 * line) | 1), np.uint8)
    )
    for blots in (filled, 1 - ink):
        _, labels, stats, _ = cv2.connectedComponentsWithStats(blots, connectivity=4)
        width, height, area = stats[:, 2:].T
        is_sized = (height > 0.4 * line) & (height < 2 * line) & (width > 0.7 * height)
        is_half = (width < 2.2 * height) & (abs(area / (width * height + 1) - 0.55) < 0.14)
        for index in np.flatnonzero(is_sized & is_half).tolist():
            x, y, across, down = stats[index, :4].tolist()
            blot = labels[y : y + down, x : x + across] == index
            if _is_on_its_tip(blot) and _stands_free(ink, x, y, across, down):
                x0, y0 = place[0] + x / zoom, place[1] + y / zoom
                box = (x0, y0, x0 + across / zoom, y0 + (down + 1.5) / zoom)
                if not _is_a_letter(panel, box):
                    yield box


def _is_on_its_tip(blot: np.ndarray) -> bool:
    down, across = blot.shape
    ys, xs = np.ogrid[:down, :across]
    ideal = abs(xs + 0.5 - across / 2) / (across / 2 + 0.5) < 1 - ys / (down + 0.5)
    return bool((blot & ideal).sum() > LIKENESS * (blot | ideal).sum())


def _stands_free(ink: np.ndarray, x: int, y: int, across: int, down: int) -> bool:
    """Unlike a part of a pattern or of a crossed box, it has paper above it and beside its tip."""
    lower = ink[y + round(0.7 * down) : y + down - 1]
    sides = (lower[:, max(edge - 3, 0) : edge + 3] for edge in (x - 1, x + across + 1))
    above = ink[max(y - down, 0) : max(y - 4, 0), x : x + across]
    return not all(side.any(axis=1).all() for side in sides) and above.sum() <= 0.2 * above.size


def _is_a_letter(panel: Panel, box: Box) -> bool:
    """OCR may take the sign itself for one, but not for a word."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return any(
        x0 < x < x1 and y0 < y < y1 and re.fullmatch(r"[^\W\d]{3,}\W?", word.text)
        for phrase in panel.near(y, panel.height)
        for word, (x0, y0, x1, y1) in zip(phrase.words, phrase.boxes)
    )
