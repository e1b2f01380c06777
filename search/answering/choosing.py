"""Chooses the pages of one document that are worth reading, and on them what to show."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from search.answering import statements
from search.answering.expecting import Expectation
from search.answering.fetching import Pages, Texts
from search.answering.sentences import locate
from search.answering.spotting import Spotter
from search.answering.statements import Statement
from search.answering.weights import Weights
from search.ranking.evidence import RowHit
from search.showing.answers import Snippet
from search.showing.snippets import LENGTH, Span
from search.tables.previews import as_text

MOST_SHARED = 100
FARTHEST = 0.15
"""A page counts as no farther than this behind the closest, since tables embed badly."""
FULL_PAGE, FRONT_PAGES = 1500, 3
CITATION = re.compile(r"\b(?:pp?|v|vol|no)\. ?\d|, [A-Z]\.(?:,| ?[A-Z]\.)")


class Signs(NamedTuple):
    """What speaks for a statement. Each is from 0 to 1."""

    own_words: float
    context_words: float
    page_words: float
    closeness: float
    own_answer: float
    context_answer: float
    full_page: float
    front_page: float
    length: float
    citations: float
    is_structured: float


WORTH = Signs(3.5, 4.5, 6.0, 3.4, 1.3, 1.0, 2.5, -1.2, -1.5, -2.7, 1.0)
"""Log odds of being the answer, fitted to the tuning questions and rounded."""
WORDS_AT_A_GLANCE = 9.0
READ_WITHIN, SHOWN_WITHIN, SAME_PAGE = 4.5, 6.0, 0.5


class Chooser:
    def __init__(
        self, weights: Weights, pages: Pages, passages: Sequence[RowHit], farthest: float
    ) -> None:
        """`passages` are the document's closest, and all its others are beyond `farthest`."""
        self._weights, self._pages = weights, pages
        self._nearest = {hit.page: hit for hit in reversed(passages)}
        self._second = {h.page: h.score for h in reversed(passages) if h != self._nearest[h.page]}
        self._best = passages[0].score if passages else farthest
        self._farthest = farthest

    def likely_pages(self, most: int) -> list[int]:
        def at_a_glance(page: int) -> float:
            words = self._weights.of_all(self._pages.get(page, ()))
            cosine = self._nearest[page].score if page in self._nearest else None
            return WORDS_AT_A_GLANCE * words + WORTH.closeness * self._closeness(cosine)

        worth = {page: at_a_glance(page) for page in sorted({*self._pages, *self._nearest})}
        best = sorted(worth, key=lambda page: -worth[page])[:most]
        return [page for page in best if worth[page] >= worth[best[0]] - READ_WITHIN]

    def passage_rows(self, pages: Sequence[int]) -> list[int]:
        return [self._nearest[page].row for page in pages if page in self._nearest]

    def weighed(
        self, texts: Texts, spotter: Spotter, expectation: Expectation
    ) -> Iterator[tuple[Statement, Signs]]:
        weights, is_question = self._weights, expectation.is_question
        for page, text in sorted(texts.pages.items()):
            spots = spotter.spots(text)
            passage = locate(texts.passages[page], text) if page in texts.passages else None
            if not spots and not passage:
                passage = 0, len(text)
            found = list(statements.sentences(page, text, spots, weights, passage))
            for field, table in texts.tables:
                if table["page"] == page:
                    found += statements.rows(field, table, text, spotter, weights)
            for log in texts.logs:
                found += statements.layers(log, page, text, spotter, weights, expectation.depths)
            counts = Counter(cue for _, cue in {(spot.start, spot.cue) for spot in spots})
            repeated = {cue: count / (count + 1) for cue, count in counts.items()}
            for one in found:
                # A table that goes on from another page has its header only in its context.
                yield one, Signs(
                    own_words=weights.of(one.own),
                    context_words=weights.of(one.in_context),
                    page_words=weights.of(dict.fromkeys(one.in_context, 0.5) | repeated),
                    closeness=self._closeness(self._cosine(page, one.span, passage)),
                    own_answer=expectation.met_by(one.text),
                    context_answer=expectation.met_by(one.context),
                    full_page=min(len(text) / FULL_PAGE, 1) * is_question,
                    front_page=max(1 - (page - 1) / FRONT_PAGES, 0) * is_question,
                    length=min(len(one.text) / LENGTH, 1) * is_question,
                    citations=min(len(CITATION.findall(one.context)) / 3, 1),
                    is_structured=not one.window,
                )  # fmt: skip

    def _cosine(self, page: int, span: Span | None, passage: Span | None) -> float | None:
        if page not in self._nearest:
            return None
        is_elsewhere = span and passage and (span[1] <= passage[0] or span[0] >= passage[1])
        return self._second.get(page) if is_elsewhere else self._nearest[page].score

    def _closeness(self, cosine: float | None) -> float:
        behind = self._best - (self._farthest if cosine is None else cosine)
        return max(1 - behind / FARTHEST, 0)


def snippets(
    weighed: Sequence[tuple[Statement, Signs]], most: int, *, spread: bool = False
) -> list[Snippet]:
    """The best statements, and of those that share a page one snippet.

    With `spread`, the best is followed by those that have a word of the query on a further page.
    """
    worth = [sum(map(float.__mul__, WORTH, signs)) for _, signs in weighed]
    left = {place: one for place, (one, _) in enumerate(weighed)}
    least, chosen = max(worth, default=0) - SHOWN_WITHIN, dict[int, list[Statement]]()

    def merit(place: int) -> float:
        return worth[place] - SAME_PAGE * (left[place].page in chosen)

    for _ in range(most):
        further = [
            place
            for place, one in (left.items() if spread and chosen else ())
            if one.page not in chosen and weighed[place][1].own_words
        ]
        best = max(further or left, key=merit, default=None)
        if best is None or (not further and merit(best) < least):
            break
        taken = left[best]
        chosen.setdefault(taken.page, []).append(taken)
        left = {place: one for place, one in left.items() if _adds_to(taken, one)}
    return [_snippet(own) for own in chosen.values()]


def _adds_to(taken: Statement, other: Statement) -> bool:
    if other.page != taken.page:
        return True
    if not (taken.window and other.window and other.span):
        return False  # a row or a layer stands alone
    shared = min(taken.window[1], other.window[1]) - max(taken.window[0], other.window[0])
    is_shown = taken.window[0] <= other.span[0] and other.span[1] <= taken.window[1]
    return shared <= MOST_SHARED and not is_shown


def _snippet(of_page: Sequence[Statement]) -> Snippet:
    first = of_page[0]
    shown = _excerpts(of_page) if first.window else first.show()
    if isinstance(shown, str):
        snippet = Snippet(number=first.page, snippet=shown)
    else:
        snippet = Snippet(number=first.page, snippet=as_text(shown), table=shown)
    if first.span:
        snippet["span"] = first.span
    return snippet


def _excerpts(sentences: Sequence[Statement]) -> str:
    """The best first, and no words twice."""
    windows: list[Span] = []
    for start, end in (one.window for one in sentences if one.window):
        for first, last in windows:
            start, end = (
                last if first <= start < last else start,
                first if first < end <= last else end,
            )
        windows.append((start, end))
    shown = (str(one.show(window)) for one, window in zip(sentences, windows))
    return re.sub(r"…(?: +…)+", "…", " … ".join(shown))
