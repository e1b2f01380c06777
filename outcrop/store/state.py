"""The single values that the store keeps."""

import json
import time
from dataclasses import dataclass

from outcrop.store import Store


@dataclass(frozen=True)
class Entry[Value]:
    key: str
    default: Value

    def get(self, store: Store) -> Value:
        text = store.value("SELECT value FROM meta WHERE key = ?", self.key)
        return self.default if text is None else json.loads(text)

    def set(self, store: Store, value: Value) -> None:
        store.execute("REPLACE INTO meta VALUES (?, ?)", self.key, json.dumps(value))


NAME: Entry[str] = Entry("name", "")
"""Random, and the same in every backup."""
FOLDER: Entry[str | None] = Entry("folder", None)
MOUNTS: Entry[dict[str, list[int] | None]] = Entry("mounts", {})
"""Device and inode of the watched folder, and of each file system within it."""
OUT_OF_SIGHT: Entry[list[str]] = Entry("out_of_sight", [])
PURGED: Entry[float | None] = Entry("purged", None)
RESTORED: Entry[str | None] = Entry("restored", None)
"""Changes with each restore, so that running processes notice it."""
SETTINGS: Entry[str | None] = Entry("settings", None)
"""In a backup, the text of outcrop.toml."""
PAUSED: Entry[bool] = Entry("paused", False)
SPEED: Entry[float] = Entry("speed", 0)
CHAIN: Entry[str | None] = Entry("chain", None)
FINGERPRINTS: Entry[dict[str, str]] = Entry("fingerprints", {})
RERUN_HELD: Entry[bool] = Entry("rerun_held", False)
RERUN_AGREED: Entry[str | None] = Entry("rerun_agreed", None)
_CLOCK: Entry[float] = Entry("clock", 0)


def now(store: Store) -> float:
    """Later at each call, even if the machine's clock is set back: access goes by what came last."""
    moment = max(time.time(), _CLOCK.get(store) + 1e-5)
    _CLOCK.set(store, moment)
    return moment
