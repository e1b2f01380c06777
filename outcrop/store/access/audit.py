"""The log of changes of access, and of who has read or downloaded restricted documents."""

import json
import math
import time
from collections.abc import Collection
from typing import NamedTuple

from outcrop.access.viewers import OUTCROP, Viewer
from outcrop.model.paths import display_path, stem
from outcrop.store import Store

READING_SECONDS = 600
OF_DOCUMENTS = ("access", "download", "read", "forgotten")
"""The actions whose subject is a document's id."""
_SELECTED = """
    time >= ?1 AND time < ?2 AND ?3 IN ('', who) AND ?4 IN ('', action)
    AND (?5 = '' OR instr(lower(subject), lower(?5)) OR subject IN (
        WITH named AS (
            SELECT document FROM files WHERE instr(stem, ?6) UNION
            SELECT documents.key FROM documents JOIN records ON record = records.key
            WHERE instr(lower(data ->> 'title'), lower(?5)))
        SELECT id FROM documents WHERE key IN named UNION
        SELECT id FROM former_ids WHERE document IN named UNION
        SELECT subject FROM audit WHERE action = 'forgotten' AND instr(lower(detail), lower(?5))))
"""


class Event(NamedTuple):
    time: float
    who: str
    action: str
    subject: str
    detail: str


class Selection(NamedTuple):
    """A part that is empty leaves out nothing."""

    who: str = ""
    action: str = ""
    about: str = ""
    """A piece of a document's id or path, or of the name of a folder or an account."""
    since: float = 0
    before: float = math.inf

    def parameters(self) -> tuple[object, ...]:
        return self.since, self.before, self.who, self.action, self.about, stem(self.about.encode())


EVERYTHING = Selection()


def audit(store: Store, who: Viewer, action: str, subject: str, detail: str = "") -> None:
    store.execute(
        "INSERT INTO audit VALUES (?, ?, ?, ?, ?)", time.time(), who.name, action, subject, detail
    )


def audit_reading(store: Store, who: Viewer, document_id: str, page: int | None) -> None:
    """Once in a while is enough for one person and page."""
    store.execute(
        "INSERT INTO audit SELECT ?1, ?2, 'read', ?3, ?4 WHERE NOT EXISTS (SELECT 1 FROM audit "
        "WHERE subject = ?3 AND time > ?1 - ?5 AND who = ?2 AND action = 'read' AND detail = ?4)",
        time.time(), who.name, document_id, f"page {page}" if page else "", READING_SECONDS,
    )  # fmt: skip


def keep_names(store: Store, keys: Collection[int]) -> None:
    """Call before the store forgets these documents, so that the log can still name them."""
    logged = store.column(
        "SELECT DISTINCT id FROM (SELECT id, key FROM documents UNION ALL SELECT * FROM former_ids) "
        "WHERE key IN (SELECT value FROM json_each(?)) AND id IN (SELECT subject FROM audit)",
        json.dumps(list(keys)),
    )
    for document_id in logged:
        audit(store, OUTCROP, "forgotten", document_id, document_name(store, document_id))


def document_name(store: Store, document_id: str) -> str:
    """Its path, or the last one that it had. A record with no scan goes by its title."""
    key = store.value(
        "SELECT document FROM former_ids WHERE id = ?1 "
        "UNION ALL SELECT key FROM documents WHERE id = ?1",
        document_id,
    )
    latest = "SELECT path FROM files WHERE document = ? ORDER BY state = 'gone', went DESC, path"
    if path := store.value(latest, key):
        return display_path(path)
    name = store.value(
        "SELECT coalesce(data ->> 'title', identity) FROM documents JOIN records "
        "ON record = records.key WHERE documents.key = ? "
        "UNION ALL SELECT detail FROM audit WHERE subject = ? AND action = 'forgotten'",
        key, document_id,
    )  # fmt: skip
    return name or ""


def events(
    store: Store, most: int = -1, offset: int = 0, selection: Selection = EVERYTHING
) -> list[Event]:
    """The latest first."""
    query = f"SELECT * FROM audit WHERE {_SELECTED} ORDER BY rowid DESC LIMIT ?7 OFFSET ?8"
    return [Event(*row) for row in store.execute(query, *selection.parameters(), most, offset)]


def count_events(store: Store, selection: Selection) -> int:
    return store.value(f"SELECT count(*) FROM audit WHERE {_SELECTED}", *selection.parameters())


def people(store: Store) -> list[str]:
    """All who appear in the log, also those whose account is gone."""
    return store.column("SELECT DISTINCT who FROM audit ORDER BY who COLLATE NOCASE")
