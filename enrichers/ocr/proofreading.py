"""Checks printed text against its pixels, where a font's map of characters seems to be wrong.

Codes and rare words look as odd as garbage does, so nothing is changed on suspicion alone.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, lru_cache

from enrichers.layout.boxes import around
from outcrop.enricher import LOST, Box, Line, Word
from outcrop.text.lexicon import LANGUAGES, count_known, frequencies, squeezed, zipf

LineReader = Callable[[Box, int], tuple[list[Word], float]]
"""Reads the one line in a box, which is turned by so many degrees. Also says how sure it is."""

LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft", "tti", "Th")
SAMPLES, SAMPLE_WORDS, SAMPLE_SIGNS = 3, 6, 5
SURE, UNLIKE = 0.9, 0.4
MOST_WORDS = 150
_CORE = re.compile(r"[(\[\"'“„«]*(.*?)[.,;:)\]\"'”»-]*")
_LIGATURE = re.compile("ff?[il]|ff")
_ODD_SIGN = re.compile(r"[^A-Za-zÀ-ÖØ-öø-ÿ\d'’./-]")
_NOT_OF_A_NUMBER = re.compile(r"[^\d\s.,:/–-]")


@dataclass
class Corrections:
    words: dict[Box, list[Word]] = field(default_factory=dict)
    """What stands in the place of the word in each box."""
    lines: list[Line] = field(default_factory=list)
    """The runs in wrong fonts, read anew."""
    unchecked: list[Line] = field(default_factory=list)
    """The runs in odd fonts that could not be read from their boxes."""

    def applied_to(self, lines: Sequence[Line]) -> list[Line]:
        kept = (
            Line(
                [new for word in line.words for new in self.words.get(word.box, [word])], line.turn
            )
            for line in lines
        )
        return [line for line in kept if line.words]


def proofread(fonts: Sequence[Sequence[Line]], read: LineReader) -> Corrections:
    found, suspects = Corrections(), []
    for runs in fonts:
        is_wrong = _is_wrong(runs, read) if _is_odd(runs) else False
        if is_wrong:
            found.words |= {word.box: [] for run in runs for word in run.words}
            readings = ((_reading(run, read)[0], run.turn) for run in runs)
            found.lines += [Line(words, turn) for words, turn in readings if words]
            continue
        if is_wrong is None:
            found.unchecked += runs
        suspects += [(word, run.turn) for run in runs for word in run.words if _mends(word.text)]
    confirmed: dict[str, str | None] = {}
    for word, turn in suspects:
        if word.text not in confirmed and len(confirmed) < MOST_WORDS:
            confirmed[word.text] = _confirmed(word, turn, read)
        if text := confirmed.get(word.text):
            found.words[word.box] = [Word(text, word.box)]
    return found


def _reading(run: Line, read: LineReader) -> tuple[list[Word], float]:
    return read(around(word.box for word in run.words), run.turn)


def _is_odd(runs: Sequence[Line]) -> bool:
    text = " ".join(run.text for run in runs)
    known, words = count_known(text)
    return known < 0.5 * max(words, 1) or text.count(LOST) > 0.3 * len(text)


def _is_wrong(runs: Sequence[Line], read: LineReader) -> bool | None:
    """Whether the font's longest runs clearly show something else. None if they are illegible."""
    starts = (Line(run.words[:SAMPLE_WORDS], run.turn) for run in runs)
    samples = sorted((run for run in starts if _signs(run) >= SAMPLE_SIGNS), key=_signs)
    verdict = None if samples else False
    for sample in reversed(samples[-SAMPLES:]):
        words, confidence = _reading(sample, read)
        seen = Line(words).text
        if SequenceMatcher(None, squeezed(seen), squeezed(sample.text)).ratio() > UNLIKE:
            return False
        # Another script is read as Latin letters that make no words.
        known, total = count_known(seen)
        is_lost = sample.text.count(LOST) > _signs(sample) / 2 and len(squeezed(seen)) > 3
        if confidence > SURE and (known > total / 2 or is_lost):
            verdict = True
    return verdict


def _signs(run: Line) -> int:
    return len(_NOT_OF_A_NUMBER.findall(run.text))


@lru_cache(50_000)
def _mends(text: str) -> tuple[str, ...]:
    """The spellings that a word would have, if it had lost a ligature."""
    found = _CORE.fullmatch(text)
    core = found[1] if found else ""
    if not 3 <= len(core) <= 40 or sum(map(str.islower, core)) < 2 or zipf(core):
        return ()
    places = [sign.span() for sign in _ODD_SIGN.finditer(core)]
    if not places:
        spellings = _by_remains().get(core.casefold(), [])
        return tuple(text.replace(core, w.title() if core.istitle() else w) for w in spellings)
    if len(places) > 2:
        return ()
    # A rare term with a hole in it is in no lexicon, so the pixels alone decide.
    is_term = _is_among_letters(core)
    return tuple(text.replace(core, w) for w in _filled(core, places) if is_term or zipf(w) > 2)


@cache
def _by_remains() -> dict[str, list[str]]:
    """Words with a ligature, by what is left of them without it."""
    words = defaultdict(list)
    for language in LANGUAGES:
        for word in frequencies(language):
            if "fi" in word or "fl" in word or "ff" in word:
                words[_LIGATURE.sub("", word)].append(word)
    return dict(words)


def _is_among_letters(core: str) -> bool:
    rest = _ODD_SIGN.sub("", core)
    return len(rest) > 3 and rest.replace("-", "").isalpha() and not re.search(r"[–—()=+,;:]", core)


def _filled(text: str, holes: list[tuple[int, int]]) -> Iterator[str]:
    if not holes:
        yield text
        return
    start, end = holes[-1]
    for filling in LIGATURES:
        yield from _filled(text[:start] + filling + text[end:], holes[:-1])


def _confirmed(word: Word, turn: int, read: LineReader) -> str | None:
    seen = squeezed(Line(read(word.box, turn)[0]).text)
    return next((text for text in _mends(word.text) if squeezed(text) == seen), None)
