"""A worker process: builds the chain once, then runs the tasks that its pool sends."""

import contextlib
import os
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from outcrop.runtime.processes import follow_parent

READY, OUT_OF_MEMORY = "ready", 77


def serve(connection: Connection) -> None:
    from ingest.pipeline.tasks import FileChanged, TaskRunner
    from outcrop.chain import Chain
    from outcrop.errors import Unavailable

    runner = TaskRunner(Chain.load(*connection.recv()))
    connection.send(READY)
    while True:
        if not connection.poll(1):
            runner.close_files()
        try:
            for result in runner.run(connection.recv()):
                connection.send(result)
        except (FileChanged, Unavailable) as interruption:
            connection.send(interruption)


if __name__ == "__main__":
    follow_parent(int(sys.argv[1]))
    os.nice(5)  # searches come first
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    try:
        serve(Connection(int(sys.argv[2])))
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except EOFError, ConnectionError, ChildProcessError:
        os._exit(1)
