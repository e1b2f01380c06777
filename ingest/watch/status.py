"""The state of the archive and of the work on it, read from the store."""

import json
import time
from collections import deque
from pathlib import Path
from typing import Any

from outcrop.access import Viewer
from outcrop.chain import OPENING
from outcrop.runtime.services.service import is_locked
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.records import display_path

LISTED = 200
SPEED_WINDOW = 60.0
BYTES_PER_PAGE = 80_000
"""A first guess, until some documents have been opened."""


def lock_path(settings: Settings) -> Path:
    return settings.private_folder("run") / "ingest.lock"


def unindexed(store: Store) -> int:
    """Changes that searches do not see yet."""
    return store.value(
        "SELECT count(*) FROM changes "
        "WHERE position > coalesce((SELECT min(cursor) FROM generations WHERE role IN ('live', 'next')), 0)"
    )


def refusal_problem(reason: str) -> dict[str, Any]:
    return {
        "enricher": None,
        "page": None,
        "cause": f"The index refused a value ({reason}), so only its words are searchable.",
        "remedy": "Repair the plugin that made it, then run `outcrop retry`.",
    }


class Speedometer:
    """Keeps the pages a second of the last minute's work in the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._samples: deque[tuple[float, int]] = deque()

    def tick(self, pages_read: int, working: bool) -> None:
        now = time.monotonic()
        if not working:
            self._samples.clear()
        elif not self._samples or now - self._samples[-1][0] > 2:
            self._samples.append((now, pages_read))
            while now - self._samples[0][0] > SPEED_WINDOW:
                self._samples.popleft()
            (start, before), (_, after) = self._samples[0], self._samples[-1]
            if after > before:
                self._store.set("speed", round((after - before) / (now - start), 2))


def progress(store: Store) -> tuple[int, int]:
    """Documents in the queue, and about how many pages are left in them."""
    size, pages = store.row("SELECT total(size), total(pages) FROM documents WHERE pages AND size")
    documents, left = store.row(
        "SELECT count(*), total(coalesce(pages, max(1, size / ?)) - coalesce((SELECT max(number) "
        "FROM results WHERE document = key AND enricher = 'layer' AND draft), 0)) "
        "FROM documents WHERE queue IS NOT NULL AND present",
        size / pages if pages else BYTES_PER_PAGE,
    )
    return documents, round(left)


def status(settings: Settings, store: Store, viewer: Viewer) -> dict[str, Any]:
    if not viewer.sees_all:
        raise PermissionError("the status tells of every file")
    with store.transaction(write=False):
        visible = (
            "WITH visible AS (SELECT documents.*, "
            "position > coalesce((SELECT cursor FROM generations WHERE role = 'live'), 0) AS unindexed, "
            "(SELECT max(refusal) FROM projected INDEXED BY projected_refusals "
            "WHERE projected.id = documents.id AND refusal IS NOT NULL) AS refusal "
            "FROM documents JOIN changes USING (id) WHERE present AND record IS NULL) "
        )

        def select(query: str) -> list[Any]:
            return store.rows(visible + query)

        def listed(condition: str) -> list[dict[str, Any]]:
            rows = select(f"SELECT * FROM visible WHERE {condition} ORDER BY key LIMIT {LISTED}")
            return [{**row, "paths": _paths(store, row["key"])} for row in rows]

        counts = dict.fromkeys(("ok", "partial", "failed", "queued", "indexing"), 0)
        groups = select(
            "SELECT CASE WHEN queue = 1 THEN 'queued' WHEN unindexed THEN 'indexing' "
            "WHEN refusal IS NOT NULL THEN 'partial' ELSE status END AS state, count(*), "
            "total(pages), total(json_array_length(poor_pages)) FROM visible GROUP BY state"
        )
        counts |= {state: count for state, count, _, _ in groups}
        running, (queue, pages_left) = is_locked(lock_path(settings)), progress(store)
        paused = store.get("paused", False)
        speed = store.get("speed", 0) if running and queue and not paused else 0
        return {
            "folder": store.get("folder"),
            "running": running,
            "paused": paused,
            "rerun_held": store.get("rerun_held", False),
            "notices": store.column("SELECT message FROM notices ORDER BY topic"),
            "documents": counts,
            "pages": int(sum(pages for state, _, pages, _ in groups if state in ("ok", "partial"))),
            "queue": queue,
            "pages_per_second": speed,
            "seconds_left": round(pages_left / speed) if speed else None,
            "enrichers": {
                name.strip("()"): {
                    "steps": steps,
                    "seconds_per_page": round(seconds / (pages or 1), 4),
                }
                for name, steps, pages, seconds in store.rows(
                    "SELECT * FROM timings ORDER BY enricher != ?, rowid", OPENING
                )
            },
            "waiting_count": store.value("SELECT count(*) FROM waiting"),
            "waiting": [
                {"path": display_path(path), "reason": reason}
                for path, reason in store.rows(f"SELECT * FROM waiting LIMIT {LISTED}")
            ],
            "failures": [
                {
                    "id": row["id"],
                    "paths": row["paths"],
                    "status": "partial" if row["status"] == "ok" else row["status"],
                    "problems": json.loads(row["problems"])[:20]
                    + ([refusal_problem(row["refusal"])] if row["refusal"] else []),
                }
                for row in listed("queue IS NOT 1 AND (status != 'ok' OR refusal IS NOT NULL)")
            ],
            "poor_page_count": int(sum(poor for _, _, _, poor in groups)),
            "poor_pages": [
                {"id": row["id"], "paths": row["paths"], "pages": json.loads(row["poor_pages"])}
                for row in listed("poor_pages != '[]'")
            ],
            "stamped": [
                {"id": row["id"], "paths": row["paths"], "page": row["stamped_page"]}
                for row in listed("stamped_page AND rule = 'public'")
            ],
            "duplicates": [
                {"id": row["id"], "paths": row["paths"]}
                for row in listed(
                    "key IN (SELECT document FROM files WHERE present "
                    "GROUP BY document HAVING count(*) > 1)"
                )
            ],
        }


def _paths(store: Store, key: int) -> list[str]:
    query = "SELECT path FROM files WHERE document = ? AND present ORDER BY path"
    return [display_path(path) for path in store.column(query, key)]
