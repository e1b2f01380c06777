"""Requests to the live indices."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import orjson
from opensearchpy import NotFoundError, OpenSearch, RequestError, TransportError, helpers

from mappings.definition import Generation, alias, generations
from outcrop.engine import Engine
from outcrop.errors import BadInput, Unavailable
from outcrop.store import Store

Body = dict[str, Any]
NO_ANSWER: Body = {"hits": {"total": {"value": 0}, "hits": []}}


def columns(*names: str) -> Body:
    """Asks for these values of each hit alone, which spares the engine unpacking its row."""
    return {"stored_fields": "_none_", "docvalue_fields": list(names)}


def hits(answer: Body) -> list[Body]:
    return answer.get("hits", {}).get("hits", [])


def value(hit: Body, name: str) -> Any:
    return hit["fields"][name][0]


class Indices:
    def __init__(self, store: Store, engine: Engine) -> None:
        self._store, self._engine = store, engine

    def live(self) -> Generation | None:
        return next(
            (generation for generation in generations(self._store) if generation.live), None
        )

    def search(self, kind: str, body: Body) -> Body:
        return self.search_many([(kind, body)])[0]

    def search_many(self, requests: Sequence[tuple[str, Body]]) -> list[Body]:
        """In one round trip. Before anything has been indexed, nothing is found."""
        if not requests or not self._store.value("SELECT 1 FROM changes"):
            return [NO_ANSWER] * len(requests)
        lines = [
            line for kind, body in requests for line in ({"index": alias(self._store, kind)}, body)
        ]
        payload = b"".join(
            orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)
            for line in lines
        )
        with self._client() as client:
            answers = client.msearch(body=payload)["responses"]
            for answer in answers:
                if error := answer.get("error") or answer["_shards"].get("failures"):
                    kinds = {400: RequestError, 404: NotFoundError}
                    status = 400 if "too_many" in str(error) else answer["status"]
                    raise kinds.get(status, TransportError)(status, str(error)[:300], None)
        return answers

    def scan(self, kind: str, body: Body) -> Iterator[Body]:
        """Every hit, from one snapshot of the index."""
        if self._store.value("SELECT 1 FROM changes"):
            with self._client() as client:
                index = alias(self._store, kind)
                yield from helpers.scan(client, body, index=index, preserve_order=True, size=2000)

    @contextmanager
    def _client(self) -> Iterator[OpenSearch]:
        with self._engine.client() as client:
            try:
                yield client
            except NotFoundError as error:
                raise Unavailable(
                    "The index is not built yet.", "`outcrop up` or `outcrop ingest` builds it."
                ) from error
            except RequestError as error:
                raise BadInput(
                    f"The engine cannot run this search ({error.error}).",
                    "Use fewer words, or a simpler area.",
                ) from error
