"""A local server that all commands on a data folder share, and that stops with the last of them.

Each user holds a lock on a lease file, which the kernel frees however the user dies. A keeper
process runs the server, restarts it, and stops it when no lease is left.
"""

import atexit
import fcntl
import os
import secrets
import socket
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, ClassVar

from outcrop.errors import Unavailable
from outcrop.runtime.processes import python_command
from outcrop.settings import Settings

START_SECONDS = 180


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def try_lock(path: Path) -> IO[bytes] | None:
    """The open file, locked until it is closed, or None if someone else has it."""
    file = path.open("ab")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_locked(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


class Service(ABC):
    name: ClassVar[str]

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.run = settings.private_folder(f"run/{self.name}")
        self.log = settings.private_folder("logs") / f"{self.name}.log"
        self.address_file = self.run / "address"
        """Exists while the server answers."""
        self.failure_file = self.run / "failed"
        self.keeper_lock = self.run / "keeper.lock"
        self._lease: IO[bytes] | None = None
        self._keeper: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    @abstractmethod
    def install(self) -> None:
        """Downloads the programs, where the user sees it."""

    @abstractmethod
    def command(self, port: int) -> list[str]:
        """Configures the server to listen on this port of loopback."""

    @abstractmethod
    def answers(self, address: str) -> bool: ...

    def start(self) -> None:
        """Takes a lease and has the server started, without waiting for it."""
        with self._starting:
            if self._lease and is_locked(self.keeper_lock):
                return
            self.install()
            with self.guard():
                if not self._lease:
                    self._lease = try_lock(self.run / f"{secrets.token_hex(8)}.lease")
                    atexit.register(self.release)
                self._spawn_keeper()

    def address(self) -> str:
        """Where the server answers, once it does."""
        deadline = time.monotonic() + START_SECONDS
        self.start()
        while time.monotonic() < deadline:
            try:
                return self.address_file.read_text()
            except FileNotFoundError:
                time.sleep(0.05)
            if self.failure_file.exists():
                break
            self.start()
        raise Unavailable.coded("service_down", name=self.name, log=str(self.log))

    def release(self) -> None:
        """Gives the lease back. The last user waits until the server is gone."""
        with self._starting:
            if not self._lease or not self.run.exists():
                return
            with self.guard():
                self._lease.close()
                self._lease = None
            deadline = time.monotonic() + 30
            while is_locked(self.keeper_lock) and time.monotonic() < deadline:
                with self.guard():
                    if self.has_users():
                        return
                time.sleep(0.05)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Keeps a new user from arriving just as the keeper decides to stop."""
        with (self.run / "guard.lock").open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def has_users(self) -> bool:
        for lease in self.run.glob("*.lease"):
            if is_locked(lease):
                return True
            lease.unlink(missing_ok=True)
        return False

    def _spawn_keeper(self) -> None:
        lock = try_lock(self.keeper_lock)
        if lock is None:
            return
        self.address_file.unlink(missing_ok=True)
        self.failure_file.unlink(missing_ok=True)
        if self._keeper:
            self._keeper.poll()
        with lock, self.log.open("ab") as log:
            self._keeper = subprocess.Popen(
                python_command(
                    "outcrop.runtime.services.keeper", self.name, str(self.settings.data)
                ),
                env={**os.environ, "OUTCROP_CACHE": str(self.settings.cache)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],  # the keeper holds the lock from here on
                start_new_session=True,  # Ctrl-C in one command must not stop it for the others
            )
