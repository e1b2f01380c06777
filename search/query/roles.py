"""What a typed word is, as far as its neighbours show: a small word, a symbol, or half a word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outcrop.text.concepts import element_symbols
from outcrop.text.lexicon import zipf
from search.query.stop_words import STOP_WORDS, is_stop_word, languages_of

UNMISTAKABLE = frozenset("Cr Cu Fe Hg Mn Nb Pb Sb Sn Zn Zr".split())
"""These symbols are nothing else, however they are written."""
AFTER_A_SYMBOL = re.compile(
    r"in|im|dans|nel\w*|and|und|et|e|or|oder|ppm|ppb|(?:content|grade|value|level|assay)s?"
    r"|(?:[ck]on[cz]entra|anomal|gehalt|teneur|tenor|isotop|minerali[sz])\w*",
    re.IGNORECASE,
)
NO_SYMBOL = re.compile(r"\d Ga|(?:&|[A-Z][a-z]{2,30}) Co|Co\.")
"""An age, or a company."""
GROUPED = re.compile(r"[1-9]\d{0,2} \d{3}")


class Role(NamedTuple):
    is_stop_word: bool
    symbol: str | None
    joined: tuple[str, ...]


def unpunctuated(typed: str) -> str:
    return re.sub(r"^[\W_]+|(?<![\W_])[\W_]+$", "", typed)


def roles(typed: Sequence[str]) -> Iterator[Role]:
    """One for each word. An empty word stands for an operator or a phrase between two others."""
    words = list(map(unpunctuated, typed))
    languages = languages_of(words)
    small = [word for word in words if word.lower() in STOP_WORDS and len(word) > 2]
    # In "WHAT IS THE DEPTH" and "What Is The Depth", capitals say nothing.
    is_shouted = len(small) > 1 and not any(word.islower() for word in words)
    for place, word in enumerate(words):
        before = typed[place - 1] if place else "?"
        is_first, following = before.endswith(("?", "!")), [*words[place + 1 : place + 2], ""][0]
        symbol = _symbol(word, following, is_first=is_first, is_french="fr" in languages)
        if word in ("Co", "Ga") and NO_SYMBOL.search(f"{before} {typed[place]}"):
            symbol = None
        judged = word.lower() if is_shouted else word
        is_small = not symbol and is_stop_word(judged, is_first=is_first, languages=languages)
        pairs = (_joined(before, word), _joined(typed[place], following))  # not across a comma
        yield Role(is_small, symbol, tuple(pair for pair in pairs if pair))


def _symbol(word: str, following: str, *, is_first: bool, is_french: bool) -> str | None:
    """`As in groundwater` has one, but not `In which well` or `near La Chaux`."""
    if word.capitalize() in UNMISTAKABLE:
        return word.capitalize()
    if word not in element_symbols():
        return None
    if word.lower() not in STOP_WORDS or not following or following in element_symbols():
        return word
    if AFTER_A_SYMBOL.fullmatch(following):
        return word
    if word in ("As", "Au"):
        opens_sentence = following.lower() in STOP_WORDS or (word == "Au" and is_french)
        return None if is_first and opens_sentence else word
    return None if is_first or following[0].isupper() else word


def _joined(first: str, second: str) -> str | None:
    """`bore hole` may be printed borehole, and `1 250` may be printed 1250."""
    if GROUPED.fullmatch(f"{first} {second}"):
        return first + second
    are_words = all(
        len(w) > 2 and w.isalpha() and w.lower() not in STOP_WORDS for w in (first, second)
    )
    return (first + second).lower() if are_words and zipf(first + second) else None
