"""The log of changes of access, and of downloads of restricted documents."""

import time
from typing import NamedTuple

from outcrop.access.viewers import Viewer
from outcrop.store import Store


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


def events(store: Store, most: int = -1) -> list[Event]:
    """The latest first."""
    return [
        Event(*r) for r in store.execute("SELECT * FROM audit ORDER BY rowid DESC LIMIT ?", most)
    ]
