"""Lists and searches tables as other items, each with a preview of the rows that match."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from search.indices import Body
from search.items import ItemSearch
from search.query.clauses import Clause, all_of, item_clause
from search.query.syntax import Query
from search.showing.answers import ItemHit
from search.tables.previews import WORDS, marking, match_rows, neighbours


class TableSearch(ItemSearch):
    order = [{"document": "asc"}, {"page": "asc"}, {"id": "asc"}]

    def numbers(self) -> dict[str, set[int]]:
        """By document, the numbers of all tables that match."""
        found = defaultdict(set)
        body = self._body | {"_source": ["document", "entries.number"]}
        for hit in self._indices.scan(self._field, body):
            found[hit["_source"]["document"]].add(hit["_source"].get("entries", {}).get("number"))
        return found

    def matches(self) -> Iterator[ItemHit]:
        return map(_without_words, super().matches())

    @cached_property
    def _query(self) -> Query:
        return self._searcher.parse(self._request.q)

    def _described(self, text: str) -> Clause:
        wanted = [item_clause(node, WORDS) for node in (*self._query.words, *self._query.clauses)]
        return all_of(wanted or [{"match_none": {}}], should=neighbours(self._query))

    def _marking(self) -> Body:
        return marking(self._query)

    def _shown(self, found: list[Body]) -> list[ItemHit]:
        previews = [match_rows(hit, self._field, self._query) for hit in found]
        shown = list(map(_without_words, self._titled(found)))
        for hit, preview in zip(shown, previews):
            if preview:
                hit["preview"] = preview
        return shown


def _without_words(hit: ItemHit) -> ItemHit:
    """They only repeat the rows."""
    hit.pop(WORDS, None)  # type: ignore[misc]
    return hit
