"""Whether a document's title, first author and year agree with its label."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from outcrop.text.lexicon import unaccented

LEAST_F1 = 0.8
MINOR_WORDS = frozenset(
    "the of and for und fur et de du des di en van voor dr prof mr mrs ms ing dipl jr "
    "pty ltd limited proprietary inc llc plc co company corp corporation group consultants "
    "ag gmbh sa sarl spa srl nl bv nv".split()
)
"""These do not tell one name from another."""
TRADES = frozenset(
    "mining mines minerals metals resources exploration gold coal oil gas petroleum energy "
    "drilling services engineering engineers consulting associates partners survey department "
    "university laboratories australia international".split()
)
"""A firm's name may end in one of these, but they are not surnames."""


def score(label: dict[str, Any], found: Mapping[str, Any]) -> dict[str, bool]:
    """Marks for `title`, `author` and `year`, each only if the label has a value for it.

    `found` has `title`, `authors`, and `year` or `date`, as a document's JSON does.
    """
    marks = {}
    if "titles" in label:
        words = _words(found.get("title") or "")
        marks["title"] = any(_f1(words, _words(title)) >= LEAST_F1 for title in label["titles"])
    if "authors" in label:
        first = (found.get("authors") or [""])[0]
        marks["author"] = any(_is_same_author(first, name) for name in label["authors"])
    if "year" in label:
        marks["year"] = str(found.get("year") or found.get("date"))[:4] == str(label["year"])
    return marks


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unaccented(text))


def _f1(one: Sequence[str], other: Sequence[str]) -> float:
    return 2 * (Counter(one) & Counter(other)).total() / max(len(one) + len(other), 1)


def _main_words(name: str) -> list[str]:
    return [word for word in _words(name) if len(word) > 1 and word not in MINOR_WORDS]


def _is_same_author(one: str, other: str) -> bool:
    if _f1(_main_words(one), _main_words(other)) >= LEAST_F1:
        return True
    # The surname is the last word, or the last before the comma of "Smith, John".
    surnames = [_main_words(name.partition(",")[0])[-1:] for name in (one, other)]
    return surnames[0] == surnames[1] != [] and surnames[0][0] not in TRADES
