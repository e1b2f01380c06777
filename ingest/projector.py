"""Follows the change log and writes rows. Indexing, catching up and rebuilding are all this."""

import time
from collections.abc import Iterator
from typing import Any

import orjson
from opensearchpy import OpenSearch

from ingest.status import refusal_problem
from mappings.definition import INDICES, Generation, generations
from mappings.generations import activate, is_damaged, reconcile
from mappings.rows import Row, project
from outcrop.access import OWNER
from outcrop.engine import Engine
from outcrop.errors import Unavailable
from outcrop.logs import warn
from outcrop.store import Store
from outcrop.store.records import find_record

BATCH_DOCUMENTS, BATCH_SECONDS, REQUEST_BYTES = 500, 2.0, 4_000_000
RECONCILE_SECONDS = 15


class Projector:
    def __init__(self, store: Store, engine: Engine, definition: dict[str, Any]) -> None:
        self._store, self._engine, self._definition = store, engine, definition
        self._reconciled: float | None = None

    def catch_up(self) -> None:
        while self.step():
            pass

    def step(self) -> bool:
        """Moves each generation a batch ahead. False if there was nothing to do."""
        with self._engine.client() as client:
            reconciled, self._reconciled = self._reconciled, None  # stays so if anything fails
            is_due = reconciled is None or time.monotonic() - reconciled > RECONCILE_SECONDS
            if is_due or not generations(self._store):
                self._reconcile(client)
                reconciled = time.monotonic()
            worked = False
            for generation in generations(self._store):
                if self._advance(client, generation):
                    worked = True
                elif not generation.live:
                    activate(self._store, client, generation)
            self._reconciled = reconciled
            return worked

    def _reconcile(self, client: OpenSearch) -> None:
        if self._engine.bundled and client.cluster.health()["status"] == "red":
            for generation in generations(self._store):
                if is_damaged(client, generation):
                    self._store.execute("DELETE FROM generations WHERE name = ?", generation.name)
        reconcile(self._store, client, self._definition)

    def _advance(self, client: OpenSearch, generation: Generation) -> bool:
        changes = self._store.rows(
            "SELECT * FROM changes WHERE position > ? ORDER BY position LIMIT ?",
            generation.cursor, BATCH_DOCUMENTS,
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
        self._store.execute(
            "UPDATE generations SET cursor = ? WHERE name = ?", change["position"], generation.name
        )
        return True

    def _write(
        self, bulk: "Bulk", generation: Generation, document_id: str, refusal: str | None = None
    ) -> None:
        rows: dict[str, list[Row]] = {kind: [] for kind in INDICES}
        with self._store.transaction(write=False):
            record = find_record(self._store, OWNER, document_id)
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
        most = self._store.row(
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


class Bulk:
    """Sends rows in requests of bounded size. An answer of 200 may still hold failed rows."""

    def __init__(self, client: OpenSearch) -> None:
        self._client, self._body = client, bytearray()
        self.refusals: dict[str, str] = {}

    def add(self, index: str, row_id: str, row: Row | None) -> None:
        """Writes the row, or with None deletes it."""
        action = {"delete" if row is None else "index": {"_index": index, "_id": row_id}}
        for line in (action, row) if row else (action,):
            self._body += orjson.dumps(line, default=_rounded, option=orjson.OPT_APPEND_NEWLINE)
        if len(self._body) > REQUEST_BYTES:
            self.flush()

    def flush(self) -> None:
        if not self._body:
            return
        body, self._body = bytes(self._body), bytearray()
        answer = self._client.bulk(
            body=body, require_alias=True, filter_path="items.*.error,items.*._id,items.*.status"
        )
        for item in answer["items"]:
            (outcome,) = item.values()
            if error := outcome.get("error"):
                reason = (error.get("caused_by") or error).get("reason", error.get("type"))
                if outcome["status"] != 400 or error.get("type") == "index_closed_exception":
                    raise Unavailable(
                        f"OpenSearch takes no rows just now ({outcome['status']}: {reason}).",
                        "If this lasts, check that its disk has 2 GB free.",
                    )
                self.refusals.setdefault(outcome["_id"].partition(":")[0], str(reason)[:200])


def _rounded(vector: Any) -> list[float]:
    return vector.astype(float).round(5).tolist()
