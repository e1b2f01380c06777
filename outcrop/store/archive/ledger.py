"""The ledger: which content lies at which path, and which lay there before."""

import math
import os
import secrets
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from outcrop.access.policy import Mark
from outcrop.access.rules import PUBLIC, conditions_of
from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.model.paths import Signature, exact, stem
from outcrop.store import Store, state
from outcrop.store.access import audit, carrying, marks
from outcrop.store.archive import companions, links, succession, transcripts
from outcrop.store.archive.transcripts import Pair
from outcrop.store.work import uploads
from outcrop.store.work.indexing import log_change
from outcrop.store.work.queue import NEW


class File(NamedTuple):
    path: bytes
    signature: str


class Purged(NamedTuple):
    documents: int
    corrected: int
    """Those among them whose corrections had passed to no other document."""


def claim_folder(store: Store, folder: Path, *, moved: bool = False) -> None:
    """A data folder serves one watched folder, or its documents would count as deleted."""
    with store.transaction():
        before = state.FOLDER.get(store)
        if before == str(folder):
            return
        if not moved and store.value("SELECT 1 FROM files WHERE state = 'here'"):
            raise BadInput(
                f"This data folder holds the documents of {before}, not of {folder}.",
                "Give --data another folder, or add --moved if the same archive now lies there.",
            )
        state.FOLDER.set(store, str(folder))
        state.MOUNTS.set(store, {"": None})
        store.execute("UPDATE folder_rules SET inode = NULL")


def known_files(store: Store) -> dict[bytes, str]:
    """Each path that holds a file, with its signature."""
    return store.mapping("SELECT path, signature FROM files WHERE state = 'here'")


def file_of(store: Store, key: int) -> File | None:
    query = "SELECT path, signature FROM files WHERE document = ? AND state = 'here' ORDER BY path"
    return File(*row) if (row := store.row(query, key)) else None


def files_beside(store: Store, key: int) -> dict[bytes, str]:
    """Path and signature of the document's transcripts and companions."""
    return transcripts.beside(store, key) | companions.beside(store, key)


def content_at(store: Store, file: File) -> str | None:
    return store.value(
        "SELECT content FROM files JOIN documents ON key = document "
        "WHERE path = ? AND signature = ? AND state = 'here'",
        *file,
    )


def record_file(store: Store, file: File, content: str, arrived: float) -> int:
    """Notes that this content lies at this path, and gives its document's key."""
    with store.transaction():
        now = state.now(store)
        store.execute(
            "INSERT OR IGNORE INTO documents (id, content, size, arrived, queue, named) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            secrets.token_hex(6), content, Signature.parse(file.signature).size, arrived, NEW, now,
        )  # fmt: skip
        key, chain = store.row("SELECT key, chain FROM documents WHERE content = ?", content)
        if store.value(
            "UPDATE files SET signature = ? WHERE path = ? AND document = ? AND state = 'here' "
            "RETURNING 1",
            file.signature, file.path, key,
        ):  # fmt: skip
            return key
        _inherit_restrictions(store, file.path, key)
        for wanted in uploads.stood_for(store, file.path, content):
            _close_as_at(store, wanted, key)
        # What has been read stays in search until the file that replaces it has been read too.
        earlier = store.column(
            "UPDATE files SET went = ?1, state = iif(?2 AND (SELECT chain FROM documents "
            "WHERE key = document) IS NOT NULL, 'replaced', 'gone') "
            "WHERE path = ?3 AND state != 'gone' RETURNING document",
            now, chain is None and not transcripts.is_paired(store, file.path), file.path,
        )  # fmt: skip
        store.execute(
            "REPLACE INTO files VALUES (?, ?, 'here', ?, ?, ?, NULL)",
            file.path, key, file.signature, stem(file.path), now,
        )  # fmt: skip
        if chain is None:
            store.execute("UPDATE documents SET arrived = ? WHERE key = ?", arrived, key)
        links.link_file(store, key, file.path)
        _after_change(store, [key, *earlier])
        return key


def forget_files(store: Store, paths: Iterable[bytes]) -> None:
    """Together, so that none of them is taken for the successor of another."""
    with store.transaction():
        query = (
            "UPDATE files SET state = 'gone', went = ? WHERE path = ? AND state != 'gone' "
            "RETURNING document"
        )
        _after_change(store, [k for p in paths for k in store.column(query, state.now(store), p)])


def absorb_file(store: Store, path: bytes, owner: bytes) -> None:
    """A document has become a companion, so what closed it now closes the file that shows it."""
    with store.transaction():
        query = "SELECT document FROM files WHERE path = ? AND state = 'here'"
        old, new = store.value(query, path), store.value(query, owner)
        if old and new:
            carrying.to_successor(store, old, new)
            marks.refresh(store, new)


def pair_files(store: Store, begun: Collection[Pair], *, ended: Collection[Pair]) -> None:
    """Notes which files are transcripts of which scans, whether or not they are in the ledger."""
    if not begun and not ended:
        return
    with store.transaction():
        store.connection.executemany("INSERT OR IGNORE INTO transcripts VALUES (?, ?)", begun)
        store.connection.executemany("DELETE FROM transcripts WHERE path = ? AND scan = ?", ended)
        query = "SELECT document FROM files WHERE path IN (?, ?) AND state != 'gone'"
        keys = [key for pair in (*begun, *ended) for key in store.column(query, *pair)]
        store.connection.executemany(
            "UPDATE files SET state = 'gone' WHERE path = ? AND state = 'replaced'",
            [[pair.transcript] for pair in begun],
        )
        _after_change(store, keys)


