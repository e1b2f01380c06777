"""Opens originals in helper processes: PDFium is not thread-safe, and a file may crash it."""

import math
import os
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

from outcrop.access.viewers import OWNER
from outcrop.chain import Chain
from outcrop.enricher import Box, Sheet
from outcrop.errors import BadInput, OutcropError, UnreadableFile
from outcrop.runtime.processes import follow_parent, python_command
from outcrop.settings import Settings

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


def scale_for(size: tuple[int, int], width: int, box: Box) -> float:
    across, down = (box[2] - box[0]) * size[0], (box[3] - box[1]) * size[1]
    limits = math.sqrt(MOST_PIXELS / across / down), LONGEST_SIDE / down, MOST_SCALE
    return min(width / across, *limits)


def _size_of(sheet: Sheet) -> tuple[int, int]:
    if sheet.size is None:
        raise BadInput("This page is text, and has no image.", "Download the text.")
    return sheet.size


def _part(chain: Chain, path: Path, number: int, width: int, box: Box, target: Path) -> None:
    """Draws nothing of a large page, whose pictures should all come from its pyramid."""
    from ingest.readers.images import LARGE_PIXELS
    from ingest.readers.opening import OpenFile
    from search_ui.pictures.drawing import draw_part

    with closing(OpenFile(path, chain.readers)) as file:
        size = _size_of(sheet := file.sheet(number))
        if math.prod(size) <= LARGE_PIXELS:
            draw_part(sheet, scale_for(size, width, box), box, target)


def _pyramid(chain: Chain, path: Path, number: int, target: Path) -> None:
    from ingest.readers.opening import OpenFile
    from search_ui.pictures.drawing import draw_pyramid

    with closing(OpenFile(path, chain.readers)) as file:
        sheet = file.sheet(number)
        draw_pyramid(sheet, _size_of(sheet), target)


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
    jobs: dict[str, Callable[..., Any]] = {"part": _part, "pyramid": _pyramid, "pdf": _pdf}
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
