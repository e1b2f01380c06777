"""The links between files and records."""

import json
from collections.abc import Collection, Iterable
from pathlib import PurePath

from outcrop.model.joining import Candidate, Link, Name, keys_for, links_for
from outcrop.store import Store, state
from outcrop.store.access import carrying, marks
from outcrop.store.work.indexing import log_change


def file_under(store: Store, record: int, names: Iterable[Name]) -> None:
    store.execute("DELETE FROM record_names WHERE record = ?", record)
    rows = [(*name, record) for name in names]
    store.connection.executemany("INSERT INTO record_names VALUES (?, ?, ?)", rows)


def links_of(store: Store, path: bytes) -> set[Link]:
    """Those that a file at this path would have."""
    if not store.value("SELECT 1 FROM record_names"):
        return set()
    keys, beginnings = keys_for(path)
    # Keys end in a slash, and 0 is the character after it.
    ranges = [[key, key] for key in keys] + [[key, f"{key[:-1]}0"] for key in beginnings]
    rows = store.execute(
        "SELECT DISTINCT record, catalogue, name, record_names.path FROM json_each(?) AS wanted "
        "CROSS JOIN record_names ON name BETWEEN wanted.value ->> 0 AND wanted.value ->> 1 "
        "JOIN records ON records.key = record",
        json.dumps(ranges),
    )
    candidates = (Candidate(record, catalogue, Name(*name)) for record, catalogue, *name in rows)
    return links_for(path, candidates, PurePath(state.FOLDER.get(store) or "").name)


def link_file(store: Store, key: int, path: bytes) -> bool:
    """Whether its links at this path have changed. One that has ended is remembered."""
    own = "WHERE document = ? AND path = ?"
    rows = store.rows(
        f"SELECT record, is_exact, describes FROM links {own} AND is_standing", key, path
    )
    if (links := links_of(store, path)) == {Link(*row) for row in rows}:
        return False
    store.execute(f"UPDATE links SET is_standing = 0 {own}", key, path)
    for link in links:
        store.execute("REPLACE INTO links VALUES (?, ?, ?, ?, ?, 1)", key, path, *link)
    return True


def inherit_links(store: Store, old: int, new: int) -> None:
    """A better scan keeps the record of a file that had moved. That record cannot open it."""
    store.execute(
        "INSERT OR IGNORE INTO links SELECT ?, path, record, 0, describes, 1 FROM current_links "
        "WHERE document = ?",
        new, old,
    )  # fmt: skip


def records_ever_of(store: Store, documents: Collection[int]) -> list[int]:
    query = "SELECT DISTINCT record FROM links WHERE document IN (SELECT value FROM json_each(?))"
    return store.column(query, json.dumps(list(documents)))


def scans_of(store: Store, records: Collection[int]) -> list[tuple[int, int]]:
    """Pairs of a record and a document that is joined to it, present or not."""
    rows = store.execute(
        "SELECT DISTINCT record, document FROM current_links "
        "WHERE record IN (SELECT value FROM json_each(?))",
        json.dumps(list(records)),
    )
    return [(record, document) for record, document in rows]


def show_records(store: Store, records: Collection[int]) -> None:
    """A record is a document of its own for as long as it has no scan."""
    for key, record, is_shown in store.rows(
        "UPDATE documents SET present = NOT present "
        "WHERE record IN (SELECT value FROM json_each(?)) AND present = EXISTS (SELECT 1 "
        "FROM current_links JOIN documents scan ON scan.key = document "
        "WHERE current_links.record = documents.record AND describes AND scan.present) "
        "RETURNING key, record, present",
        json.dumps(list(records)),
    ):
        if is_shown:
            for scan in store.column(
                "SELECT DISTINCT document FROM links WHERE record = ?", record
            ):
                carrying.to_record(store, scan, key)
            marks.refresh(store, key)
        log_change(store, [key])
