"""Borehole logs as three plain tables: holes, layers and groundwater."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from outcrop.enricher import BoreholeLog, Spot
from outcrop.store.archive.documents import StoredDocument

BOREHOLE_LOGS = "borehole_logs"
"""The field that the Boreholes page and the command show."""
Row = dict[str, Any]


class CitedLog(NamedTuple):
    """A log with all that says where it is from."""

    log: BoreholeLog
    id: str
    title: str
    path: str
    document_url: str | None

    @classmethod
    def of(
        cls, log: BoreholeLog, number: int, stored: StoredDocument, site: str | None
    ) -> CitedLog:
        path, url = next(iter(stored.paths), stored.id), site and f"{site}/documents/{stored.id}"
        return cls(log, f"{stored.id if site else path}:{number}", stored.title, path, url)

    def url(self, page: int | None) -> str | None:
        return self.document_url and f"{self.document_url}?page={page}"

    @property
    def geometry(self) -> dict[str, Any] | None:
        point = [self.log.lon, self.log.lat]
        return None if None in point else {"type": "Point", "coordinates": point}


class Subject(NamedTuple):
    header: dict[str, str]
    """Each column with its type in pandas."""
    rows: Callable[[CitedLog], Iterator[Row]]


def _header(*names: str) -> dict[str, str]:
    def kind(name: str) -> str:
        is_number = name.endswith("_m") or name in ("lon", "lat")
        return "float" if is_number else "Int32" if name == "page" else "string"

    place = ("hole", "name", "lon", "lat", "elevation_m")
    return {name: kind(name) for name in (*place, *names, "doubt", "title", "path", "page", "url")}


def _row(cited: CitedLog, page: int | None, **own: Any) -> Row:
    log = cited.log
    row = {"hole": cited.id, "name": log.name, "lon": log.lon, "lat": log.lat}
    source = {"title": cited.title, "path": cited.path, "page": page, "url": cited.url(page)}
    return row | {"elevation_m": log.elevation_m} | source | own


def _level(log: BoreholeLog, depth: float | None) -> float | None:
    return None if depth is None or log.elevation_m is None else round(log.elevation_m - depth, 4)


def _own(spot: Spot) -> Row:
    return spot.model_dump(exclude={"box"})


def _holes(cited: CitedLog) -> Iterator[Row]:
    log = cited.log
    doubts = (f"{name}: {spot.doubt}" for name, spot in log.spots.items() if spot.doubt)
    yield _row(
        cited, log.page, depth_m=log.depth_m, rock_m=log.rock_m, date=log.date,
        water_m=min((reading.depth_m for reading in log.groundwater), default=None),
        coordinates=log.coordinates, confirmed="yes" if log.annotated else "no",
        doubt=" ".join(doubts) or None,
    )  # fmt: skip


def _layers(cited: CitedLog) -> Iterator[Row]:
    for layer in cited.log.layers:
        top, base = (_level(cited.log, depth) for depth in (layer.from_m, layer.to_m))
        yield _row(cited, **_own(layer), top_level_m=top, base_level_m=base)


def _readings(cited: CitedLog) -> Iterator[Row]:
    for reading in cited.log.groundwater:
        yield _row(cited, **_own(reading), level_m=_level(cited.log, reading.depth_m))


def _flat(cited: CitedLog) -> Iterator[Row]:
    """A row for each layer, with its hole's values. A hole without layers has one row too."""
    (hole,) = _holes(cited)
    for layer in list(_layers(cited)) or [{}]:
        doubt = " ".join(filter(None, [layer.get("doubt"), hole["doubt"]]))
        yield hole | layer | {"doubt": doubt or None}


_OF_HOLE = ("depth_m", "rock_m", "water_m", "date", "coordinates", "confirmed")
_OF_LAYER = ("from_m", "to_m", "top_level_m", "base_level_m", "lithology", "description")
SUBJECTS = {
    "holes": Subject(_header(*_OF_HOLE), _holes),
    "layers": Subject(_header(*_OF_LAYER), _layers),
    "groundwater": Subject(_header("depth_m", "level_m", "date"), _readings),
}
FLAT = Subject(_header(*_OF_HOLE, *_OF_LAYER), _flat)
