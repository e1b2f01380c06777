"""Finds the query's words on a page, and cuts the snippet that shows most of them."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

from mappings.compounds import CANDIDATE, split
from search.indices import Body
from search.query.clauses import Clause
from search.query.syntax import Query
from search.query.thesaurus import fold

OPEN, CLOSE = "\x02", "\x03"
LENGTH, LEAD = 280, 60
Span = tuple[int, int]


def highlighting(query: Clause, field: str = "text") -> Body:
    """Has the engine mark a page's whole text, since only it knows what a stem matches."""
    return {
        "fields": {field: {"matched_fields": [field, f"{field}.exact"]}},
        "highlight_query": query,
        "number_of_fragments": 0,
        "pre_tags": [OPEN],
        "post_tags": [CLOSE],
        "max_analyzer_offset": 900_000,
    }


@dataclass
class MarkedText:
    text: str
    spans: list[Span]

    @classmethod
    def of(cls, hit: Body, query: Query, field: str = "text") -> MarkedText:
        plain = hit["_source"].get(field) or hit["_source"].get("passage", "")
        text, spans = "", []
        for piece in hit.get("highlight", {}).get(field, [plain])[0].split(OPEN):
            marked, closed, rest = piece.partition(CLOSE)
            spans += [(len(text), len(text) + len(marked))] if closed else []
            text += marked + rest.replace(CLOSE, "")
        if (start := plain.find(text)) >= 0:  # the engine trims white space
            text, spans = plain, [(first + start, last + start) for first, last in spans]
        return cls(text, _merged(text, spans + _compounds(text, query)))

    @property
    def marked(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def cut(self, length: int) -> MarkedText:
        return MarkedText(self.text[:length], [span for span in self.spans if span[1] <= length])

    def split(self, separator: str) -> list[MarkedText]:
        """Its pieces, each with its share of the marks."""
        pieces, start, first = [], 0, 0
        for text in self.text.split(separator):
            end, last = start + len(text), first
            while last < len(self.spans) and self.spans[last][0] < end:
                last += 1
            cut = ((max(a, start) - start, min(b, end) - start) for a, b in self.spans[first:last])
            pieces.append(MarkedText(text, [(a, b) for a, b in cut if a < b]))
            first = last - (last > first and self.spans[last - 1][1] > end)
            start = end + len(separator)
        return pieces

    def snippet(self) -> str:
        """HTML, in which everything but the <mark> tags is escaped."""
        start = max(self.spans[:200], key=self._variety)[0] - LEAD if self.spans else 0
        start = max(0, min(start, len(self.text) - LENGTH))
        start = self._word_start(start) if start else 0
        end = self._word_start(start + LENGTH)
        pieces, place = [], start
        for first, last in self.spans:
            if first >= start and last <= end:
                pieces += [html.escape(self.text[place:first])]
                pieces += [f"<mark>{html.escape(self.text[first:last])}</mark>"]
                place = last
        body = " ".join("".join([*pieces, html.escape(self.text[place:end])]).split())
        return f"{'… ' * (start > 0)}{body}{' …' * (end < len(self.text))}"

    def _variety(self, span: Span) -> tuple[int, int]:
        reach = span[0] + LENGTH - LEAD
        near = [self.text[a:b].casefold()[:5] for a, b in self.spans if span[0] <= a and b < reach]
        return len(set(near)), len(near)

    def _word_start(self, place: int) -> int:
        space = re.compile(r"\s|$").search(self.text, place, place + 30)
        return min(space.start() if space else place, len(self.text))


def _compounds(text: str, query: Query) -> list[Span]:
    """The engine finds a compound by its parts, but cannot mark it."""
    words = [term for term in query.terms() if term.kind == "word" and term.scope == "text"]
    forms = {form for term in words for form in (term.text, *(s.text for s in term.synonyms))}
    stems = {_stem(form) for form in forms if len(form) > 2}
    return [
        found.span()
        for found in CANDIDATE.finditer(text)
        if not stems.isdisjoint(_part_stems(found[0]))
    ]


@lru_cache(50_000)
def _part_stems(word: str) -> frozenset[str]:
    return frozenset(map(_stem, split(word.casefold())))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:e[nrs]?|s)$", "", fold(word))


def _merged(text: str, spans: list[Span]) -> list[Span]:
    """The pieces of KB-12/87 are one mark."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and re.fullmatch(r"[^\w\n]?", text[merged[-1][1] : start]):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
