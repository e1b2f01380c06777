"""Labelled texts: from JSON Lines, CSV, folders named by class, or the archive's corrections."""

import gzip
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from enrichers.topics import summary
from outcrop.access.viewers import OWNER
from outcrop.chain import Chain
from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.corrections import corrected_ids
from outcrop.store.archive.documents import StoredDocument, find_document
from outcrop.text.tables import text_rows
from training.json_lines import json_lines

NAMES = {
    "labels": (
        "labels",
        "label",
        "class",
        "topic",
        "topics",
        "category",
        "klasse",
        "thema",
        "classe",
    ),
    "text": ("text", "abstract", "description", "content", "texte", "testo"),
    "title": ("title", "titel", "titre", "titolo"),
    "id": ("id", "_id"),
    "source": ("source", "document", "session"),
}
TEST_SHARE = 0.2
DESCRIPTION = "(description)"
"""The id of an example that describes its class."""


@dataclass
class Example:
    id: str
    text: str
    """Its first line is its title."""
    labels: list[str]
    source: str = ""
    """Examples from one source stay on one side of a split."""
    vector: Any = None

    @property
    def origin(self) -> str:
        return self.source or " ".join(self.text.casefold().split())[:100]

    def lot(self, seed: int = 0) -> float:
        """From 0 to 1, and the same however the set grows."""
        return (
            int.from_bytes(
                hashlib.sha256(f"{seed} {self.origin}".encode(errors="replace")).digest()[:6]
            )
            / 2**48
        )


def read_examples(settings: Settings, path: Path) -> list[Example]:
    if path.is_dir():
        return list(_from_folders(settings, path))
    is_table = Path(path.name.lower().removesuffix(".gz")).suffix in (".csv", ".tsv", ".txt")
    rows = _table(path) if is_table else enumerate(json_lines(path), 1)
    examples = [_example(path, line, row) for line, row in rows]
    # A spreadsheet's `hydrology` and `Hydrology` are one class.
    spellings = {label.casefold(): label for one in reversed(examples) for label in one.labels}
    for example in examples:
        example.labels = list(
            dict.fromkeys(spellings[label.casefold()] for label in example.labels)
        )
    if not (labelled := [example for example in examples if example.labels]):
        raise BadInput(f"{path.name} has no labelled texts.", "Each needs `text` and `labels`.")
    return labelled


def corrected_examples(store: Store, taxonomy: str) -> Iterator[Example]:
    field = f"topics:{taxonomy}"
    for key in corrected_ids(store, field):
        if (stored := find_document(store, OWNER, key)) and stored.corrections[field].value:
            yield from _of_document(stored, stored.corrections[field].value)


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """For training, and for testing."""
    return (
        [example for example in examples if example.lot() >= TEST_SHARE],
        [example for example in examples if example.lot() < TEST_SHARE],
    )


def fold_numbers(examples: Sequence[Example], count: int, seed: int = 1) -> np.ndarray:
    """Deals each class out in turn, keeping a source's examples together."""
    lots = [example.lot(seed) for example in examples]
    order = sorted(zip((example.labels[0] for example in examples), lots))
    folds = {lot: place % count for place, lot in enumerate(dict.fromkeys(lot for _, lot in order))}
    return np.array([folds[lot] for lot in lots])


def _table(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    data = path.read_bytes()
    rows = text_rows(gzip.decompress(data) if path.suffix == ".gz" else data, path.name)
    for place, (_, header) in enumerate(rows[:30]):
        if {cell.casefold() for cell in header} & set(NAMES["labels"]):
            yield from (
                (line, dict(zip(header, cells)))
                for line, cells in rows[place + 1 :]
                if cells != header
            )
            return
    raise BadInput(f"{path.name} has no column `label`.", "Give it the columns text and label.")


def _example(path: Path, line: int, row: Any) -> Example:
    given = {name.casefold(): value for name, value in row.items()} if isinstance(row, dict) else {}
    own = {
        field: next((given[n] for n in names if given.get(n) not in (None, "")), "")
        for field, names in NAMES.items()
    }
    labels = (
        own["labels"] if isinstance(own["labels"], list) else re.split("[;|]", str(own["labels"]))
    )
    text = f"{' '.join(str(own['title']).split())}\n{own['text']}".strip()
    if not text:
        raise BadInput(f"Entry {line} of {path.name} has no text.", "Give it `text` or `title`.")
    labels = [str(label).strip() for label in labels if str(label).strip()]
    return Example(str(own["id"] or line), text, labels, str(own["source"]))


def _from_folders(settings: Settings, root: Path) -> Iterator[Example]:
    from ingest.loose_files import enrich_files, files_under

    folders = [folder for folder in sorted(root.iterdir()) if folder.is_dir()]
    if len(folders) < 2:
        raise BadInput(f"{root} has no folders of classes.", "Put each class's files in a folder.")
    only = ["embeddings"]
    for path, stored in enrich_files(
        settings, Chain.load(settings, only), files_under(folders, settings), only
    ):
        if isinstance(stored, StoredDocument):
            for example in _of_document(stored, [path.relative_to(root).parts[0]]):
                example.id = str(path.relative_to(root))
                yield example


def _of_document(stored: StoredDocument, labels: list[str]) -> Iterator[Example]:
    document = stored.load(["passages", "passage_vectors"])
    if document["passages"] and document["passage_vectors"]:
        text, vector = summary(document["passages"], document["passage_vectors"])
        source = f"record {stored.records[0].key}" if stored.records else stored.content
        yield Example(stored.id, text, labels, source, vector)
