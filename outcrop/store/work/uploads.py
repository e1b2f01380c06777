"""What people have uploaded, and what the ledger knows of each file by now."""

import json
import os
from collections.abc import Collection
from typing import NamedTuple

from outcrop.model.messages import Message
from outcrop.store import Store
from outcrop.store.work import scans


class Upload(NamedTuple):
    name: str
    """As it was sent, with its folders."""
    path: bytes | None = None
    """None if it is not in the folder."""
    content: str | None = None
    is_written: bool = False
    stands_for: bytes | None = None
    """Whatever restricts a file at this other path restricts it too."""
    note: Message | None = None


class Sighting(NamedTuple):
    """An upload, and what scans have found at its path."""

    key: int
    upload: Upload
    is_scanned: bool
    waits_for: Message | None
    is_sidecar: bool
    sidecar_problem: Message | None
    owner: bytes | None
    """The file whose sidecar, transcript or companion it is."""
    twin: bytes | None
    """Another path with the same content."""


def record(store: Store, sender: str, uploads: Collection[Upload]) -> None:
    """Each takes the place, in the sender's list, of an earlier try."""
    with store.transaction():
        time = scans.ask(store)
        for one in uploads:
            store.execute(
                "UPDATE uploads SET listed_for = NULL WHERE listed_for = ? AND name = ? "
                "AND (path IS NULL OR path = ?)",
                sender, one.name, one.path,
            )  # fmt: skip
            store.execute(
                "INSERT INTO uploads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                sender, time, *one[:-1], one.note and one.note.dumps(),
            )  # fmt: skip


def unlist(store: Store, path: bytes) -> None:
    store.execute("UPDATE uploads SET listed_for = NULL WHERE path = ?", path)


def clear_list(store: Store, sender: str) -> None:
    """It stays known which files are uploads."""
    with store.transaction():
        store.execute("UPDATE uploads SET listed_for = NULL WHERE listed_for = ?", sender)
        store.execute("DELETE FROM uploads WHERE listed_for IS NULL AND NOT is_written")


def stood_for(store: Store, path: bytes, content: str) -> list[bytes]:
    return store.column(
        "SELECT DISTINCT stands_for FROM uploads WHERE path = ? AND content = ? "
        "AND stands_for IS NOT NULL",
        path, content,
    )  # fmt: skip


def has_written(store: Store, path: bytes, content: str) -> bool:
    query = "SELECT 1 FROM uploads WHERE path = ? AND content = ? AND is_written"
    return bool(store.value(query, path, content))


def paths_of_faulty(store: Store) -> dict[bytes, str | None]:
    """Uploads that could not be read whole, each with its document's id. A sidecar has none."""
    return store.mapping(
        "SELECT path, id FROM uploads JOIN files USING (path) JOIN documents "
        "ON documents.key = document AND documents.content = uploads.content "
        "WHERE is_written AND state = 'here' AND present AND status != 'ok' UNION ALL "
        "SELECT path, NULL FROM sidecars JOIN uploads USING (path) "
        "WHERE is_written AND problem IS NOT NULL"
    )


def is_sidecar(store: Store, path: bytes) -> bool:
    return bool(store.value("SELECT is_hidden FROM sidecars WHERE path = ?", path))


def listed(store: Store, sender: str) -> list[Sighting]:
    """The latest first."""
    if not store.value("SELECT 1 FROM uploads WHERE listed_for = ?", sender):
        return []
    owners = store.mapping(
        "SELECT path, owner FROM companions UNION ALL SELECT path, scan FROM transcripts"
    )
    rows = store.execute(
        "SELECT uploads.*, time <= ? AS is_scanned, reason, is_hidden, partners, problem, "
        "(SELECT min(files.path) FROM documents JOIN files ON document = documents.key WHERE "
        "documents.content = uploads.content AND state = 'here' AND files.path != uploads.path) AS twin "
        "FROM uploads LEFT JOIN waiting USING (path) LEFT JOIN sidecars USING (path) "
        "WHERE listed_for = ? ORDER BY uploads.key DESC",
        scans.answered(store), sender,
    )  # fmt: skip
    return [
        Sighting(
            row["key"],
            Upload(
                row["name"], row["path"], row["content"], bool(row["is_written"]),
                row["stands_for"], _message(row["note"]),
            ),
            bool(row["is_scanned"]), _message(row["reason"]), bool(row["is_hidden"]),
            _message(row["problem"]),
            _first(row["partners"]) if row["is_hidden"] else owners.get(row["path"]), row["twin"],
        )
        for row in rows
    ]  # fmt: skip


def _message(text: str | None) -> Message | None:
    return Message.loads(text) if text else None


def _first(paths: str) -> bytes | None:
    return next(map(os.fsencode, json.loads(paths)), None)
