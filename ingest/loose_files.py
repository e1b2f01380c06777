"""Runs files through the chain with no watched folder and no index."""

import itertools
import os
import tempfile
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from ingest.pipeline.pool import Pool
from ingest.pipeline.runner import LONGEST_WAIT, Runner
from ingest.readers.georeference.companions import companions_by_owner, owners_by_name
from ingest.readers.transcripts.pairing import format_of, head_of, scans_by_name
from ingest.watch.scanner import content_of
from ingest.watch.walk import is_litter, walk
from outcrop.access.viewers import OWNER
from outcrop.chain import Chain, digest
from outcrop.errors import Unavailable, UnreadableFile
from outcrop.model.parts.grouping import reports_of
from outcrop.model.paths import signature
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import StoredDocument, find_document, id_of
from outcrop.store.archive.ledger import File, record_file

LOOK_AHEAD = 32


def files_under(paths: Sequence[Path], settings: Settings) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        listing = walk(path, [settings.data, settings.cache])
        companions, paired = owners_by_name(listing.files), scans_by_name(listing.files)
        for name in sorted([*listing.files.keys() - companions.keys(), *listing.unreadable]):
            file = path / os.fsdecode(name)
            if name not in paired or not _is_transcript(file):
                yield file


class _Neighbours:
    """What lies beside the given files. Each folder is listed once."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.of_document: dict[int, dict[bytes, str]] = {}
        given = {os.fsencode(os.path.abspath(file)): file for file in files}
        paths = {path for folder in set(map(os.path.dirname, given)) for path in _listed(folder)}
        owners = owners_by_name(paths)
        transcripts = {
            path: scans
            for path, scans in scans_by_name(paths - owners.keys()).items()
            if not given.keys().isdisjoint(scans) and _is_transcript(Path(os.fsdecode(path)))
        }
        self._beside = companions_by_owner(owners | transcripts)
        documents = map(os.fsdecode, paths - owners.keys() - transcripts.keys())
        self.reports = {
            given[part]: given[report]
            for pair in reports_of(documents).items()
            for part, report in [map(os.fsencode, pair)]
            if part in given and report in given
        }

    def beside(self, file: Path) -> dict[bytes, str]:
        """The transcripts and companions of a file, with their signatures."""
        found = {}
        for path in self._beside.get(os.fsencode(os.path.abspath(file)), ()):
            with suppress(OSError):
                found[path] = signature(os.stat(path))
        return found


def _listed(folder: bytes) -> list[bytes]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [one.path for one in entries if not is_litter(one.name) and one.is_file()]
    return []


def _is_transcript(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and bool(format_of(path, head_of(path)))
    return False


def enrich_files(
    settings: Settings, chain: Chain, files: Iterable[Path], only: Collection[str]
) -> Iterator[tuple[Path, StoredDocument | UnreadableFile]]:
    """In the order given. A document can be read until the next one is asked for.

    A plate takes after its report if that is among the files.
    """
    waiting = deque(files)
    neighbours, places = _Neighbours(list(waiting)), itertools.count(-1, -1)
    chain.prepare()
    with tempfile.TemporaryDirectory(prefix="outcrop-") as scratch:
        store = Store.open(Path(scratch) / "store")
        pool = Pool(settings, Path(scratch), only)
        runner = Runner(
            settings, store, chain, Path("/"), pool, lambda key: None, words_first=False,
            find_beside=lambda _, key: neighbours.of_document.get(key, {}),
        )  # fmt: skip

        @cache
        def enter(path: Path) -> int | UnreadableFile:
            return _enter(settings, store, neighbours, path, next(places))

        def read(path: Path) -> StoredDocument | UnreadableFile:
            key = enter(path)
            return _await(store, runner, key) if isinstance(key, int) else key

        try:
            while waiting:
                for path in itertools.islice(waiting, LOOK_AHEAD):
                    enter(neighbours.reports.get(path, path))
                    enter(path)
                document = read(path := waiting.popleft())
                if isinstance(document, StoredDocument) and path in neighbours.reports:
                    report = read(neighbours.reports[path])
                    if isinstance(report, StoredDocument) and report.key != document.key:
                        report.files = {os.fsencode(neighbours.reports[path]): ""}
                        document.report = report
                yield path, document
        finally:
            pool.close()


def _enter(
    settings: Settings, store: Store, neighbours: _Neighbours, path: Path, arrived: int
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
    # Each file gets its own answer, so a copy with other files beside it is another document.
    if beside := neighbours.beside(path):
        content += f"+{digest(sorted(beside.values()))}"
    key = record_file(store, File(os.fsencode(real), signature(stat)), content, arrived)
    neighbours.of_document[key] = beside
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
