"""Which documents an edit is meant for or has reached, and which form has made it."""

import json
import time
from collections.abc import Collection

from outcrop.store import Store, state
from outcrop.store.archive.corrections import Changes, find_edit, page_of

REMEMBERED = 50
RULE_SECONDS = 60
_FORMS: state.Entry[dict[str, tuple[int, str]]] = state.Entry("saved_forms", {})
"""By a form's digest, the edit that it made and the address to which it led."""
# A better scan stands in for the version that it has succeeded, and a record's scans for the record.
_REACHED = """FROM (
    SELECT key, id, overruled FROM corrections JOIN documents own ON key = document
    WHERE edit = ?1 AND (present OR id NOT IN (SELECT id FROM former_ids) AND NOT EXISTS (
        SELECT 1 FROM current_links WHERE current_links.record = own.record AND describes))
    UNION ALL SELECT key, id, overruled FROM documents WHERE present AND key IN (
        SELECT current_links.document FROM corrections JOIN documents ON key = corrections.document
        JOIN current_links USING (record) WHERE edit = ?1 AND describes)
    AND key NOT IN (SELECT document FROM corrections WHERE edit = ?1)
)"""


def keys_of(store: Store, ids: Collection[str]) -> list[int]:
    """A key stands for what a person saw, whereas an id passes on to a file's next version."""
    return store.column(
        "SELECT key FROM documents WHERE id IN (SELECT value FROM json_each(?)) AND present "
        "ORDER BY key",
        json.dumps(list(ids)),
    )


def ids_of(store: Store, keys: Collection[int]) -> list[str]:
    """Of those that are still in the archive."""
    return store.column(
        "SELECT id FROM documents WHERE key IN (SELECT value FROM json_each(?)) AND present",
        json.dumps(list(keys)),
    )


def reached(store: Store, edit: int, offset: int, most: int) -> list[tuple[str, bytes | None]]:
    """The id and the last path of each document that has this edit, even if it is gone."""
    rows = store.rows(
        "SELECT id, (SELECT path FROM files WHERE files.document = key ORDER BY went DESC) "
        f"{_REACHED} LIMIT ?2 OFFSET ?3",
        edit, most, offset,
    )  # fmt: skip
    return [(document_id, path) for document_id, path in rows]


def count_reached(store: Store, edit: int) -> int:
    return store.value(f"SELECT count(*) {_REACHED}", edit)


def note_form(store: Store, form: str, edit: int, address: str) -> None:
    with store.transaction():
        others = [entry for entry in _FORMS.get(store).items() if entry[0] != form]
        _FORMS.set(store, dict([*others, (form, (edit, address))][-REMEMBERED:]))


def answer_to(store: Store, form: str) -> str | None:
    """Where this form has led before, if saving it again would change nothing."""
    key, address = _FORMS.get(store).get(form, (0, None))
    if not (edit := find_edit(store, key)) or edit.undone:
        return None
    later = store.column(
        "SELECT changes FROM edits WHERE key > ?1 AND undone IS NULL AND EXISTS (SELECT 1 FROM "
        "corrections own JOIN corrections other USING (document) "
        "WHERE own.edit = ?1 AND other.edit = edits.key)",
        key,
    )
    if any(_subjects(edit.changes) & _subjects(json.loads(changes)) for changes in later):
        return None
    # A rule that is set again also overrules what has closed the document since.
    if "access" in edit.changes and (
        time.time() - edit.time > RULE_SECONDS
        or store.value(f"SELECT 1 {_REACHED} WHERE overruled IS NOT NULL", key)
    ):
        return None
    return address


def _subjects(changes: Changes) -> set[str]:
    """Each change to an item has a field of its own, so all items of a kind count as one."""
    return {field.partition(":")[0] if page_of(field) else field for field in changes}
