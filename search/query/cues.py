"""What to look for on a page: each word of the query, with what may stand for it there."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from mappings.compounds import split
from search.query.clauses import Clause, all_of, clause
from search.query.glossary import COLUMNS, Sense, equivalents, language_of
from search.query.stop_words import STOP_WORDS
from search.query.syntax import Query, Term

LONGEST_ENTRY = 3
PART_SHARE = 0.7
MOST_EQUIVALENTS = 48
"""In each language, for all words together. The engine takes only 1,024 clauses."""


@dataclass
class Cue:
    term: Term
    language: str
    """That of the query."""
    equivalents: Sense = field(default_factory=dict)
    share: float = 1.0
    """Less for a part of a typed word."""
    entry: str = ""
    """The several words, this among them, that the glossary has as one."""

    @property
    def is_part(self) -> bool:
        return self.share < 1

    def words_in(self, language: str) -> list[str]:
        return self.equivalents.get(language, [])

    def translations(self, languages: Collection[str]) -> Sense:
        """Into those of these languages that are not the query's own."""
        others = (name for name in self.equivalents if name != self.language and name in languages)
        return {name: self.equivalents[name] for name in others}

    def translated(self, languages: Collection[str], boost: float) -> Clause:
        """The word, or in a document of one of these languages a translation of it."""
        ways = [clause(self.term)]
        for language, texts in self.translations(languages).items():
            either = {"dis_max": {"queries": in_any_form(texts, language), "boost": boost}}
            ways.append(all_of([either], filter={"term": {"language": language}}))
        return {"dis_max": {"queries": ways}} if ways[1:] else ways[0]


def in_any_form(texts: list[str], language: str) -> list[Clause]:
    """Each of the texts, and in German also as a part of a compound."""
    parts = [text.lower() for text in texts if language == "de" and text.isalpha()]
    return [
        *({"match_phrase": {"text": text}} for text in texts),
        *({"match": {"parts": text}} for text in parts),
    ]


def glossary_language(language: str | None) -> str:
    """Reports in other languages have more English in them than any of the other three."""
    return language if language in COLUMNS else COLUMNS[0]


def cues_of(query: Query, *, translate: bool = True) -> list[Cue]:
    language = language_of(query.meaning)
    terms = query.text_terms()
    cues = list({(term.text, term.kind): Cue(term, language) for term in terms}.values())
    if not translate:
        return cues
    words = [cue for cue in cues if cue.term.kind == "word" and not cue.term.symbol]
    for text, sense in _entries_of_several_words(query.meaning, language):
        for cue in words:
            if cue.term.text in text.split():
                cue.equivalents, cue.entry = _joined(cue.equivalents, sense), text
    for cue in words:
        own = equivalents(cue.term.text, language)
        if _is_name(cue, own, query.meaning):
            continue
        if cue.entry:
            own = {name: texts for name, texts in own.items() if name != language}
        cue.equivalents = _joined(cue.equivalents, own)
        cues += [
            Cue(Term(part), language, equivalents(part, language), PART_SHARE)
            for part in (() if own else _parts(cue.term.text, language))
        ]
    most = MOST_EQUIVALENTS // max(len(cues), 1)
    for cue in cues:
        cue.equivalents = {name: texts[:most] for name, texts in cue.equivalents.items() if most}
    return cues


def _is_name(cue: Cue, sense: Sense, text: str) -> bool:
    """Only German gives capitals to common words within a sentence: Green Point is not green."""
    word = cue.term.text
    is_capital = word.istitle() and not text.startswith(word) and not text.istitle()
    is_common = not any(other.istitle() for other in sense.get(cue.language, ()))
    return cue.language != "de" and is_capital and is_common and "-" not in word


def _entries_of_several_words(text: str, language: str) -> Iterator[tuple[str, Sense]]:
    typed = re.findall(r"\w+", text)
    for length in range(LONGEST_ENTRY, 1, -1):
        for start in range(len(typed) - length + 1):
            span = " ".join(typed[start : start + length])
            if span.replace(" ", "").isalpha() and (sense := equivalents(span, language)):
                yield span, sense


def _joined(first: Sense, second: Sense) -> Sense:
    return {
        name: list(dict.fromkeys([*first.get(name, ()), *second.get(name, ())]))
        for name in first | second
    }


def _parts(word: str, language: str) -> list[str]:
    """Of a hyphenated word, or the two halves of a German compound."""
    if "-" in word:
        return [part for part in word.split("-") if len(part) > 2 and part not in STOP_WORDS]
    pieces = split(word.casefold()) if language == "de" else ()
    halves = [pieces[0], pieces[1 + len(split(pieces[0]))]] if pieces else []
    # Most names can be cut somewhere, but rarely into two words of the glossary.
    return halves if halves and equivalents(halves[1], language) else []
