"""Copies the store and the settings to one file, and back."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from outcrop import settings as settings_module
from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.store import FILE_NAME, FORMAT, Store, StoreError, state
from outcrop.store.access.audit import audit
from outcrop.store.work import notices, scans
from outcrop.text.decoding import decoded

HEADER, APPLICATION_ID = b"SQLite format 3\0", b"OCRP"


def is_store(path: Path) -> bool:
    """Whether this file is a store or a backup, of any format and under any name."""
    with suppress(OSError):
        with path.open("rb") as file:
            if not (header := file.read(100)).startswith(HEADER):
                return False
            if header[68:72] == APPLICATION_ID:
                return True
            head = file.read(1 << 20)  # format 1 has no id, but its schema stands near the start
        return all(b"CREATE TABLE " + name in head for name in (b"meta ", b"chains ", b"edits "))
    return False


def back_up(settings: Settings, target: Path) -> None:
    """A consistent snapshot, also while Outcrop is writing."""
    if not (settings.data / FILE_NAME).exists():
        raise BadInput(f"There is no store in {settings.data}.", "Check --data.")
    if target.exists():
        raise BadInput(f"{target} exists already.", "Choose a new file name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".outcrop") as scratch:
            draft = Path(scratch) / "backup"
            draft.touch(0o600)
            with closing(Store.of(settings)) as store:
                store.execute("VACUUM INTO ?", str(draft))
            file = settings.data / settings_module.FILE_NAME
            with closing(Store(draft)) as copy:
                state.SETTINGS.set(copy, decoded(file.read_bytes()) if file.exists() else None)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            f"{target} cannot be written: {error}.", "Choose a folder that exists and has room."
        ) from error


def restore(settings: Settings, backup: Path) -> Path | None:
    """Replaces the store's contents in one transaction, so that running commands see old or new.

    Gives the file in which the replaced store is kept, if there was one.
    """
    present = Store(settings.private_folder() / FILE_NAME)
    with tempfile.TemporaryDirectory(dir=settings.data) as scratch:
        draft = Path(shutil.copyfile(backup, Path(scratch) / "restored"))
        if not _is_sound(draft):
            raise BadInput(
                f"{backup} is not a whole Outcrop backup.",
                "Use a file that `outcrop backup` wrote.",
            )
        with closing(Store.open(draft, keep_copy=False)) as source:
            source.execute("DELETE FROM generations")  # the index is rebuilt from what is restored
            source.execute("PRAGMA journal_mode = WAL")
            state.RESTORED.set(source, scratch)
            notices.forget_passing(source)  # they tell of the day of the backup
            scans.ask(source)
            _keep_secrets_ended(source, present)
            audit(source, OWNER, "restore", backup.name)
            if source.value("SELECT 1 FROM accounts"):
                present.sign_in_flag.touch()
            replaced = _set_aside(settings)
            with closing(sqlite3.connect(present.path, timeout=120)) as destination:
                source.connection.backup(destination)
            file = settings.data / settings_module.FILE_NAME
            if (saved := state.SETTINGS.get(source)) and not file.exists():
                file.write_bytes(saved.encode())
    return replaced


def _is_sound(path: Path) -> bool:
    with suppress(StoreError), closing(Store(path)) as store:
        return is_store(path) and not store.damage()
    return False


def _keep_secrets_ended(restored: Store, present: Store) -> None:
    """No session comes back, and no token or password that has been ended since the backup."""
    restored.execute("DELETE FROM keys WHERE ends IS NOT NULL")
    with suppress(OSError, StoreError), closing(present):
        if 0 < present.format() < FORMAT:
            present.close()
            Store.open(present.path).close()
        if present.format() == FORMAT and state.NAME.get(present) == state.NAME.get(restored):
            passwords = present.rows("SELECT password, name FROM accounts")
            ended = set(restored.column("SELECT digest FROM keys"))
            ended -= set(present.column("SELECT digest FROM keys"))
            write = restored.connection.executemany
            write("UPDATE accounts SET password = ? WHERE name = ?", passwords)
            write("DELETE FROM keys WHERE digest = ?", [(digest,) for digest in ended])


def _set_aside(settings: Settings) -> Path | None:
    """Copies a sound store. One that is damaged is moved, since nothing can be restored into it."""
    path = settings.data / FILE_NAME
    kept = path.with_name(f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    has_content = path.exists() and path.stat().st_size > 0
    try:
        if has_content:
            with closing(sqlite3.connect(path, timeout=120)) as connection:
                connection.execute("VACUUM INTO ?", [str(kept)])
            return kept
    except sqlite3.OperationalError as error:
        raise BadInput(
            f"The present store cannot be saved: {error}.", "Free some space."
        ) from error
    except sqlite3.DatabaseError:
        pass
    # Its log goes too: a process that still has that open would block the new store for ever.
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").replace(f"{kept}{ending}")
    return kept if has_content else None
