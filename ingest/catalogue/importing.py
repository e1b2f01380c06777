"""Imports a catalogue file, and says what came of each row."""

from pathlib import Path
from typing import TypedDict

from ingest.catalogue.formats import read_tables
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
    dry_run: bool = False, open_joined: bool = False,
) -> ImportReport:  # fmt: skip
    reading = read_records(read_tables(path, choices.columns, choices.crs), choices)
    if not reading.records:
        why = ": ".join(reading.skipped[0]) if reading.skipped else "it has no rows"
        raise BadInput(
            f"{path.name} holds no record ({why}).",
            "Check the file, or name its columns, as in --column title=Benennung.",
        )
    name = name or path.resolve().name
    with store.trial() if dry_run else store.transaction():
        keys, counts = catalogues.import_records(store, who, name, reading.records)
        joined, records = catalogues.joined(store, keys), dict(zip(keys, reading.records))
        loose = {one.document: records[one.record].where for one in joined if one.is_unopened}
        loosely_joined = [
            Named(where=at, name=paths_of(store, key)[0]) for key, at in loose.items()
        ]
        if open_joined and loose:
            correct(store, who, [id_of(store, key) for key in loose], {"access": PUBLIC})
    with_scan = {one.record for one in joined}
    return {
        "catalogue": name,
        "records": len(reading.records),
        "footprints": sum("footprint" in record.data for record in reading.records),
        "new": counts["new"],
        "changed": counts["changed"],
        "unchanged": counts["unchanged"],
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
