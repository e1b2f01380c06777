"""A gazetteer's file: places, and the names by which they are looked up."""

import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from outcrop.geo.places import Place, name_key

FILE_NAME, FORMAT = "places.sqlite", 2
SCHEMA = """
CREATE TABLE places (name, kind, lon, lat, population, country, region, bounds, spacing_km);
CREATE TABLE names (key TEXT, place INTEGER, is_main INTEGER, PRIMARY KEY (key, place)) WITHOUT ROWID;
"""


class PlaceNames:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        address = f"{(folder / FILE_NAME).as_uri()}?immutable=1"
        self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = threading.Lock()

    def towns_in(
        self, west: float, south: float, east: float, north: float, least: float
    ) -> list[Place]:
        """The largest first."""
        rows = self._select(
            "SELECT * FROM places WHERE kind = 'town' AND lat BETWEEN ? AND ? "
            "AND lon BETWEEN ? AND ? AND population >= ? ORDER BY population DESC LIMIT 300",
            south, north, west, east, least,
        )  # fmt: skip
        return [Place(*row) for row in rows]

    def named(self, name: str, most: int) -> list[tuple[Place, bool]]:
        """Each place of this name, with whether it is its main one."""
        rows = self._select(
            "SELECT places.*, is_main FROM names JOIN places ON places.rowid = place WHERE key = ? "
            "ORDER BY is_main DESC, population DESC LIMIT ?",
            name_key(name), most,
        )  # fmt: skip
        return [(Place(*row[:-1]), bool(row[-1])) for row in rows]

    def _select(self, query: str, *parameters: Any) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, parameters).fetchall()


def write_gazetteer(folder: Path, entries: Iterable[tuple[Place, set[str]]]) -> None:
    places, names = [], []
    for number, (place, others) in enumerate(entries, 1):
        places.append(place)
        # Any name of an area is a main one; a town's others may be old, or foreign.
        keys = {name_key(other): place.kind != "town" for other in others}
        names += [
            (key, number, main) for key, main in (keys | {name_key(place.name): True}).items()
        ]
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        connection.executescript(SCHEMA)
        connection.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", places)
        connection.executemany("INSERT INTO names VALUES (?, ?, ?)", sorted(names))
        connection.execute(
            "CREATE INDEX towns ON places (lat, lon, population) WHERE kind = 'town'"
        )
