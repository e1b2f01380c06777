"""A text with the query's words marked, and the snippet that shows most of them."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

from mappings.compounds import CANDIDATE, split
from search.indices import Body
from search.query.clauses import Clause
from search.query.cues import glossary_language
from search.query.stop_words import STOP_WORDS_OF
from search.query.syntax import Query
from search.query.thesaurus import fold

OPEN, CLOSE = "\ufdd0", "\ufdd1"
"""No text has these. Control characters would be trimmed at its ends."""
LENGTH, LEAD = 280, 60
Span = tuple[int, int]


def highlighting(query: Clause, field: str = "text") -> Body:
    """Has the engine mark a page's whole text, since only it knows what a stem matches."""
    return {
        "fields": {field: {"matched_fields": [field, f"{field}.exact", f"{field}.symbols"]}},
        "highlight_query": query,
        "number_of_fragments": 0,
        "pre_tags": [OPEN],
        "post_tags": [CLOSE],
        "max_analyzer_offset": 900_000,
    }


def plain_text(snippet: str) -> str:
    return html.unescape(re.sub("</?mark>", "", snippet))


def engine_spans(hit: Body, field: str) -> list[Span]:
    """What the engine has marked in this field of the hit's source."""
    text, spans = "", []
    for piece in hit.get("highlight", {}).get(field, [""])[0].split(OPEN):
        marked, closed, rest = piece.partition(CLOSE)
        spans += [(len(text), len(text) + len(marked))] if closed else []
        text += marked + rest.replace(CLOSE, "")
    start = hit["_source"].get(field, "").find(text)  # the engine trims white space
    return [(first + start, last + start) for first, last in spans] if start >= 0 else []


@dataclass
class MarkedText:
    text: str
    spans: list[Span]

    @classmethod
    def merged(cls, text: str, spans: list[Span]) -> MarkedText:
        return cls(text, _merged(text, spans))

    @classmethod
    def of(cls, hit: Body, query: Query, field: str = "text") -> MarkedText:
        text, small = hit["_source"].get(field, ""), _small_words(hit, query)
        spans = [(a, b) for a, b in engine_spans(hit, field) if text[a:b].lower() not in small]
        return cls.merged(text, spans + _compounds(text, query))

    @property
    def marked(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def part(self, start: int, end: int) -> MarkedText:
        spans = [(a - start, b - start) for a, b in self.spans if start <= a and b <= end]
        return MarkedText(self.text[start:end], spans)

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
        """The excerpt with the most different marks."""
        start = max(self.spans[:200], key=self._variety)[0] - LEAD if self.spans else 0
        start = max(0, min(start, len(self.text) - LENGTH))
        start = self._word_start(start) if start else 0
        return self.excerpt(start, self._word_start(start + LENGTH))

    def excerpt(self, start: int, end: int) -> str:
        """HTML, in which everything but the <mark> tags is escaped."""
        pieces, place = [], start
        for first, last in self.spans:
            if (first := max(first, start)) < (last := min(last, end)):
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


def _small_words(hit: Body, query: Query) -> frozenset[str]:
    """Those of the text's language that were not asked for. French foré has the stem of for."""
    asked = (term for term in query.terms() if term.kind != "word" or term.is_stop_word)
    typed = {word for term in asked for word in re.findall(r"\w+", term.text.lower())}
    typed |= {term.symbol.lower() for term in query.terms() if term.symbol}
    typed |= {one.text.lower() for term in query.terms() for one in term.synonyms if one.is_symbol}
    return STOP_WORDS_OF[glossary_language(hit["_source"].get("language"))] - typed


def _compounds(text: str, query: Query) -> list[Span]:
    """The engine finds a compound by its parts, but cannot mark it."""
    words = [term for term in query.text_terms() if term.kind == "word"]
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
