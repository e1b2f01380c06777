"""Sidecars: each is a catalogue of one record, for the files beside it."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from outcrop.access.viewers import OUTCROP
from outcrop.model.joining import sidecar_names
from outcrop.model.messages import Message
from outcrop.model.paths import display_path
from outcrop.model.records import NewRecord
from outcrop.store import Store
from outcrop.store.access import marks
from outcrop.store.archive import catalogues, links


class Known(NamedTuple):
    state: str
    """Changes when the file or its partners do."""
    is_hidden: bool
    """Whether it is a sidecar and no document. A file of data beside a report is a document."""
    partners: list[bytes]


class Finding(NamedTuple):
    """What came of reading a file that may be a sidecar."""

    record: NewRecord | None = None
    is_hidden: bool = False
    problem: Message | None = None
    is_broken: bool = False
    """It should give a rule and cannot be read, which restricts its document."""


def known(store: Store) -> dict[bytes, Known]:
    rows = store.execute("SELECT path, state, is_hidden, partners FROM sidecars")
    return {path: Known(state, bool(hidden), _paths(own)) for path, state, hidden, own in rows}


def save(
    store: Store, path: bytes, state: str, partners: Sequence[bytes], exact: Sequence[bytes],
    finding: Finding,
) -> None:  # fmt: skip
    """`exact` are the partners that it names without doubt."""
    with store.transaction():
        opens = store.value("SELECT opens FROM sidecars WHERE path = ?", path)
        if finding.record or finding.is_broken:
            opens = _write_record(store, path, partners, exact, finding, opens)
        else:
            catalogues.remove(store, _catalogue(path))
        store.execute(
            "REPLACE INTO sidecars VALUES (?, ?, ?, ?, ?, ?)",
            path, state, finding.is_hidden, _text(partners), opens,
            finding.problem and finding.problem.dumps(),
        )  # fmt: skip


def withdraw(store: Store, path: bytes) -> None:
    with store.transaction():
        catalogues.remove(store, _catalogue(path))
        store.execute("DELETE FROM sidecars WHERE path = ?", path)


def problems(store: Store, most: int) -> list[Message]:
    query = "SELECT problem FROM sidecars WHERE problem IS NOT NULL ORDER BY path LIMIT ?"
    return list(map(Message.loads, store.column(query, most)))


def alone(store: Store, most: int) -> list[str]:
    """Those with no file beside them."""
    query = "SELECT path FROM sidecars WHERE is_hidden AND partners = '[]' ORDER BY path LIMIT ?"
    return list(map(display_path, store.column(query, most)))


def _write_record(
    store: Store, path: bytes, partners: Sequence[bytes], exact: Sequence[bytes], finding: Finding,
    opens: str | None,
) -> str | None:  # fmt: skip
    catalogue = _catalogue(path)
    old = store.row("SELECT * FROM records WHERE catalogue = ? AND is_sidecar", catalogue)
    # A file of data that states restrictions is itself subject to them.
    paths = [*partners, *[path] * (not finding.is_hidden)]
    record = replace(finding.record or NewRecord(), identity=catalogue)
    record.files = list(map(display_path, paths))
    rule = catalogues.kept_rule(record.rule, old, may_stay_open=finding.is_broken)
    key, _ = catalogues.write(store, catalogue, record, rule, old)
    store.execute(
        "UPDATE records SET is_sidecar = 1, is_broken = ? WHERE key = ?", finding.is_broken, key
    )
    restated = {marks.record_source(key)} if not old or rule != old["rule"] else set()
    # What it opens is settled when its rule is written. A file that comes later was not meant.
    if restated or opens is None:
        opens = _text(exact) if partners else None
    if old and old["is_broken"] and not finding.is_broken:
        restated.add(marks.broken_source(key))
    links.file_under(store, key, sidecar_names(paths, _paths(opens or "[]")))
    catalogues.apply_changes(store, OUTCROP, {key: restated}, paths)
    return opens


def _catalogue(path: bytes) -> str:
    return f"the sidecar {display_path(path)}"


def _text(paths: Sequence[bytes]) -> str:
    return json.dumps(list(map(os.fsdecode, paths)))


def _paths(text: str) -> list[bytes]:
    return list(map(os.fsencode, json.loads(text)))
