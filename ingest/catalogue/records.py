"""Writes catalogue records to the store, and keeps their links to files in step."""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ingest.catalogue.links import name_key, path_name, records_for, show_records
from ingest.queue import RECORD
from outcrop.access import Viewer
from outcrop.store import Store
from outcrop.store.restrictions import folder_key, keep_conditions, refresh_rule, rule_of


@dataclass
class NewRecord:
    where: str
    """Its line, or other place in the catalogue file."""
    identity: str = ""
    identifier: str = ""
    files: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    rule: str | None = None
    problems: list[str] = field(default_factory=list)


def record_text(store: Store, key: int) -> str:
    """What the chain reads of a record that has no scan. Raises LookupError for other documents."""
    query = (
        "SELECT data FROM records JOIN documents ON record = records.key WHERE documents.key = ?"
    )
    data = json.loads(store.column(query, key)[0])
    parts = [data.get("title"), data.get("description"), "; ".join(data.get("keywords", []))]
    return "\n\n".join(filter(None, parts))


def write_records(
    store: Store, who: Viewer, catalogue: str, records: Sequence[NewRecord],
    paths: Iterable[bytes] | None = None,
) -> tuple[list[int], dict[str, int]]:  # fmt: skip
    """Gives their keys, and how many were new or changed. Only `paths` are joined, if given."""
    counts, keys, changed = {"new": 0, "changed": 0, "unchanged": 0}, [], []
    with store.transaction():
        for record in records:
            key, outcome = _write(store, catalogue, record)
            counts[outcome] += 1
            keys.append(key)
            changed += [key] if outcome != "unchanged" else []
        moved = _relink(store, paths) if changed else set()
        show_records(store, moved.union(changed))
        for document in store.rows(
            "SELECT key, id FROM documents WHERE record IN (SELECT value FROM json_each(?1)) OR key "
            "IN (SELECT document FROM links WHERE record IN (SELECT value FROM json_each(?1)))",
            json.dumps(changed),
        ):
            refresh_rule(store, document["key"], who)
            store.log_change([document["id"]])
    return keys, counts


def remove_catalogue(store: Store, catalogue: str) -> int:
    """The files stay, and so do the restrictions that the catalogue gave them."""
    own = "SELECT key FROM records WHERE catalogue = ?1"
    with store.transaction():
        scans = store.column(f"SELECT document FROM links WHERE record IN ({own})", catalogue)
        rules = {key: rule_of(store, key) for key in scans}
        store.log_change(
            store.column(
                f"SELECT id FROM documents WHERE record IN ({own}) "
                f"OR key IN (SELECT document FROM links WHERE record IN ({own}))",
                catalogue,
            )
        )
        removed = store.column("DELETE FROM records WHERE catalogue = ? RETURNING key", catalogue)
        for key, conditions in rules.items():
            keep_conditions(store, key, conditions)
    return len(removed)


def _write(store: Store, catalogue: str, record: NewRecord) -> tuple[int, str]:
    # Row numbers recur in other catalogues; with the title too, it is a new export of the same.
    old = store.row(
        "SELECT * FROM records WHERE identity = ?1 AND (catalogue = ?2 OR data ->> 'title' = ?3) "
        "ORDER BY catalogue != ?2",
        record.identity, catalogue, record.data.get("title"),
    )  # fmt: skip
    data = json.dumps(record.data | {"files": record.files})
    # An export that lacks the column must not lift a restriction.
    rule = record.rule or (old and old["rule"])
    if old and (old["catalogue"], old["data"], old["rule"]) == (catalogue, data, rule):
        return old["key"], "unchanged"
    key = store.value(
        "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (key) "
        "DO UPDATE SET catalogue = ?2, data = ?4, rule = ?5 RETURNING key",
        old and old["key"], catalogue, record.identity, data, rule,
    )  # fmt: skip
    store.execute("DELETE FROM record_names WHERE record = ?", key)
    anchor = "/" * bool(record.data.get("is_sidecar"))
    paths = [anchor + folder_key(file) for file in record.files]
    names = [(path_name(path), path) for path in paths] or [(name_key(record.identifier), "")]
    for name, path in names:
        if name or path:
            store.execute("INSERT INTO record_names VALUES (?, ?, ?)", name, path or None, key)
    # It is found by its words at once, and by meaning when the chain has had time for it.
    document = store.value(
        "INSERT INTO documents (id, content, size, arrived, queue, chain, status, record) "
        "VALUES (?1, 'record ' || ?2, 0, 0, ?3, 0, 'ok', ?2) ON CONFLICT (content) DO UPDATE "
        "SET queue = ?3, chain = 0, pages = NULL, revision = revision + 1 RETURNING key",
        secrets.token_hex(6), key, RECORD,
    )  # fmt: skip
    store.execute("DELETE FROM results WHERE document = ?", document)
    return key, "changed" if old else "new"


def _relink(store: Store, paths: Iterable[bytes] | None) -> set[int]:
    """Gives the records that have gained or lost a file."""
    query = "SELECT document, path FROM files WHERE present"
    files = store.rows(query) if paths is None else [
        row for path in paths for row in store.rows(f"{query} AND path = ?", path)
    ]  # fmt: skip
    moved: set[int] = set()
    for key, path in files:
        own = "FROM links WHERE document = ? AND path = ?"
        before, now = set(store.column(f"SELECT record {own}", key, path)), records_for(store, path)
        if before != now:
            kept = rule_of(store, key) if before - now else set()
            moved.update(now, store.column("SELECT record FROM links WHERE document = ?", key))
            store.execute(f"DELETE {own}", key, path)
            for record in now:
                store.execute("INSERT INTO links VALUES (?, ?, ?)", key, path, record)
            keep_conditions(store, key, kept)
            store.log_change(store.column("SELECT id FROM documents WHERE key = ?", key))
    return moved
