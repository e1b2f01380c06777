"""Spots the cues in a page's text. The engine's highlighter takes several times as long."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from mappings.compounds import CANDIDATE, split
from search.query.cues import Cue
from search.query.forms import cognate_key, stems
from search.query.spellings import spellings
from search.query.stop_words import STOP_WORDS_OF

TOKEN = re.compile(r"([^\W\d_]+|\d+(?:[.,]\d+)*)")
SYNONYM, COGNATE, OUT_OF_ENTRY = 0.8, 0.8, 0.4
"""What these are worth, beside the word itself or its translation."""
Printed = Sequence[tuple[int, str]]
"""Cues by their place, each with a way in which it is printed."""


class Spot(NamedTuple):
    start: int
    end: int
    cue: int
    """Its place among the cues."""
    worth: float


class Form(NamedTuple):
    keys: list[frozenset[str]]
    """For each of its words, those of which a printed word must have one."""
    cue: int
    worth: float


@lru_cache(200_000)
def _keys(word: str) -> frozenset[str]:
    """All by which a printed word can be found. A leading = asks for just this spelling."""
    parts = split(word.casefold()) if CANDIDATE.fullmatch(word) else ()
    own = {f"={word}", f"={word.casefold()}*", cognate_key(word) or ""}
    return stems(word).union(own - {""}, *(map("+{}".format, stems(part)) for part in parts))


class Spotter:
    """For the pages of one language."""

    def __init__(self, cues: Sequence[Cue], language: str, printed: Printed = ()) -> None:
        self._cues, self._language, self._printed = cues, language, printed
        self._spotted: dict[str, list[Spot]] = {}
        self._forms: dict[str, list[Form]] = defaultdict(list)
        for place, cue in enumerate(cues):
            told = [(_exactly(text), 1.0) for own, text in printed if own == place]
            for keys, worth in (*self._ways(cue), *told):
                for key in keys[0] if keys else ():
                    self._forms[key].append(Form(keys, place, worth))
        self._small = STOP_WORDS_OF[self._language]
        if all(cue.term.is_stop_word for cue in cues):
            self._small = frozenset()
        self._openers = _Openers(self._forms)

    def knowing(self, cue: int, texts: Collection[str]) -> Spotter:
        """One that also takes these for that cue."""
        more = [(cue, text) for text in sorted(texts)]
        return Spotter(self._cues, self._language, [*self._printed, *more]) if more else self

    def spots(self, text: str) -> list[Spot]:
        """In the order of their starts."""
        if text not in self._spotted:
            self._spotted[text] = self._spot(text)
        return self._spotted[text]

    def _spot(self, text: str) -> list[Spot]:
        pieces = TOKEN.split(text)
        words, ends = pieces[1::2], list(accumulate(map(len, pieces)))
        found = []
        for place, forms in enumerate(map(self._openers.__getitem__, words)):
            for keys, cue, worth in forms:
                own = words[place : place + len(keys)]
                if len(own) == len(keys) and self._fits(keys, own, pieces[2 * place]):
                    found.append(
                        Spot(ends[2 * place], ends[2 * (place + len(own)) - 1], cue, worth)
                    )
        return found

    def _fits(self, keys: list[frozenset[str]], words: list[str], before: str) -> bool:
        if keys[1:]:
            return all(wanted & _keys(word) for wanted, word in zip(keys[1:], words[1:]))
        if words[0].lower() not in self._small:
            return True
        # As is arsenic, unless it opens a sentence.
        return f"={words[0]}" in keys[0] and before.strip()[-1:] != "." and before != ""

    def _ways(self, cue: Cue) -> Iterator[tuple[list[frozenset[str]], float]]:
        term, is_foreign = cue.term, cue.language != self._language
        if term.symbol:
            yield [frozenset([f"={term.symbol}"])], 1
        elif term.kind == "word":
            # Alone, a table says little of the water table.
            worth = OUT_OF_ENTRY if cue.entry else 1
            yield from ((self._loosely(t), worth) for t in (*spellings(term.text), *term.joined))
            yield self._loosely(cue.entry), 1
        elif term.kind in ("phrase", "identifier"):
            yield from ((_exactly(text), 1) for text in spellings(term.text))
        for synonym in term.synonyms:
            if synonym.is_symbol:
                yield [frozenset([f"={synonym.text}"])], 1
            elif synonym.language in (None, self._language):
                yield self._loosely(synonym.text), 1
        for text in cue.words_in(self._language):
            yield self._loosely(text), 1 if is_foreign else SYNONYM
        if is_foreign and term.kind == "word" and (key := cognate_key(term.text)):
            yield [frozenset([key])], COGNATE

    def _loosely(self, text: str) -> list[frozenset[str]]:
        """In any of its forms, and in German also as a part of a compound."""
        keys = list(map(stems, TOKEN.findall(text)))
        if self._language == "de" and len(keys) == 1:
            return [keys[0].union(map("+{}".format, keys[0]))]
        return keys


def _exactly(text: str) -> list[frozenset[str]]:
    return [
        stems(word) if word[0].isdecimal() else frozenset([f"={word.casefold()}*"])
        for word in TOKEN.findall(text)
    ]


class _Openers(dict[str, list[Form]]):
    """The forms that a printed word may begin, worked out once for each word."""

    def __init__(self, forms: dict[str, list[Form]]) -> None:
        self._forms, self._wanted = forms, frozenset(forms)

    def __missing__(self, word: str) -> list[Form]:
        shared = self._wanted & _keys(word)
        found = self[word] = [form for key in shared for form in self._forms[key]] if shared else []
        return found
