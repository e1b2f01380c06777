"""The queue of documents to read, and the ways to put one back on it."""

import json
import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from outcrop.errors import BadInput
from outcrop.store import Store, state
from outcrop.store.work.indexing import log_change

NEW, REST, RERUN, RECORD, AFRESH = 1, 2, 3, 4, 5
"""In the order of reading. REST is for the enrichers that have waited for a document's words."""
BYTES_PER_PAGE = 80_000
"""A first guess, until some documents have been opened."""
Hints = Mapping[str, str | int]
"""What an archivist asked for on a page: `rotation`, `language`."""


class Backlog(NamedTuple):
    documents: int
    pages: int
    """About how many are left to read in them, until all words are searchable."""


class Outdated(NamedTuple):
    """Documents that one earlier chain and one reader have read."""

    fingerprints: dict[str, str]
    reader: str | None
    documents: int
    pages: float


def queued(store: Store, count: int, skipping: Collection[int] = ()) -> list[int]:
    """The latest arrivals first, so that a backlog keeps no new file waiting; reruns last."""
    if state.PAUSED.get(store):
        return []
    return store.column(
        "SELECT key FROM documents WHERE queue IS NOT NULL AND present AND queue != ? "
        "AND key NOT IN (SELECT value FROM json_each(?)) AND (record IS NOT NULL OR EXISTS "
        "(SELECT 1 FROM files WHERE document = key AND state = 'here')) "
        "ORDER BY queue, arrived DESC, size LIMIT ?",
        RERUN if state.RERUN_HELD.get(store) else 0, json.dumps(list(skipping)), count,
    )  # fmt: skip


def place_of(store: Store, key: int) -> int | None:
    return store.value("SELECT queue FROM documents WHERE key = ?", key)


def still_queued(store: Store, keys: Collection[int]) -> list[int]:
    return store.column(
        "SELECT key FROM documents WHERE key IN (SELECT value FROM json_each(?)) "
        "AND queue IS NOT NULL AND present",
        json.dumps(list(keys)),
    )


def is_unread(store: Store, key: int) -> bool:
    return store.value("SELECT chain FROM documents WHERE key = ?", key) is None


def queue_rest(store: Store, key: int) -> None:
    store.execute("UPDATE documents SET queue = ? WHERE key = ?", REST, key)


def count_rest(store: Store) -> int:
    return store.value("SELECT count(*) FROM documents WHERE queue = ? AND present", REST)


def count_new(store: Store) -> int:
    return store.value("SELECT count(*) FROM documents WHERE queue = ? AND present", NEW)


def backlog(store: Store) -> Backlog:
    size, pages = store.row("SELECT total(size), total(pages) FROM documents WHERE pages AND size")
    documents, left = store.row(
        "SELECT count(*), total(coalesce(pages, max(1, size / ?)) - coalesce((SELECT max(number) "
        "FROM results WHERE document = key AND stage = 'page' AND draft), 0)) "
        "FILTER (WHERE queue != ?) FROM documents WHERE queue IS NOT NULL AND present",
        size / pages if pages else BYTES_PER_PAGE, REST,
    )  # fmt: skip
    return Backlog(documents, round(left))


def queue_outdated(store: Store, chain: int) -> None:
    """Queues all that another chain than this one has read."""
    store.execute("UPDATE documents SET queue = NULL WHERE queue = ? AND chain = ?", RERUN, chain)
    store.execute("UPDATE documents SET queue = ? WHERE queue IS NULL AND chain != ?", RERUN, chain)


def has_outdated(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM documents WHERE queue = ? AND present", RERUN))


def outdated(store: Store) -> list[Outdated]:
    rows = store.rows(
        "SELECT fingerprints, reader, count(*), total(pages) FROM documents "
        "JOIN chains ON chains.key = chain WHERE queue = ? AND present GROUP BY chain, reader",
        RERUN,
    )
    return [Outdated(json.loads(fingerprints), *rest) for fingerprints, *rest in rows]


def retry(store: Store, keys: Collection[int] | None = None) -> int:
    """Queues what failed, in these documents or in all. Pages that were read stay read."""
    with store.transaction():
        failed = set(store.column("SELECT key FROM documents WHERE present AND status != 'ok'"))
        refused = set(
            store.column("SELECT key FROM documents JOIN refusals USING (id) WHERE present")
        )
        if keys is not None:
            failed, refused = failed.intersection(keys), refused.intersection(keys)
        for key in failed:
            _redo(
                store, key,
                "number IN (SELECT number FROM results WHERE document = ?1 AND stage = 'page' "
                "AND problem IS NOT NULL)",
            )  # fmt: skip
        log_change(store, refused)
    return len(failed | refused)


def reread(store: Store, key: int, page: int, hints: Hints) -> None:
    """Queues one page to be read again, with a rotation or a language."""
    with store.transaction():
        pages = store.value("SELECT pages FROM documents WHERE key = ?", key) or 0
        if not 1 <= page <= pages:
            raise BadInput(
                t"There is no page {page}.", t"The last page of the document is {pages}."
            )
        store.execute("REPLACE INTO hints VALUES (?, ?, ?)", key, page, json.dumps(hints))
        _redo(store, key, f"number = {page:d}")


def reopen(store: Store, key: int) -> None:
    """Queues a document for all but its pages, which stay read."""
    _redo(store, key, "0")


def reread_whole(store: Store, key: int) -> None:
    """Queues a document to be read from scratch, as if it had just come."""
    store.execute(
        "UPDATE documents SET is_stale = 1, revision = revision + 1, queue = ?, "
        "arrived = iif(chain IS NULL, arrived, ?) WHERE key = ?",
        NEW, time.time(), key,
    )  # fmt: skip


def reread_all(store: Store) -> int:
    """Queues every file to be read from scratch, behind all other work. Gives their number."""
    # A deleted file is among them, in case it returns.
    present = store.column(
        "UPDATE documents SET is_stale = 1, revision = revision + 1, "
        "queue = iif(queue IN (?, ?), queue, ?) WHERE record IS NULL RETURNING present",
        NEW, REST, AFRESH,
    )  # fmt: skip
    return sum(present)


def begin_reading(store: Store, key: int) -> None:
    """Stale results are marked only now, since marking all at once would rewrite the whole store."""
    if store.value("UPDATE documents SET is_stale = 0 WHERE key = ? AND is_stale RETURNING 1", key):
        store.execute("UPDATE results SET fingerprint = '' WHERE document = ?", key)


def hints_for(store: Store, key: int) -> dict[int, Hints]:
    rows = store.execute("SELECT page, hints FROM hints WHERE document = ?", key)
    return {page: json.loads(hints) for page, hints in rows}


def _redo(store: Store, key: int, pages: str) -> None:
    # A result without a fingerprint is still served, but counts as undone.
    store.execute(
        f"UPDATE results SET fingerprint = '' WHERE document = ?1 AND (stage != 'page' OR {pages})",
        key,
    )
    store.execute(
        "UPDATE documents SET queue = ?, revision = revision + 1, arrived = ? WHERE key = ?",
        NEW, time.time(), key,
    )  # fmt: skip
