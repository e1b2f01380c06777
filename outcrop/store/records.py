"""Reads finished documents from the store."""

import json
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from outcrop.access import DEFAULT_LEVEL, Viewer
from outcrop.enricher import Document, Page
from outcrop.results import Result, Step, assemble
from outcrop.store import Store
from outcrop.store.corrections import corrections

WORKING_FIELDS = frozenset({"lines", "clean_text", "passages", "passage_vectors"})
"""Bulky steps on the way, which a document's JSON leaves out."""


def display_path(path: bytes) -> str:
    return path.decode("utf-8", "backslashreplace")


def result_of(row: Any) -> Result:
    problem = json.loads(row["problem"] or "null")
    step = Step(row["enricher"], row["stage"], row["number"])
    return Result(step, row["data"], (problem[0], problem[1]) if problem else None)


@dataclass
class Record:
    """A document as it is served. What enrichers made of it is loaded on request."""

    store: Store
    key: int
    id: str
    content: str
    size: int
    files: dict[bytes, str]
    """Each path, with the signature that the file had there."""
    status: str
    problems: list[dict[str, Any]]
    page_count: int
    corrections: dict[str, Any]
    enrichers: list[str]

    @property
    def paths(self) -> list[str]:
        return [display_path(path) for path in self.files]

    @property
    def access(self) -> str:
        return self.corrections.get("access", DEFAULT_LEVEL)

    @property
    def title(self) -> str:
        return self.corrections.get("title") or PurePosixPath(self.paths[0]).stem.replace("_", " ")

    def document(self, fields: Collection[str]) -> Document:
        with self.store.transaction(write=False):
            return assemble(self._results(), self.page_count, fields)

    def page(self, number: int) -> Page:
        page = Page(number)
        for result in self._results("AND stage = 'page' AND number = ?", number):
            page.values.update(result.values)
        return page

    def original(self) -> Path | None:
        """The file, if one of its paths still holds exactly what was read."""
        folder = Path(self.store.get("folder"))
        for relative, expected in self.files.items():
            path = folder / os.fsdecode(relative)
            try:
                if path.resolve() == path and signature(path.stat()) == expected:
                    return path
            except OSError:
                continue
        return None

    def as_json(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        document = self.document({*fields, "metadata"} - WORKING_FIELDS)
        figures = [
            {"page": page.number, **{k: v for k, v in figure.items() if k != "vector"}}
            for page in document.pages
            for figure in page.values.pop("figures", None) or []
        ]
        return blank_json() | {
            **_shown(document.values),
            "id": self.id,
            "paths": self.paths,
            "status": self.status,
            "problems": self.problems,
            "title": self.title,
            "access": self.access,
            "pages": [
                {"number": page.number, "text": "", "source": "text", **_shown(page.values)}
                for page in document.pages
            ],
            "figures": sorted(figures, key=lambda figure: -figure["score"]),
        }

    def plain_text(self) -> str:
        """A form feed stands between pages."""
        return "\n\f".join(page.text for page in self.document(["text"]).pages) + "\n"

    def _results(self, condition: str = "", *parameters: Any) -> Iterator[Result]:
        for enricher in self.enrichers:
            yield from map(
                result_of,
                self.store.execute(
                    "SELECT * FROM results WHERE document = ? AND enricher = ? AND NOT draft "
                    f"{condition} ORDER BY number",
                    self.key, enricher, *parameters,
                ),
            )  # fmt: skip


def blank_json() -> dict[str, Any]:
    """The fields that every document has, as they are for a file that could not be read."""
    scalars = {"id": None, "paths": [], "status": "failed", "problems": [], "title": None}
    lists = ("pages", "topics", "figures", "places", "ages")
    return scalars | {"language": None} | {name: [] for name in lists}


def _shown(values: Mapping[str, Any]) -> dict[str, Any]:
    plain = json.dumps({k: v for k, v in values.items() if v is not None}, default=_listed)
    return json.loads(plain)


def _listed(value: Any) -> Any:
    return value.astype(float).round(4).tolist() if isinstance(value, np.ndarray) else repr(value)


def signature(stat: os.stat_result) -> str:
    """Changes with any write, even one that keeps the size and sets the old time back."""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ino} {stat.st_ctime_ns}"


def find_record(store: Store, viewer: Viewer, document_id: str) -> Record | None:
    """None for a document that is gone, not yet read, or not for this viewer."""
    with store.transaction(write=False):
        row = store.row(
            "SELECT documents.*, fingerprints FROM documents JOIN chains ON chains.key = chain "
            "WHERE id = ? AND present",
            document_id,
        )
        if row is None:
            return None
        files = store.rows(
            "SELECT path, signature FROM files WHERE document = ? AND present ORDER BY path",
            row["key"],
        )
        record = Record(
            store, row["key"], row["id"], row["content"], row["size"], dict(map(tuple, files)),
            row["status"], json.loads(row["problems"]), row["pages"] or 0,
            corrections(store, document_id), list(json.loads(row["fingerprints"])),
        )  # fmt: skip
    return record if viewer.may_see(record.access) else None
