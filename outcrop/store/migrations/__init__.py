"""Creates the store, and brings one of an earlier format up to date.

Format N is made from the one before by `format_N.sql`, and by `convert` in `format_N.py` for the
data. A new store goes through them all. Once released, neither file may change what it does.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from outcrop.errors import AlreadyRunning, BadInput
from outcrop.runtime.console import console
from outcrop.store import FORMAT, Store, StoreBusy, state
from outcrop.store.migrations import format_2

CONVERSIONS = {2: format_2}
PATIENCE_SECONDS = 5


def bring_up_to_date(path: Path, *, keep_copy: bool) -> None:
    with FileLock(f"{path}.lock"), closing(Store(path)) as store:
        if not path.exists():
            _create(store)
        elif (found := store.format()) > FORMAT:
            raise BadInput(
                f"The store has format {found}, and this Outcrop reads formats up to {FORMAT}.",
                "Upgrade Outcrop.",
            )
        elif not found:
            raise BadInput(
                f"The store {path} is empty, or is not Outcrop's.",
                "Bring back a backup with `outcrop restore`, or give --data a new folder.",
            )
        elif found < FORMAT:
            _take_alone(store)
            if keep_copy:
                _copy(store, path.with_name(f"{path.stem}-format-{found}.sqlite"))
            _migrate(store, found)


def _create(store: Store) -> None:
    if store.sign_in_flag.exists():
        raise BadInput(
            f"The store {store.path} is gone, and with it the accounts and all restrictions.",
            "Bring back a backup with `outcrop restore`, or give --data a new folder.",
        )
    # It appears whole, so that an empty file is always a sign of damage.
    draft = store.path.with_name(f".{store.path.name}.new")
    draft.write_bytes(b"")
    with closing(Store(draft)) as new:
        _migrate(new, 0)
        state.NAME.set(new, secrets.token_hex(4))
        new.execute("PRAGMA journal_mode = WAL")
    draft.replace(store.path)


def _take_alone(store: Store) -> None:
    """An earlier release that still ran would go on writing its own format."""
    store.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
    store.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        store.execute("BEGIN EXCLUSIVE")
    except StoreBusy as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise AlreadyRunning(
            f"The store {store.path} needs an upgrade, but another Outcrop has it open.",
            "Stop that one first.",
        ) from None
    store.connection.commit()


def _copy(store: Store, target: Path) -> None:
    console.print(f"Upgrading the store. The old one is kept as {target}.")
    draft = target.with_name(f".{target.name}.new")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            store.connection.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _migrate(store: Store, found: int) -> None:
    """In one transaction, so that a kill leaves the old format whole."""
    later = range(found + 1, FORMAT + 1)
    conversions = [CONVERSIONS[number] for number in later if number in CONVERSIONS]
    with store.transaction():
        for number in later:
            for statement in _statements(Path(__file__).with_name(f"format_{number}.sql")):
                store.execute(statement)
            if number in CONVERSIONS:
                CONVERSIONS[number].convert(store)
        # These call today's functions, which need today's format.
        for conversion in conversions:
            conversion.finish(store)
        store.execute(f"PRAGMA user_version = {FORMAT}")


def _statements(file: Path) -> Iterator[str]:
    """One by one, since running a whole script would end the transaction."""
    pending = ""
    for line in file.read_text().splitlines(keepends=True):
        if sqlite3.complete_statement(pending := pending + line):
            yield pending
            pending = ""
