"""What people entered about documents. It is kept apart from all that enrichers make.

An edit changes fields of any number of documents. A field is an attribute, `place`, `access`,
`FIELD:SCHEME` for labels, `FIELD:PAGE` for the items on a page, or `FIELD:PAGE:NAME` for one
change to a table or a borehole log. The value `NONE` says that a document has no such attribute,
and `AS_FOUND` withdraws the earlier corrections of one.
"""

import json
import time
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.model.attributes import AS_FOUND, Correction
from outcrop.store import Store, state
from outcrop.store.access import marks
from outcrop.store.archive import links
from outcrop.store.work.indexing import log_change

LISTED = 30
Changes = Mapping[str, Any]
"""By field, its new value as JSON."""


class Edit(NamedTuple):
    key: int
    author: str
    time: float
    changes: Changes
    documents: int
    undone: float | None


class Unplaced(NamedTuple):
    """Items that were entered for a page which was not found again in the report's new version."""

    document_id: str
    edit: int
    page: int
    changes: Changes


def standing(store: Store, *keys: int, without: int | None = None) -> dict[str, Correction]:
    """Of these documents, each laid over those before it. `without` leaves one edit out."""
    query = (
        "SELECT * FROM corrections JOIN edits ON key = edit WHERE document = ? AND undone IS NULL "
        "AND edit IS NOT ? ORDER BY edit"
    )
    latest = {
        field: Correction(value, row["author"])
        for key in keys
        for row in store.execute(query, key, without)
        for field, value in _on_own_pages(row).items()
    }
    return {field: one for field, one in latest.items() if one.value is not AS_FOUND}


def correct(store: Store, author: Viewer, ids: Collection[str], changes: Changes) -> int:
    """One edit of the documents with these ids. Gives its key, by which it can be undone."""
    with store.transaction():
        query = "SELECT key FROM documents WHERE id IN (SELECT value FROM json_each(?))"
        keys = store.column(query, json.dumps(list(ids)))
        edit = store.value(
            "INSERT INTO edits (author, time, changes, documents) VALUES (?, ?, ?, ?) RETURNING key",
            author.name, state.now(store), json.dumps(changes), len(keys),
        )  # fmt: skip
        rows = [(key, edit) for key in keys]
        store.connection.executemany("INSERT INTO corrections VALUES (?, ?, 0, NULL)", rows)
        _apply(store, author, edit, changes)
    return edit


def undo(store: Store, author: Viewer, edit: int) -> None:
    with store.transaction():
        undoing = "UPDATE edits SET undone = ? WHERE key = ? AND undone IS NULL RETURNING changes"
        if not (changes := store.value(undoing, time.time(), edit)):
            raise BadInput("This correction is undone already, or gone.", "Reload the page.")
        _apply(store, author, edit, json.loads(changes))


def history(
    store: Store, keys: Collection[int] | None = None, offset: int = 0, most: int = LISTED
) -> list[Edit]:
    """The latest edits first: of these documents, or of all."""
    query, parameters = _edits_of(keys)
    rows = store.rows(f"{query} ORDER BY key DESC LIMIT ? OFFSET ?", *parameters, most, offset)
    return [edit for edit in map(_edit, rows) if edit.changes]


def count_edits(store: Store, keys: Collection[int] | None = None) -> int:
    query, parameters = _edits_of(keys)
    return store.value(f"SELECT count(*) FROM ({query})", *parameters)


def find_edit(store: Store, edit: int) -> Edit | None:
    row = store.row("SELECT *, NULL AS pages FROM edits WHERE key = ?", edit)
    return row and _edit(row)


def corrected_ids(store: Store, field: str) -> list[str]:
    return store.column(
        "SELECT DISTINCT documents.id FROM edits, json_each(changes) AS change JOIN corrections "
        "ON edit = edits.key JOIN documents ON documents.key = document "
        "WHERE undone IS NULL AND change.key = ? AND present",
        field,
    )


def pass_on(
    store: Store, old: int, new: int, find_page: Callable[[int], int | None] = lambda page: page
) -> None:
    """Gives the new document the old one's corrections and history too."""
    for row in store.rows(
        "SELECT * FROM corrections JOIN edits ON key = edit WHERE document = ?1 "
        "AND edit NOT IN (SELECT edit FROM corrections WHERE document = ?2)",
        old, new,
    ):  # fmt: skip
        before = json.loads(row["pages"] or "{}")
        entered = {page_of(field) for field in json.loads(row["changes"])} - {None}
        pages = {p: (at := before.get(str(p), p)) and find_page(at) for p in entered}
        store.execute(
            "INSERT INTO corrections VALUES (?, ?, 1, ?)",
            new, row["edit"], json.dumps(pages) if pages else None,
        )  # fmt: skip


def unplaced(store: Store, most: int) -> list[Unplaced]:
    rows = store.execute(
        "SELECT documents.id, edit, cast(page.key AS INTEGER), changes FROM corrections "
        "JOIN documents ON documents.key = document JOIN edits ON edits.key = edit, "
        "json_each(corrections.pages) AS page WHERE corrections.pages IS NOT NULL AND present "
        "AND undone IS NULL AND page.value IS NULL LIMIT ?",
        most,
    )
    return [Unplaced(name, edit, page, json.loads(changes)) for name, edit, page, changes in rows]


def place(store: Store, key: int, edit: int, page: int, now_on: int | None) -> None:
    """Says where an unplaced edit's page is now, or with None that it is nowhere."""
    with store.transaction():
        store.execute(
            "UPDATE corrections SET pages = json_replace(pages, ?, ?) WHERE document = ? AND edit = ?",
            f'$."{page:d}"', now_on or 0, key, edit,
        )  # fmt: skip
        log_change(store, [key])


def page_of(field: str) -> int | None:
    number = [*field.split(":"), ""][1]
    return int(number) if number.isdecimal() else None


def _edits_of(keys: Collection[int] | None) -> tuple[str, list[str]]:
    if keys is None:
        return "SELECT *, NULL AS pages FROM edits", []
    return (
        "SELECT * FROM edits JOIN corrections ON key = edit WHERE document IN "
        "(SELECT value FROM json_each(?)) GROUP BY key",
        [json.dumps(list(keys))],
    )


def _edit(row: Any) -> Edit:
    changes = _on_own_pages(row)
    return Edit(row["key"], row["author"], row["time"], changes, row["documents"], row["undone"])


def _on_own_pages(row: Any) -> dict[str, Any]:
    pages, changes = json.loads(row["pages"] or "{}"), {}
    for field, value in json.loads(row["changes"]).items():
        if (page := str(page_of(field))) not in pages:
            changes[field] = value
        elif pages[page]:
            changes[field.replace(f":{page}", f":{pages[page]}", 1)] = value
    return changes


def _apply(store: Store, author: Viewer, edit: int, changes: Changes) -> None:
    records = store.mapping(
        "SELECT document, record FROM corrections JOIN documents ON key = document WHERE edit = ?",
        edit,
    )
    scans = links.scans_of(store, list(filter(None, records.values())))
    if "access" in changes:
        is_undone = store.value("SELECT undone FROM edits WHERE key = ?", edit)
        for key in records:
            marks.refresh(store, key, author, {marks.edit_source(edit)} if is_undone else set())
        for record, key in scans:
            marks.refresh(store, key, author, {marks.record_source(record)})
    log_change(store, [*records, *(key for _, key in scans)])
