"""Reads some blots of a table's ink as one line."""

import math
import re
from itertools import islice

from enrichers.layout.boxes import around
from enrichers.ocr.networks import LineRecogniser
from enrichers.ocr.recognition import read_pixels
from enrichers.tables.proofreading.ink import Ink
from outcrop.enricher import Box

CAPITALS = 0.62
"""How high they are, in heights of the text."""


def spellings_of(blots: list[Box], ink: Ink, recogniser: LineRecogniser) -> dict[str, float]:
    """With their probabilities, the likeliest first."""
    x0, y0, x1, y1 = around(blots)
    lack = max(0, CAPITALS * ink.height - (y1 - y0)) / 2
    words = read_pixels(ink.cut((x0, y0 - lack, x1, y1 + lack)), recogniser)
    texts, chances = [word.text for word in words], [word.spellings[word.text] for word in words]
    found = {}
    for place, word in enumerate(words):
        rest = math.prod(chances) / chances[place]
        for spelling, chance in islice(word.spellings.items(), 8):
            found[" ".join([*texts[:place], spelling, *texts[place + 1 :]])] = rest * chance
    found = {re.sub(r"(?<=\d)º", "°", text): chance for text, chance in reversed(found.items())}
    return dict(sorted(found.items(), key=lambda entry: -entry[1]))
