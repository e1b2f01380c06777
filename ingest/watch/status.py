"""The state of the archive and of the work on it, read from the store."""

import time
from collections import deque
from pathlib import Path
from typing import TypedDict

from ingest.watch.conditions import Activity, activity, standing_notices
from outcrop.access.viewers import Viewer
from outcrop.model.messages import MessageJson, ProblemJson
from outcrop.model.paths import display_path
from outcrop.runtime.services.service import is_locked
from outcrop.settings import Settings
from outcrop.store import Store, state
from outcrop.store.archive import corrections, ledger, sidecars, succession
from outcrop.store.work import chains, overview, queue
from outcrop.store.work.overview import LISTED

SPEED_WINDOW = 60.0
STATES = ("ok", "partial", "failed", "queued", "indexing", "enriching")
SEARCHABLE = ("ok", "partial", "enriching")


class Timing(TypedDict):
    steps: int
    seconds_per_page: float


class Waiting(TypedDict):
    path: str
    reason: str
    remedy: str


class Named(TypedDict):
    id: str
    paths: list[str]


class Failure(Named):
    status: str
    problems: list[ProblemJson]


class PoorPages(Named):
    pages: list[int]


class Stamped(Named):
    page: int | None


class ClosedAgain(Named):
    """A document that is more closed than a person last set it."""

    rule: str
    was: str | None


class StrayCorrections(TypedDict):
    id: str
    path: str | None
    changes: corrections.Changes
    successor_id: str | None
    successor_path: str | None


class UnplacedCorrections(TypedDict):
    id: str
    edit: int
    page: int
    changes: corrections.Changes


class Status(TypedDict):
    folder: str | None
    activity: Activity
    running: bool
    paused: bool
    rerun_held: bool
    notices: list[str]
    notice_codes: list[MessageJson]
    documents: dict[str, int]
    records_without_scan: int
    pages: int
    queue: int
    pages_per_second: float
    seconds_left: int | None
    enrichers: dict[str, Timing]
    waiting_count: int
    waiting: list[Waiting]
    failure_count: int
    failures: list[Failure]
    poor_page_count: int
    poor_pages: list[PoorPages]
    stamped: list[Stamped]
    duplicate_count: int
    duplicates: list[Named]
    lone_sidecars: list[str]
    closed_again: list[ClosedAgain]
    stray_corrections: list[StrayCorrections]
    unplaced_corrections: list[UnplacedCorrections]


def lock_path(settings: Settings) -> Path:
    return settings.private_folder("run") / "ingest.lock"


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
                state.SPEED.set(self._store, round((after - before) / (now - start), 2))


def status(settings: Settings, store: Store, viewer: Viewer, *, first_failure: int = 0) -> Status:
    if not viewer.sees_all:
        raise PermissionError("the status tells of every file")
    with store.transaction(write=False):
        tallies, backlog = overview.tallies(store), queue.backlog(store)
        running, paused = is_locked(lock_path(settings)), state.PAUSED.get(store)
        speed = state.SPEED.get(store) if running and backlog.pages and not paused else 0
        waiting_count, waiting = ledger.waiting_files(store, LISTED)
        messages = list(standing_notices(store, running=running).values())
        messages += sidecars.problems(store, LISTED)
        return {
            "folder": state.FOLDER.get(store),
            "activity": activity(store, running=running),
            "running": running,
            "paused": paused,
            "rerun_held": state.RERUN_HELD.get(store) and queue.has_outdated(store),
            "notices": list(map(str, messages)),
            "notice_codes": [message.as_json() for message in messages],
            "documents": {n: tallies[n].documents if n in tallies else 0 for n in STATES},
            "records_without_scan": overview.count_unscanned(store),
            "pages": int(sum(t.pages for name, t in tallies.items() if name in SEARCHABLE)),
            "queue": backlog.documents,
            "pages_per_second": speed,
            "seconds_left": round(backlog.pages / speed) if speed else None,
            "enrichers": {
                name.strip("()"): Timing(
                    steps=steps, seconds_per_page=round(seconds / (pages or 1), 4)
                )
                for name, (steps, pages, seconds) in chains.timings(store).items()
            },
            "waiting_count": waiting_count,
            "waiting": [
                {"path": display_path(p), "reason": why.cause, "remedy": why.remedy}
                for p, why in waiting.items()
            ],
            "failure_count": overview.count(store, "troubled"),
            "failures": [
                {
                    "id": one.id,
                    "paths": one.paths,
                    "status": "partial" if one.status == "ok" else one.status,
                    "problems": [problem.as_json() for problem in one.problems],
                }
                for one in overview.listed(store, "troubled", first_failure)
            ],
            "poor_page_count": int(sum(tally.poor_pages for tally in tallies.values())),
            "poor_pages": [
                {"id": one.id, "paths": one.paths, "pages": one.poor_pages}
                for one in overview.listed(store, "poor")
            ],
            "stamped": [
                {"id": one.id, "paths": one.paths, "page": one.stamped_page}
                for one in overview.listed(store, "stamped")
            ],
            "duplicate_count": overview.count(store, "duplicate"),
            "duplicates": [
                {"id": one.id, "paths": one.paths} for one in overview.listed(store, "duplicate")
            ],
            "lone_sidecars": sidecars.alone(store, LISTED),
            "closed_again": [
                {"id": one.id, "paths": one.paths, "rule": one.rule, "was": one.overruled}
                for one in overview.listed(store, "overruled")
            ],
            "stray_corrections": [
                {
                    "id": one.id,
                    "path": one.path,
                    "changes": one.changes,
                    "successor_id": one.successor_id,
                    "successor_path": one.successor_path,
                }
                for one in succession.strays(store, LISTED)
            ],
            "unplaced_corrections": [
                {"id": one.document_id, "edit": one.edit, "page": one.page, "changes": one.changes}
                for one in corrections.unplaced(store, LISTED)
            ],
        }
