"""Which words exist in the four built-in languages, and how common they are."""

import re
import unicodedata
from functools import cache

LANGUAGES = ("de", "en", "fr", "it")
WORD = re.compile(r"[^\W\d_]{3,}")
_LATIN = re.compile(r"[a-zß-ſ]+")
_LEAST_ZIPF = 1.6


@cache
def frequencies(language: str) -> dict[str, float]:
    """Case-folded words with their Zipf value: 3 is once in a million words, 6 in a thousand."""
    from wordfreq import available_languages, read_cBpack

    table: dict[str, float] = {}
    for centibels, words in enumerate(read_cBpack(available_languages("best")[language])):
        if (zipf := 9 - centibels / 100) < _LEAST_ZIPF:
            break
        table.update(dict.fromkeys(words, zipf))
    return table


def unaccented(text: str) -> str:
    """Case-folded and without accents."""
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def squeezed(text: str) -> str:
    """Case-folded and without spaces or punctuation."""
    return re.sub(r"\W", "", text.casefold())


def zipf(word: str) -> float:
    """The word's highest Zipf value in any of the languages, or 0."""
    folded = word.casefold()
    return max(frequencies(language).get(folded, 0.0) for language in LANGUAGES)


def count_known(text: str) -> tuple[int, int]:
    """How many of the text's words in Latin letters are known, and how many it has."""
    words = [word for word in WORD.findall(text.casefold()) if _LATIN.fullmatch(word)]
    # Nearly any three letters occur somewhere, so a short word must be a common one.
    return sum(zipf(word) > (3 if len(word) == 3 else 0) for word in words), len(words)


def is_prose(text: str) -> bool:
    """Sentences in one of the languages, rather than a table, a form or debris."""
    tokens = [token.strip(".,;:()") for token in text.split()]
    small = sum(len(token) > 1 and token.islower() and zipf(token) > 5.5 for token in tokens)
    known, _ = count_known(text)
    return small >= 0.08 * len(tokens) and known >= 0.65 * sum(len(token) > 2 for token in tokens)


def likely_language(text: str) -> str:
    words = WORD.findall(text.casefold())
    return max(LANGUAGES, key=lambda name: sum(frequencies(name).get(word, 0) for word in words))
