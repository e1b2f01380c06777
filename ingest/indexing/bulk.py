"""Writes rows to the engine."""

from typing import Any

import orjson
from opensearchpy import OpenSearch

from mappings.rows import Row
from outcrop.errors import Unavailable

REQUEST_BYTES = 4_000_000


class Bulk:
    """Sends rows in requests of bounded size. An answer of 200 may still hold failed rows."""

    def __init__(self, client: OpenSearch) -> None:
        self._client, self._body = client, bytearray()
        self.refusals: dict[str, str] = {}

    def add(self, index: str, row_id: str, row: bytes | None) -> None:
        """Writes the encoded row, or with None deletes it."""
        action = {"delete" if row is None else "index": {"_index": index, "_id": row_id}}
        self._body += encoded(action) + (row or b"")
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
                    raise Unavailable.coded("engine_full", status=outcome["status"], reason=reason)
                self.refusals.setdefault(outcome["_id"].partition(":")[0], str(reason)[:200])


def encoded(row: Row) -> bytes:
    return orjson.dumps(row, default=_rounded, option=orjson.OPT_APPEND_NEWLINE)


def _rounded(vector: Any) -> list[float]:
    return vector.astype(float).round(5).tolist()
