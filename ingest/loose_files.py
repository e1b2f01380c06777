"""Runs files through the chain with no watched folder and no index."""

import os
import tempfile
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ingest.pipeline.pool import Pool
from ingest.pipeline.runner import LONGEST_WAIT, Runner
from ingest.readers.transcripts.pairing import format_of, head_of, scans_by_name
from ingest.watch.scanner import content_of
from ingest.watch.walk import is_litter, walk
from outcrop.access.viewers import OWNER
from outcrop.chain import Chain, digest
from outcrop.errors import Unavailable, UnreadableFile
from outcrop.model.paths import signature
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import StoredDocument, find_document, id_of
from outcrop.store.archive.ledger import File, record_file

LOOK_AHEAD, LISTED_FOLDERS = 32, 16


def files_under(paths: Sequence[Path], settings: Settings) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        listing = walk(path, [settings.data, settings.cache])
        paired = scans_by_name(listing.files)
        for name in sorted([*listing.files, *listing.unreadable]):
            file = path / os.fsdecode(name)
            if name not in paired or not _is_transcript(file):
                yield file


class _Transcripts:
    """Finds those of each scan, and lists a folder once for all its scans."""

    def __init__(self) -> None:
        self.of_document: dict[int, dict[bytes, str]] = {}
        self._listed = lru_cache(LISTED_FOLDERS)(self._list)

    def beside(self, scan: Path) -> dict[bytes, str]:
        found = {}
        with suppress(OSError):
            for path in self._listed(scan.absolute().parent).get(os.fsencode(scan.name), ()):
                if _is_transcript(path):
                    found[os.fsencode(path)] = signature(path.stat())
        return found

    def _list(self, folder: Path) -> dict[bytes, list[Path]]:
        names = [name for name in os.listdir(os.fsencode(folder)) if not is_litter(name)]
        named_after = defaultdict(list)
        for name, scans in scans_by_name(names).items():
            for scan in scans:
                named_after[scan].append(folder / os.fsdecode(name))
        return named_after


def _is_transcript(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and bool(format_of(path, head_of(path)))
    return False


def enrich_files(
    settings: Settings, chain: Chain, files: Iterator[Path], only: Collection[str]
) -> Iterator[tuple[Path, StoredDocument | UnreadableFile]]:
    """In the order given. A document can be read until the next one is asked for."""
    chain.prepare()
    with tempfile.TemporaryDirectory(prefix="outcrop-") as scratch:
        store = Store.open(Path(scratch) / "store")
        pool = Pool(settings, Path(scratch), only)
        transcripts = _Transcripts()
        runner = Runner(
            settings, store, chain, Path("/"), pool, lambda key: None, words_first=False,
            find_transcripts=lambda _, key: transcripts.of_document.get(key, {}),
        )  # fmt: skip
        pending: deque[tuple[Path, int | UnreadableFile]] = deque()
        place = 0
        try:
            while True:
                while len(pending) < LOOK_AHEAD and (path := next(files, None)):
                    place += 1
                    pending.append((path, _enter(settings, store, transcripts, path, -place)))
                if not pending:
                    return
                path, key = pending.popleft()
                yield path, _await(store, runner, key) if isinstance(key, int) else key
        finally:
            pool.close()


def _enter(
    settings: Settings, store: Store, transcripts: _Transcripts, path: Path, arrived: int
) -> int | UnreadableFile:
    try:
        real = path.resolve()
        stat = real.stat()
        if not stat.st_size:
            return UnreadableFile("The file is empty.", "Copy or scan it again.")
        content = content_of(real, signature(stat), settings)
    except OSError as error:
        return UnreadableFile(f"It cannot be read: {error.strerror}.", "Check its permissions.")
    if content is None:
        return _changing()
    # Each file gets its own answer, so a copy with other transcripts is another document.
    if beside := transcripts.beside(path):
        content += f"+{digest(sorted(beside.values()))}"
    key = record_file(store, File(os.fsencode(real), signature(stat)), content, arrived)
    transcripts.of_document[key] = beside
    return key


def _await(store: Store, runner: Runner, key: int) -> StoredDocument | UnreadableFile:
    document_id = id_of(store, key)
    while not (document := find_document(store, OWNER, document_id)):
        if key in runner.delays:
            _, wait, reason = runner.delays[key]
            if not isinstance(reason, Unavailable):
                return _changing()
            if wait >= LONGEST_WAIT:
                raise reason
        runner.turn(0.25)
    document.content = document.content.partition("+")[0]
    return document


def _changing() -> UnreadableFile:
    return UnreadableFile("The file changed while it was read.", "Try again when it is complete.")
