"""What the standard lets a client ask of any collection, besides a search's own parameters."""

import math
import re

from pydantic import Field

from outcrop.errors import BadInput
from outcrop.geo.geometry import box, valid_geometry
from search.query.area import Area
from search.query.clauses import Clause, clause
from search.query.request import Parameters
from search.query.syntax import Years

MOST_FEATURES = 10_000
MOMENT = re.compile(r"(\d{4})(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:[Tt ].*)?)?)?")
ROUNDING = 2e-7
"""The engine keeps a position to within so many degrees."""


class FeatureRequest(Parameters):
    bbox: list[str] = Field([], max_length=4, description="West,south,east,north in degrees.")
    datetime: list[str] = Field(
        [],
        max_length=4,
        description="A date, or FROM/TO with .. for an open end. Only years count.",
    )
    limit: int = Field(100, ge=1, description="Features to return.")
    offset: int = Field(0, ge=0, le=1_000_000, description="Features to skip.")
    after: str = Field("", max_length=200, description="Where the last page ended. See `next`.")

    def filters(self, geometry_field: str) -> list[Clause]:
        """A client adds its view to an address that may have a box already, so all of them hold."""
        boxes = (_box(text).filter_on(geometry_field) for text in self.bbox)
        return [*boxes, *map(_years, self.datetime)]


def _box(text: str) -> Area:
    """A client's view may reach past the edges of the world. Heights are ignored."""
    try:
        numbers = [float(part) for part in text.split(",")]
        west, south, east, north = numbers[:2] + numbers[3:5] if len(numbers) == 6 else numbers
        if south > north or not all(map(math.isfinite, numbers)):
            raise ValueError
        west, east = (-180, 180) if east - west >= 360 else (west - ROUNDING, east + ROUNDING)
        south, north = max(south - ROUNDING, -90), min(north + ROUNDING, 90)
        return Area("bbox", valid_geometry(box(west, south, east, north)))
    except ValueError:
        raise BadInput(
            f"`bbox` cannot be {text[:80]}.", "Give west,south,east,north in degrees of WGS 84."
        ) from None


def _years(text: str) -> Clause:
    ends = [None if end in ("", "..") else _year(end) for end in text.split("/", 1)]
    first, last = ends[0] or 0, 9999 if ends[-1] is None else ends[-1]
    if first > last:
        raise BadInput("`datetime` ends before it begins.", "Give the earlier date first.")
    return clause(Years(first, last))


def _year(moment: str) -> int:
    if not (found := MOMENT.fullmatch(moment)):
        raise BadInput(
            f"`datetime` cannot have {moment[:40]}.",
            "Write 1975-06-01, 1960-01-01/1980-12-31 or ../1980-12-31.",
        )
    return int(found[1])
