"""Requests to the live indices."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import orjson
from opensearchpy import NotFoundError, OpenSearch, RequestError, TransportError, helpers

from mappings.definition import Generation, alias
from mappings.tuning import Tuning
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput, Unavailable
from outcrop.runtime.engine import Engine
from outcrop.store import Store
from outcrop.store.access.visibility import hidden_changes, hidden_ids, visible_rules
from outcrop.store.work.indexing import has_changes

Body = dict[str, Any]
NO_ANSWER: Body = {"hits": {"total": {"value": 0}, "hits": []}}
beside = ThreadPoolExecutor(12, "search")
"""Waits for the engine while the request's own thread goes on."""


def columns(*names: str) -> Body:
    """Asks for these values of each hit alone, which spares the engine unpacking its row."""
    return {"stored_fields": "_none_", "docvalue_fields": list(names)}


def hits(answer: Body) -> list[Body]:
    return answer.get("hits", {}).get("hits", [])


def value(hit: Body, name: str) -> Any:
    return hit["fields"][name][0]


def cosine(hit: Body) -> float:
    """Of a hit by its vector. The engine scores (1 + cosine) / 2."""
    return 2 * hit["_score"] - 1


class Census(NamedTuple):
    """Of all documents, whoever may see them."""

    documents: int
    languages: frozenset[str]


_latest_census: dict[tuple[str, int], Census] = {}
"""By the index, and the last change that it holds."""


class Indices:
    """Of one generation, so that a request sees one index and one model while they are switched."""

    def __init__(self, store: Store, engine: Engine, generation: Generation | None) -> None:
        self.store, self._engine, self.generation = store, engine, generation
        self.tuning = generation.tuning if generation else Tuning()

    @cached_property
    def census(self) -> Census:
        edition = self._name("documents"), self.generation.cursor if self.generation else -1
        if census := _latest_census.get(edition):
            return census
        languages = {"languages": {"terms": {"field": "language", "size": 200}}}
        answer = self.search("documents", {"size": 0, "track_total_hits": True, "aggs": languages})
        buckets = answer.get("aggregations", {}).get("languages", {}).get("buckets", [])
        census = Census(answer["hits"]["total"]["value"], frozenset(b["key"] for b in buckets))
        _latest_census.clear()
        _latest_census[edition] = census
        return census

    def visible(self, viewer: Viewer) -> list[Body]:
        """Filters for the documents. The store has the last word, since the index may be behind."""
        if viewer.sees_all:
            return []
        rules = {"terms": {"rule": visible_rules(self.store, viewer)}}
        # A plate's row holds the title and site of its report.
        hidden = self._hidden_changes(viewer)
        return [rules, {"bool": {"must_not": [{"terms": {n: hidden}} for n in ("id", "part_of")]}}]

    def of_visible(self, viewer: Viewer) -> Body:
        """A filter for the rows of other indices, which know only their document's id."""
        hidden = (
            [] if viewer.sees_all else hidden_ids(self.store, viewer) + self._hidden_changes(viewer)
        )
        return {"bool": {"must_not": {"terms": {"document": hidden}}}}

    def _hidden_changes(self, viewer: Viewer) -> list[str]:
        return hidden_changes(self.store, viewer, self.generation.cursor if self.generation else 0)

    @property
    def _has_rows(self) -> bool:
        return bool(self.generation and self.generation.cursor) or has_changes(self.store)

    def _name(self, kind: str) -> str:
        return self.generation.index(kind) if self.generation else alias(self.store, kind)

    def search(self, kind: str, body: Body) -> Body:
        return self.search_many([(kind, body)])[0]

    def search_many(self, requests: Sequence[tuple[str, Body]]) -> list[Body]:
        """In one round trip. Before anything has been indexed, nothing is found."""
        if not requests or not self._has_rows:
            return [NO_ANSWER] * len(requests)
        lines = [line for kind, body in requests for line in ({"index": self._name(kind)}, body)]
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
        if self._has_rows:
            with self._client() as client:
                index = self._name(kind)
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
                    t"The engine cannot run this search ({error.error}).",
                    "Use fewer words, or a simpler area.",
                ) from error
