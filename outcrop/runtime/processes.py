"""Child processes that cannot outlive their parent."""

import ctypes
import os
import signal
import sys
import threading
import time

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


def die_with_parent() -> None:
    """Call in the child. On Linux this works even while it is stuck in native code."""
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def follow_parent(parent: int) -> None:
    """`die_with_parent` for a Python child, which can also watch for it on other systems."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    die_with_parent()
    threading.Thread(target=watch, daemon=True).start()


def python_command(module: str, *arguments: str) -> list[str]:
    # -P: a folder named `search` or `ingest` in the working directory must not shadow ours.
    return [sys.executable, "-P", "-m", module, *arguments]
