"""Finds geological ages in text: names of units, and numbers of years."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from enrichers.ages.namesakes import firm_name, is_namesake
from enrichers.ages.numbers import numeric_ages
from enrichers.ages.timescale import SPELLINGS, Unit, plain

PARTS = {
    "lower": r"lower|early|unter(?:e[mnrs]?)?|fruh(?:e[mnrs]?)?|alt|inferieure?|inferiore|inf|onder|vroeg",
    "middle": r"middle|mid|mittel|mittlere[mnrs]?|moyen|medio|midden",
    "upper": r"upper|late|ober(?:e[mnrs]?)?|spat(?:e[mnrs]?)?|jung|superieure?|superiore|sup|boven|laat",
}
PART = "|".join(f"(?P<{name}>{pattern})" for name, pattern in PARTS.items())
GLUED = re.compile(rf"(?:{PART})(?P<rest>[a-z]{{4,}})")
ALONE = re.compile(PART)
ROMANCE = re.compile(r"inf|sup|moyen|medio")
WORD = re.compile(r"[^\W\d_]+")
CAPITALISED = re.compile(r"[A-ZÀ-Þ][^\W\d_]{3,}")
ONLY_GERMAN = {"perm", "devon", "kreide", "karbon", "wurm", "rhat"}
"""Also a city, a county, or an abbreviation."""
TOWNS = {"ludlow", "wenlock", "llandovery"}


class Age(NamedTuple):
    name: str
    from_ma: float
    to_ma: float


def unit_named(text: str) -> Unit | None:
    """For a name as someone types it, in any of the languages."""
    return SPELLINGS.get(plain(text.strip())) or next(_named(text.title(), "de"), None)


def find_ages(text: str, language: str | None, firms: Set[str] = frozenset()) -> Iterator[Age]:
    """`firms` are from `firms_in`, for the whole document."""
    yield from (Age(unit.name, unit.from_ma, unit.to_ma) for unit in _named(text, language, firms))
    yield from map(Age._make, numeric_ages(text))


def firms_in(text: str) -> set[str]:
    """Those whose names begin with an age."""
    words = (word for word in CAPITALISED.finditer(text) if _plain(word[0]) in SPELLINGS)
    return {name for word in words if (name := firm_name(text, word))}


def _plain(word: str) -> str:
    return word.lower() if word.isascii() else plain(word)


def _named(text: str, language: str | None, firms: Set[str] = frozenset()) -> Iterator[Unit]:
    typed = list(WORD.finditer(text))
    words = ["", *(_plain(word[0]) for word in typed), ""]
    for place, word in enumerate(words[1:-1], 1):
        part = None
        if word not in SPELLINGS and word != "jura":
            if not (part := GLUED.fullmatch(word)):
                continue
            word = part["rest"]
        elif not (ROMANCE.match(words[place + 1]) and (part := ALONE.fullmatch(words[place + 1]))):
            part = None if ROMANCE.match(words[place - 1]) else ALONE.fullmatch(words[place - 1])
        # Jura alone is the mountains.
        unit = SPELLINGS.get("jurassic" if word in ("jura", "juras") and part else word)
        if not unit or (word in ONLY_GERMAN and language not in ("de", "nl") and not part):
            continue
        if word in TOWNS and not part and words[place + 1] not in ("series", "epoch", "age"):
            continue
        if typed[place - 1][0].islower() and language not in ("de", "fr", "it"):
            continue  # tertiary roads
        if not part and is_namesake(text, typed[place - 1], word, firms):
            continue
        side = part and next(name for name in PARTS if part[name])
        yield SPELLINGS.get(f"{side} {plain(unit.name)}", unit)
