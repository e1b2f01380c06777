"""Coordinates as someone types them, who means a position by them and nothing else."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.found import Point
from enrichers.places.printed.grids import find_grid_pairs
from enrichers.places.printed.squares import LETTERS, find_squares
from enrichers.places.printed.systems import (
    COUNTRY_GRIDS,
    PROJECTION,
    SWISS_GRIDS,
    ZONE,
    grid,
    named_grids,
    zone_grids,
)

_DECIMAL = r"([-+]?\d{1,3}(?:[.,]\d+)?)°?"
DECIMAL_PAIR = re.compile(rf"(?:geo:|@|.*\()?{_DECIMAL}(?: ?, +|[ ;/]+|,(?=-?\d+\.)){_DECIMAL}\)?")
"""Also in brackets after a name."""
SIDED = re.compile(r"(?<![^\W\d_])[nsewo](?![^\W\d_])")
SIDE_FIRST = re.compile(rf"([NS]) ?{_DECIMAL}[ ,;/]+([EWO]) ?{_DECIMAL}")
SIDE_LAST = re.compile(rf"{_DECIMAL} ?([NS])[ ,;/]*{_DECIMAL} ?([EWO])")
OPEN_MINUTES = re.compile(r"(\d)(?:° ?| )(\d\d?(?:[.,]\d+)?)(?= ?[NSEWO]\b|,? ?$|, )")
SECONDS = re.compile(r"\d[°' ]+\d\d?[°' ]+\d\d?(?:[.,]\d+)?\W{0,3}[NSEWO]")
LOOSE_NUMBER = re.compile(r"(?<![\w.])(?<![A-Z]{2} )\d")
"""One that was not read, and is not the year of a datum."""
BARE_ZONE = re.compile(r"\d\d?(?: ?[C-X]\b|(?=[ ,;/]+\d{6}\D+\d{7}))")
"""As a GPS shows it, before the easting."""
MGRS = re.compile(r"(?:MGRS)?(\d\d?)([C-HJ-NP-X])([A-HJ-NP-Z])([A-HJ-NP-V])((?:\d\d){2,5})")
MGRS_LETTERS = LETTERS.replace("O", "")
NATIONAL_GRIDS = list(dict.fromkeys(code for codes in COUNTRY_GRIDS.values() for code in codes))


class Reading(NamedTuple):
    point: Point
    system: str

    @property
    def degrees(self) -> str:
        lon, lat = self.point
        return f"{abs(lat):.3f}°{'NS'[lat < 0]} {abs(lon):.3f}°{'EW'[lon < 0]}"

    @property
    def described(self) -> str:
        """Of two hemispheres, the reader names the grid of the first alone."""
        is_plain = self.system == "Degrees" or "UTM" in self.system
        return self.degrees if is_plain else f"{self.degrees} ({self.system})"


def readings_of(typed: str, local_grids: Sequence[str]) -> list[Reading]:
    """Each position that the text may mean. There is none if it holds no coordinates."""
    if not re.search(r"\d", typed):
        return []
    # NFKC would make an o of the º that people type for a degree sign.
    text = unicodedata.normalize("NFKC", typed.replace("º", "°").replace("´", "'"))
    text = " ".join(text.replace("−", "-").split())
    for found in (_decimal(text), _degrees(text), _squares(text), _pairs(text, local_grids)):
        if distinct := {reading.degrees: reading for reading in found}:
            return list(distinct.values())
    return []


def _decimal(text: str) -> Iterator[Reading]:
    """The latitude comes first, unless it cannot be one."""
    if pair := DECIMAL_PAIR.fullmatch(text):
        lat, lon = (float(number.replace(",", ".")) for number in pair.groups())
        lat, lon = (lon, lat) if abs(lat) > 90 else (lat, lon)
        if abs(lat) <= 90 and abs(lon) <= 180:
            yield Reading((lon, lat), "Degrees")


def _degrees(text: str) -> Iterator[Reading]:
    text = SIDED.sub(lambda side: side[0].upper(), text)
    # The reader of reports needs the signs for degrees and minutes, which few people type.
    text = text if SECONDS.search(text) else OPEN_MINUTES.sub(r"\1°\2'", text)
    text = SIDE_FIRST.sub(r"\2°\1 \4°\3", SIDE_LAST.sub(r"\1°\2 \3°\4", text))
    text = f"Coordinates {text}"
    # Decimal degrees go by their signs, while minutes without a side may lie in any hemisphere.
    has_minutes = re.search(r"['′’]|\d[ :]\d\d[ :]\d", text)
    for language in ("de", "fr"):  # O is east in one, and west in the other
        for found in find_degrees(text, language):
            if not LOOSE_NUMBER.search(f"{text[: found.start]} {text[found.end :]}"):
                points = found.points if has_minutes else found.points[:1]
                yield from (Reading(point, found.system) for point in points)


def _squares(text: str) -> Iterator[Reading]:
    packed = "".join(text.upper().split())
    if military := MGRS.fullmatch(packed):
        yield from _military(int(military[1]), *military.groups()[1:])
    # The reader wants six digits at least, and four name a square kilometre.
    whole = re.sub(r"\b([A-Z]{2}) ?(\d\d) ?(\d\d)$", r"\1 \g<2>5 \g<3>5", text.upper())
    for found in find_squares(f"NGR {whole}", is_british=True):
        yield Reading(found.points[0], found.system)


def _military(zone: int, band: str, column: str, row: str, digits: str) -> Iterator[Reading]:
    """The rows' letters repeat every 2,000 km, and the band of latitude tells which is meant."""
    across = MGRS_LETTERS.index(column) - 8 * ((zone - 1) % 3)
    if not (1 <= zone <= 60 and 0 <= across < 8):
        return
    half, south = len(digits) // 2, 8 * (MGRS_LETTERS.index(band) - 2) - 80
    x = (across + 1) * 1e5 + int(digits[:half].ljust(5, "0"))
    y = (MGRS_LETTERS.index(row) - 5 * (zone % 2 == 0)) % 20 * 1e5 + int(
        digits[half:].ljust(5, "0")
    )
    system = grid(zone_grids(zone, "N" if south >= 0 else "SOUTH", "")[0])
    for turn in range(5):
        point = system.place(x, y + 2e6 * turn)
        if point and south - 1 <= point[1] <= south + 13:
            yield Reading(point, system.name)


def _pairs(text: str, local_grids: Sequence[str]) -> Iterator[Reading]:
    """In the grid that the text names, else in the admin's, else in any country's that fits."""
    text = text.upper()
    text = f"UTM {text}" if BARE_ZONE.match(text) else text
    text = f"{text} UTM" if ZONE.search(text) and not PROJECTION.search(text) else text
    is_named = bool(named_grids(text) or PROJECTION.search(text))
    for codes in [[""]] if is_named else (local_grids, SWISS_GRIDS[1:], NATIONAL_GRIDS):
        found = [
            Reading(point, pair.system)
            for code in codes
            for pair in find_grid_pairs(f"Coordinates {text}", [[code] if code else []])
            for point in (pair.points[:1] if pair.is_usual else pair.points)
        ]
        if found:
            yield from found
            return
