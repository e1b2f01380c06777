"""What people entered about documents. It is kept by id, apart from all that enrichers make."""

import json
import time
from collections.abc import Collection
from typing import Any, NamedTuple

from outcrop.access import Viewer, rule_text
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.restrictions import given_conditions, refresh_rule

LISTED = 30


class Correction(NamedTuple):
    value: Any
    author: str


class Edit(NamedTuple):
    key: int
    author: str
    time: float
    changes: dict[str, Any]
    documents: int
    undone: float | None


def corrections(store: Store, document_id: str) -> dict[str, Correction]:
    rows = store.rows("SELECT * FROM standing_corrections WHERE id = ? ORDER BY edit", document_id)
    return {row["field"]: Correction(json.loads(row["value"]), row["author"]) for row in rows}


def correct(store: Store, author: Viewer, ids: Collection[str], changes: dict[str, Any]) -> int:
    """One edit of any number of documents. Gives its key, by which it can be undone."""
    with store.transaction():
        edit = store.value(
            "INSERT INTO edits (author, time, changes) VALUES (?, ?, ?) RETURNING key",
            author.name, time.time(), json.dumps(changes),
        )  # fmt: skip
        for document in _documents(store, ids):
            seen = rule_text(given_conditions(store, document["key"]))
            store.execute("INSERT INTO corrections VALUES (?, ?, ?)", document["id"], edit, seen)
        _apply(store, author, edit)
    return edit


def undo(store: Store, author: Viewer, edit: int) -> None:
    with store.transaction():
        undoing = "UPDATE edits SET undone = ? WHERE key = ? AND undone IS NULL RETURNING key"
        if not store.value(undoing, time.time(), edit):
            raise BadInput("This correction is undone already, or gone.", "Reload the page.")
        _apply(store, author, edit)


def history(store: Store, document_id: str | None = None) -> list[Edit]:
    """The latest edits first: of one document, or of all."""
    own = "WHERE key IN (SELECT edit FROM corrections WHERE id = ?1)" if document_id else ""
    rows = store.rows(
        "SELECT key, author, time, changes, (SELECT count(*) FROM corrections WHERE edit = key), "
        f"undone FROM edits {own} ORDER BY key DESC LIMIT ?2",
        document_id, LISTED,
    )  # fmt: skip
    return [Edit(*row)._replace(changes=json.loads(row["changes"])) for row in rows]


def _documents(store: Store, ids: Collection[str]) -> list[Any]:
    query = "SELECT key, id FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    return store.rows(query, json.dumps(list(ids)))


def _apply(store: Store, author: Viewer, edit: int) -> None:
    ids = store.column("SELECT id FROM corrections WHERE edit = ?", edit)
    scans = store.column(
        "SELECT scan.id FROM corrections JOIN documents entry USING (id) "
        "JOIN links USING (record) JOIN documents scan ON scan.key = document WHERE edit = ?",
        edit,
    )
    for document in _documents(store, ids + scans):
        refresh_rule(store, document["key"], author)
    store.log_change(ids + scans)
