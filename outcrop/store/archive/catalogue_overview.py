"""What is told of catalogues, and of what an import does to the archive."""

import json
from collections.abc import Collection
from typing import NamedTuple

from outcrop.model.paths import display_path
from outcrop.store import Store

_TITLE = "coalesce(data ->> 'title', identity)"


class Catalogue(NamedTuple):
    name: str
    records: int
    with_scan: int


class Shown(NamedTuple):
    key: int
    id: str
    content: str
    name: str
    """Its path, or the title of a record."""


def imported(store: Store) -> list[Catalogue]:
    rows = store.execute(
        "SELECT catalogue, count(*), count(*) FILTER (WHERE NOT present) FROM records "
        "LEFT JOIN documents ON record = records.key WHERE NOT is_sidecar GROUP BY 1 ORDER BY 1"
    )
    return [Catalogue(*row) for row in rows]


def titles_besides(store: Store, catalogue: str, records: Collection[int]) -> dict[int, str]:
    """By key, those of the catalogue's other records."""
    return store.mapping(
        f"SELECT key, {_TITLE} FROM records WHERE catalogue = ? AND NOT is_sidecar "
        "AND key NOT IN (SELECT value FROM json_each(?))",
        catalogue, json.dumps(list(records)),
    )  # fmt: skip


def rules(store: Store) -> dict[int, str]:
    """Of all documents, by key."""
    return store.mapping("SELECT key, rule FROM documents WHERE rule != ''")


def shown(store: Store, keys: Collection[int]) -> list[Shown]:
    """Those of the documents that are in the archive now."""
    rows = store.execute(
        "SELECT documents.key, id, content, (SELECT min(path) FROM files WHERE document = "
        f"documents.key AND state != 'gone'), {_TITLE} FROM documents "
        "LEFT JOIN records ON records.key = record "
        "WHERE present AND documents.key IN (SELECT value FROM json_each(?))",
        json.dumps(list(keys)),
    )
    return [
        Shown(key, own_id, content, display_path(path) if path else title or own_id)
        for key, own_id, content, path, title in rows
    ]
