"""Runs tasks on a Dask cluster. Each of its threads keeps a local pool of one warm worker."""

import asyncio
import queue
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import distributed

from ingest.pipeline.pool import Event, Lost, Pool
from ingest.pipeline.tasks import Task
from outcrop.chain import Chain
from outcrop.chain.results import Result
from outcrop.errors import BadInput, OutcropError, Unavailable
from outcrop.runtime.console import console
from outcrop.settings import Settings, load_settings
from outcrop.store import FILE_NAME

IN_FLIGHT = 2
"""Tasks for each thread, so that the next has arrived when one ends."""
_local = threading.local()


class ClusterPool:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._security = settings, _security(settings, str(settings.dask.scheduler))
        unneeded = {
            "opensearch_url": None,
            "opensearch_password": None,
            "web": type(settings.web)(),
        }
        self._sent = settings.model_copy(update=unneeded)
        self._client: Any = None
        self._running: dict[Any, tuple[Task, Any]] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._fingerprints: dict[str, str] = {}
        self.size, self._counted = 0, 0.0

    def fill(self, chain: Chain) -> None:
        self._fingerprints = chain.fingerprints
        if self.size and time.monotonic() - self._counted < 2:
            return
        address, self.size = self._settings.dask.scheduler, 0
        try:
            if not self._client or self._client.status != "running":
                self._client = distributed.Client(
                    address, security=self._security, timeout=10, set_as_default=False
                )
            self.size = IN_FLIGHT * sum(self._client.nthreads().values())
        except (OSError, RuntimeError) as error:
            raise Unavailable.coded("scheduler_away", reason=str(error)) from error
        self._counted = time.monotonic()
        if not self.size:
            raise Unavailable.coded("no_workers", address=str(address))

    def has_room(self) -> bool:
        return len(self._running) < self.size

    def submit(self, task: Task, owner: Any) -> None:
        future = self._client.submit(
            run_task, Parcel(self._sent, self._fingerprints, task), pure=False
        )
        self._running[future] = task, owner
        future.add_done_callback(self._done.put)

    def events(self, timeout: float) -> Iterator[Event]:
        try:
            future = self._done.get(timeout=timeout)
        except queue.Empty:
            return
        if future not in self._running:
            return
        task, owner = self._running.pop(future)
        try:
            events = future.result()
        except distributed.KilledWorker:
            events = [Lost(task.steps, "crash")]
        except (Exception, asyncio.CancelledError) as error:
            events = [Unavailable.coded("task_failed", reason=repr(error))]
        yield from ((owner, event) for event in events)

    def restart(self) -> None:
        self._running.clear()

    def close(self) -> None:
        if self._client:
            self._client.close(timeout=5)


class Parcel:
    """Keeps Dask from searching a task's dataclasses for futures."""

    def __init__(self, *contents: Any) -> None:
        self.contents = contents


def run_task(parcel: Parcel) -> list[Result | Lost | Exception]:
    settings, fingerprints, task = parcel.contents
    if task.text is None and not task.path.parent.exists():
        return [Unavailable.coded("worker_lacks_folder", folder=str(task.path.parent))]
    try:
        return _pool_for(settings, fingerprints).run(task)
    except OutcropError as error:
        return [Unavailable.coded("on_worker", problem=error.message)]


def join(settings: Settings, address: str) -> None:
    Chain.load(settings).prepare()

    async def work() -> None:
        async with distributed.Worker(
            address, nthreads=settings.workers, security=_security(settings, address), memory_limit=0,
            dashboard_address="127.0.0.1:0", local_directory=str(settings.private_folder("run/dask")),
            death_timeout=120,
        ) as worker:  # fmt: skip
            console.print(f"Joined {address} with {settings.workers} workers. Ctrl-C stops.")
            await worker.finished()

    _local_settings[:] = [settings]
    try:
        asyncio.run(work())
    except (OSError, RuntimeError, ValueError) as error:
        raise Unavailable(
            f"{address} cannot be joined ({error}).", "Check it, and the TLS files."
        ) from error


_local_settings: list[Settings] = []


def _pool_for(sent: Settings, fingerprints: dict[str, str]) -> Pool:
    if getattr(_local, "fingerprints", None) != fingerprints:
        if hasattr(_local, "pool"):
            _local.pool.close()
        own = _local_settings[0] if _local_settings else load_settings()
        data = sent.data if (sent.data / FILE_NAME).exists() else own.data
        settings = sent.model_copy(
            update={"data": data, "cache": own.cache, "device": own.device, "workers": 1}
        )
        chain = Chain.load(settings)
        if differing := sorted(
            {name for name, _ in chain.fingerprints.items() ^ fingerprints.items()}
        ):
            raise BadInput(
                f"its {', '.join(differing)} differ from the watcher's.",
                "Give it the same release, plugins and trained models.",
            )
        chain.prepare()
        _local.scratch = tempfile.TemporaryDirectory(prefix="outcrop-")
        _local.pool, _local.fingerprints = Pool(settings, Path(_local.scratch.name)), fingerprints
    return _local.pool


def _security(settings: Settings, address: str) -> Any:
    names = settings.dask.ca_file, settings.dask.certificate, settings.dask.key
    if not any(names) and not address.startswith("tls://"):
        return None
    files = [
        str(settings.data / name) for name in names if name and (settings.data / name).is_file()
    ]
    if len(files) < len(names) or not address.startswith("tls://"):
        raise BadInput(
            "TLS for Dask is only partly set.",
            "Give a tls:// address, and files as dask.ca_file, dask.certificate and dask.key.",
        )
    own = {
        f"tls_{role}_{part}": file
        for role in ("client", "worker")
        for part, file in zip(("cert", "key"), files[1:])
    }
    return distributed.Security(tls_ca_file=files[0], require_encryption=True, **own)
