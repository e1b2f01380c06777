"""The words of a question in the other languages, from `glossary.txt`."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from outcrop.text.lexicon import frequencies
from search.query.forms import stems
from search.query.thesaurus import fold

COLUMNS = ("en", "de", "fr", "it")
MOST = 6
WORD = re.compile(r"[^\W\d_]+")
Sense = dict[str, list[str]]
"""The words for it in each language."""


def language_of(text: str) -> str:
    """Small words tell it best, and English stands where nothing does."""
    words = WORD.findall(text.casefold())

    def likelihood(name: str) -> float:
        return sum(frequencies(name).get(word, 0) for word in words) + (name == "en") / 2

    return max(COLUMNS, key=likelihood)


@lru_cache(20_000)
def equivalents(text: str, language: str) -> Sense:
    """Of a word, or of several that form one entry. Those in its own language are synonyms."""
    words = WORD.findall(text)
    if not words:
        return {}
    keys = [stems(word) for word in words]
    entries = [
        (entry, sense)
        for stem in sorted(keys[0], key=lambda stem: (-len(stem), stem))
        for entry, sense in _entries()[language].get((len(words), stem), ())
        if all(own & stems(word) for own, word in zip(keys[1:], entry[1:]))
    ]
    typed = list(map(fold, words))
    exact = [sense for entry, sense in entries if list(map(fold, entry)) == typed]
    senses = exact or [sense for _, sense in entries]
    return {name: _likeliest(senses, name) for name in COLUMNS} if senses else {}


def _likeliest(senses: list[Sense], language: str) -> list[str]:
    """The first word of every sense comes before the second of any."""
    placed = [(place, word) for sense in senses for place, word in enumerate(sense[language])]
    placed.sort(key=lambda pair: pair[0])
    return list(dict.fromkeys(word for _, word in placed))[:MOST]


@cache
def _entries() -> dict[str, dict[tuple[int, str], list[tuple[list[str], Sense]]]]:
    """By language, and then by the number of an entry's words and each stem of its first."""
    entries: dict[str, dict[tuple[int, str], list[tuple[list[str], Sense]]]]
    entries = {language: defaultdict(list) for language in COLUMNS}
    for line in Path(__file__).with_name("glossary.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            sense = dict(zip(COLUMNS, (cell.split(",") for cell in line.split(";")), strict=True))
            for language, texts in sense.items():
                for words in map(WORD.findall, texts):
                    for stem in stems(words[0]) if words else ():
                        entries[language][len(words), stem].append((words, sense))
    return entries
