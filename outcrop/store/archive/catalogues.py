"""Catalogues and their records."""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from outcrop.access.policy import UNOPENED, in_force
from outcrop.access.rules import PUBLIC, conditions_of, rule_text
from outcrop.access.viewers import Viewer
from outcrop.model.joining import record_names
from outcrop.model.records import NewRecord, RecordData
from outcrop.store import Store, state
from outcrop.store.access import marks
from outcrop.store.archive import corrections, links
from outcrop.store.work.indexing import log_change
from outcrop.store.work.queue import RECORD

Outcome = Literal["new", "changed", "unchanged"]


class Imported(NamedTuple):
    keys: list[int]
    counts: Counter[Outcome]


class Joined(NamedTuple):
    record: int
    document: int
    is_unopened: bool
    """The record says public and nothing else closes the file, but it names no exact path."""


def import_records(
    store: Store, who: Viewer, catalogue: str, records: Sequence[NewRecord]
) -> Imported:
    imported, changed = Imported([], Counter()), dict[int, set[str]]()
    with store.transaction():
        now = state.now(store)
        for record in records:
            # Row numbers recur in other catalogues; with the title too, it is a new export.
            old = store.row(
                "SELECT * FROM records WHERE identity = ?1 AND NOT is_sidecar "
                "AND (catalogue = ?2 OR data ->> 'title' = ?3) ORDER BY catalogue != ?2",
                record.identity, catalogue, record.data.get("title"),
            )  # fmt: skip
            has_other_files = old and json.loads(old["files"]) != record.files
            rule = kept_rule(record.rule, old, may_stay_open=not has_other_files)
            key, outcome = write(store, catalogue, record, rule, old)
            imported.keys.append(key)
            imported.counts[outcome] += 1
            if outcome != "unchanged":
                links.file_under(store, key, record_names(record.files, record.identifier))
                _queue_as_document(store, key, now)
                is_restated = not old or rule != old["rule"] or (has_other_files and rule == PUBLIC)
                changed[key] = {marks.record_source(key)} if is_restated else set()
            if record.rule:
                store.execute("UPDATE records SET stated = ? WHERE key = ?", now, key)
                own = store.value("SELECT key FROM documents WHERE record = ?", key)
                if marks.decision_on(store, own):  # which no longer stands in for the rule
                    changed.setdefault(key, set())
        if changed:
            paths = store.column("SELECT path FROM files WHERE state = 'here'")
            apply_changes(store, who, changed, paths)
    return imported


def kept_rule(stated: str | None, old: Any, *, may_stay_open: bool) -> str | None:
    """An export that lacks the column must not lift a restriction."""
    if stated or not old:
        return stated
    conditions = conditions_of(old["rule"]) - (set() if may_stay_open else {PUBLIC})
    return rule_text(conditions) if conditions else None


def write(
    store: Store, catalogue: str, record: NewRecord, rule: str | None, old: Any
) -> tuple[int, Outcome]:
    """`old` is the row of `records` that it updates, if there is one."""
    values = catalogue, json.dumps(record.data), rule, json.dumps(record.files)
    if old and values == tuple(old[name] for name in ("catalogue", "data", "rule", "files")):
        return old["key"], "unchanged"
    key = store.value(
        "INSERT INTO records (catalogue, data, rule, files, key, identity) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (key) "
        "DO UPDATE SET catalogue = ?1, data = ?2, rule = ?3, files = ?4 RETURNING key",
        *values, old and old["key"], record.identity,
    )  # fmt: skip
    return key, "changed" if old else "new"


def apply_changes(
    store: Store, who: Viewer, changed: Mapping[int, Set[str]], paths: Iterable[bytes]
) -> None:
    """Joins these paths again. `changed` holds, by record, the sources that were restated."""
    touched: dict[int, set[str]] = defaultdict(set)
    for path in paths:
        for key in store.column(
            "SELECT document FROM files WHERE path = ? AND state != 'gone'", path
        ):
            if links.link_file(store, key, path):
                touched[key] = set()
    own = store.rows(
        "SELECT record, key FROM documents WHERE record IN (SELECT value FROM json_each(?))",
        json.dumps(list(changed)),
    )
    for record, key in [*own, *links.scans_of(store, changed)]:
        touched[key] |= changed[record]
    for key, restated in touched.items():
        marks.refresh(store, key, who, restated)
    log_change(store, touched)
    links.show_records(store, {*changed, *links.records_ever_of(store, touched)})


def remove(store: Store, catalogue: str) -> int:
    """The files stay. So do the restrictions that it gave them, and people's corrections."""
    with store.transaction():
        records = store.column("SELECT key FROM records WHERE catalogue = ?", catalogue)
        scans = links.scans_of(store, records)
        own = store.mapping(
            "UPDATE documents SET present = 0, queue = NULL, record = NULL "
            "WHERE record IN (SELECT value FROM json_each(?)) RETURNING content, key",
            json.dumps(records),
        )
        for record, scan in scans:
            if key := own.get(f"record {record}"):
                corrections.pass_on(store, key, scan)
                store.execute(
                    "INSERT OR IGNORE INTO former_ids SELECT id, ? FROM documents WHERE key = ?",
                    scan, key,
                )  # fmt: skip
        log_change(store, own.values())
        store.execute(
            "DELETE FROM documents WHERE key IN (SELECT value FROM json_each(?)) "
            "AND key NOT IN (SELECT document FROM corrections)",
            json.dumps(list(own.values())),
        )
        store.execute("DELETE FROM records WHERE catalogue = ?", catalogue)
        documents = {scan for _, scan in scans}
        for key in documents:
            marks.refresh(store, key)
        log_change(store, documents)
        links.show_records(store, links.records_ever_of(store, documents))
    return len(records)


def sizes(store: Store) -> dict[str, int]:
    """The number of records in each imported catalogue."""
    return store.mapping("SELECT catalogue, count(*) FROM records WHERE NOT is_sidecar GROUP BY 1")


def joined(store: Store, records: Collection[int]) -> list[Joined]:
    rows = store.rows(
        "SELECT DISTINCT current_links.record, document, records.rule = 'public' "
        "AND documents.rule = 'internal' FROM current_links JOIN documents ON documents.key = document "
        "JOIN records ON records.key = current_links.record "
        "WHERE present AND current_links.record IN (SELECT value FROM json_each(?))",
        json.dumps(list(records)),
    )
    return [
        Joined(r, key, bool(may_be) and _is_only_unopened(store, key)) for r, key, may_be in rows
    ]


def data_of(store: Store, key: int) -> RecordData | None:
    """Of the record that this document stands for."""
    query = (
        "SELECT data FROM records JOIN documents ON record = records.key WHERE documents.key = ?"
    )
    return json.loads(text) if (text := store.value(query, key)) else None


def _is_only_unopened(store: Store, key: int) -> bool:
    closings = in_force(marks.recorded(store, key), marks.decision_on(store, key))
    return all(mark.source == UNOPENED for mark in closings)


def _queue_as_document(store: Store, record: int, now: float) -> None:
    """It is found by its words at once, and by meaning when the chain has had time for it."""
    key = store.value(
        "INSERT INTO documents (id, content, size, arrived, queue, chain, status, record, named) "
        "VALUES (?1, 'record ' || ?2, 0, 0, ?3, 0, 'ok', ?2, ?4) ON CONFLICT (content) DO UPDATE "
        "SET queue = ?3, chain = 0, pages = NULL, revision = revision + 1 RETURNING key",
        secrets.token_hex(6), record, RECORD, now,
    )  # fmt: skip
    store.execute("DELETE FROM results WHERE document = ?", key)
