"""Copies the store and the settings to one file, and back."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from outcrop import settings as settings_module
from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.store import FILE_NAME, Store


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
            Store.of(settings).execute("VACUUM INTO ?", str(draft))
            file = settings.data / settings_module.FILE_NAME
            copy = Store(draft)
            copy.set("settings", file.read_text("utf-8-sig") if file.exists() else None)
            copy.connection.close()
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            f"{target} cannot be written: {error}.", "Choose a folder that exists and has room."
        ) from error


def restore(settings: Settings, backup: Path) -> Path | None:
    """Replaces the store's contents in one transaction, so that running commands see old or new.

    Gives the file in which the replaced store is kept, if there was one.
    """
    with tempfile.TemporaryDirectory(dir=settings.private_folder()) as scratch:
        draft = Path(shutil.copyfile(backup, Path(scratch) / "restored"))
        try:
            with closing(sqlite3.connect(draft)) as check:
                sound = check.execute("PRAGMA quick_check").fetchone() == ("ok",)
                check.execute("SELECT 1 FROM meta, documents, generations LIMIT 1")
        except sqlite3.DatabaseError:
            sound = False
        if not sound:
            raise BadInput(
                f"{backup} is not a whole Outcrop backup.",
                "Use a file that `outcrop backup` wrote.",
            )
        source = Store(draft)
        source.execute("DELETE FROM generations")  # the index is rebuilt from what is restored
        source.execute("PRAGMA journal_mode = WAL")
        source.set("restored", scratch)
        replaced = _set_aside(settings)
        with closing(sqlite3.connect(settings.data / FILE_NAME, timeout=120)) as destination:
            source.connection.backup(destination)
        file = settings.data / settings_module.FILE_NAME
        if source.get("settings") and not file.exists():
            file.write_text(source.get("settings"))
        source.connection.close()
    return replaced


def _set_aside(settings: Settings) -> Path | None:
    path = settings.data / FILE_NAME
    if not path.exists():
        return None
    kept = path.with_name(f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    try:
        with closing(sqlite3.connect(path, timeout=120)) as connection:
            connection.execute("VACUUM INTO ?", [str(kept)])
    except sqlite3.OperationalError as error:
        raise BadInput(
            f"The present store cannot be saved: {error}.", "Free some space."
        ) from error
    except sqlite3.DatabaseError:  # damaged, so that nothing can be restored into it either
        for file in settings.data.glob(f"{FILE_NAME}*"):
            file.replace(kept.with_name(file.name.replace(FILE_NAME, kept.name)))
    return kept
