"""Runs the scanner, the runner and the projector together, for one pass or until stopped."""

import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from ingest.indexing.projector import Projector
from ingest.pipeline import rerun
from ingest.pipeline.pool import AnyPool, Pool
from ingest.pipeline.runner import Runner
from ingest.watch.scanner import Scanner
from ingest.watch.settings_file import SettingsFile
from ingest.watch.status import Speedometer, lock_path
from ingest.watch.walk import is_litter
from mappings.definition import DEFINITION, redefine
from outcrop.chain import Chain
from outcrop.errors import AlreadyRunning, BadInput, Unavailable
from outcrop.model.messages import Message
from outcrop.runtime.engine import Engine
from outcrop.runtime.logs import log, warn
from outcrop.runtime.services.service import try_lock
from outcrop.runtime.trained import active_models
from outcrop.settings import Settings
from outcrop.store import Store, StoreBusy, state
from outcrop.store.archive.ledger import claim_folder
from outcrop.store.work import notices, scans
from outcrop.store.work.indexing import unindexed

IDLE_SHARE = 1 / 120
"""Of a core, at most, for scans that nothing asked for."""
PATIENCE_SECONDS = 120
"""How long a single pass waits for a service, or for a file that keeps changing."""


def take_ingest_lock(settings: Settings) -> IO[bytes]:
    for _ in range(10):  # `status` holds it for an instant, to see whether anyone does
        if lock := try_lock(lock_path(settings)):
            return lock
        time.sleep(0.05)
    raise AlreadyRunning(
        f"Another Outcrop is already reading files into {settings.data}.",
        "Stop it first, or give --data another folder.",
    )


def open_pool(settings: Settings, scratch: Path) -> AnyPool:
    if settings.dask.scheduler:
        from ingest.pipeline.cluster import ClusterPool  # importing Dask takes a second

        return ClusterPool(settings)
    return Pool(settings, scratch)


