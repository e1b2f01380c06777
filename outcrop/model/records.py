"""A record is what a catalogue or a sidecar says of one report."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypedDict

from outcrop.model.phrases import phrase


class RecordData(TypedDict, total=False):
    title: str
    authors: list[str]
    date: str
    description: str
    keywords: list[str]
    language: str
    footprint: dict[str, Any]
    """A GeoJSON geometry."""
    columns: dict[str, str]
    """What the row holds besides attributes."""


class Record(NamedTuple):
    key: int
    catalogue: str
    data: RecordData

    @property
    def source(self) -> str:
        return phrase(t"from {self.catalogue}")


@dataclass
class NewRecord:
    """As it was read, before it is stored."""

    where: str = ""
    """Its line, or other place in the catalogue file."""
    identity: str = ""
    identifier: str = ""
    files: list[str] = field(default_factory=list)
    data: RecordData = field(default_factory=RecordData)
    rule: str | None = None
    problems: list[str] = field(default_factory=list)
