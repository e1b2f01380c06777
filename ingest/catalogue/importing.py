"""Imports a catalogue file, and says what came of each row."""

from pathlib import Path
from typing import TypedDict

from ingest.catalogue.formats import read_tables
from ingest.catalogue.matching import match
from ingest.catalogue.rows import Choices, read_records
from outcrop.access.rules import PUBLIC
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.archive import catalogues
from outcrop.store.archive.corrections import correct
from outcrop.store.archive.documents import id_of, paths_of


class Restriction(TypedDict):
    value: str
    rule: str
    """Empty for a condition of use."""
    understood: bool
    rows: int


class Fault(TypedDict):
    where: str
    cause: str


class Named(TypedDict):
    where: str
    name: str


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
    loosely_joined: list[Named]
    """Files of public records that name no exact path. They stay internal unless they are opened."""
    opened: int


def import_catalogue(
    store: Store, who: Viewer, path: Path, choices: Choices, *, name: str | None = None,
    dry_run: bool = False, open_joined: bool = False, separate: bool = False,
) -> ImportReport:  # fmt: skip
    reading = read_records(read_tables(path, choices.columns, choices.crs), choices)
    if not reading.records:
        why = ": ".join(reading.skipped[0]) if reading.skipped else "it has no rows"
        raise BadInput(
            f"{path.name} holds no record ({why}).",
            "Check the file, or name its columns, as in --column title=Benennung.",
        )
    is_named, name = bool(name), name or path.resolve().name
    with store.trial() if dry_run else store.transaction():
        stored = catalogues.candidates(store, [record.identity for record in reading.records])
        stored = [old for old in stored if old.catalogue == name or not separate]
        matching = match(reading.records, stored, name, is_named=is_named)
        keys, counts, still_closed = catalogues.import_records(
            store, who, name, reading.records, matching.updates
        )
        joined, records = catalogues.joined(store, keys), dict(zip(keys, reading.records))
        loose = {one.document: records[one.record].where for one in joined if one.is_unopened}
        loosely_joined = [
            Named(where=at, name=paths_of(store, key)[0]) for key, at in loose.items()
        ]
        if open_joined and loose:
            correct(store, who, [id_of(store, key) for key in loose], {"access": PUBLIC})
    for place in still_closed:
        reading.records[place].problems.append(
            "it keeps the restriction of the record that it replaces, which may be another report; "
            "if it is the same, import again"
        )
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
        "skipped": [{"where": where, "cause": cause} for where, cause in reading.skipped],
        "problems": [
            {"where": r.where, "cause": one} for r in reading.records for one in r.problems
        ],
        "unmatched": [
            {"where": r.where, "name": "; ".join(r.files) or r.identifier or r.data["title"]}
            for r, key in zip(reading.records, keys)
            if key not in with_scan
        ],
        "loosely_joined": loosely_joined,
        "opened": len(loose) if open_joined else 0,
    }