def note_read(store: Store, key: int) -> None:
    """Call when a document has been read: it takes the place of those that it replaces."""
    replaced = store.column(
        "UPDATE files SET state = 'gone' WHERE state = 'replaced' AND path IN "
        "(SELECT path FROM files WHERE document = ? AND state = 'here') RETURNING document",
        key,
    )
    for old in replaced:
        carrying.to_successor(store, old, key, overwritten=True)
    _after_change(store, [key, *replaced])


def forget_out_of_sight(store: Store) -> None:
    """Takes the files of unmounted or unreadable folders for deleted."""
    with store.transaction():
        folders = tuple(map(os.fsencode, state.OUT_OF_SIGHT.get(store)))
        forget_files(store, [path for path in known_files(store) if path.startswith(folders)])
        state.PURGED.set(store, state.now(store))  # has a running scanner read the ledger again


def purge(store: Store) -> Purged:
    """Deletes all that is kept for the return of deleted files."""
    # A file that is still to be read may yet turn out to be the next version of a deleted one.
    awaited = (
        "stem IN (SELECT stem FROM files JOIN documents ON key = document "
        "WHERE state = 'here' AND present AND chain IS NULL)"
    )
    with store.transaction():
        corrected = {stray.id for stray in succession.strays(store, most=-1)}
        deleted = (
            "FROM documents WHERE NOT present AND record IS NULL "
            f"AND key NOT IN (SELECT document FROM files WHERE state = 'here' OR {awaited})"
        )
        audit.keep_names(store, store.column(f"SELECT key {deleted}"))
        gone = store.column(f"DELETE {deleted} RETURNING id")
        store.execute(
            f"DELETE FROM files WHERE state = 'gone' AND NOT {awaited} "
            "AND document IN (SELECT key FROM documents WHERE present)"
        )
        store.execute("DELETE FROM edits WHERE key NOT IN (SELECT edit FROM corrections)")
    return Purged(len(gone), len(corrected.intersection(gone)))


def note_waiting(store: Store, waiting: Mapping[bytes, Message]) -> None:
    with store.transaction():
        store.execute("DELETE FROM waiting")
        rows = ((path, reason.dumps()) for path, reason in waiting.items())
        store.connection.executemany("INSERT INTO waiting VALUES (?, ?)", rows)


def waiting_files(store: Store, most: int) -> tuple[int, dict[bytes, Message]]:
    """How many files are not in the ledger as they are, and the reasons for some of them."""
    rows = store.rows("SELECT * FROM waiting LIMIT ?", most)
    count = store.value("SELECT count(*) FROM waiting")
    return count, {path: Message.loads(reason) for path, reason in rows}


def _inherit_restrictions(store: Store, path: bytes, key: int) -> None:
    """From what lay last at this path, or lies beside it under another ending or case."""
    for old in store.rows(
        "SELECT path, document, state, max(came) AS came FROM files WHERE stem = ? GROUP BY path",
        stem(path),
    ):
        if old["document"] != key:
            # If it has moved on, what closed it at its next place does not concern this one.
            moved = old["state"] == "gone" and store.value(
                "SELECT min(came) FROM files WHERE document = ? AND came > ? AND stem != ?",
                old["document"], old["came"], stem(path),
            )  # fmt: skip
            overwritten = old["path"] == path and old["state"] == "here"
            carrying.to_successor(
                store, old["document"], key, overwritten=overwritten, before=moved or math.inf
            )


def _close_as_at(store: Store, path: bytes, key: int) -> None:
    """An upload that could not keep its name is as closed as it would have been under it."""
    _inherit_restrictions(store, path, key)
    statements = marks.of_folders(store, exact(path))
    for link in links.links_of(store, path):
        record = store.row("SELECT * FROM records WHERE key = ?", link.record)
        statements += marks.of_record(store, record, is_exact=False)
    now = state.now(store)
    for source, rule, _ in statements:
        marks.add(store, key, [Mark(source, one, now) for one in conditions_of(rule) - {PUBLIC}])


def _after_change(store: Store, keys: list[int]) -> None:
    """Brings all that follows from these documents' paths up to date."""
    keys = list(dict.fromkeys([*keys, *transcripts.join_documents(store, keys)]))
    for key in keys:
        is_present = store.value(
            "UPDATE documents SET dismissed = 0, present = EXISTS (SELECT 1 FROM files "
            "WHERE document = key AND state != 'gone' "
            "AND path NOT IN (SELECT path FROM transcripts)) WHERE key = ? AND record IS NULL "
            "RETURNING present",
            key,
        )
        if is_present:
            store.execute(
                "DELETE FROM former_ids WHERE id = (SELECT id FROM documents WHERE key = ?)", key
            )
    companions.follow(store, keys)
    marks.refresh_all(store, keys)
    log_change(store, keys)
    links.show_records(store, links.records_ever_of(store, keys))
    succession.settle(store, keys)
