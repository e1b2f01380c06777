"""Searches figures as other items, and by the names of their types."""

from enrichers.figures.names import types_named
from search.items import ItemSearch
from search.query.clauses import Clause, all_of, any_of
from search.query.stop_words import STOP_WORDS

TYPE_BONUS = 2.0
SURELY = 0.035
"""So far above the floor, a figure fits although it was given another type than the one named."""


class FigureSearch(ItemSearch):
    def _described(self, text: str) -> Clause:
        types, rest = types_named(text)
        if not types:
            return super()._described(text)
        typed: Clause = {"terms": {"type": sorted(types)}}
        ways = self._having_words(text)
        if STOP_WORDS.issuperset(rest.lower().split()):
            ways.append(all_of([], filter=typed))
        else:
            ways += [all_of([way], filter=typed) for way in self._having_words(rest)]
            ways += self._fitting(text, self._kind.least_cosine, typed)
            ways += self._fitting(
                text, self._kind.least_cosine + SURELY, all_of([], must_not=typed)
            )
        bonus = {"constant_score": {"filter": typed, "boost": TYPE_BONUS}}
        return all_of([any_of(ways)], should=bonus)
