"""Warm worker processes, each under a deadline and a memory limit."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Pipe, wait
from pathlib import Path
from typing import Any, Literal, Protocol

import psutil

from ingest.pipeline.tasks import Task
from ingest.pipeline.worker import OUT_OF_MEMORY, READY
from outcrop.chain import Chain
from outcrop.chain.results import Result, Step
from outcrop.errors import OutcropError
from outcrop.runtime.processes import python_command
from outcrop.settings import Settings

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS",
     "OPENCV_FOR_THREADS_NUM", "RAYON_NUM_THREADS"),
    "1",
)  # fmt: skip


@dataclass
class Lost:
    """The worker died, or was killed, during the first of these steps."""

    steps: list[Step]
    reason: Literal["crash", "time", "memory"]


class Worker:
    def __init__(self, settings: Settings, only: Collection[str], scratch: Path) -> None:
        self.connection, theirs = Pipe()
        self._scratch = tempfile.mkdtemp(dir=scratch)
        self.process = subprocess.Popen(
            python_command("ingest.pipeline.worker", str(os.getpid()), str(theirs.fileno())),
            env={**os.environ, **ONE_THREAD, "TMPDIR": self._scratch, "MALLOC_ARENA_MAX": "2"},
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,  # a plugin's print must not end up among the results
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
        theirs.close()
        self.ready = False
        self.owner: Any = None
        self.steps: deque[Step] = deque()
        self.heard = time.monotonic()
        self.send((settings, only))

    def send(self, message: object) -> None:
        with contextlib.suppress(OSError):  # its death shows at the next read
            self.connection.send(message)

    def megabytes(self) -> float:
        try:
            return psutil.Process(self.process.pid).memory_info().rss / 1e6
        except psutil.Error:
            return 0

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck on a dead share
            self.process.wait(5)
        self.connection.close()
        shutil.rmtree(self._scratch, ignore_errors=True)


Event = tuple[Any, Result | Lost | Exception]
"""What a worker has to report, with the owner of its task."""


class AnyPool(Protocol):
    size: int

    def fill(self, chain: Chain) -> None:
        """Called whenever there is work."""

    def has_room(self) -> bool: ...
    def submit(self, task: Task, owner: Any) -> None: ...
    def events(self, timeout: float) -> Iterator[Event]: ...
    def restart(self) -> None: ...
    def close(self) -> None: ...


class Pool:
    def __init__(self, settings: Settings, scratch: Path, only: Collection[str] = ()) -> None:
        self._settings, self._scratch, self._only = settings, scratch, only
        self._workers: list[Worker] = []
        self._failed_starts, self.size = 0, settings.workers

    def fill(self, chain: Chain | None = None) -> None:
        while len(self._workers) < self._settings.workers:
            self._workers.append(Worker(self._settings, self._only, self._scratch))

    def has_room(self) -> bool:
        return any(worker.ready and not worker.steps for worker in self._workers)

    def submit(self, task: Task, owner: Any) -> None:
        worker = next(worker for worker in self._workers if worker.ready and not worker.steps)
        worker.owner, worker.steps, worker.heard = owner, deque(task.steps), time.monotonic()
        worker.send(task)

    def events(self, timeout: float) -> Iterator[Event]:
        readable = wait([worker.connection for worker in self._workers], timeout)
        limits = self._settings.limits
        for worker in list(self._workers):
            if worker.connection in readable:
                yield from self._read(worker)
            elif worker.steps and time.monotonic() - worker.heard > limits.step_seconds:
                yield from self._drop(worker, "time")
            elif worker.steps and worker.megabytes() > limits.worker_megabytes:
                yield from self._drop(worker, "memory")

    def run(self, task: Task) -> list[Result | Lost | Exception]:
        """For a pool that has no other work: waits for the task, and gives all that came of it."""
        while not self.has_room():
            self.fill()
            list(self.events(1))
        self.submit(task, None)
        events: list[Result | Lost | Exception] = []
        while len(events) < len(task.steps) and all(isinstance(one, Result) for one in events):
            events += [event for _, event in self.events(0.25)]
        return events

    def close(self) -> None:
        while self._workers:
            self._workers.pop().kill()

    restart = close

    def _read(self, worker: Worker) -> Iterator[Event]:
        try:
            message = worker.connection.recv()
        except EOFError, OSError:
            yield from self._drop(worker, "crash")
            return
        worker.heard = time.monotonic()
        if message == READY:
            worker.ready, self._failed_starts = True, 0
            return
        if isinstance(message, Result):
            worker.steps.popleft()
        else:
            worker.steps.clear()
        yield worker.owner, message

    def _drop(
        self, worker: Worker, reason: Literal["crash", "time", "memory"]
    ) -> Iterator[tuple[Any, Lost]]:
        self._workers.remove(worker)
        worker.kill()
        if worker.steps:
            starved = worker.process.returncode == OUT_OF_MEMORY
            yield worker.owner, Lost(list(worker.steps), "memory" if starved else reason)
        elif not worker.ready:
            self._failed_starts += 1
            if self._failed_starts > 5 * self._settings.workers:
                raise OutcropError("Workers die as they start.", "Run `outcrop doctor`.")
