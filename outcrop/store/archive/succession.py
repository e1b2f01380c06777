"""Passes a report's id and corrections on to its next version, or asks where it cannot tell."""

import json
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from outcrop.access.viewers import OUTCROP, Viewer
from outcrop.errors import BadInput
from outcrop.model.kinds import field_for
from outcrop.model.likeness import Version, find_page, is_same_report
from outcrop.model.overlay import Scan
from outcrop.model.paths import display_path
from outcrop.store import Store
from outcrop.store.access import carrying, marks
from outcrop.store.archive import corrections, links
from outcrop.store.archive.documents import StoredDocument, as_last_read
from outcrop.store.work.indexing import log_change

VERSIONS = 5
"""How many earlier files of a name are compared. A scanner may use one name for years."""
_STRAY = (
    "NOT present AND record IS NULL AND id NOT IN (SELECT id FROM former_ids) AND key IN "
    "(SELECT document FROM corrections JOIN edits ON edits.key = edit WHERE undone IS NULL)"
)


class Stray(NamedTuple):
    """Corrections whose document is gone, and which have passed to no other."""

    key: int
    id: str
    path: str | None
    """None for a catalogue record that has been removed."""
    changes: corrections.Changes
    successor_id: str | None
    successor_path: str | None
    """The file that has its name now."""


def settle(store: Store, keys: Collection[int]) -> None:
    """Call when these documents have been read, or have gained or lost a path."""
    named_alike = store.column(
        "SELECT DISTINCT other.document FROM files own JOIN files other USING (stem) "
        "JOIN documents ON key = other.document WHERE own.document IN "
        "(SELECT value FROM json_each(?)) AND other.state = 'here' AND chain IS NOT NULL "
        "AND present ORDER BY other.path != own.path, other.came DESC",
        json.dumps(list(keys)),
    )
    for key in named_alike:
        _take_over(store, key)


def strays(store: Store, most: int) -> list[Stray]:
    found = []
    query = f"SELECT * FROM documents WHERE {_STRAY} AND NOT dismissed ORDER BY key DESC LIMIT ?"
    for old in store.rows(query, most):
        last = store.row("SELECT * FROM files WHERE document = ? ORDER BY went DESC", old["key"])
        heir = last and store.row(
            "SELECT id, path FROM files JOIN documents ON key = document WHERE stem = ? "
            "AND state = 'here' AND present AND chain IS NOT NULL ORDER BY path != ?, came DESC",
            last["stem"], last["path"],
        )  # fmt: skip
        changes = {n: one.value for n, one in corrections.standing(store, old["key"]).items()}
        successor = (heir["id"], display_path(heir["path"])) if heir else (None, None)
        found.append(
            Stray(old["key"], old["id"], last and display_path(last["path"]), changes, *successor)
        )
    return found


def attach(store: Store, who: Viewer, stray_id: str, key: int) -> None:
    """An archivist says that this document is the report which the corrections were made to."""
    with store.transaction():
        new = store.row("SELECT * FROM documents WHERE key = ?", key)
        if new["chain"] is None:
            raise BadInput("That document has not been read yet.", "Try again when it has been.")
        _succeed(store, who, _stray(store, stray_id), new)


def dismiss(store: Store, stray_id: str) -> None:
    """They are no longer listed, but wait for their own file's return until a purge."""
    store.execute(
        "UPDATE documents SET dismissed = 1 WHERE key = ?", _stray(store, stray_id)["key"]
    )


def version_of(stored: StoredDocument | None) -> Version:
    @cache
    def scan(number: int) -> Scan:
        assert stored
        page = stored.page(number)
        return Scan(page.lines, page.values.get(field_for(stored.kinds, "confidence") or "", 1))

    return Version([page.text for page in stored.load(["text"]).pages] if stored else [], scan)


def _stray(store: Store, stray_id: str) -> Any:
    if not (row := store.row(f"SELECT * FROM documents WHERE id = ? AND {_STRAY}", stray_id)):
        raise BadInput(
            t"No corrections without a document have the id {stray_id}.", "See `outcrop status`."
        )
    return row


def _take_over(store: Store, key: int) -> None:
    for earlier, is_same_path in store.rows(
        "SELECT old.document, max(old.path = own.path) FROM files own JOIN files old USING (stem) "
        "JOIN documents ON key = old.document WHERE own.document = ?1 AND own.state = 'here' "
        "AND old.document != ?1 AND old.state = 'gone' AND id NOT IN (SELECT id FROM former_ids) "
        "GROUP BY old.document ORDER BY max(old.went) DESC LIMIT ?2",
        key, VERSIONS,
    ):  # fmt: skip
        old, new = (store.row("SELECT * FROM documents WHERE key = ?", k) for k in (earlier, key))
        if old["present"] and not (is_same_path and corrections.standing(store, earlier)):
            continue
        if old["status"] in (None, "failed"):
            # Nothing of it could be read, so whatever takes its very path is the mended file.
            is_same = is_same_path and not old["present"] and _is_next(store, earlier, key)
        else:
            is_same = is_same_report(_version(store, old), _version(store, new))
        if is_same:
            _succeed(store, OUTCROP, old, new)


def _is_next(store: Store, old: int, new: int) -> bool:
    """Whether no other file that could be read has had the path in between."""
    return bool(
        store.value(
            "SELECT 1 FROM files old JOIN files own USING (path) WHERE old.document = ? "
            "AND own.document = ? AND own.came > old.came AND NOT EXISTS (SELECT 1 FROM files other "
            "JOIN documents ON key = other.document WHERE other.path = own.path "
            "AND other.came > old.came AND other.came < own.came AND status != 'failed')",
            old, new,
        )
    )  # fmt: skip


def _version(store: Store, document: Any) -> Version:
    return version_of(as_last_read(store, document["key"]))


def _succeed(store: Store, who: Viewer, old: Any, new: Any) -> None:
    """While a copy of the old version is left, that keeps the id and both have the corrections."""
    versions = cache(lambda: (_version(store, old), _version(store, new)))
    corrections.pass_on(store, old["key"], new["key"], lambda page: find_page(*versions(), page))
    carrying.to_successor(store, old["key"], new["key"])
    if not old["present"]:
        links.inherit_links(store, old["key"], new["key"])
        elder, younger = (old, new) if old["named"] < new["named"] else (new, old)
        rename = "UPDATE documents SET id = ?, named = ? WHERE key = ?"
        store.execute(rename, "", 0, old["key"])  # ids are unique, also halfway through a swap
        store.execute(rename, elder["id"], elder["named"], new["key"])
        store.execute(rename, younger["id"], younger["named"], old["key"])
        store.execute(
            "UPDATE former_ids SET document = ? WHERE document = ?", new["key"], old["key"]
        )
        store.execute("REPLACE INTO former_ids VALUES (?, ?)", younger["id"], new["key"])
    marks.refresh(store, new["key"], who)
    log_change(store, [old["key"], new["key"]])
    links.show_records(store, links.records_ever_of(store, [new["key"]]))
