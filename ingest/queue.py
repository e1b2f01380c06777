"""The queue of documents to read, and the ways to put one back on it."""

import json
from collections.abc import Collection
from typing import Any

from outcrop.errors import BadInput
from outcrop.store import Store

NEW, RERUN, RECORD = 1, 2, 3


def queued(store: Store, count: int, skipping: Collection[int] = ()) -> list[int]:
    """The latest arrivals first, so that a backlog keeps no new file waiting; reruns last."""
    if store.get("paused"):
        return []
    return store.column(
        "SELECT key FROM documents WHERE queue IS NOT NULL AND present AND queue != ? "
        "AND key NOT IN (SELECT value FROM json_each(?)) ORDER BY queue, arrived DESC, size LIMIT ?",
        RERUN if store.get("rerun_held") else 0, json.dumps(list(skipping)), count,
    )  # fmt: skip


def retry(store: Store, keys: Collection[int] | None = None) -> int:
    """Queues what failed, in these documents or in all. Pages that were read stay read."""
    with store.transaction():
        failed = store.column("SELECT key FROM documents WHERE present AND status != 'ok'")
        refused = store.rows(
            "SELECT DISTINCT key, id FROM documents JOIN projected USING (id) "
            "WHERE present AND refusal IS NOT NULL"
        )
        failed = [key for key in failed if keys is None or key in keys]
        refused = [row for row in refused if keys is None or row["key"] in keys]
        for key in failed:
            _redo(
                store, key,
                "number IN (SELECT number FROM results WHERE document = ?1 AND stage = 'page' "
                "AND problem IS NOT NULL)",
            )  # fmt: skip
        store.log_change([row["id"] for row in refused])
    return len({*failed, *(row["key"] for row in refused)})


def reread(store: Store, key: int, page: int, hints: dict[str, Any]) -> None:
    """Queues one page to be read again, with a rotation or a language."""
    with store.transaction():
        pages = store.value("SELECT pages FROM documents WHERE key = ?", key) or 0
        if not 1 <= page <= pages:
            raise BadInput(f"There is no page {page}.", f"The document has {pages}.")
        store.execute("REPLACE INTO hints VALUES (?, ?, ?)", key, page, json.dumps(hints))
        _redo(store, key, f"number = {page:d}")


def find_key(store: Store, name: str) -> int:
    """The document with this id, or at this path in the watched folder."""
    folder = f"{store.get('folder')}/"
    path = name.removeprefix(folder).encode("utf-8", "surrogateescape")
    key = store.value("SELECT document FROM files WHERE path = ? AND present", path)
    key = key or store.value(
        "SELECT key FROM documents WHERE id = ? AND present", path.decode(errors="replace")
    )
    if key is None:
        raise BadInput(
            f"There is no document {name}.", "Give its id, or its path in the watched folder."
        )
    return key


def _redo(store: Store, key: int, pages: str) -> None:
    # A result without a fingerprint is still served, but counts as undone.
    store.execute(
        f"UPDATE results SET fingerprint = '' WHERE document = ?1 AND (stage != 'page' OR {pages})",
        key,
    )
    store.execute(
        "UPDATE documents SET queue = ?, revision = revision + 1, "
        "arrived = (julianday() - 2440587.5) * 86400 WHERE key = ?",
        NEW, key,
    )  # fmt: skip
