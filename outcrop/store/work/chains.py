"""The chains that have read documents, and the time that each of their steps takes."""

import json
from collections.abc import Collection
from typing import NamedTuple

from outcrop.chain import Chain, digest
from outcrop.chain.results import OPENING
from outcrop.model.kinds import Kinds, fields_of, kinds_from, kinds_json
from outcrop.store import Store, state
from outcrop.store.work.queue import REST

OUTWEIGHED_PAGES = 20


class Timing(NamedTuple):
    steps: int
    pages: float
    seconds: float


def register(store: Store, chain: Chain) -> int:
    """Gives its key. Chain 0 stands for records that nothing has read yet."""
    provides = {OPENING: ["metadata"]} | {n: list(e.provides) for n, e in chain.enrichers.items()}
    kinds = json.dumps(kinds_json(chain.kinds))
    with store.transaction():
        store.execute("UPDATE chains SET kinds = ?1 WHERE key = 0 AND kinds != ?1", kinds)
        return store.value(
            "INSERT INTO chains VALUES (NULL, ?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET kinds = ?3 RETURNING key",
            json.dumps(chain.fingerprints), json.dumps(provides), kinds,
        )  # fmt: skip


def item_kinds(store: Store) -> Kinds:
    """Of the latest chain, for as long as there is no index to tell them."""
    kinds = kinds_from(json.loads(store.value("SELECT kinds FROM chains WHERE key = 0")))
    return {field: kinds[field] for field in fields_of(kinds, "items")}


def result_fingerprint(enricher: str, reader: str | None, pages: int) -> str:
    """From the fingerprints of an enricher and of the one reader that took the file.

    Adding another reader therefore costs no OCR.
    """
    return digest([enricher, [reader, pages]])


def adopt_format_1_results(store: Store, chain: Chain) -> None:
    """Format 1's fingerprints held each class's name. Only the loaded chain can tell them."""
    old = chain.fingerprints_by(lambda enricher: type(enricher).__qualname__)
    renamed = {old[name]: chain.fingerprints[name] for name in chain.enrichers}

    def translated(fingerprints: dict[str, str]) -> dict[str, str]:
        return {name: renamed.get(one, one) for name, one in fingerprints.items()}

    with store.transaction():
        stored = store.mapping("SELECT key, fingerprints FROM chains")
        after = {key: json.dumps(translated(json.loads(text))) for key, text in stored.items()}
        if after == stored:
            return
        for key, text in after.items():
            twin = store.value("SELECT key FROM chains WHERE fingerprints = ?", text) or key
            if twin == key:
                store.execute("UPDATE chains SET fingerprints = ? WHERE key = ?", text, key)
            else:
                store.execute("UPDATE documents SET chain = ? WHERE chain = ?", twin, key)
                store.execute("DELETE FROM chains WHERE key = ?", key)
        _rename_results(store, chain, old)
        if state.RERUN_AGREED.get(store) == digest(old):
            state.RERUN_AGREED.set(store, digest(chain.fingerprints))
        state.FINGERPRINTS.set(store, translated(state.FINGERPRINTS.get(store)))


def _rename_results(store: Store, chain: Chain, old: dict[str, str]) -> None:
    readers = [None, *(chain.fingerprints[reader.name] for reader in chain.readers)]
    for pages, keys in store.rows(
        "SELECT pages, json_group_array(key) FROM documents WHERE pages GROUP BY pages"
    ):
        renamed = {
            result_fingerprint(old[name], reader, pages): result_fingerprint(new, reader, pages)
            for name, new in chain.fingerprints.items()
            for reader in readers
        }
        store.connection.create_function("renamed", 1, renamed.get)
        store.execute(
            "UPDATE results SET fingerprint = renamed(fingerprint) "
            "WHERE document IN (SELECT value FROM json_each(?)) AND renamed(fingerprint) IS NOT NULL",
            keys,
        )


def count_unread_by(store: Store, chain: Chain, enricher: str) -> int:
    """Documents that were read without this enricher as the chain has it."""
    return store.value(
        "SELECT count(*) FROM documents JOIN chains ON chains.key = chain "
        "WHERE present AND chain AND queue IS NOT ? AND fingerprints ->> ? IS NOT ?",
        REST, f"$.{enricher}", chain.fingerprints[enricher],
    )  # fmt: skip


def add_time(store: Store, enricher: str, pages: float, seconds: float) -> None:
    store.execute(
        "INSERT INTO timings VALUES (?1, 1, ?2, ?3) ON CONFLICT DO UPDATE "
        "SET steps = steps + 1, pages = pages + ?2, seconds = seconds + ?3",
        enricher, pages, seconds,
    )  # fmt: skip


def discount_times(store: Store, enrichers: Collection[str]) -> None:
    """Times taken under other settings are kept as a first guess, but soon outweighed."""
    store.execute(
        "UPDATE timings SET seconds = seconds * ?1 / pages, pages = ?1 "
        "WHERE pages > ?1 AND enricher IN (SELECT value FROM json_each(?2))",
        OUTWEIGHED_PAGES, json.dumps(list(enrichers)),
    )  # fmt: skip


def timings(store: Store) -> dict[str, Timing]:
    rows = store.execute("SELECT * FROM timings ORDER BY enricher != ?, rowid", OPENING)
    return {name: Timing(*rest) for name, *rest in rows}
