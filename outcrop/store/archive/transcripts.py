"""Which files are transcripts of a scan beside them, and so which documents belong together.

A transcript is in the ledger like any file, so that its restrictions follow it when it moves or
changes. While it has a scan it is not present, and so it is neither read nor served by itself.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from outcrop.store import Store, state
from outcrop.store.work import queue

_BESIDE = (
    "FROM files scanned JOIN transcripts ON scan = scanned.path "
    "JOIN files own ON own.path = transcripts.path AND own.state = 'here' "
    "WHERE scanned.document = ? AND scanned.state = 'here' AND own.document != scanned.document"
)


class Pair(NamedTuple):
    transcript: bytes
    scan: bytes


def known(store: Store) -> set[Pair]:
    return {Pair(*row) for row in store.execute("SELECT path, scan FROM transcripts")}


def is_paired(store: Store, path: bytes) -> bool:
    return bool(store.value("SELECT 1 FROM transcripts WHERE path = ?", path))


def beside(store: Store, key: int) -> dict[bytes, str]:
    """Path and signature of the transcripts of any copy of this scan."""
    return store.mapping(f"SELECT own.path, own.signature {_BESIDE}", key)


def join_documents(store: Store, keys: Collection[int]) -> list[int]:
    """Call when these have gained or lost a path. Gives those that have gained or lost a partner."""
    if not store.value("SELECT 1 FROM transcripts UNION ALL SELECT 1 FROM transcriptions"):
        return []
    scans = store.column(
        "WITH changed AS (SELECT value FROM json_each(?)) SELECT value FROM changed "
        "UNION SELECT scan FROM transcriptions WHERE transcript IN changed "
        "UNION SELECT scanned.document FROM files own JOIN transcripts USING (path) "
        "JOIN files scanned ON scanned.path = scan WHERE own.document IN changed",
        json.dumps(list(keys)),
    )
    return [key for scan in scans for key in _join(store, scan)]


def _join(store: Store, scan: int) -> list[int]:
    # A scan that is away keeps its transcripts, for it may return with them.
    if not store.value("SELECT 1 FROM files WHERE document = ? AND state = 'here'", scan):
        return []
    # For files that format 1 knew, `came` holds the document's key in place of a time.
    is_from_format_1 = store.mapping(
        "SELECT own.document, min(own.came = own.document AND scanned.came = scanned.document) "
        f"{_BESIDE} GROUP BY 1",
        scan,
    )
    before = set(store.column("SELECT transcript FROM transcriptions WHERE scan = ?", scan))
    added, ended = is_from_format_1.keys() - before, before - is_from_format_1.keys()
    for key in added:
        store.execute("INSERT INTO transcriptions VALUES (?, ?, ?)", scan, key, state.now(store))
    for key in ended:
        store.execute("DELETE FROM transcriptions WHERE scan = ? AND transcript = ?", scan, key)
    # An upgrade alone reads no scan again.
    if ended or not all(is_from_format_1[key] for key in added):
        queue.reread_whole(store, scan)
    return [scan, *added] if added or ended else []
