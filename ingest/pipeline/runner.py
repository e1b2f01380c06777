"""Takes documents from the queue and keeps every worker busy with their tasks."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from ingest.pipeline.drafts import Outdated
from ingest.pipeline.job import FindBeside, Job
from ingest.pipeline.pool import AnyPool, Lost
from ingest.pipeline.tasks import FileChanged
from ingest.readers.passwords import known_passwords
from outcrop.chain import Chain
from outcrop.chain.results import Result
from outcrop.errors import Unavailable
from outcrop.model.messages import Message
from outcrop.runtime.logs import log
from outcrop.settings import Settings
from outcrop.store import Store, StoreBusy
from outcrop.store.archive import ledger
from outcrop.store.work.notices import notify
from outcrop.store.work.queue import queued, still_queued

LONGEST_WAIT = 30.0


class Runner:
    """Jobs take turns task by task, so a short file never waits for a long one to end."""

    def __init__(
        self, settings: Settings, store: Store, chain: Chain, folder: Path, pool: AnyPool,
        on_published: Callable[[int], None], *, words_first: bool = True,
        find_beside: FindBeside = ledger.files_beside,
    ) -> None:  # fmt: skip
        self._words_first, self._find_beside = words_first, find_beside
        self._settings, self._store, self._chain = settings, store, chain
        self._folder, self._pool, self._on_published = folder, pool, on_published
        self._jobs: deque[Job] = deque()
        self._wanted: set[int] = set()
        self._looked = 0.0
        self.pages_read = 0
        self.delays: dict[int, tuple[float, float, Exception]] = {}
        """Documents that wait: until when, for how long this time, and why."""
        self._obstacles: dict[int, Message] = {}
        """What is away, for each of those that wait for a service or a disk."""

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    @property
    def is_working(self) -> bool:
        """Whether there is work besides trying a delayed document again."""
        return any(job.key not in self.delays or job.has_advanced for job in self._jobs)

    def has_delayed_work(self) -> bool:
        return bool(self.delays) and bool(queued(self._store, 1))

    def is_drained(self) -> bool:
        return self.is_idle and not queued(self._store, 1, self.delays)

    def turn(self, timeout: float) -> None:
        """Hands out what can be started, and takes in what the workers report in that time."""
        try:
            self._admit()
            self._hand_out()
            for job, event in self._pool.events(timeout):
                if job in self._jobs:
                    self._take(job, event)
            self._hand_out()
            self._notice_obstacles()
        except StoreBusy:
            self._jobs.clear()  # they resume from what the store holds
            raise

    def use(self, chain: Chain) -> None:
        """Goes on with another chain, in fresh workers."""
        self._chain = chain
        self._jobs.clear()
        self._pool.restart()

    def look_again(self) -> None:
        self._looked = 0.0

    def _admit(self) -> None:
        now = time.monotonic()
        if self._jobs and now - self._looked < 0.5:
            return
        self._looked = now
        if self.delays:  # a document may be deleted while it waits
            self.delays = {key: self.delays[key] for key in still_queued(self._store, self.delays)}
            self._obstacles = {k: why for k, why in self._obstacles.items() if k in self.delays}
        delayed = [key for key, (until, _, _) in self.delays.items() if until > now]
        keys = queued(self._store, self._pool.size + 2, delayed)
        self._wanted = set(keys)
        self._jobs = deque(j for j in self._jobs if j.key in self._wanted or j.is_running)
        for key in reversed(keys):
            if all(job.key != key for job in self._jobs):
                try:
                    job = Job(
                        self._store, self._chain, self._folder, key, words_first=self._words_first,
                        find_beside=self._find_beside, passwords=known_passwords(self._settings),
                    )  # fmt: skip
                except LookupError:
                    continue  # removed since the queue was read
                self._jobs.appendleft(job)

    def _hand_out(self) -> None:
        for job in [job for job in self._jobs if job.is_finished()]:
            self._publish(job)
        if self._jobs:
            self._pool.fill(self._chain)
        while self._pool.has_room() and self._submit_next():
            pass

    def _submit_next(self) -> bool:
        """A job from further back in the queue only gets a worker that those before cannot use."""
        for job in sorted(self._jobs, key=lambda job: job.place):
            if job.key in self._wanted and (task := job.next_task()):
                self._pool.submit(task, job)
                self._jobs.remove(job)
                self._jobs.append(job)
                return True
        return False

    def _take(self, job: Job, event: Result | Lost | Exception) -> None:
        try:
            if isinstance(event, Exception):
                raise event
            if isinstance(event, Lost):
                log("worker_lost", path=job.path, step=event.steps[0], reason=event.reason)
                job.recover(event, self._settings.limits)
            else:
                job.accept(event)
                self._obstacles.pop(job.key, None)
                self.pages_read += job.is_page_done(event.step)
        except Outdated:
            self._leave(job)
        except (FileChanged, Unavailable) as reason:
            self._leave(job)
            wait = min(2 * self.delays.get(job.key, (0, 0.5))[1], LONGEST_WAIT)
            self.delays[job.key] = time.monotonic() + wait, wait, reason
            if isinstance(reason, Unavailable):
                self._obstacles[job.key] = reason.message

    def _notice_obstacles(self) -> None:
        latest = next(reversed(self._obstacles.values()), None)
        notify(self._store, "reading", latest and Message.of("keeps_trying", problem=latest))

    def _publish(self, job: Job) -> None:
        self._leave(job)
        try:
            status = job.drafts.publish(has_rest=job.has_rest)
        except Outdated:
            return
        log(
            "words" if job.has_rest else "document",
            path=job.path,
            status=status,
            pages=job.drafts.page_count,
        )
        self.delays.pop(job.key, None)
        self._obstacles.pop(job.key, None)
        self._on_published(job.key)

    def _leave(self, job: Job) -> None:
        self._jobs.remove(job)
        self.look_again()
