"""Pictures of pages on disk, which can be made again. Those that were used longest ago go first."""

import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from outcrop.settings import Settings

FOLDER = "pictures"
CHECKS = 20
"""The size is checked each time that this part of the limit has been added."""


class PictureCache:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._limit = settings, settings.limits.picture_cache_megabytes * 1e6
        self._added, self._counting = self._limit, threading.Lock()

    def place(self, *key: object) -> Path:
        return self._settings.data / FOLDER / hashlib.sha256(repr(key).encode()).hexdigest()[:32]

    def has(self, place: Path) -> bool:
        """Asking counts as a use."""
        try:
            os.utime(place)
        except FileNotFoundError:
            return False
        return True

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self._settings.private_folder(FOLDER)) as folder:
            yield Path(folder)

    def keep(self, made: Path, place: Path) -> None:
        with self._counting:
            self._added += made.stat().st_size
            if self._added > self._limit / CHECKS:
                self._make_room(made)
                self._added = 0
            made.replace(place)

    def clear(self) -> None:
        shutil.rmtree(self._settings.data / FOLDER, ignore_errors=True)

    def _make_room(self, made: Path) -> None:
        room, entries = self._limit * (1 - 1 / CHECKS) - made.stat().st_size, []
        for path in self._settings.private_folder(FOLDER).iterdir():
            with suppress(FileNotFoundError):
                entries.append((path.stat(), path))
        abandoned = made.stat().st_mtime - 2 * self._settings.limits.step_seconds
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            if path.is_dir():
                if status.st_mtime < abandoned:
                    shutil.rmtree(path, ignore_errors=True)
            elif (room := room - status.st_size) < 0:
                path.unlink(missing_ok=True)
