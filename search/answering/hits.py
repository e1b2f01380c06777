"""The pages and snippets of several hits, in two or three round trips to the engine."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import chain, repeat

from search.answering.choosing import Chooser, Signs, snippets
from search.answering.expecting import Expectation
from search.answering.fetching import (
    MOST_CUES,
    Pages,
    Texts,
    printed_forms,
    survey,
    texts_of,
)
from search.answering.spotting import Spotter
from search.answering.statements import Statement
from search.answering.weights import Weights, weights_in_query
from search.indices import Indices
from search.query.cues import Cue, glossary_language
from search.ranking.evidence import Candidates, Evidence
from search.ranking.fusion import UNSEEN_MARGIN
from search.showing.answers import Hit, Match

EFFORT = [(6, 3), (3, 3), (2, 2)]
LATER_EFFORT = 1, 1
"""How many pages are read, and how many statements shown, for the first hits and for the others."""


class Answering:
    def __init__(
        self, indices: Indices, question: str, cues: Sequence[Cue], candidates: Candidates
    ) -> None:
        self._indices, self._candidates = indices, candidates
        # A unit such as m stands everywhere.
        telling = [cue for cue in cues if cue.term.text[1:] or not cue.term.text.islower()]
        self._cues = (telling or cues)[:MOST_CUES]
        self._asking = Expectation(question, self._cues)
        self._in_query = weights_in_query(self._cues)

    def hits(self, matches: Sequence[Match], offset: int) -> list[Hit]:
        """`offset` matches rank before these."""
        read, shown = {}, {}
        for match, effort in zip(matches, chain(EFFORT[offset:], repeat(LATER_EFFORT))):
            read[match["id"]], shown[match["id"]] = effort
        weighed = self.weighed(matches, read) if matches and self._cues else {}
        # Whoever looks up one word wants to see where it stands, more than its best page.
        choose = partial(snippets, spread=sum(not cue.is_part for cue in self._cues) == 1)
        return [
            Hit(**match, pages=choose(weighed.get(match["id"], []), shown[match["id"]]))
            for match in matches
        ]

    def weighed(
        self, matches: Sequence[Match], read: Mapping[str, int]
    ) -> dict[str, list[tuple[Statement, Signs]]]:
        """The statements on the likeliest pages of each match."""
        having, near = survey(self._indices, self._cues, self._candidates.vector, matches)
        farthest = min((own[-1].score for own in near.values()), default=0)
        spotter = cache(partial(Spotter, self._cues))
        spotters = {match["id"]: spotter(glossary_language(match["language"])) for match in matches}
        choosers = {}
        for match in matches:
            passage = self._candidates.evidence.get(key := match["id"], Evidence()).passage
            passages = near.get(key) or ([passage] if passage else [])
            in_title = {spot.cue for spot in spotters[key].spots(match["title"])}
            weights = Weights(self._in_query, having[key].values(), match["page_count"], in_title)
            last = min([farthest, *(hit.score - UNSEEN_MARGIN for hit in passages[-1:])])
            choosers[key] = Chooser(weights, having[key], passages, last)
        likely = {key: chooser.likely_pages(read[key]) for key, chooser in choosers.items()}
        rows = [f"{key}:{row}" for key in likely for row in choosers[key].passage_rows(likely[key])]
        texts = texts_of(self._indices, {key: own for key, own in likely.items() if own}, rows)
        unspotted = self._unspotted(spotters, texts, having)
        asked = [(self._cues[place], texts[key].rows[page]) for key, place, page in unspotted]
        for (key, place, _), forms in zip(unspotted, printed_forms(self._indices, asked)):
            spotters[key] = spotters[key].knowing(place, forms)
        return {
            key: list(chooser.weighed(texts[key], spotters[key], self._asking))
            for key, chooser in choosers.items()
        }

    def _unspotted(
        self,
        spotters: Mapping[str, Spotter],
        texts: Mapping[str, Texts],
        having: Mapping[str, Pages],
    ) -> list[tuple[str, int, int]]:
        """Document, cue and page, where the engine has found what the spotter has not.

        In a query of several plain words, that is mostly a stem which is alike by chance.
        """
        missed = {}
        for key, own in texts.items():
            spotted = {s.cue for text in own.pages.values() for s in spotters[key].spots(text)}
            for page in own.pages:
                for place in having[key].get(page, set()) - spotted:
                    if not spotted or self._cues[place].term.kind != "word":
                        missed[key, place] = page
        return [(key, place, page) for (key, place), page in missed.items()]
