"""Turns the recogniser's probabilities into words, preferring real ones where it is unsure.

Only spellings that the network itself holds possible compete, so a clearly printed rare word or
identifier stays as it is.
"""

import itertools
import math
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

import numpy as np

from outcrop.text.lexicon import frequencies, zipf
from outcrop.text.spreading import spread_words

POSSIBLE, NEGLIGIBLE = 0.002, 0.001
"""The probability of a letter, and that of a path in the likeliest one's."""
BEAM = 12
KNOWN_BONUS, ZIPF_BONUS, FOREIGN_PENALTY, NUMBER_BONUS = 2.0, 1.0, 1.5, 4.0
CODE_BONUS, USUAL_SIGN_ODDS = 3.0, 30
_chance = itemgetter(1)
TOKEN = re.compile(r"[^\W_]+")
_WEIGHED = re.compile(r"[$§]?[^\W_]+(?:(?<=\d)[.,']\d[^\W_]*)*")
"""A number is one token, or it would gain by losing its decimal point."""
_NUMBER = re.compile(r"\d[\d.,']*")
_DECIMAL = re.compile(r"(?<=\d)[.,](?=\d\d?(?!\d|,\d))")
_CODE = re.compile(r"(?![IO]+\d)[A-Z$§]{1,4}\d[\d.,']*")


@dataclass
class Reading:
    """A word, from `start` to `end` in pixels along its line."""

    start: float
    end: float
    confidence: float
    spellings: dict[str, float]
    """With their probabilities, the likeliest first."""

    @property
    def text(self) -> str:
        return next(iter(self.spellings))

    def parts(self) -> list[tuple[str, float, float]]:
        """A second look may have found a space in it. Each part has its own start and end."""
        return spread_words(self.text, self.start, self.end)

    def weigh(self, language: str) -> None:
        """Puts first the spelling that is likeliest in this language."""
        if len(self.spellings) > 1:
            scores = {s: math.log(p) + plausibility(s, language) for s, p in self.spellings.items()}
            self.spellings = dict(sorted(self.spellings.items(), key=lambda s: -scores[s[0]]))

    def add(self, other: dict[str, float]) -> None:
        """Takes in a second opinion."""
        for spelling, probability in other.items():
            self.spellings[spelling] = self.spellings.get(spelling, 0) + probability


@lru_cache(50_000)
def plausibility(spelling: str, language: str) -> float:
    """Of its tokens, by their length: breaking a word into known scraps gains nothing."""
    tokens = _WEIGHED.findall(spelling)
    if not tokens:
        return 0.0
    total = sum(len(token) * _token_plausibility(token, language) for token in tokens)
    return total / sum(map(len, tokens)) - 1.5 * (len(tokens) - 1)


def _token_plausibility(token: str, language: str) -> float:
    if _NUMBER.fullmatch(token):
        return NUMBER_BONUS + (sum(map(str.isdigit, token)) < 3)
    if not token.isalpha():
        return CODE_BONUS if _CODE.fullmatch(token) else 0.0
    own = frequencies(language).get(token.casefold(), 0)
    frequency = max(own, zipf(token) - FOREIGN_PENALTY)
    if frequency <= 0:
        return 0.0
    mixed_case = not (token.islower() or token.istitle() or token.isupper())
    return KNOWN_BONUS + ZIPF_BONUS * min(frequency, 5) - mixed_case


def read_words(frames: np.ndarray, alphabet: list[str], frame_length: float) -> list[Reading]:
    best, certainty = frames.argmax(axis=1), frames.max(axis=1)
    spaces = [-1, *np.flatnonzero(best == len(alphabet) - 1).tolist(), len(best)]
    words = []
    for before, after in itertools.pairwise(spaces):
        inked = before + 1 + np.flatnonzero(best[before + 1 : after])
        if len(inked):
            found = spellings(frames[before + 1 : after], alphabet)
            start, end = (inked[0] - 0.5) * frame_length, (inked[-1] + 1.5) * frame_length
            if found:
                words.append(Reading(start, end, float(certainty[inked].mean()), found))
    return words


def spellings(frames: np.ndarray, alphabet: list[str]) -> dict[str, float]:
    """A beam search over the paths through a word's frames."""
    options: list[list[tuple[int, float]]] = [[] for _ in frames]
    rows, letters = np.nonzero(frames > POSSIBLE)
    for row, letter, chance in zip(rows.tolist(), letters.tolist(), frames[rows, letters].tolist()):
        options[row].append((letter, chance))
    paths = {("", 0): 1.0}
    for before, choices in itertools.pairwise([[], *options]):
        if len(before) == len(choices) == 1 and before[0][0] == choices[0][0]:
            continue  # most frames only repeat a letter or a blank beyond doubt
        longer: dict[tuple[str, int], float] = defaultdict(float)
        least = NEGLIGIBLE * max(paths.values(), default=0) * max(map(_chance, choices), default=0)
        for (text, last), probability in paths.items():
            for letter, chance in choices:
                if (both := probability * chance) > least:
                    longer[text if letter == last else text + alphabet[letter], letter] += both
        paths = longer if len(longer) <= BEAM else _likeliest_first(longer, BEAM)
    totals: dict[str, float] = defaultdict(float)
    for (text, _), probability in paths.items():
        if text.strip() and probability > 0:
            totals[unicodedata.normalize("NFC", text.strip())] += probability
    return _likeliest_first(totals)


def _likeliest_first[Key](chances: dict[Key, float], most: int | None = None) -> dict[Key, float]:
    return dict(sorted(chances.items(), key=_chance, reverse=True)[:most])


def follow_decimal_sign(words: list[Reading]) -> None:
    """In small print a point may look like a comma. Most of a page's numbers show which it uses."""
    signs = Counter(sign for word in words for sign in _DECIMAL.findall(word.text))
    for usual, count in signs.most_common(1):
        if count < max(5, 0.7 * signs.total()):
            return
        for word in words:
            alike, (likeliest, *_) = _DECIMAL.sub(usual, word.text), word.spellings.values()
            if word.spellings.get(alike, 0) * USUAL_SIGN_ODDS > likeliest:
                word.spellings = {alike: word.spellings[alike]} | word.spellings
