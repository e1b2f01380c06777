"""Catalogues and their records."""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from outcrop.access.policy import UNOPENED, in_force
from outcrop.access.rules import PUBLIC, conditions_of, rule_text
from outcrop.access.viewers import OUTCROP, Viewer
from outcrop.model.joining import record_names
from outcrop.model.records import NewRecord, RecordData
from outcrop.store import Store, state
from outcrop.store.access import audit, marks
from outcrop.store.archive import corrections, links
from outcrop.store.work.indexing import log_change
from outcrop.store.work.queue import RECORD

Outcome = Literal["new", "changed", "unchanged"]


class StoredRecord(NamedTuple):
    key: int
    catalogue: str
    identity: str
    data: RecordData
    files: list[str]


class Update(NamedTuple):
    """The stored record that a new one takes the place of."""

    key: int
    is_certain: bool
    """If they may be two reports, the new one lifts no restriction and inherits no opening."""


class Imported(NamedTuple):
    keys: list[int]
    counts: Counter[Outcome]
    still_closed: list[int]
    """The places of uncertain updates that keep a restriction which they do not state."""


class Joined(NamedTuple):
    record: int
    document: int
    is_unopened: bool
    """The record says public and nothing else closes the file, but it names no exact path."""


def candidates(store: Store, identities: Collection[str]) -> list[StoredRecord]:
    """Those with one of these identities, and those that only their title and imprint identify."""
    rows = store.execute(
        "SELECT key, catalogue, identity, data, files FROM records WHERE NOT is_sidecar AND "
        "(identity IN (SELECT value FROM json_each(?)) OR identity GLOB '[[][''\"]*]')",
        json.dumps(list(identities)),
    )
    return [StoredRecord(k, c, i, json.loads(data), json.loads(f)) for k, c, i, data, f in rows]


def import_records(
    store: Store, who: Viewer, catalogue: str, records: Sequence[NewRecord],
    updates: Mapping[int, Update],
) -> Imported:  # fmt: skip
    """`updates` are by the place in `records`. All others are new."""
    imported, changed = Imported([], Counter(), []), dict[int, set[str]]()
    with store.transaction():
        now = state.now(store)
        for place, record in enumerate(records):
            old_key, is_certain = updates.get(place, (None, True))
            old = store.row("SELECT * FROM records WHERE key = ?", old_key)
            has_other_files = old and json.loads(old["files"]) != record.files
            rule = kept_rule(record.rule, old, may_stay_open=is_certain and not has_other_files)
            lifted = set() if is_certain else conditions_of(old["rule"]) - conditions_of(rule)
            if kept := lifted - {PUBLIC}:
                rule = rule_text(kept | conditions_of(rule) - {PUBLIC})
                imported.still_closed.append(place)
            key, outcome = write(store, catalogue, record, rule, old)
            imported.keys.append(key)
            imported.counts[outcome] += 1
            if outcome != "unchanged":
                links.file_under(store, key, record_names(record.files, record.identifier))
                _queue_as_document(store, key, now)
                is_restated = not old or rule != old["rule"] or (has_other_files and rule == PUBLIC)
                changed[key] = {marks.record_source(key)} if is_restated and not kept else set()
            elif old["catalogue"] != catalogue:
                changed[key] = set()
            if record.rule:
                store.execute("UPDATE records SET stated = ? WHERE key = ?", now, key)
                own = store.value("SELECT key FROM documents WHERE record = ?", key)
                if marks.decision_on(store, own):  # which no longer stands in for the rule
                    changed.setdefault(key, set())
        if changed:
            apply_changes(store, who, changed, _paths(store))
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
    values = json.dumps(record.data), rule, json.dumps(record.files), record.identity, catalogue
    before = old and tuple(old[name] for name in ("data", "rule", "files", "identity", "catalogue"))
    if values == before:
        return old["key"], "unchanged"
    key = store.value(
        "INSERT INTO records (data, rule, files, identity, catalogue, key) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (key) DO UPDATE "
        "SET data = ?1, rule = ?2, files = ?3, identity = ?4, catalogue = ?5 RETURNING key",
        *values, old and old["key"],
    )  # fmt: skip
    # Another name for its catalogue is no reason to read a record again.
    return key, "new" if not old else "unchanged" if values[:-1] == before[:-1] else "changed"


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


def remove(store: Store, catalogue: str, who: Viewer = OUTCROP) -> int:
    """The files stay. So do the restrictions that it gave them, and people's corrections."""
    with store.transaction():
        records = store.column("SELECT key FROM records WHERE catalogue = ?", catalogue)
        _remove(store, who, records)
    return len(records)


def remove_part(store: Store, who: Viewer, records: Collection[int]) -> None:
    """Their files may then fit other records of the same catalogue."""
    with store.transaction():
        _remove(store, who, records)
        apply_changes(store, who, {}, _paths(store))


def _remove(store: Store, who: Viewer, records: Collection[int]) -> None:
    scans, listed = links.scans_of(store, records), json.dumps(list(records))
    shown = "SELECT key FROM documents WHERE record IN (SELECT value FROM json_each(?))"
    audit.keep_names(store, store.column(shown, listed))
    own = store.mapping(
        "UPDATE documents SET present = 0, queue = NULL, record = NULL "
        "WHERE record IN (SELECT value FROM json_each(?)) RETURNING content, key",
        listed,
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
    store.execute("DELETE FROM records WHERE key IN (SELECT value FROM json_each(?))", listed)
    documents = {scan for _, scan in scans}
    for key in documents:
        marks.refresh(store, key, who)
    log_change(store, documents)
    links.show_records(store, links.records_ever_of(store, documents))


def _paths(store: Store) -> list[bytes]:
    return store.column("SELECT path FROM files WHERE state = 'here'")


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
