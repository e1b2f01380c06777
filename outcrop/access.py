"""Who may see what. Every read of a document goes through a viewer."""

from dataclasses import dataclass
from typing import Any

LEVELS = ("public", "internal", "restricted")
DEFAULT_LEVEL = "internal"


def strictest(*levels: str | None) -> str | None:
    return max(filter(None, levels), key=LEVELS.index, default=None)


@dataclass(frozen=True)
class Viewer:
    name: str
    clearance: str

    @property
    def levels(self) -> tuple[str, ...]:
        return LEVELS[: LEVELS.index(self.clearance) + 1]

    def may_see(self, level: str) -> bool:
        return level in self.levels

    def index_filter(self) -> dict[str, Any]:
        return {"terms": {"access": list(self.levels)}}


OWNER = Viewer("local user", "restricted")
"""Whoever owns the data folder, and Outcrop's own processes."""
