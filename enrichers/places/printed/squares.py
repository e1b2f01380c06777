"""British grid references, such as TQ 3008 8041."""

import re
from collections.abc import Iterator

from enrichers.places.printed.found import Found
from enrichers.places.printed.systems import BRITISH_GRID, grid

SQUARE = re.compile(r"\b([HNOST])([A-HJ-Z]) ?(?:(\d{3,5}) (\d{3,5})|(\d{6}|\d{8}|\d{10}))\b")
LABEL = re.compile(r"grid ref|\bNGR\b|national grid|OSGB|\bOS\b", re.IGNORECASE)
SERIAL = re.compile(r"\b(?:tel\w*|fax|phone|samples?|nos?)[\s.:#]*$", re.IGNORECASE)
LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def find_squares(text: str, is_british: bool) -> Iterator[Found]:
    for found in SQUARE.finditer(text):
        digits = found[5] or found[3] + found[4]
        lead = text[max(0, found.start() - 80) : found.start()]
        is_labelled = LABEL.search(lead) or (lead.endswith(("[", "(")) and found[3])
        if (found[3] and len(found[3]) != len(found[4])) or SERIAL.search(lead):
            continue
        if is_labelled or (is_british and found[3]):
            big_row, big_column = divmod(LETTERS.index(found[1]), 5)
            row, column = divmod(LETTERS.index(found[2]), 5)
            half, british = len(digits) // 2, grid(BRITISH_GRID)
            x = ((big_column - 2) * 5 + column) * 1e5 + int(digits[:half].ljust(5, "0"))
            y = ((3 - big_row) * 5 + 4 - row) * 1e5 + int(digits[half:].ljust(5, "0"))
            if point := british.place(x, y):
                precision = max(10 ** (2 - half), 0.01)
                yield Found(found.start(), found.end(), [point], british.name, 0.9, precision)
