"""Reads finished documents from the store."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from outcrop.access.policy import resolved
from outcrop.access.rules import PUBLIC, conditions_of
from outcrop.access.viewers import OWNER, Viewer
from outcrop.chain.results import Result, assemble
from outcrop.enricher import BoreholeLog, Document, Item, Page, Table
from outcrop.errors import BadInput
from outcrop.model.attributes import (
    Attribute,
    Correction,
    cleared_of,
    found_attributes,
    merge_attributes,
)
from outcrop.model.boreholes.edits import Hole, revised_logs
from outcrop.model.items import Entries, corrected_items, found_items
from outcrop.model.kinds import Kinds, kinds_from, log_fields, table_fields
from outcrop.model.messages import Problem
from outcrop.model.parts.taking import may_take, with_report
from outcrop.model.parts.zoning import GRID_PAIRS
from outcrop.model.paths import display_path, signature
from outcrop.model.phrases import phrase
from outcrop.model.records import Record
from outcrop.model.tables.edits import Revised, revised_tables
from outcrop.model.tables.joining import Part, as_parts
from outcrop.store import Store, state
from outcrop.store.archive import parts
from outcrop.store.archive.corrections import Edit, history, page_of, standing
from outcrop.store.work import results
from outcrop.text.dates import parse_date


class Handle(NamedTuple):
    key: int
    """Of its content, within the store."""
    id: str
    """What people and programs cite."""


@dataclass
class StoredDocument:
    """A document as it is served. What enrichers made of it is loaded on request."""

    store: Store
    key: int
    id: str
    content: str
    size: int
    files: dict[bytes, str]
    """Each path, with the signature that the file had there."""
    status: results.Status
    problems: list[Problem]
    page_count: int
    rule: str
    provides: dict[str, list[str]]
    """The fields of each enricher that has read it, in their order."""
    kinds: Kinds

    @property
    def paths(self) -> list[str]:
        return [display_path(path) for path in self.files]

    @property
    def title(self) -> str:
        return self.attributes["title"].value

    @cached_property
    def records(self) -> list[Record]:
        rows = self.store.rows(
            "SELECT * FROM records WHERE key IN (SELECT record FROM current_links WHERE "
            "document = ?1 AND describes UNION SELECT record FROM documents WHERE key = ?1) "
            "ORDER BY is_sidecar, key",
            self.key,
        )
        return [Record(row["key"], row["catalogue"], json.loads(row["data"])) for row in rows]

    @cached_property
    def corrections(self) -> dict[str, Correction]:
        """Those made to its records before the scan came, and over them its own."""
        return standing(self.store, *self.corrected_as())

    def corrected_as(self) -> list[int]:
        """The keys under which it has corrections."""
        query = "SELECT key FROM documents WHERE record = ?"
        return [*(k for one in self.records for k in self.store.column(query, one.key)), self.key]

    def history(self) -> list[Edit]:
        return history(self.store, self.corrected_as())

    def without_edit(self, edit: int) -> StoredDocument:
        """As it would be with that edit undone, except for its rule."""
        other = replace(self)
        other.corrections = standing(self.store, *self.corrected_as(), without=edit)
        return other

    @cached_property
    def report(self) -> StoredDocument | None:
        """The one that this is a plate or an appendix of, if all who see this may see that."""
        key = parts.report_of(self.store, self.key)
        report = as_last_read(self.store, key) if key else None
        return report if report and may_take(self.rule, report.rule) else None

    @cached_property
    def own_attributes(self) -> dict[str, Attribute]:
        """Without what it takes from its report."""
        found = self.load(found_attributes(self.kinds)).values
        return merge_attributes(self.paths, found, self.kinds, self.records, self.corrections)

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        merged = self.own_attributes
        if report := self.report:
            name = PurePosixPath(report.paths[0]).name
            pairs = self.load([GRID_PAIRS]).values.get(GRID_PAIRS) or []
            merged = with_report(merged, report.own_attributes, name, pairs)
            merged = cleared_of(merged, self.corrections, self.own_attributes)
        by_hand = self.corrections.get("access")
        holds = by_hand and conditions_of(self.rule) - {PUBLIC} == resolved(by_hand.value)
        source = phrase(
            t"set by {by_hand.author}" if by_hand and holds else "by folder, catalogue or default"
        )
        return merged | {"access": Attribute(self.rule, source)}

    def value(self, attribute: str) -> Any:
        return self.attributes[attribute].value if attribute in self.attributes else None

    @property
    def year(self) -> int | None:
        date = parse_date(str(self.value("date") or ""))
        return date.year if date else None

    def has_been_given(self, field: str | None) -> bool:
        """Whether an enricher that provides this field has read it."""
        return any(field in own for own in self.provides.values())

    def columns(self) -> dict[str, Attribute]:
        """What its catalogue records hold besides attributes."""
        return {
            name: Attribute(text, record.source)
            for record in self.records
            for name, text in record.data.get("columns", {}).items()
        }

    def items(self, field: str) -> Sequence[Item]:
        if field in self._tables:
            return [part.table for part in self.tables(field)]
        if field in self._holes:
            return [hole.now for hole in self.holes(field)]
        return corrected_items(self._found(field, Item), self.entered_items(field))

    def tables(self, field: str) -> list[Part]:
        """In reading order, and corrected. A field of any other kind has none."""
        if field in self._tables and self._tables[field] is None:
            self._tables[field] = as_parts([one.now for one in self.revised_tables(field)])
        return self._tables.get(field) or []

    @cached_property
    def _tables(self) -> dict[str, list[Part] | None]:
        return dict.fromkeys(table_fields(self.kinds))

    def revised_tables(self, field: str) -> list[Revised]:
        return revised_tables(self._found(field, Table), self._edits(field))

    def holes(self, field: str) -> list[Hole]:
        """Borehole logs, corrected. A field of any other kind has none."""
        if field in self._holes and self._holes[field] is None:
            self._holes[field] = revised_logs(self._found(field, BoreholeLog), self._edits(field))
        return self._holes.get(field) or []

    @cached_property
    def _holes(self) -> dict[str, list[Hole] | None]:
        return dict.fromkeys(log_fields(self.kinds))

    def _edits(self, field: str) -> list[tuple[int, Any]]:
        """Those of single items, each with its page."""
        return [
            (page, one.value)
            for name, one in self.corrections.items()
            if name.startswith(f"{field}:{(page := page_of(name) or 0)}:")
            and page <= self.page_count
        ]

    def entered_items(self, field: str) -> dict[int, Entries]:
        """By page, what people have confirmed."""
        named = ((name.partition(":"), one.value) for name, one in self.corrections.items())
        return {
            int(page): entries
            for (name, _, page), entries in named
            if name == field and page.isdecimal() and int(page) <= self.page_count
        }

    def siblings(self, viewer: Viewer) -> list[tuple[str, str]]:
        """Id and path of the other files of the same report."""
        rows = self.store.rows(
            "SELECT id, min(files.path), rule FROM current_links JOIN files USING (document) "
            "JOIN documents ON key = document WHERE current_links.record = ? AND key != ? "
            "AND describes AND state != 'gone' AND present AND chain IS NOT NULL "
            "GROUP BY key ORDER BY 2",
            self.records[0].key if self.records else None, self.key,
        )  # fmt: skip
        # That two plates belong together would tell of a report which this viewer may not see.
        by_name = parts.files_of(self.store, parts.report_of(self.store, self.key) or self.key)
        by_name = by_name if by_name and viewer.may_see(by_name[0][2]) else []
        files = {key: path for key, path, rule in (*by_name, *rows) if viewer.may_see(rule)}
        return [(key, display_path(path)) for key, path in files.items() if key != self.id]

    def load(self, fields: Collection[str]) -> Document:
        wanted = [name for name, own in self.provides.items() if not set(own).isdisjoint(fields)]
        with self.store.transaction(write=False):
            return assemble(self._results(wanted), self.page_count, fields)

    def page(self, number: int) -> Page:
        page = Page(number)
        for result in self._results(self.provides, number):
            page.values.update(result.values)
        return page

    def original(self) -> Path | None:
        """The file, if one of its paths still holds exactly what was read."""
        folder = Path(state.FOLDER.get(self.store) or "")
        for relative, expected in self.files.items():
            path = folder / os.fsdecode(relative)
            try:
                if path.resolve() == path and signature(path.stat()) == expected:
                    return path
            except OSError:
                continue
        return None

    def plain_text(self) -> str:
        """A form feed stands between pages."""
        return "\n\f".join(page.text for page in self.load(["text"]).pages) + "\n"

    def _found[Shape: Item](self, field: str, shape: type[Shape]) -> list[Shape]:
        """Unpacks one page at a time, since cells are bulky. A refined value replaces the first."""
        found: dict[int, list[Shape]] = {}
        with self.store.transaction(write=False):
            for result in self._results(n for n, own in self.provides.items() if field in own):
                if field in (values := result.values):
                    page = result.step.number
                    found[page] = list(found_items(values[field], page or None, shape))
        return [item for page in sorted(found) for item in found[page]]

    def _results(self, enrichers: Iterable[str], page: int | None = None) -> Iterator[Result]:
        for enricher in enrichers:
            yield from results.served(self.store, self.key, enricher, page)


def find_document(store: Store, viewer: Viewer, document_id: str) -> StoredDocument | None:
    """None for a document that is gone, not yet read, or not for this viewer."""
    with store.transaction(write=False):
        document = _stored(store, "id = ? AND present", document_id)
    return document if document and viewer.may_see(document.rule) else None


def follow_link(store: Store, viewer: Viewer, document_id: str) -> StoredDocument | None:
    """Also by an id that it had before, or by the id of its record or its transcript."""
    if document := find_document(store, viewer, document_id):
        return document
    others = store.column(
        "SELECT documents.id FROM former_ids JOIN documents ON key = document "
        "WHERE former_ids.id = ?1 UNION ALL SELECT * FROM (SELECT scan.id FROM documents own "
        "JOIN current_links USING (record) JOIN documents scan ON scan.key = document "
        "WHERE own.id = ?1 AND describes ORDER BY path) UNION ALL SELECT scanned.id "
        "FROM documents own JOIN transcriptions ON transcript = own.key "
        "JOIN documents scanned ON scanned.key = scan WHERE own.id = ?1",
        document_id,
    )
    return next(filter(None, (find_document(store, viewer, other) for other in others)), None)


def all_documents(store: Store, viewer: Viewer = OWNER) -> Iterator[StoredDocument]:
    """Those that have a file."""
    ids = store.column("SELECT id FROM documents WHERE present AND record IS NULL ORDER BY key")
    return filter(None, (find_document(store, viewer, key) for key in ids))


def handle_of(store: Store, name: str) -> Handle:
    """The document with this id, or at this path in the watched folder. It may be unread."""
    path = name.removeprefix(f"{state.FOLDER.get(store)}/").encode("utf-8", "surrogateescape")
    row = store.row(
        "SELECT key, id FROM documents JOIN files ON key = document WHERE path = ? "
        "AND state = 'here' UNION ALL SELECT key, id FROM documents WHERE id = ? AND present",
        path, path.decode(errors="replace"),
    )  # fmt: skip
    if row:
        return Handle(*row)
    if document := follow_link(store, OWNER, path.decode(errors="replace")):
        return Handle(document.key, document.id)
    raise BadInput(
        t"There is no document {name}.", "Give its id, or its path in the watched folder."
    )


def id_of(store: Store, key: int) -> str:
    return store.value("SELECT id FROM documents WHERE key = ?", key)


def paths_of(store: Store, key: int) -> list[str]:
    return list(map(display_path, _files(store, key)))


def as_last_read(store: Store, key: int) -> StoredDocument | None:
    """Also a document that is gone. None if it has never been read."""
    return _stored(store, "documents.key = ?", key)


def _files(store: Store, key: int) -> dict[bytes, str]:
    query = "SELECT path, signature FROM files WHERE document = ? AND state != 'gone' ORDER BY path"
    return store.mapping(query, key)


def _stored(store: Store, condition: str, parameter: object) -> StoredDocument | None:
    query = "SELECT documents.*, provides, kinds FROM documents JOIN chains ON chains.key = chain"
    if not (row := store.row(f"{query} WHERE {condition}", parameter)):
        return None
    return StoredDocument(
        store, row["key"], row["id"], row["content"], row["size"], _files(store, row["key"]),
        row["status"], results.problems_from(row["problems"]), row["pages"] or 0, row["rule"],
        json.loads(row["provides"]), _kinds(row["kinds"]),
    )  # fmt: skip


@lru_cache(16)
def _kinds(text: str) -> Kinds:
    return kinds_from(json.loads(text))
