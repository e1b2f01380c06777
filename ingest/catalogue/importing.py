"""Imports a catalogue file, and says what came of each row."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ingest.catalogue.formats import read_tables
from ingest.catalogue.matching import match
from ingest.catalogue.questions import Unclear, topic_of
from ingest.catalogue.report import AccessChange, ImportReport, JoinedFile, Named
from ingest.catalogue.rows import Choices, Reading, read_records
from outcrop.access.rules import PUBLIC, admits_no_more
from outcrop.access.viewers import Viewer
from outcrop.model.phrases import phrase
from outcrop.model.records import NewRecord
from outcrop.store import Store
from outcrop.store.archive import catalogue_overview, catalogues
from outcrop.store.archive.corrections import correct
from outcrop.store.archive.documents import id_of, paths_of

STILL_CLOSED = phrase(
    "it keeps the restriction of the record that it replaces, which may be another report; "
    "if it is the same, import again"
)


@dataclass
class Options:
    """What the person who imports has said about the file's place in the archive."""

    name: str | None = None
    separate: bool = False
    open_joined: bool = False
    remove_missing: bool = False


def import_catalogue(
    store: Store, who: Viewer, path: Path, choices: Choices, *, dry_run: bool = False,
    **options: Any,
) -> ImportReport:  # fmt: skip
    tables = read_tables(path, choices.columns, choices.crs, choices.meanings)
    reading = read_records(tables, choices)
    with store.trial() if dry_run else store.transaction():
        return import_reading(store, who, reading, path.resolve().name, Options(**options))


def import_reading(
    store: Store, who: Viewer, reading: Reading, file_name: str, options: Options
) -> ImportReport:
    """Within a transaction, which the caller may still roll back."""
    if not reading.records:
        raise _no_record(reading, file_name)
    name, rules_before = options.name or file_name, catalogue_overview.rules(store)
    stored = catalogues.candidates(store, [record.identity for record in reading.records])
    stored = [old for old in stored if old.catalogue == name or not options.separate]
    matching = match(reading.records, stored, name, is_named=bool(options.name))
    keys, counts, still_closed = catalogues.import_records(
        store, who, name, reading.records, matching.updates
    )
    missing = catalogue_overview.titles_besides(store, name, keys)
    if options.remove_missing and missing:
        catalogues.remove_part(store, who, missing)
    joined, records = catalogues.joined(store, keys), dict(zip(keys, reading.records))
    loose = {one.document: records[one.record] for one in joined if one.is_unopened}
    if options.open_joined and loose:
        correct(store, who, [id_of(store, key) for key in loose], {"access": PUBLIC})
    for place in still_closed:
        reading.records[place].problems.append(STILL_CLOSED)
    with_scan = {one.record for one in joined}
    return {
        "catalogue": name,
        "records": len(reading.records),
        "footprints": sum("footprint" in record.data for record in reading.records),
        "new": counts["new"],
        "changed": counts["changed"],
        "unchanged": counts["unchanged"],
        "updated": matching.updated,
        "kept_apart": matching.kept_apart,
        "joined_records": len(with_scan),
        "joined_files": len({one.document for one in joined}),
        "columns": reading.columns,
        "restrictions": [
            {"value": value, "rule": rule, "understood": understood, "rows": count}
            for (value, rule, understood), count in reading.restrictions.most_common()
        ],
        "skipped": [{"where": at, "cause": cause, "topic": None} for at, cause in reading.skipped],
        "problems": [
            {"where": record.where, "cause": one, "topic": topic_of(one)}
            for record in reading.records
            for one in record.problems
        ],
        "unmatched": [_unmatched(one) for key, one in records.items() if key not in with_scan],
        "loosely_joined": [_joined_file(store, key, record) for key, record in loose.items()],
        "opened": len(loose) if options.open_joined else 0,
        "missing": list(missing.values()),
        "removed": len(missing) if options.remove_missing else 0,
        "access": _access_changes(store, rules_before),
    }


def _no_record(reading: Reading, file_name: str) -> Unclear:
    cause = phrase(t"{file_name} holds no record (it has no rows).")
    if reading.skipped:
        where, why = reading.skipped[0]
        cause = phrase(t"{file_name} holds no record ({where}: {why}).")
    return Unclear("columns", cause, phrase("Check the file, or say what its columns hold."))


def _unmatched(record: NewRecord) -> Named:
    title = record.data.get("title", "")
    return Named(
        where=record.where, name="; ".join(record.files) or record.identifier or title, title=title
    )


def _joined_file(store: Store, key: int, record: NewRecord) -> JoinedFile:
    path, title = paths_of(store, key)[0], record.data.get("title", "")
    return JoinedFile(where=record.where, name=path, title=title, id=id_of(store, key))


def _access_changes(store: Store, before: Mapping[int, str]) -> list[AccessChange]:
    after = catalogue_overview.rules(store)
    changed = [key for key, rule in before.items() if after.get(key, rule) != rule]
    changes = [
        AccessChange(
            id=one.id, content=one.content, name=one.name, before=before[one.key],
            after=after[one.key], opens=not admits_no_more(after[one.key], before[one.key]),
        )
        for one in catalogue_overview.shown(store, changed)
    ]  # fmt: skip
    return sorted(changes, key=lambda change: (not change["opens"], change["name"]))