class Daemon:
    def __init__(self, settings: Settings, folder: Path, *, moved: bool = False) -> None:
        self._settings, self._folder = settings, folder.resolve()
        if self._folder.is_relative_to(settings.data):
            raise BadInput(
                f"{folder} is, or lies in, the data folder.", "Give --data another folder."
            )
        self._lock = take_ingest_lock(settings)
        self.store = Store.of(settings)
        if not folder.is_dir() and state.FOLDER.get(self.store) != str(self._folder):
            raise BadInput(f"There is no folder {folder}.", "Check the path, or create it.")
        notices.start_afresh(self.store)
        scans.ask(self.store)
        self._settings_file = SettingsFile(settings, self.store)
        self._models, self.chain = active_models(settings), Chain.load(settings)
        claim_folder(self.store, self._folder, moved=moved)
        self.engine = Engine(settings)
        self.engine.start()
        self.chain.prepare()
        self._adopt_chain()
        self.rerun = rerun.review(self.store, self.chain, settings)
        self.scanner = Scanner(settings, self.store, self._folder)
        self._stopping = threading.Event()
        self._scan_due, self._index_due = threading.Event(), threading.Event()
        self._failure: BaseException | None = None
        self._trouble: dict[str, tuple[float, Exception]] = {}
        self._scanned = self._indexed = False

    def run(
        self, *, once: bool = False, each_turn: Callable[[int], None] = lambda pages: None
    ) -> int:
        """With `once`, gives the number of pages read when all in the folder is searchable."""
        scratch = self._settings.private_folder("run") / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        pool = open_pool(self._settings, scratch)
        runner = Runner(
            self._settings, self.store, self.chain, self._folder, pool,
            lambda key: self._index_due.set(),
        )  # fmt: skip
        loops = [self._scan_forever, self._index_forever]
        loops += [self._listen] if self._settings.watch.events and not once else []
        threads = [threading.Thread(target=self._guarded, args=[f], daemon=True) for f in loops]
        for thread in threads:
            thread.start()
        log("started", folder=self._folder)
        try:
            self._work(runner, once, each_turn)
            return runner.pages_read
        finally:
            self._stopping.set()
            self._scan_due.set()
            self._index_due.set()
            pool.close()
            for thread in threads:
                thread.join(2)
            log("stopped")

    def _adopt_chain(self) -> None:
        with self.store.transaction():
            DEFINITION.set(self.store, redefine(self.chain, DEFINITION.get(self.store)))
            rerun.queue_outdated(self.store, self.chain)
        self._chain_digest = state.CHAIN.get(self.store)

    def _work(self, runner: Runner, once: bool, each_turn: Callable[[int], None]) -> None:
        speedometer, reviewed, busy = Speedometer(self.store), time.monotonic(), time.monotonic()
        request = scans.asked(self.store)

        def turn() -> None:
            nonlocal reviewed, request
            self._settings_file.look()
            if (latest := scans.asked(self.store)) != request:  # a share sends no events
                request = latest
                self._scan_due.set()
            runner.turn(0.25)
            speedometer.tick(runner.pages_read, working=not runner.is_idle)
            if (models := active_models(self._settings)) != self._models:
                self._models, self.chain = models, Chain.load(self._settings)
                self.chain.prepare()
                runner.use(self.chain)
                self._chain_digest = None
            if state.CHAIN.get(self.store) != self._chain_digest:  # or a backup was restored
                self._adopt_chain()
                reviewed = 0
            if not reviewed or (self.rerun.documents and time.monotonic() - reviewed > 3):
                reviewed = time.monotonic()
                self.rerun = rerun.review(self.store, self.chain, self._settings)

        while not self._failure:
            if not self._attempt("store", turn):
                time.sleep(2)
            each_turn(runner.pages_read)
            if runner.is_working:
                busy = time.monotonic()
            elif once and self._is_done(runner, time.monotonic() - busy):
                return
        raise self._failure

    def _is_done(self, runner: Runner, idle_seconds: float) -> bool:
        for since, error in list(self._trouble.values()):
            if time.monotonic() - since > PATIENCE_SECONDS:
                raise error if isinstance(error, Unavailable) else _disk_trouble(error)
        unsettled = self.scanner.is_unsettled or runner.has_delayed_work()
        if not self._scanned or (unsettled and idle_seconds < PATIENCE_SECONDS):
            return False
        return runner.is_drained() and self._indexed and not unindexed(self.store)

    def _scan_forever(self) -> None:
        while not self._stopping.is_set():
            self._scan_due.clear()
            self._scanned |= self._attempt("scanning", self.scanner.scan)
            self._index_due.set()
            cost = self.scanner.walk_seconds
            pause = max(
                self._settings.watch.scan_seconds,
                self.scanner.cpu_seconds / IDLE_SHARE,
                2 * cost,
            )
            self._stopping.wait(0 if self.scanner.is_behind else max(0.25, 2 * cost))
            self._scan_due.wait(0 if self.scanner.is_unsettled else pause)

    def _index_forever(self) -> None:
        projector = Projector(self.store, self.engine)
        wait = 0.5
        while not self._stopping.is_set():
            self._index_due.clear()
            self._indexed = self._attempt("index", projector.catch_up)
            wait = 0.5 if self._indexed else min(2 * wait, 8)
            self._stopping.wait(wait)  # gathers changes, since each refresh has its price
            self._index_due.wait(1)

    def _listen(self) -> None:
        import watchfiles

        logging.getLogger("watchfiles").setLevel(logging.ERROR)
        own = (f"{self._settings.data}/", f"{self._settings.cache}/")

        def matters(_: object, path: str) -> bool:
            return not path.startswith(own) and not is_litter(
                Path(path).name.encode(errors="replace")
            )

        while not self._stopping.is_set():
            try:
                for _ in watchfiles.watch(
                    self._folder, watch_filter=matters, debounce=500, step=200,
                    stop_event=self._stopping, ignore_permission_denied=True, force_polling=False,
                ):  # fmt: skip
                    self._scan_due.set()
            except Exception as error:  # scans find everything without events
                log("no_events", str(error))
                self._stopping.wait(300)

    def _attempt(self, topic: str, action: Callable[[], None]) -> bool:
        """False if it failed for a reason that passes, such as a full disk or an absent engine."""
        try:
            action()
            if topic in self._trouble:
                notices.notify(self.store, topic, None)
                del self._trouble[topic]
        except (Unavailable, StoreBusy, OSError) as error:
            if not self._stopping.is_set():
                self._trouble.setdefault(topic, (time.monotonic(), error))
                shown = error if isinstance(error, Unavailable) else _disk_trouble(error)
                with suppress(StoreBusy):
                    notices.notify(
                        self.store, topic, Message.of("keeps_trying", problem=shown.message)
                    )
            return False
        return True

    def _guarded(self, loop: Callable[[], None]) -> None:
        try:
            loop()
        except BaseException as error:
            if not self._stopping.is_set():
                warn("crashed", repr(error))
                self._failure = error


def _disk_trouble(error: Exception) -> Unavailable:
    return Unavailable.coded("disk_trouble", reason=str(error))
