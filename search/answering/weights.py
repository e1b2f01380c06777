"""What each word of a query says about where in one document the answer stands."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from outcrop.text.lexicon import zipf
from search.query.cues import Cue

ON_EVERY_PAGE, IN_TITLE = 0.15, 0.2
NAME, IN_LONG_NAME, NUMBERED, HALF_WORD = 0.75, 0.7, 1.4, 0.4
USUAL_ZIPF, BY_ZIPF = 4.0, 0.15
FADING = 0.35
"""A question says first what it asks, and last where."""
Found = Mapping[int, float]
"""By each cue's place, the worth of the form in which it was found."""


def weights_in_query(cues: Sequence[Cue]) -> list[float]:
    """Whatever the document."""
    names = [_is_name(cue) for cue in cues]
    typed, weights = sum(not cue.is_part for cue in cues), []
    for place, cue in enumerate(cues):
        weight = cue.share * min(max(1 - BY_ZIPF * (zipf(cue.term.text) - USUAL_ZIPF), 0.4), 1.3)
        weight *= 1 - FADING * (0.5 if cue.is_part else place / max(typed - 1, 1))
        if cue.is_part and cue.language != "de":
            weight *= HALF_WORD
        if names[place]:
            weight *= NAME * (IN_LONG_NAME if sum(names[max(place - 1, 0) : place + 2]) > 1 else 1)
        weights.append(weight * (NUMBERED if any(map(str.isdigit, cue.term.text)) else 1))
    return weights


def _is_name(cue: Cue) -> bool:
    text = cue.term.text
    return text.replace("-", "").isalpha() and not text.islower() and not cue.equivalents


class Weights:
    """The words that named the document stand on its every page, and so count for little."""

    def __init__(
        self, in_query: Sequence[float], pages: Collection[Collection[int]], page_count: int,
        in_title: Collection[int],
    ) -> None:  # fmt: skip
        """`pages` has the cues of each page that has any."""
        count, having = max(page_count, len(pages)), Counter(chain.from_iterable(pages))
        weights = []
        for place, weight in enumerate(in_query):
            rarity = math.log((count + 1) / (having[place] + 0.5)) / math.log(2 * count + 2)
            weights.append(
                weight * (ON_EVERY_PAGE + 2 * rarity) * (IN_TITLE if place in in_title else 1)
            )
        total = sum(weights[place] for place in having) or sum(weights)
        self._weights = [min(weight / total, 1) for weight in weights]

    def of(self, found: Found) -> float:
        """About 1 for all the cues that the document has."""
        return math.fsum([self._weights[cue] * worth for cue, worth in found.items()])

    def of_all(self, cues: Collection[int]) -> float:
        return math.fsum([self._weights[cue] for cue in cues])
