"""Reads finished documents from the store."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from outcrop.access import OWNER, Viewer
from outcrop.chain.results import Result, Step, assemble
from outcrop.enricher import Document, Page
from outcrop.store import Store
from outcrop.store.attributes import FOUND, Attribute, Entry, merge_attributes
from outcrop.store.corrections import Correction, corrections
from outcrop.text.dates import parse_date

WORKING_FIELDS = frozenset(
    {"lines", "clean_text", "passages", "passage_vectors", "further_vectors", "figures", "pixels"}
)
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
    rule: str
    provides: dict[str, list[str]]
    """The fields of each enricher that has read it, in their order."""

    @property
    def paths(self) -> list[str]:
        return [display_path(path) for path in self.files]

    @property
    def title(self) -> str:
        return self.attributes["title"].value

    @cached_property
    def entries(self) -> list[Entry]:
        rows = self.store.rows(
            "SELECT * FROM records WHERE key IN (SELECT record FROM current_links "
            "WHERE document = ?1 UNION SELECT record FROM documents WHERE key = ?1) "
            "ORDER BY data ->> 'is_sidecar', key",
            self.key,
        )
        return [Entry(row["key"], row["catalogue"], json.loads(row["data"])) for row in rows]

    @cached_property
    def corrections(self) -> dict[str, Correction]:
        """Those made to its records before the scan came, and over them its own."""
        query = "SELECT id FROM documents WHERE record = ?"
        ids = [*(self.store.value(query, entry.key) for entry in self.entries), self.id]
        return {name: one for key in ids for name, one in corrections(self.store, key).items()}

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        found = self.document(FOUND).values
        merged = merge_attributes(self.paths, found, self.entries, self.corrections)
        by_hand = self.corrections.get("access")
        source = f"set by {by_hand.author}" if by_hand else "by folder, catalogue or default"
        return merged | {"access": Attribute(self.rule, source)}

    def value(self, attribute: str) -> Any:
        return self.attributes[attribute].value if attribute in self.attributes else None

    @property
    def year(self) -> int | None:
        date = parse_date(str(self.value("date") or ""))
        return date.year if date else None

    def columns(self) -> dict[str, Attribute]:
        """What its catalogue records hold besides attributes."""
        return {
            name: Attribute(text, entry.source)
            for entry in self.entries
            for name, text in entry.data.get("columns", {}).items()
        }

    def figures(self) -> list[dict[str, Any]]:
        """Page by page. Where someone has annotated a page, that takes the place of the model's."""
        figures = []
        for page in self.document(["figures"]).pages:
            found = page["figures"] or []
            if annotated := self.corrections.get(f"figures:{page.number}"):
                known = {tuple(figure["box"]): figure for figure in found}
                sure = {"score": 1.0, "certainty": 1.0, "annotated": True}
                found = [known.get(tuple(one["box"]), {}) | one | sure for one in annotated.value]
            figures += [{"page": page.number, **figure} for figure in found]
        return figures

    def siblings(self, viewer: Viewer) -> list[tuple[str, str]]:
        """Id and path of the other files of the same report."""
        rows = self.store.rows(
            "SELECT id, min(files.path), rule FROM current_links JOIN files USING (document) "
            "JOIN documents ON key = document WHERE current_links.record = ? AND key != ? "
            "AND files.present AND chain IS NOT NULL GROUP BY key ORDER BY 2",
            self.entries[0].key if self.entries else None, self.key,
        )  # fmt: skip
        return [(key, display_path(path)) for key, path, rule in rows if viewer.may_see(rule)]

    def document(self, fields: Collection[str]) -> Document:
        wanted = [name for name, own in self.provides.items() if not set(own).isdisjoint(fields)]
        with self.store.transaction(write=False):
            return assemble(self._results(wanted), self.page_count, fields)

    def page(self, number: int) -> Page:
        page = Page(number)
        for result in self._results(self.provides, "AND stage = 'page' AND number = ?", number):
            page.values.update(result.values)
        return page

    def original(self) -> Path | None:
        """The file, if one of its paths still holds exactly what was read."""
        folder = Path(self.store.get("folder", ""))
        for relative, expected in self.files.items():
            path = folder / os.fsdecode(relative)
            try:
                if path.resolve() == path and signature(path.stat()) == expected:
                    return path
            except OSError:
                continue
        return None

    def as_json(self) -> dict[str, Any]:
        document = self.document(set().union(*self.provides.values()) - WORKING_FIELDS)
        figures = [{k: v for k, v in one.items() if k != "vector"} for one in self.figures()]
        return blank_json() | {
            **_shown(document.values),
            "id": self.id,
            "paths": self.paths,
            "status": self.status,
            "problems": self.problems,
            **{name: attribute.value for name, attribute in self.attributes.items()},
            "year": self.year,
            "sources": {name: attribute.source for name, attribute in self.attributes.items()},
            "catalogue": {name: attribute.value for name, attribute in self.columns().items()},
            "pages": [
                {"number": page.number, "text": "", "source": "text", **_shown(page.values)}
                for page in document.pages
            ],
            "figures": sorted(figures, key=lambda figure: -figure["score"]),
        }

    def plain_text(self) -> str:
        """A form feed stands between pages."""
        return "\n\f".join(page.text for page in self.document(["text"]).pages) + "\n"

    def _results(
        self, enrichers: Iterable[str], condition: str = "", *parameters: Any
    ) -> Iterator[Result]:
        for enricher in enrichers:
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
    scalars: dict[str, Any] = {
        "id": None,
        "paths": [],
        "status": "failed",
        "problems": [],
        "title": None,
    }
    lists = ("authors", "pages", "topics", "figures", "places", "ages")
    return scalars | {"language": None, "year": None} | {name: [] for name in lists}


def _shown(values: Mapping[str, Any]) -> dict[str, Any]:
    plain = json.dumps({k: v for k, v in values.items() if v is not None}, default=_listed)
    return json.loads(plain)


def _listed(value: Any) -> Any:
    return value.astype(float).round(4).tolist() if isinstance(value, np.ndarray) else repr(value)


def signature(stat: os.stat_result) -> str:
    """Changes with any write, even one that keeps the size and sets the old time back."""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ino} {stat.st_ctime_ns}"


def all_records(store: Store, viewer: Viewer = OWNER) -> Iterator[Record]:
    """Those that have a file."""
    ids = store.column("SELECT id FROM documents WHERE present AND record IS NULL ORDER BY key")
    return filter(None, (find_record(store, viewer, key) for key in ids))


def find_record(store: Store, viewer: Viewer, document_id: str) -> Record | None:
    """None for a document that is gone, not yet read, or not for this viewer."""
    with store.transaction(write=False):
        row = store.row(
            "SELECT documents.*, provides FROM documents JOIN chains ON chains.key = chain "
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
            row["rule"], json.loads(row["provides"]),
        )  # fmt: skip
    return record if viewer.may_see(record.rule) else None
