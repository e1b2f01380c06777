"""The ledger: which content lies at which path."""

import os
import time
from pathlib import Path

from ingest.catalogue.links import link_file, show_records
from ingest.queue import NEW
from ingest.succession import new_id
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.restrictions import keep_conditions, never_loosening, rule_of


def claim_folder(store: Store, folder: Path, *, moved: bool = False) -> None:
    """A data folder serves one watched folder, or its documents would count as deleted."""
    with store.transaction():
        before = store.get("folder")
        if before == str(folder):
            return
        if not moved and store.value("SELECT 1 FROM files WHERE present"):
            raise BadInput(
                f"This data folder holds the documents of {before}, not of {folder}.",
                "Give --data another folder, or add --moved if the same archive now lies there.",
            )
        store.set("folder", str(folder))
        store.set("mounts", {"": None})


def known_files(store: Store) -> dict[bytes, str]:
    """Each present path with its signature."""
    return dict(map(tuple, store.execute("SELECT path, signature FROM files WHERE present")))


def record_file(store: Store, path: bytes, signature: str, content: str, arrived: float) -> int:
    """Notes that this content lies at this path, and gives its document's key."""
    with store.transaction():
        store.execute(
            "INSERT OR IGNORE INTO documents (id, content, size, arrived, queue) "
            "VALUES (?, ?, ?, ?, ?)",
            new_id(), content, int(signature.split()[0]), arrived, NEW,
        )  # fmt: skip
        new = store.row("SELECT * FROM documents WHERE content = ?", content)
        old = store.row(
            "SELECT documents.*, files.present AS was_here FROM files "
            "JOIN documents ON key = document WHERE path = ?",
            path,
        )
        store.execute("REPLACE INTO files VALUES (?, ?, 1, ?)", path, new["key"], signature)
        if old and old["key"] == new["key"] and old["was_here"]:
            return new["key"]
        link_file(store, new["key"], path)
        kept = rule_of(store, new["key"])
        if old and old["key"] != new["key"]:
            kept |= rule_of(store, old["key"])
            if new["status"] is None or not new["present"]:
                # What was never read to the end passes its own predecessor on.
                heir_of = old["replaces"] or old["key"]
                store.execute(
                    "UPDATE documents SET replaces = nullif(?, key), queue = ?, arrived = ? "
                    "WHERE key = ?",
                    heir_of, NEW, arrived, new["key"],
                )  # fmt: skip
            with never_loosening(store, [old["key"]]):
                _update_presence(store, old["key"])
        _update_presence(store, new["key"])
        keep_conditions(store, new["key"], kept)
        return new["key"]


def forget_file(store: Store, path: bytes) -> None:
    with store.transaction():
        for key in store.column(
            "UPDATE files SET present = 0 WHERE path = ? RETURNING document", path
        ):
            with never_loosening(store, [key]):
                _update_presence(store, key)


def forget_out_of_sight(store: Store) -> None:
    """Takes the files of unmounted or unreadable folders for deleted."""
    with store.transaction():
        folders = tuple(map(os.fsencode, store.get("out_of_sight", [])))
        for path in known_files(store):
            if path.startswith(folders):
                forget_file(store, path)
        store.set("purged", time.time())  # has a running scanner read the ledger again


def purge(store: Store) -> int:
    """Deletes all that is kept for the return of deleted files."""
    with store.transaction():
        # A file that is still being read may yet turn out to be the next version of one.
        gone = store.column(
            "DELETE FROM documents WHERE NOT present AND record IS NULL "
            "AND key NOT IN (SELECT replaces "
            "FROM documents WHERE present AND queue IS NOT NULL AND replaces IS NOT NULL) "
            "RETURNING id"
        )
        store.execute("DELETE FROM files WHERE NOT present")
        store.execute("DELETE FROM corrections WHERE id NOT IN (SELECT id FROM documents)")
        store.execute("DELETE FROM edits WHERE key NOT IN (SELECT edit FROM corrections)")
    return len(gone)


def _update_presence(store: Store, key: int) -> None:
    store.log_change(
        store.column(
            "UPDATE documents SET present = EXISTS "
            "(SELECT 1 FROM files WHERE document = key AND files.present) WHERE key = ? RETURNING id",
            key,
        )
    )
    show_records(store, store.column("SELECT record FROM links WHERE document = ?", key))
