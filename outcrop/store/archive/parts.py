"""Which files are plates or appendices of which report."""

import os
from collections.abc import Mapping

from outcrop.store import Store
from outcrop.store.work.indexing import log_change

LISTED = 200
_REPORTS = (
    "SELECT DISTINCT whole.document FROM files own JOIN parts USING (path) "
    "JOIN files whole ON whole.path = report JOIN documents ON key = whole.document "
    "WHERE own.document = ?1 AND own.state != 'gone' AND whole.state != 'gone' "
    "AND key != ?1 AND present AND chain IS NOT NULL"
)


def save(store: Store, reports: Mapping[str, str]) -> None:
    """Takes the path of every part in the archive, with that of its report."""
    now = {os.fsencode(part): os.fsencode(report) for part, report in reports.items()}
    before = store.mapping("SELECT path, report FROM parts")
    if not (changed := {path for path, _ in now.items() ^ before.items()}):
        return
    with store.transaction():
        store.connection.executemany("DELETE FROM parts WHERE path = ?", zip(changed))
        rows = ((path, now[path]) for path in changed if path in now)
        store.connection.executemany("INSERT INTO parts VALUES (?, ?)", rows)
        query = "SELECT document FROM files WHERE path = ? AND state != 'gone'"
        log_change(store, [key for path in changed for key in store.column(query, path)])


def report_of(store: Store, key: int) -> int | None:
    """A standard appendix that lies with several reports belongs to none."""
    reports = store.column(f"{_REPORTS} LIMIT 2", key)
    return reports[0] if len(reports) == 1 else None


def files_of(store: Store, report: int) -> list[tuple[str, bytes, str]]:
    """Id, path and rule of a report and of its first parts."""
    rows = store.rows(
        "SELECT id, min(path), rule FROM documents JOIN files ON document = key WHERE key IN "
        "(SELECT ?1 UNION SELECT part.document FROM files whole JOIN parts ON report = whole.path "
        "JOIN files part ON part.path = parts.path AND part.state != 'gone' "
        "WHERE whole.document = ?1 AND whole.state != 'gone') "
        "AND state != 'gone' AND present AND chain IS NOT NULL "
        "GROUP BY key ORDER BY key != ?1, length(min(path)), 2 LIMIT ?2",
        report, LISTED,
    )  # fmt: skip
    return [(document_id, path, rule) for document_id, path, rule in rows]
