"""Finds the files that describe a document beside them, such as `report.pdf.json` or `report.xml`."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from ingest.watch.walk import Listing
from outcrop.model.paths import display_path, folded
from outcrop.store import Store
from outcrop.store.archive import sidecars

ENDINGS = (b".json", b".geojson", b".xml", b".csv")
# Notepad adds .txt to whatever it saves.
ALL_ENDINGS = (*ENDINGS, *(ending + b".txt" for ending in ENDINGS))
NAMED_AFTER = re.compile(rb"(.*)\.(?:json|geojson|xml|csv)(?:\.txt)?", re.IGNORECASE | re.DOTALL)
DOCUMENT = re.compile(rb"\.(?:pdf|tiff?|jpe?g|png|jp2|txt|docx?|odt|xlsx?|zip)$", re.IGNORECASE)


class Partners(NamedTuple):
    paths: list[bytes]
    """The files that it may be meant for, in any case and with any ending."""
    exact: list[bytes]
    """The one that it is meant for without doubt, if there is one."""
    is_whole_name: bool
    """Whether it is named after a whole file name, and so can only be meant as a sidecar."""


class Sidecars:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._gone: dict[bytes, sidecars.Known] = {}

    def take_in(
        self, listing: Listing, transcripts: Container[bytes], owners: Mapping[bytes, list[bytes]]
    ) -> list[bytes]:
        """Reads those that have changed, and gives all, since they are no documents."""
        known, hidden = sidecars.known(self._store), []
        for path, partners in _candidates(listing, transcripts, owners).items():
            state = json.dumps([listing.files.get(path), *map(os.fsdecode, partners.paths)])
            before = known.pop(path, None)
            is_hidden = bool(before and before.is_hidden)
            if not before or before.state != state:
                is_hidden = self._read(path, state, partners, was_sidecar=is_hidden)
            hidden += [path] * is_hidden
        self._gone = known
        return hidden

    def withdraw_gone(
        self, listing: Listing, ledger: Container[bytes], held: tuple[bytes, ...]
    ) -> None:
        """Call after the files are in, so that one which moves with its sidecar is never without."""
        for path, known in self._gone.items():
            is_moving = any(one in ledger and one not in listing.files for one in known.partners)
            if not is_moving and not path.startswith(held):
                sidecars.withdraw(self._store, path)

    def _read(self, path: bytes, state: str, partners: Partners, *, was_sidecar: bool) -> bool:
        from ingest.catalogue.sidecar import read_sidecar  # which loads the GIS libraries

        finding = read_sidecar(
            self._folder / os.fsdecode(path), display_path(path),
            is_meant=partners.is_whole_name or (was_sidecar and not partners.paths),
            has_partner=bool(partners.paths),
        )  # fmt: skip
        sidecars.save(self._store, path, state, partners.paths, partners.exact, finding)
        return finding.is_hidden


def _candidates(
    listing: Listing, transcripts: Container[bytes], owners: Mapping[bytes, list[bytes]]
) -> dict[bytes, Partners]:
    named = {
        path: found[1]
        for paths in (listing.files, listing.links)
        for path in paths
        if path.lower().endswith(ALL_ENDINGS) and (found := NAMED_AFTER.fullmatch(path))
        if path not in transcripts
    }
    if not named:
        return {}
    wanted = set(map(_folded, named.values()))
    by_name, by_stem = defaultdict(list), defaultdict(list)
    for path in listing.files:
        if (plain := _folded(path)) in wanted:
            by_name[plain].append(path)
        if (stem := plain.rpartition(".")[0]) in wanted and path not in named:
            by_stem[stem].append(path)
    for path, own in owners.items():  # what is said of a companion concerns the file that shows it
        if (plain := _folded(path)) in wanted:
            by_name[plain] += own
    partners = {}
    for path, name in named.items():
        whole, others = by_name[_folded(name)], by_stem[_folded(name)]
        by_spelling = [one for one in others if one.rpartition(b".")[0] == name]
        by_spelling = [one for one in by_spelling if one not in transcripts]
        exact = [name] if name in whole else by_spelling if len(by_spelling) == 1 else []
        is_whole_name = bool(whole or DOCUMENT.search(name))
        partners[path] = Partners(sorted(whole + others), exact, is_whole_name)
    return partners


def _folded(path: bytes) -> str:
    return path.decode().lower() if path.isascii() else folded(display_path(path))
