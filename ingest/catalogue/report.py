"""What came of an import, or would come of it."""

from typing import TypedDict

from ingest.catalogue.questions import Topic


class Restriction(TypedDict):
    value: str
    rule: str
    """Empty for a condition of use."""
    understood: bool
    rows: int


class Fault(TypedDict):
    where: str
    cause: str
    topic: Topic | None
    """What a person could say to end it."""


class Named(TypedDict):
    where: str
    name: str
    title: str
    """The record's."""


class JoinedFile(Named):
    id: str


class AccessChange(TypedDict):
    id: str
    content: str
    name: str
    before: str
    after: str
    opens: bool
    """Whether someone may see it who could not before."""


class ImportReport(TypedDict):
    catalogue: str
    records: int
    footprints: int
    new: int
    changed: int
    unchanged: int
    updated: dict[str, int]
    """The catalogues that this is a new export of, with the number of records that it takes over."""
    kept_apart: dict[str, int]
    """The other catalogues that have some of the same identifiers, with how many."""
    joined_records: int
    joined_files: int
    columns: dict[str, list[str]]
    restrictions: list[Restriction]
    skipped: list[Fault]
    problems: list[Fault]
    unmatched: list[Named]
    loosely_joined: list[JoinedFile]
    """Files of public records that name no exact path. They stay internal unless they are opened."""
    opened: int
    missing: list[str]
    """The titles of the stored catalogue's records that the file lacks."""
    removed: int
    access: list[AccessChange]
    """Of the documents that were there before. Those that it opens come first."""
