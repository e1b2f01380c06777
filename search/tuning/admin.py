"""What `outcrop index` and the admin page both do."""

from itertools import groupby
from pathlib import Path

from opensearchpy import RequestError

from ingest.indexing.switching import Switchboard
from mappings.definition import Generation
from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import handle_of
from search.query.request import SearchRequest
from search.searcher import Searcher
from search.tuning.comparing import Comparison, compare, queries_file, read_queries
from search.tuning.explanation import Explanation, explain


class IndexAdmin:
    def __init__(self, settings: Settings, store: Store, engine: Engine) -> None:
        self._settings, self._store, self._engine = settings, store, engine
        self.switchboard = Switchboard(settings, store, engine)

    def analyze(self, text: str, field: str, *, candidate: bool) -> list[tuple[str, list[str]]]:
        """Each piece of the text, with the tokens that stand for it."""
        index = self._generation(candidate).index("documents")
        with self._engine.client() as client:
            try:
                if not client.indices.get_field_mapping(fields=field, index=index)[index][
                    "mappings"
                ]:
                    raise BadInput(f"There is no field {field}.", "Try text, text.exact or title.")
                tokens = client.indices.analyze(index=index, body={"field": field, "text": text})[
                    "tokens"
                ]
            except RequestError as error:
                raise BadInput(
                    f"{field} cannot be analyzed ({error.error}).", "Try text."
                ) from None
        pieces = groupby(tokens, lambda token: (token["start_offset"], token["end_offset"]))
        return [(text[start:end], [t["token"] for t in group]) for (start, end), group in pieces]

    def explain(self, query: str, document: str, *, candidate: bool) -> Explanation:
        document_id = handle_of(self._store, document).id
        request = SearchRequest.parse([("q", query)])
        return explain(self._searcher(candidate), request, document_id, OWNER)

    def compare(self, file: Path | None) -> Comparison:
        queries = read_queries(file or queries_file(self._settings))
        candidate = self._searcher(candidate=True)
        return compare(self._searcher(candidate=False), candidate, queries)

    def _searcher(self, candidate: bool) -> Searcher:
        return Searcher(self._settings, self._store, self._engine, self._generation(candidate))

    def _generation(self, candidate: bool) -> Generation:
        if candidate:
            return self.switchboard.build(self.switchboard.plan())
        return self.switchboard.live()
