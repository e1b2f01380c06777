"""The models that an archive has trained for itself, and which of them are active."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from outcrop.errors import BadInput
from outcrop.settings import Settings

SHIPPED = 0


@dataclass
class Shelf:
    """All versions of one model, numbered from 1."""

    folder: Path

    @classmethod
    def of(cls, settings: Settings, name: str) -> Shelf:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise BadInput(f"{name!r} cannot name a taxonomy.", "Use a-z, digits and _ alone.")
        return cls(settings.data / "models" / name)

    @classmethod
    def all(cls, settings: Settings) -> list[Shelf]:
        return [cls(folder) for folder in sorted(settings.data.glob("models/[a-z]*/"))]

    @property
    def versions(self) -> list[int]:
        return sorted(int(path.name) for path in self.folder.glob("[0-9]*/"))

    @property
    def activations(self) -> list[int]:
        file = self.folder / "active.json"
        return json.loads(file.read_text()) if file.exists() else [SHIPPED]

    @property
    def active(self) -> Path | None:
        return self.folder / str(self.activations[-1]) if self.activations[-1] else None

    def card(self, version: int) -> dict[str, Any]:
        return json.loads((self.folder / str(version) / "card.json").read_text())

    @contextmanager
    def adding(self) -> Iterator[Path]:
        """A folder to fill, which becomes the next version once it is whole."""
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=self.folder, prefix="."))
        try:
            yield draft
            draft.rename(self.folder / str(max(self.versions, default=0) + 1))
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def activate(self, version: int) -> None:
        if version not in (SHIPPED, *self.versions) or not self.folder.exists():
            raise BadInput(
                f"{self.folder.name} has no model {version}.", "See `outcrop models list`."
            )
        self._write([*self.activations, version])

    def roll_back(self) -> int:
        if not (earlier := self.activations[:-1]):
            raise BadInput(
                f"No model of {self.folder.name} was activated.", "See `outcrop models list`."
            )
        self._write(earlier)
        return earlier[-1]

    def _write(self, activations: list[int]) -> None:
        (draft := self.folder / ".active").write_text(json.dumps(activations))
        draft.replace(self.folder / "active.json")


def active_models(settings: Settings) -> list[Path]:
    return [shelf.active for shelf in Shelf.all(settings) if shelf.active]
