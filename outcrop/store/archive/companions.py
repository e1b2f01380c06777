"""The files that place an image or complete a Shapefile, such as a world file.

They stay out of the ledger. The same .prj lies beside a thousand maps, and as one document it
would carry the restrictions of each to all the others.
"""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from outcrop.chain import digest
from outcrop.store import Store
from outcrop.store.work import queue

_OF_DOCUMENT = (
    "FROM companions JOIN files ON files.path = owner WHERE document = ?1 AND state = 'here'"
)


class Companion(NamedTuple):
    path: bytes
    owner: bytes


def known(store: Store) -> dict[Companion, str]:
    """Each with its signature."""
    rows = store.execute("SELECT path, owner, signature FROM companions")
    return {Companion(path, owner): signature for path, owner, signature in rows}


def beside(store: Store, key: int) -> dict[bytes, str]:
    """Path and signature of the companions of the document's first copy that has any."""
    return store.mapping(
        f"SELECT path, signature FROM companions WHERE owner = (SELECT min(owner) {_OF_DOCUMENT})",
        key,
    )


def record(store: Store, changed: Mapping[Companion, str], gone: Collection[Companion]) -> None:
    if not changed and not gone:
        return
    with store.transaction():
        rows = [(*companion, signature) for companion, signature in changed.items()]
        store.connection.executemany("REPLACE INTO companions VALUES (?, ?, ?)", rows)
        store.connection.executemany("DELETE FROM companions WHERE path = ? AND owner = ?", gone)
        query = "SELECT document FROM files WHERE path = ? AND state = 'here'"
        owners = {companion.owner for companion in (*changed, *gone)}
        follow(store, {key for owner in owners for key in store.column(query, owner)})


def follow(store: Store, keys: Collection[int]) -> None:
    """Queues those of these documents whose companions are not the ones that they last had."""
    for key, before, path in store.rows(
        "SELECT key, companions, min(path) FROM documents JOIN files ON document = key "
        "WHERE key IN (SELECT value FROM json_each(?)) AND state = 'here' GROUP BY key",
        json.dumps(list(keys)),
    ):
        signatures = sorted(beside(store, key).values())
        if (now := digest(signatures) if signatures else None) == before:
            continue
        store.execute("UPDATE documents SET companions = ? WHERE key = ?", now, key)
        # A Shapefile's words stand in a companion. An image's stay as they were read.
        if path.lower().endswith(b".shp"):
            queue.reread_whole(store, key)
        else:
            queue.reopen(store, key)
