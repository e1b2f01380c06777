"""The process that runs one service for as long as any command holds a lease on it."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from outcrop.runtime.processes import die_with_parent
from outcrop.runtime.services.engine import BundledEngine
from outcrop.runtime.services.service import Service, free_port
from outcrop.runtime.services.tika import BundledTika
from outcrop.settings import load_settings

LOG_BYTES = 20_000_000


def _is_wanted(service: Service) -> bool:
    if not service.run.exists():
        return False
    with service.guard():
        if service.has_users():
            return True
        service.address_file.unlink(missing_ok=True)
        return False


def _run_once(service: Service) -> None:
    if service.log.stat().st_size > LOG_BYTES:
        os.truncate(service.log, 0)
    port = free_port()
    address, ready = f"http://127.0.0.1:{port}", False
    server = subprocess.Popen(
        service.command(port), cwd=service.run, process_group=0, preexec_fn=die_with_parent
    )
    try:
        while server.poll() is None and _is_wanted(service):
            if not ready and service.answers(address):
                ready = True
                service.failure_file.unlink(missing_ok=True)
                draft = service.run / "address.new"
                draft.write_text(address)
                draft.replace(service.address_file)
            time.sleep(0.25 if ready else 0.1)
        if not ready and server.returncode not in (None, -signal.SIGKILL):
            service.failure_file.touch()
            time.sleep(3)
    finally:
        service.address_file.unlink(missing_ok=True)
        server.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(10)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def keep(service: Service) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        while _is_wanted(service):
            _run_once(service)
    except Exception:
        service.failure_file.touch()
        raise


if __name__ == "__main__":
    name, data = sys.argv[1:]
    settings = load_settings(Path(data))
    keep(BundledEngine(settings) if name == BundledEngine.name else BundledTika(settings))
    os._exit(0)  # at once: the last user takes the freed lock to mean that all is gone
