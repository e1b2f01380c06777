"""Imports a catalogue file, and says what came of each row."""

import json
from pathlib import Path
from typing import Any

from ingest.catalogue.formats import read_tables
from ingest.catalogue.records import write_records
from ingest.catalogue.rows import Choices, read_records
from outcrop.access import Viewer
from outcrop.errors import BadInput
from outcrop.store import Store


def import_catalogue(
    store: Store, who: Viewer, path: Path, choices: Choices, *, name: str | None = None,
    dry_run: bool = False,
) -> dict[str, Any]:  # fmt: skip
    reading = read_records(read_tables(path, choices.columns, choices.crs), choices)
    if not reading.records:
        why = ": ".join(reading.skipped[0]) if reading.skipped else "it has no rows"
        raise BadInput(
            f"{path.name} holds no record ({why}).",
            "Check the file, or name its columns, as in --column title=Benennung.",
        )
    name = name or path.resolve().name
    with store.transaction():
        store.execute("SAVEPOINT trial")
        keys, counts = write_records(store, who, name, reading.records)
        joined = store.rows(
            "SELECT current_links.record, document FROM current_links JOIN documents "
            "ON key = document WHERE present AND current_links.record IN (SELECT value FROM json_each(?))",
            json.dumps(keys),
        )
        if dry_run:
            store.execute("ROLLBACK TO trial")
    with_scan = {record for record, _ in joined}
    problems = [(r.where, problem) for r in reading.records for problem in r.problems]
    return {
        "catalogue": name,
        "records": len(reading.records),
        "footprints": sum("footprint" in record.data for record in reading.records),
        **counts,
        "joined_records": len(with_scan),
        "joined_files": len({document for _, document in joined}),
        "columns": reading.columns,
        "restrictions": [
            {"value": value, "rule": rule, "understood": understood, "rows": count}
            for (value, rule, understood), count in reading.restrictions.most_common()
        ],
        "skipped": [{"where": where, "cause": cause} for where, cause in reading.skipped],
        "problems": [{"where": where, "cause": cause} for where, cause in problems],
        "unmatched": [
            {"where": r.where, "name": "; ".join(r.files) or r.identifier or r.data["title"]}
            for r, key in zip(reading.records, keys)
            if key not in with_scan
        ],
    }
