"""Opens originals in helper processes: PDFium is not thread-safe, and a file may crash it."""

import io
import math
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from queue import LifoQueue
from subprocess import DEVNULL, Popen
from typing import IO, Any

from outcrop.access.viewers import OWNER
from outcrop.chain import Chain
from outcrop.enricher import Box
from outcrop.errors import BadInput, OutcropError, UnreadableFile
from outcrop.runtime.processes import follow_parent, python_command
from outcrop.settings import Settings

HELPERS, PAGE_SECONDS = 2, 120
MOST_PIXELS, LONGEST_SIDE = 40e6, 60_000
MOST_SCALE = 4
"""A born-digital page stays sharp beyond the size at which it was read."""


class Helper:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._running: tuple[Popen[bytes], Connection] | None = None

    def start(self) -> Connection:
        if not self._running or self._running[0].poll() is not None:
            ours, theirs = Pipe()
            command = python_command(__name__, str(os.getpid()), str(theirs.fileno()))
            process = Popen(
                command, stdin=DEVNULL, pass_fds=[theirs.fileno()], start_new_session=True
            )
            theirs.close()
            ours.send(self._settings)
            self._running = process, ours
        return self._running[1]

    def call(self, seconds: float, name: str, *arguments: Any) -> Any:
        connection = self.start()
        with suppress(EOFError, OSError):
            connection.send((name, arguments))
            if connection.poll(seconds):
                if isinstance(answer := connection.recv(), OutcropError):
                    raise answer
                return answer
        self.close()
        raise UnreadableFile("The file cannot be shown.", "Download the original.")

    def close(self) -> None:
        if self._running:
            (process, connection), self._running = self._running, None
            process.kill()
            process.wait()
            connection.close()


class Renderer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._helpers = [Helper(settings) for _ in range(HELPERS)]
        self._idle: LifoQueue[Helper] = LifoQueue()
        for helper in self._helpers:
            self._idle.put(helper)
        self._one_pdf = threading.Lock()

    def warm_up(self) -> None:
        self._helpers[-1].start()

    def page(self, path: Path, number: int, width: int, box: Box) -> bytes:
        helper = self._idle.get()
        try:
            return helper.call(PAGE_SECONDS, "page", path, number, width, box)
        finally:
            self._idle.put(helper)

    def searchable_pdf(self, path: Path, document_id: str) -> IO[bytes]:
        scratch = tempfile.TemporaryDirectory(dir=self._settings.private_folder("run"))
        with self._one_pdf, scratch, closing(Helper(self._settings)) as helper:
            target = Path(scratch.name, "searchable.pdf")
            helper.call(self._settings.limits.step_seconds, "pdf", path, document_id, target)
            return target.open("rb")

    def close(self) -> None:
        for helper in self._helpers:
            helper.close()


def _page(chain: Chain, path: Path, number: int, width: int, box: Box) -> bytes:
    from ingest.readers.opening import OpenFile

    with closing(OpenFile(path, chain.readers)) as file:
        sheet = file.sheet(number)
        if sheet.size is None:
            raise BadInput("This page is text, and has no image.", "Download the text.")
        across, down = (box[2] - box[0]) * sheet.size[0], (box[3] - box[1]) * sheet.size[1]
        limits = math.sqrt(MOST_PIXELS / across / down), LONGEST_SIDE / down, MOST_SCALE
        data = io.BytesIO()
        sheet.render(min(width / across, *limits), box).save(data, "JPEG", quality=82)
    return data.getvalue()


def _pdf(chain: Chain, path: Path, document_id: str, target: Path) -> None:
    from ingest.searchable import write_searchable_pdf
    from outcrop.store import Store
    from outcrop.store.archive.documents import find_document

    stored = find_document(Store.of(chain.readers[0].settings), OWNER, document_id)
    if stored is None or stored.status == "failed":
        raise UnreadableFile("The file could not be read.", "Download the original.")
    write_searchable_pdf(chain, path, stored, target)


def _serve(connection: Connection) -> None:
    chain = Chain.load(connection.recv())
    jobs: dict[str, Callable[..., Any]] = {"page": _page, "pdf": _pdf}
    while True:
        name, arguments = connection.recv()
        try:
            connection.send(jobs[name](chain, *arguments))
        except OutcropError as error:
            connection.send(error)


if __name__ == "__main__":
    follow_parent(int(sys.argv[1]))
    with suppress(EOFError):
        _serve(Connection(int(sys.argv[2])))
