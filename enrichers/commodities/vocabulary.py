"""The commodities, and the words and symbols that name them."""

import re
from collections import defaultdict
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from outcrop.text.lexicon import unaccented

TABLE = Path(__file__).with_name("vocabulary.txt")
SYMBOL = re.compile(r"[A-Z][a-z]?|\w*\d\w*|[A-Z]{3,4}s?")
OTHER_ELEMENTS = "Al B Ba Ca Ce Cl Cs F Hf K La Mg Na Nd P Rb S Se Si Sr Tl Y Yb Zr"
"""They are no commodities here, but a list of assays runs on across them."""
LIKE_WORDS = {
    "As",
    "In",
    "Be",
    "Co",
    "Re",
    "Te",
    "Ta",
    "Ti",
    "Ga",
    "Li",
    "Ni",
    "Mo",
    "Pt",
    "Pd",
    "Bi",
}


class Kind(Enum):
    ORE_METAL = "ore metal"
    """To assay for it is to seek it."""
    METAL = "metal"
    """Likewise, unless it is one of a long list."""
    BY_PRODUCT = "by-product"
    """It is assayed as a matter of course, so only words such as "ore" show that it is sought."""
    MINERAL = "mineral"
    ENERGY = "energy"
    WATER = "water"
    """It is met in every hole, and counts only as a supply."""
    ROCK = "rock"
    """It is in every log, even as a "deposit", and counts only where it is quarried."""


class Term(NamedTuple):
    commodities: tuple[str, ...]
    kind: Kind
    is_symbol: bool = False
    is_doubtful: bool = False
    """It is also a common word or an abbreviation."""
    is_sought: bool = False
    language: str | None = None


def _read_table() -> tuple[dict[str, Term], dict[str, Term]]:
    names: dict[str, Term] = {}
    symbols = dict.fromkeys(OTHER_ELEMENTS.split(), Term((), Kind.BY_PRODUCT, True, True))
    for line in TABLE.read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = Kind(line.strip("[]"))
        elif line and not line.startswith("#"):
            own, others = line.split(" = ")
            commodities = tuple(own.lstrip("?").split(" + "))
            for form in [own] * (len(commodities) == 1) + others.split(", "):
                text, _, language = form.lstrip("!?").partition("@")
                if SYMBOL.fullmatch(text):
                    is_doubtful = len(text) == 1 or text in LIKE_WORDS
                    symbols[text] = Term(commodities, kind, True, is_doubtful)
                else:
                    marks = form[0] == "?", form[0] == "!"
                    names[unaccented(text)] = Term(
                        commodities, kind, False, *marks, language or None
                    )
    capitals = {text.upper(): term._replace(is_doubtful=True) for text, term in symbols.items()}
    return names, capitals | symbols


def _phrases() -> dict[str, list[tuple[re.Pattern[str], Term]]]:
    """By their first word, the rest of the names of several words, the longest first."""
    phrases = defaultdict(list)
    for name in sorted(NAMES, key=len, reverse=True):
        first, *rest = name.split()
        if rest:
            words = "".join(rf"[\s-]{{1,2}}{word}" for word in rest)
            pattern = words.replace("e", "[eéè]").replace("'", "['’]")
            phrases[first].append((re.compile(rf"{pattern}\b", re.IGNORECASE), NAMES[name]))
    return dict(phrases)


NAMES, SYMBOLS = _read_table()
PHRASES = _phrases()
