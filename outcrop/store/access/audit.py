"""The log of changes of access, and of downloads of restricted documents."""

import time
from typing import NamedTuple

from outcrop.access.viewers import Viewer
from outcrop.store import Store

READING_SECONDS = 600


class Event(NamedTuple):
    time: float
    who: str
    action: str
    subject: str
    detail: str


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


def events(store: Store, most: int = -1) -> list[Event]:
    """The latest first."""
    return [
        Event(*r) for r in store.execute("SELECT * FROM audit ORDER BY rowid DESC LIMIT ?", most)
    ]
