"""A file beside a document that describes it, such as `report.pdf.json` or `report.xml`."""

import json
import os
from collections import defaultdict
from pathlib import Path

from ingest.catalogue.records import NewRecord, remove_catalogue, write_records
from ingest.watch.walk import Listing
from outcrop.access import RESTRICTED
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.records import display_path
from outcrop.store.restrictions import OUTCROP

ENDINGS = (b".json", b".geojson", b".xml", b".csv")
MOST_BYTES = 2_000_000


class Sidecars:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder

    def take_in(self, listing: Listing) -> list[bytes]:
        """Imports those that have changed, and gives all, since they are no documents."""
        store, found = self._store, _with_partners(listing)
        known = dict(map(tuple, store.rows("SELECT path, state FROM sidecars")))
        # An unmounted share has not lost its sidecars.
        for path in known.keys() - found.keys() if listing.files else ():
            with store.transaction():
                self._withdraw(path)
                store.execute("DELETE FROM sidecars WHERE path = ?", path)
        for path, partners in found.items():
            state = json.dumps([listing.files[path], *map(os.fsdecode, partners)])
            if known.get(path) != state:
                self._read(path, partners, state)
        return [p for p in store.column("SELECT path FROM sidecars WHERE is_record") if p in found]

    def _read(self, path: bytes, partners: list[bytes], state: str) -> None:
        store, record, fault = self._store, None, None
        try:
            record = _described(self._folder / os.fsdecode(path))
        except BadInput as error:
            # Named after the whole file name, it can only be meant as a sidecar.
            if path.rpartition(b".")[0] in partners:
                fault = f"{display_path(path)}: {error} Until then its document is restricted."
                record = NewRecord("", data={"is_broken": True}, rule=RESTRICTED)
        with store.transaction():
            if record:
                store.execute(
                    "UPDATE records SET rule = NULL WHERE catalogue = ? AND data ->> 'is_broken'",
                    _catalogue(path),
                )
                record.identity = _catalogue(path)
                record.files = [partner.decode(errors="replace") for partner in partners]
                record.data["is_sidecar"] = True
                write_records(store, OUTCROP, _catalogue(path), [record], partners)
                store.notify(_catalogue(path), fault)
            else:
                self._withdraw(path)
            store.execute("REPLACE INTO sidecars VALUES (?, ?, ?)", path, state, bool(record))

    def _withdraw(self, path: bytes) -> None:
        remove_catalogue(self._store, _catalogue(path))
        self._store.notify(_catalogue(path), None)


def _catalogue(path: bytes) -> str:
    return f"the sidecar {display_path(path)}"


def _with_partners(listing: Listing) -> dict[bytes, list[bytes]]:
    candidates = [path for path in listing.files if path.lower().endswith(ENDINGS)]
    stems = {path.rpartition(b".")[0] for path in candidates}
    partners = defaultdict(list)
    for path in listing.files.keys() - set(candidates) if stems else ():
        for name in stems.intersection((path, path.rpartition(b".")[0])):
            partners[name].append(path)
    named = ((path, partners[path.rpartition(b".")[0]]) for path in candidates)
    return {path: sorted(others) for path, others in named if others}


def _described(file: Path) -> NewRecord | None:
    """None for a file of data, which is a document of its own."""
    from ingest.catalogue.formats import read_tables
    from ingest.catalogue.rows import Choices, read_records

    if not file.exists() or file.stat().st_size > MOST_BYTES:
        return None
    tables = read_tables(file, {}, None)
    if sum(len(table.rows) for table in tables) != 1:
        return None
    reading = read_records(tables, Choices(), needs_name=False)
    if reading.skipped:
        raise BadInput(f"{file.name} cannot be read: {reading.skipped[0][1]}.", "Repair it.")
    is_description = reading.columns.keys() & {"title", "authors", "access", "geometry"}
    return reading.records[0] if is_description else None
