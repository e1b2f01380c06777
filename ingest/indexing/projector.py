"""Follows the change log and writes rows. Indexing, catching up and rebuilding are all this."""

import fcntl
import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from opensearchpy import OpenSearch

from ingest.indexing.bulk import Bulk, encoded
from mappings.definition import DEFINITION, Generation, define, generations
from mappings.generations import activate, is_damaged, reconcile
from mappings.rows import Row, project
from outcrop.access.viewers import OWNER
from outcrop.chain import Chain
from outcrop.errors import Unavailable
from outcrop.runtime.engine import Engine
from outcrop.runtime.logs import warn
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import find_document
from outcrop.store.work import indexing
from outcrop.store.work.overview import refusal_problems

BATCH_DOCUMENTS, BATCH_SECONDS = 500, 2.0
RECONCILE_SECONDS = 15
DIGEST_BYTES = 8
UNKNOWN = bytes(DIGEST_BYTES)


def index_changes(settings: Settings, store: Store) -> None:
    """For commands that write to the store: returns when searches see it."""
    if not DEFINITION.get(store):
        DEFINITION.set(store, define(Chain.load(settings), {}))
    Projector(store, Engine(settings)).catch_up()


class Projector:
    """Any process may run one: they take turns, step by step."""

    def __init__(self, store: Store, engine: Engine) -> None:
        self.store, self._engine = store, engine
        self._reconciled: float | None = None

    @contextmanager
    def turn(self) -> Iterator[OpenSearch]:
        """Within this, no other projector writes, and the generations stay as they are."""
        # Waiting at a gate first keeps a busy projector from taking turn after turn.
        gate_file, lock_file = (Path(f"{self.store.path}.{name}") for name in ("gate", "turn"))
        with (
            gate_file.open("ab") as gate,
            lock_file.open("ab") as lock,
            self._engine.client() as client,
        ):
            fcntl.flock(gate, fcntl.LOCK_EX)
            fcntl.flock(lock, fcntl.LOCK_EX)
            gate.close()
            yield client

    def catch_up(self) -> None:
        while self.step():
            pass

    def step(self) -> bool:
        """Moves each generation a batch ahead. False if there was nothing to do."""
        with self.turn() as client:
            reconciled, self._reconciled = self._reconciled, None  # stays so if anything fails
            is_due = reconciled is None or time.monotonic() - reconciled > RECONCILE_SECONDS
            if is_due or not generations(self.store):
                self._reconcile(client)
                reconciled = time.monotonic()
            worked = False
            for generation in generations(self.store, "live", "next"):
                if self.advance(client, generation):
                    worked = True
                elif generation.role == "next":
                    activate(self.store, client, generation)
            self._reconciled = reconciled
            return worked

    def _reconcile(self, client: OpenSearch) -> None:
        if self._engine.bundled and client.cluster.health()["status"] == "red":
            for generation in generations(self.store):
                if is_damaged(client, generation):
                    indexing.forget_generation(self.store, generation.name)
        reconcile(self.store, client)

    def advance(
        self, client: OpenSearch, generation: Generation, most: int = BATCH_DOCUMENTS
    ) -> bool:
        if not (changes := indexing.changes_after(self.store, generation.cursor, most)):
            return False
        bulk, started, sent = Bulk(client), time.monotonic(), {}
        for change in changes:
            sent[change.id] = self._write(bulk, generation, change.id)
            if time.monotonic() - started > BATCH_SECONDS:
                break
        bulk.flush()
        for document_id, reason in dict(bulk.refusals).items():
            warn("row_refused", f"OpenSearch refused document {document_id}: {reason}")
            sent[document_id] = self._write(bulk, generation, document_id, refusal=reason)
        bulk.flush()
        # Documents come last, or one could be found before its pages.
        for kinds in ([kind for kind in generation.kinds if kind != "documents"], ["documents"]):
            indices = ",".join(map(generation.write_alias, kinds))
            if client.indices.refresh(index=indices)["_shards"]["failed"]:
                raise Unavailable.coded("engine_stale")
        # Only now is it searchable, and so only now is it done.
        generation.cursor = change.position
        with self.store.transaction():
            for document_id in sent.keys() - bulk.refusals.keys():
                indexing.note_rows(self.store, generation.name, document_id, sent[document_id])
            indexing.move_cursor(self.store, generation.name, change.position)
        return True

    def _write(
        self, bulk: Bulk, generation: Generation, document_id: str, refusal: str | None = None
    ) -> dict[str, bytes]:
        """Sends the rows that differ from the engine's, and gives the digests of all, by index."""
        rows, refusal = self._rows(generation, document_id, refusal)
        held = indexing.row_digests(self.store, generation.name, document_id)
        actions, meanwhile, after = [], {}, {}
        for kind in reversed(generation.kinds):
            lines = list(map(encoded, rows.get(kind, [])))
            new = [hashlib.blake2b(line, digest_size=DIGEST_BYTES).digest() for line in lines]
            pairs = list(zip_longest(_split(held.get(kind, b"")), new))
            for number, (old, digest) in enumerate(pairs):
                if old != digest:
                    row_id = document_id if kind == "documents" else f"{document_id}:{number}"
                    actions.append((generation.write_alias(kind), row_id, digest and lines[number]))
            meanwhile[kind] = b"".join(old if old == digest else UNKNOWN for old, digest in pairs)
            after[kind] = b"".join(new)
        # Noted first, so that after a crash every row that may have been sent is sent again.
        with self.store.transaction():
            indexing.note_rows(self.store, generation.name, document_id, meanwhile)
            indexing.note_refusal(self.store, generation.name, document_id, refusal)
        for action in actions:
            bulk.add(*action)
        return after

    def _rows(
        self, generation: Generation, document_id: str, refusal: str | None
    ) -> tuple[dict[str, list[Row]], str | None]:
        """With the reason why they hold only names and words, if they do."""
        with self.store.transaction(write=False):
            if not (stored := find_document(self.store, OWNER, document_id)):
                return {}, None
            if not refusal:
                try:
                    return project(stored, generation), None
                except (LookupError, TypeError, ValueError, AttributeError) as error:
                    refusal = f"a plugin's field has the wrong shape: {error!r}"
            rows = project(stored, generation, plain=True)
        problems = [problem.as_json() for problem in refusal_problems(refusal)]
        rows["documents"][0] |= {"status": "partial", "problems": problems}
        return rows, refusal


def _split(digests: bytes) -> list[bytes]:
    return [digests[at : at + DIGEST_BYTES] for at in range(0, len(digests), DIGEST_BYTES)]
