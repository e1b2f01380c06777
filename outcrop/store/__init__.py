"""The store: one SQLite file that is the truth, of which the search index is a projection."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from outcrop.errors import BadInput
from outcrop.runtime.logs import warn
from outcrop.settings import Settings

FILE_NAME = "store.sqlite"
SCHEMA_VERSION = 1


class Store:
    """Safe to share between threads, each of which gets its own connection."""

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < (3, 38):
            raise BadInput(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Outcrop needs 3.38.",
                "Use a newer Python, such as conda-forge's.",
            )
        self.path = path
        self._local = threading.local()
        try:
            version = self.value("PRAGMA user_version") or self._create()
        except sqlite3.DatabaseError as error:
            raise BadInput(
                f"The store {path} cannot be opened: {error}.",
                "Check the disk, or bring back a backup with `outcrop restore`.",
            ) from error
        if version != SCHEMA_VERSION:
            raise BadInput(
                f"{path} has the store format {version}, and this Outcrop reads {SCHEMA_VERSION}.",
                "Upgrade Outcrop.",
            )

    @classmethod
    def of(cls, settings: Settings) -> "Store":
        return cls(settings.private_folder() / FILE_NAME)

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            connection = sqlite3.connect(self.path, timeout=120, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA journal_size_limit = 64000000")
            self._local.connection = connection
        return self._local.connection

    def execute(self, sql: str, *parameters: Any) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return self.execute(sql, *parameters).fetchall()

    def row(self, sql: str, *parameters: Any) -> Any:
        with closing(self.execute(sql, *parameters)) as cursor:
            return cursor.fetchone()

    def value(self, sql: str, *parameters: Any) -> Any:
        row = self.row(sql, *parameters)
        return None if row is None else row[0]

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.execute(sql, *parameters)]

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with self.connection:
            yield

    def get(self, key: str, default: Any = None) -> Any:
        value = self.value("SELECT value FROM meta WHERE key = ?", key)
        return default if value is None else json.loads(value)

    def set(self, key: str, value: Any) -> None:
        self.execute("REPLACE INTO meta VALUES (?, ?)", key, json.dumps(value))

    def log_change(self, ids: Sequence[str]) -> None:
        self.connection.executemany("REPLACE INTO changes (id) VALUES (?)", [(i,) for i in ids])

    def notify(self, topic: str, message: str | None) -> None:
        """Raises a notice that `status` shows, or with None withdraws it."""
        if message == self.value("SELECT message FROM notices WHERE topic = ?", topic):
            return
        if message is None:
            self.execute("DELETE FROM notices WHERE topic = ?", topic)
        else:
            warn(topic, message)
            self.execute("REPLACE INTO notices VALUES (?, ?)", topic, message)

    def _create(self) -> int:
        from filelock import FileLock

        # SQLite does not wait for another process while it changes the journal mode.
        with FileLock(f"{self.path}.lock"):
            if not self.value("PRAGMA user_version"):
                self.execute("PRAGMA journal_mode = WAL")
                self.connection.executescript(
                    f"BEGIN; {Path(__file__).with_name('schema.sql').read_text()}"
                    f"INSERT INTO meta VALUES ('name', '\"{secrets.token_hex(4)}\"');"
                    f"PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
                )
        return self.value("PRAGMA user_version")
