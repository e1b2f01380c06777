"""An uploaded catalogue's own folder in the data folder, with all that was chosen and found."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from ingest.catalogue.drafts.outcome import Outcome
from ingest.catalogue.importing import Options
from ingest.catalogue.rows import Choices
from outcrop.model.phrases import Phrase, packed, unpacked

PHRASE = "\0phrase"


@dataclass
class Plan:
    source: str
    """The name of the file, or of the folder that holds several ISO records."""
    uploader: str
    choices: Choices = field(default_factory=Choices)
    options: Options = field(default_factory=Options)
    revision: int = 0
    """Counts the previews, so that a form tells which one its sender saw."""
    importer: str | None = None
    """Who has asked for the import. Without one, it is a preview."""


@dataclass(frozen=True)
class Draft:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def upload(self) -> Path:
        return self.folder / "upload"

    @property
    def lock(self) -> Path:
        return self.folder / "lock"

    @property
    def touched(self) -> float:
        return self.folder.stat().st_mtime

    def has_plan(self) -> bool:
        return (self.folder / "plan.jsonl").is_file()

    def plan(self) -> Plan:
        (plain,) = self.entries("plan")
        choices, options = Choices(**plain["choices"]), Options(**plain["options"])
        return Plan(**plain | {"choices": choices, "options": options})

    def save_plan(self, plan: Plan) -> None:
        self.save("plan", [asdict(plan)])

    def outcome(self, revision: int) -> Outcome | None:
        return next((one for one in self.entries("outcome") if one["revision"] == revision), None)

    def entries(self, name: str, start: int = 0, stop: int | None = None) -> Iterator[Any]:
        """A line holds each, so that a page of a long list is read without the rest."""
        if (path := self.folder / f"{name}.jsonl").exists():
            with path.open() as file:
                for line in islice(file, start, stop):
                    yield json.loads(line, object_hook=_with_phrases)

    def save(self, name: str, entries: Iterable[Any]) -> None:
        with (unfinished := self.folder / f"{name}.new").open("w") as file:
            file.writelines(f"{json.dumps(_plain(one))}\n" for one in entries)
        unfinished.replace(self.folder / f"{name}.jsonl")


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(one) for name, one in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return {PHRASE: packed(value)} if isinstance(value, Phrase) else value


def _with_phrases(plain: dict[str, Any]) -> Any:
    return unpacked(plain[PHRASE]) if isinstance(plain.get(PHRASE), list) else plain
