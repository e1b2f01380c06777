"""The store: one SQLite file that is the truth, of which the search index is a projection.

All SQL stands in this package. Everything else calls its modules' functions, with a `Store`.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from outcrop.errors import BadInput
from outcrop.settings import Settings

FILE_NAME = "store.sqlite"
FORMAT = 2
StoreError = sqlite3.DatabaseError
StoreBusy = sqlite3.OperationalError
"""A failure that may pass, such as a full disk."""


class Store:
    """Safe to share between threads, each of which gets its own connection."""

    def __init__(self, path: Path) -> None:
        """Of a file that exists, whatever its format. `open` also creates and migrates it."""
        self.path = path
        self._local = threading.local()

    @classmethod
    def open(cls, path: Path, *, keep_copy: bool = True) -> Store:
        if sqlite3.sqlite_version_info < (3, 38):
            raise BadInput(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Outcrop needs 3.38.",
                "Use a newer Python, such as conda-forge's.",
            )
        store = cls(path)
        try:
            if not path.exists() or store.format() != FORMAT:
                from outcrop.store.migrations import bring_up_to_date

                store.close()
                bring_up_to_date(path, keep_copy=keep_copy)
        except (StoreError, OSError) as error:
            raise BadInput(
                f"The store {path} cannot be opened: {error}.",
                "Check the disk and its free space, or bring back a backup with `outcrop restore`.",
            ) from error
        return store

    @classmethod
    def of(cls, settings: Settings) -> Store:
        return cls.open(settings.private_folder() / FILE_NAME)

    @property
    def sign_in_flag(self) -> Path:
        """Exists once there have been accounts. It lies beside the store, to outlast its loss."""
        return self.path.with_name("accounts.flag")

    def format(self) -> int:
        # SQLite would take an empty file for a new store, and delete the log beside it.
        return self.value("PRAGMA user_version") if self.path.stat().st_size else 0

    def damage(self) -> str | None:
        verdict = self.value("PRAGMA quick_check")
        return None if verdict == "ok" else verdict

    def close(self) -> None:
        """Closes this thread's connection."""
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with self.connection:
            yield

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A transaction that changes nothing in the end."""
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self.connection.rollback()

    # The rest is for the modules of this package.

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            address = f"{self.path.absolute().as_uri()}?mode=rw"  # a lost store is not made anew
            connection = sqlite3.connect(address, timeout=120, isolation_level=None, uri=True)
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

    def mapping(self, sql: str, *parameters: Any) -> dict[Any, Any]:
        return dict(map(tuple, self.execute(sql, *parameters)))
