"""Tells quickly whether two words are forms of one, without asking the engine."""

import re
from functools import lru_cache

from search.query.thesaurus import fold

ENDINGS = frozenset(
    """
    s es ed d ing ings ly er ers est ies ied y
    e en em ern n t te ten et ung ungen ste sten ster stes
    x ee ees ent ant ait aient al ale aux ales
    a i o ato ata ati ate ito ita iti ite are ano ono he hi
    """.split()
)
LONGEST_ENDING = max(map(len, ENDINGS))
SHORT_ENDINGS = ("s", "e")
"""Only these leave as few as three letters, so that `water` is no form of `wat`."""
COGNATE_LETTERS = 6
RESPELLED = {"ph": "f", "th": "t", "qu": "c", "ch": "c", "k": "c", "z": "c", "y": "i", "x": "s"}
_RESPELLED = re.compile("|".join(RESPELLED))


@lru_cache(200_000)
def stems(word: str) -> frozenset[str]:
    """Two forms of a word share at least one. A number's is itself, without leading zeros."""
    if word[0].isdecimal():
        return frozenset([word.replace(",", ".").lstrip("0")])
    plain = fold(word)
    found = {plain}
    for length in range(1, min(LONGEST_ENDING, len(plain) - 3) + 1):
        stem, ending = plain[:-length], plain[-length:]
        if ending in (ENDINGS if len(stem) > 3 else SHORT_ENDINGS):
            found.add(stem)
        if ending in ("ed", "ing"):  # dipping, cored
            found.add(stem[:-1] if stem[-1] == stem[-2] else f"{stem}e")
    return frozenset(found)


def cognate_key(word: str) -> str | None:
    """Shared by Kalabrien, Calabriano and Calabrian. Short words are too often alike by chance."""
    if len(word) <= COGNATE_LETTERS or not word.isalpha():
        return None
    respelled = _RESPELLED.sub(lambda found: RESPELLED[found[0]], fold(word))
    return "~" + re.sub(r"(.)\1", r"\1", respelled)[:COGNATE_LETTERS]


def beginnings(word: str) -> list[str]:
    """Those of its cognates that can be guessed, as the index spells them."""
    start = fold(word)[:COGNATE_LETTERS] if cognate_key(word) else ""
    ways = start, re.sub("[kz]", "c", start), start.replace("c", "k"), start.replace("f", "ph")
    return [way for way in dict.fromkeys(ways) if way]
