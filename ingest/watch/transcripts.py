"""Finds the hOCR, ALTO and PAGE files that lie beside their scans."""

import os
from collections import defaultdict
from collections.abc import Container, Mapping
from pathlib import Path

from ingest.readers.transcripts.pairing import format_of, head_of, scans_by_name
from ingest.watch.walk import Listing
from outcrop.store import Store
from outcrop.store.archive import ledger, transcripts
from outcrop.store.archive.transcripts import Pair


class Transcripts:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._others: dict[bytes, str] = {}
        """The signatures of files that are only named like a transcript."""
        self._ended: set[Pair] = set()
        self.paths: set[bytes] = set()
        self.of_scan: dict[bytes, list[bytes]] = {}

    def take_in(self, listing: Listing, known: Mapping[bytes, str]) -> None:
        """Call before the files go into the ledger, so that a transcript never shows by itself."""
        before = transcripts.known(self._store)
        paired = {pair.transcript for pair in before}
        others, self._others, pairs = self._others, {}, set[Pair]()
        for path, scans in scans_by_name(listing.files).items():
            mark = listing.files[path]
            if path in paired and known.get(path) == mark:
                is_one: bool | None = True
            else:
                is_one = others.get(path) != mark and self._is_transcript(path)
            if is_one is False:
                self._others[path] = mark
            elif is_one or path in paired:
                pairs.update(Pair(path, scan) for scan in scans)
        ledger.pair_files(self._store, pairs - before, ended=())
        self._ended = before - pairs
        self.paths, self.of_scan = {pair.transcript for pair in pairs}, defaultdict(list)
        for transcript, scan in pairs | before:
            self.of_scan[scan].append(transcript)

    def withdraw_gone(self, listing: Listing, known: Container[bytes]) -> None:
        """Call after the files are in. A pair lasts while one of it is moving or out of sight."""
        ended = [
            pair
            for pair in self._ended
            if not any(path in known and path not in listing.files for path in pair)
        ]
        ledger.pair_files(self._store, (), ended=ended)

    def _is_transcript(self, path: bytes) -> bool | None:
        """None if the file is empty or unreadable just now."""
        file = self._folder / os.fsdecode(path)
        try:
            head = head_of(file)
        except OSError:
            return None
        return bool(format_of(file, head)) if head else None
