"""The pages and snippets of several hits, in two or three round trips to the engine."""

from collections.abc import Sequence

from search.answering.choosing import SHOWN, Chooser, Signs, snippets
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
from search.showing.answers import Match, Snippet

READ_FOR_EACH_SHOWN = 2


class Answering:
    def __init__(
        self, indices: Indices, question: str, cues: Sequence[Cue], candidates: Candidates
    ) -> None:
        self._indices, self._candidates = indices, candidates
        self._cues = cues[:MOST_CUES]
        self._asking = Expectation(question, self._cues)
        self._in_query = weights_in_query(self._cues)
        self._spotters: dict[str, Spotter] = {}

    def pages(self, matches: Sequence[Match], most: int = SHOWN) -> dict[str, list[Snippet]]:
        """By each match's id."""
        weighed = self.weighed(matches, most)
        return {match["id"]: snippets(weighed.get(match["id"], []), most) for match in matches}

    def weighed(
        self, matches: Sequence[Match], most: int
    ) -> dict[str, list[tuple[Statement, Signs]]]:
        if not matches or not self._cues:
            return {}
        having, near = survey(self._indices, self._cues, self._candidates.vector, matches)
        farthest = min((own[-1].score for own in near.values()), default=0)
        spotters = {match["id"]: self._spotter(match["language"]) for match in matches}
        choosers = {}
        for match in matches:
            evidence = self._candidates.evidence.get(key := match["id"]) or Evidence()
            passages = max(near.get(key, []), evidence.passages, key=len)
            in_title = {spot.cue for spot in spotters[key].spots(match["title"])}
            weights = Weights(self._in_query, having[key].values(), match["page_count"], in_title)
            last = min([farthest, *(hit.score - UNSEEN_MARGIN for hit in passages[-1:])])
            choosers[key] = Chooser(weights, having[key], passages, last)
        likely = {
            key: one.likely_pages(READ_FOR_EACH_SHOWN * most) for key, one in choosers.items()
        }
        passages = [
            f"{key}:{chooser.nearest[page].row}"
            for key, chooser in choosers.items()
            for page in likely[key]
            if page in chooser.nearest
        ]
        texts = texts_of(self._indices, {key: own for key, own in likely.items() if own}, passages)
        unspotted = [
            (key, place, page)
            for key, own in likely.items()
            for page in own[:1]
            for place in self._unspotted(spotters[key], texts[key], page, having[key])
        ]
        asked = [(self._cues[place], texts[key].rows[page]) for key, place, page in unspotted]
        for (key, place, _), forms in zip(unspotted, printed_forms(self._indices, asked)):
            spotters[key] = spotters[key].knowing(place, forms)
        return {
            key: list(chooser.weighed(texts[key], spotters[key], self._asking))
            for key, chooser in choosers.items()
        }

    def _spotter(self, language: str | None) -> Spotter:
        if (name := glossary_language(language)) not in self._spotters:
            self._spotters[name] = Spotter(self._cues, name)
        return self._spotters[name]

    def _unspotted(self, spotter: Spotter, texts: Texts, page: int, having: Pages) -> list[int]:
        """The typed words that the engine has found on this page, and the spotter has not."""
        if page not in texts.pages:
            return []
        left = having.get(page, set()) - {spot.cue for spot in spotter.spots(texts.pages[page])}
        return [place for place in sorted(left) if not self._cues[place].is_part]
