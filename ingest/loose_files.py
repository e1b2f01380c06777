"""Runs files through the chain with no watched folder and no index."""

import os
import tempfile
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ingest.pipeline.pool import Pool
from ingest.pipeline.runner import LONGEST_WAIT, Runner
from ingest.watch.scanner import content_of
from ingest.watch.walk import walk
from outcrop.access.viewers import OWNER
from outcrop.chain import Chain
from outcrop.errors import Unavailable, UnreadableFile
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
        names = sorted([*listing.files, *listing.unreadable])
        yield from (path / os.fsdecode(name) for name in names)


def enrich_files(
    settings: Settings, chain: Chain, files: Iterator[Path], only: Collection[str]
) -> Iterator[tuple[Path, StoredDocument | UnreadableFile]]:
    """In the order given. A document can be read until the next one is asked for."""
    chain.prepare()
    with tempfile.TemporaryDirectory(prefix="outcrop-") as scratch:
        store = Store.open(Path(scratch) / "store")
        pool = Pool(settings, Path(scratch), only)
        runner = Runner(
            settings, store, chain, Path("/"), pool, lambda key: None, words_first=False
        )
        pending: deque[tuple[Path, int | UnreadableFile]] = deque()
        place = 0
        try:
            while True:
                while len(pending) < LOOK_AHEAD and (path := next(files, None)):
                    place += 1
                    pending.append((path, _enter(settings, store, path, arrived=-place)))
                if not pending:
                    return
                path, key = pending.popleft()
                yield path, _await(store, runner, key) if isinstance(key, int) else key
        finally:
            pool.close()


def _enter(settings: Settings, store: Store, path: Path, arrived: int) -> int | UnreadableFile:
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
    return record_file(store, File(os.fsencode(real), signature(stat)), content, arrived)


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
    return document


def _changing() -> UnreadableFile:
    return UnreadableFile("The file changed while it was read.", "Try again when it is complete.")
