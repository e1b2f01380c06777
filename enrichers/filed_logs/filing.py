"""A data file that is being read, and the logs that are made of its values."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from enrichers.filed_logs.positions import Position
from outcrop.enricher import WHOLE_PAGE, BoreholeLog, Groundwater, Layer, Source, Spot
from outcrop.settings import Settings
from outcrop.text.dates import parse_date
from outcrop.text.decoding import DATA_ENCODINGS, decoded
from outcrop.text.lexicon import squeezed

METRES = {"": 1.0, "m": 1.0, "cm": 0.01, "mm": 0.001, "f": 0.3048, "ft": 0.3048, "feet": 0.3048}
METRES |= dict.fromkeys(("meter", "meters", "metre", "metres", "mod", "maod", "mpd", "mbgl"), 1.0)
NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|\.\d+)")
DOUBTFUL = 0.5
LINE_START = 200


@dataclass
class Filing:
    path: Path
    source: Source
    first_page: int
    settings: Settings
    damaged_lines: set[int] = field(default_factory=set)

    @cached_property
    def lines(self) -> list[str]:
        return re.split(r"\r*\n|\r", decoded(self.path.read_bytes(), DATA_ENCODINGS))

    def page_of(self, line: str) -> int:
        """The page that shows a line. One that a long file's pages leave out is on the first."""
        return self._pages.get(_key(line), self.first_page)

    @cached_property
    def _pages(self) -> dict[str, int]:
        return {
            _key(line): self.first_page + place
            for place in reversed(range(self.source.page_count))
            for line in self.source.sheet(place + 1).layer.text.splitlines()
        }


def _key(line: str) -> str:
    return squeezed(unicodedata.normalize("NFC", line))[:LINE_START]


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text := text.strip()) else None


def metres(value: float | None, unit: str) -> float | None:
    """None also in a unit that is not known."""
    factor = METRES.get(unit.strip().lower())
    return None if value is None or factor is None else round(value * factor, 4)


def date_in(text: str, day_first: bool | None = None) -> str | None:
    return str(date) if (date := parse_date(text, day_first)) else None


def filed_log(
    page: int, position: Position, layers: Sequence[Layer] = (),
    groundwater: Sequence[Groundwater] = (), **header: Any,
) -> BoreholeLog:  # fmt: skip
    """`header` has the name, elevation, depth and date that stand on `page`."""
    spots = {name: Spot(page=page) for name, value in header.items() if value is not None}
    if position.coordinates:
        spots["position"] = Spot(page=page, doubt=position.doubt)
    layers = sorted(layers, key=lambda layer: (layer.from_m is None, layer.from_m, layer.to_m or 0))
    if header.get("depth_m") is None:
        header["depth_m"] = max((one.to_m for one in layers if one.to_m), default=None)
    return BoreholeLog(
        page=page, box=WHOLE_PAGE, pages=sorted({page, *(layer.page for layer in layers)}),
        lon=position.lon, lat=position.lat, coordinates=position.coordinates, layers=layers,
        groundwater=list(groundwater), spots=spots,
        certainty=DOUBTFUL if position.doubt else 1.0, **header,
    )  # fmt: skip
