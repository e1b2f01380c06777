"""What the address's query finds in one document."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from flask import request

from outcrop.enricher import Page
from outcrop.errors import Unavailable
from outcrop.store.archive.documents import StoredDocument
from search.query.syntax import Query
from search.showing.links import span_at
from search.showing.pages import matching_numbers, matching_pages
from search.showing.snippets import MarkedText
from search_ui.archive import archive, searcher
from search_ui.display.marks import matches_on

LISTED_PAGES, LOOKED_UP_WORDS = 50, 2


class Found(NamedTuple):
    numbers: list[int]
    """Of all pages that have any of the words."""
    best: dict[int, MarkedText]
    is_by_meaning: bool = False

    def with_answer(self, number: int, marked: MarkedText) -> Found:
        best = dict(sorted((self.best | {number: marked}).items()))
        return Found(sorted({*self.numbers, number}), best, not self.numbers)


class Marks(NamedTuple):
    text: MarkedText
    words: list[str]
    is_answer: bool
    """Whether one sentence is marked, and not each word."""


class Finding:
    """The store holds all else that a document's page needs, so it opens while the engine is away."""

    def __init__(self, stored: StoredDocument) -> None:
        self._id, self._known = stored.id, dict[int, MarkedText]()
        self._knows_all = False

    @cached_property
    def _query(self) -> Query:
        with_thesaurus = request.args.get("thesaurus") != "false"
        return searcher().parse(request.args.get("q", ""), thesaurus=with_thesaurus)

    def pages(self) -> Found | None:
        with suppress(Unavailable):
            if archive().engine.is_up():
                indices = searcher().indices
                count, self._known = matching_pages(indices, self._query, self._id, LISTED_PAGES)
                self._knows_all = count == len(self._known)
                if self._knows_all:
                    return Found(list(self._known), self._known)
                return Found(matching_numbers(indices, self._query, self._id), self._known)
        return None

    def marks(self, page: Page) -> Marks:
        marked = self._marked(page).part(0, len(page.text))  # the index adds corrected cells
        # Whoever looks for a word or two wants to see them wherever they stand.
        is_lookup = marked.spans and len(self._query.terms()) <= LOOKED_UP_WORDS
        if span := not is_lookup and span_at(request.args.get("at", ""), page.number, page.text):
            answer = MarkedText(page.text, [span])
            if not page.lines or matches_on(page.lines, answer.marked):
                return Marks(answer, marked.part(*span).marked, True)
        return Marks(marked, marked.marked, False)

    def _marked(self, page: Page) -> MarkedText:
        found = self._known
        is_known = self._knows_all or page.number in found
        with suppress(Unavailable):
            if not is_known and request.args.get("q") and archive().engine.is_up():
                _, found = matching_pages(searcher().indices, self._query, self._id, 1, page.number)
        return found.get(page.number) or MarkedText(page.text, [])
