"""The caption that belongs to a figure."""

import re
from collections.abc import Sequence

from enrichers.layout.spacing import broken_at_gaps
from outcrop.enricher import Box, Line

LABEL = re.compile(
    r"(fig|abb|tab|plate|planche|tafel|tavola|photo|foto|map|karte|carte|carta|beilage|annexe)"
    r"\w*\.? ?[A-Z]?[\dIVX]",
    re.IGNORECASE,
)
REACH = 0.07
MOST_LINES = 4


def caption_of(box: Box, lines: Sequence[Line]) -> str:
    """The nearest line that starts like a caption, with the lines that follow it closely."""
    beside = []
    for line in broken_at_gaps(lines):
        (left, top, _, bottom), (_, _, right, _) = line.words[0].box, line.words[-1].box
        if left < box[2] and right > box[0]:
            beside.append((top, bottom, line.text))
    beside.sort(key=lambda part: round(part[0], 2))
    gaps = {
        place: max(top - box[3], box[1] - bottom, 0)
        for place, (top, bottom, text) in enumerate(beside)
        if LABEL.match(text)
    }
    first = min(gaps, key=gaps.__getitem__, default=None)
    if first is None or gaps[first] > REACH:
        return ""
    caption = [beside[first]]
    for top, bottom, text in beside[first + 1 : first + MOST_LINES]:
        enters_figure = caption[0][1] <= box[1] + 0.01 < bottom
        if enters_figure or top - caption[-1][1] > 0.7 * (bottom - top):
            break
        caption.append((top, bottom, text))
    return " ".join(text for _, _, text in caption)
