"""What the extractors find."""

from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]


class Found(NamedTuple):
    file: str
    line: int
    text: str | tuple[str, ...]
    """A singular comes with its plural."""
    context: str | None = None
    notes: tuple[str, ...] = ()
    """For the translator."""


class Fault(NamedTuple):
    """Words that a page can show, but that are written in a way that cannot be translated."""

    file: str
    line: int
    source: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.source}"


def note_on(values: list[str]) -> tuple[str, ...]:
    """Says what {0}, {1} and so on stand for."""
    return (", ".join(f"{{{n}}} is {name}" for n, name in enumerate(values)),) if values else ()
