"""The user's cache of programs and models. An entry is either whole or absent."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from outcrop.runtime.console import console


def cached(folder: Path, what: str, build: Callable[[Path], None]) -> Path:
    """Has `build` fill the folder, once, however many processes ask or were interrupted.

    It is built in place, not renamed into place, because conda packages embed their own path.
    """
    whole = folder / ".complete"
    if whole.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        console.print(f"Waiting for another Outcrop process to set up {what}.")
        lock.acquire()
    try:
        if not whole.exists():
            console.print(f"Setting up {what} (once).")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            whole.touch()
    finally:
        lock.release()
    return folder
