"""Follows the change log and writes rows. Indexing, catching up and rebuilding are all this."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from opensearchpy import OpenSearch

from ingest.indexing.bulk import Bulk
from ingest.watch.status import refusal_problem
from mappings.definition import INDICES, Generation, define, generations
from mappings.generations import activate, forget, is_damaged, reconcile
from mappings.rows import Row, project
from outcrop.access import OWNER
from outcrop.chain import Chain
from outcrop.errors import Unavailable
from outcrop.runtime.engine import Engine
from outcrop.runtime.logs import warn
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.records import find_record

BATCH_DOCUMENTS, BATCH_SECONDS = 500, 2.0
RECONCILE_SECONDS = 15


def index_changes(settings: Settings, store: Store) -> None:
    """For commands that write to the store: returns when searches see it."""
    if not store.get("definition"):
        store.set("definition", define(Chain.load(settings), {}))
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
                    forget(self.store, generation)
        reconcile(self.store, client)

    def advance(
        self, client: OpenSearch, generation: Generation, most: int = BATCH_DOCUMENTS
    ) -> bool:
        changes = self.store.rows(
            "SELECT * FROM changes WHERE position > ? ORDER BY position LIMIT ?",
            generation.cursor, most,
        )  # fmt: skip
        if not changes:
            return False
        bulk, started = Bulk(client), time.monotonic()
        for change in changes:
            self._write(bulk, generation, change["id"])
            if time.monotonic() - started > BATCH_SECONDS:
                break
        bulk.flush()
        for document_id, reason in dict(bulk.refusals).items():
            warn("row_refused", f"OpenSearch refused document {document_id}: {reason}")
            self._write(bulk, generation, document_id, refusal=reason)
        bulk.flush()
        indices = ",".join(map(generation.write_alias, INDICES))
        if client.indices.refresh(index=indices)["_shards"]["failed"]:
            raise Unavailable("OpenSearch cannot refresh an index.", "Check its log.")
        # Only now is it searchable, and so only now is it done.
        generation.cursor = change["position"]
        self.store.execute(
            "UPDATE generations SET cursor = ? WHERE name = ?", change["position"], generation.name
        )
        return True

    def _write(
        self, bulk: Bulk, generation: Generation, document_id: str, refusal: str | None = None
    ) -> None:
        rows: dict[str, list[Row]] = {kind: [] for kind in INDICES}
        with self.store.transaction(write=False):
            record = find_record(self.store, OWNER, document_id)
            if record and not refusal:
                try:
                    rows = project(record, generation)
                except (LookupError, TypeError, ValueError, AttributeError) as error:
                    refusal = f"a plugin's field has the wrong shape: {error!r}"
            if record and refusal:
                rows = project(record, generation, plain=True)
                rows["documents"][0] |= {
                    "status": "partial",
                    "problems": [refusal_problem(refusal)],
                }
        # The counts are noted first, so that after a crash no row is beyond them.
        most = self.store.row(
            "INSERT INTO projected SELECT name, ?2, ?3, ?4, ?5 FROM generations WHERE name = ?1 "
            "ON CONFLICT DO UPDATE SET passages = max(passages, ?3), figures = max(figures, ?4), "
            "refusal = ?5 RETURNING passages, figures, 1 AS documents",
            generation.name, document_id, len(rows["passages"]), len(rows["figures"]), refusal,
        )  # fmt: skip
        for kind in reversed(INDICES) if most else ():
            for action, row in _actions(document_id, kind, rows[kind], most[kind]):
                bulk.add(generation.write_alias(kind), action, row)


def _actions(
    document_id: str, kind: str, rows: list[Row], most: int
) -> Iterator[tuple[str, Row | None]]:
    for number in range(most):
        row_id = document_id if kind == "documents" else f"{document_id}:{number}"
        yield row_id, rows[number] if number < len(rows) else None
