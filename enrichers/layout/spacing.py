"""What the spaces within a line say: letters set apart for emphasis, and gaps between cells."""

import re
import statistics
from collections.abc import Sequence
from itertools import groupby, pairwise

from enrichers.layout.boxes import around
from outcrop.enricher import Line, Word
from outcrop.text.lexicon import unaccented, zipf

_LETTER = re.compile(r"[(\"„«]?[^\W\d_][-.,:;)\"“»]?")
FEWEST_LETTERS = 4
WIDEST_STEP, WORD_STEP = 2.2, 1.4
"""From one letter to the next, in their heights; and between words, over the usual step."""
WIDE_GAP = 0.03
"""As a share of the page."""


def broken_at_gaps(lines: Sequence[Line]) -> list[Line]:
    """A line of the layout may be a whole row. These are its parts that stand far apart."""
    parts = []
    for words, turn in lines:
        axis = turn // 90 % 2
        cuts = [
            index
            for index, ((_, before), (_, after)) in enumerate(pairwise(words), 1)
            if max(after[axis] - before[axis + 2], before[axis] - after[axis + 2]) > WIDE_GAP
        ]
        parts += [Line(words[start:end], turn) for start, end in pairwise([0, *cuts, len(words)])]
    return parts


def join_spaced_letters(line: Line, size: tuple[int, int]) -> Line:
    if sum(len(word.text) == 1 for word in line.words) < FEWEST_LETTERS - 1:
        return line
    words: list[Word] = []
    for are_letters, group in groupby(line.words, lambda w: bool(_LETTER.fullmatch(w.text))):
        run = list(group)
        is_spaced = are_letters and len(run) >= FEWEST_LETTERS
        words += _joined(run, line.turn, size) if is_spaced else run
    return Line(words, line.turn)


def _joined(letters: list[Word], turn: int, size: tuple[int, int]) -> list[Word]:
    along, across = (1, 0) if turn % 180 else (0, 1)
    boxes = [letter.box for letter in letters]
    height = statistics.median(box[across + 2] - box[across] for box in boxes) * size[across]
    middles = [(box[along] + box[along + 2]) / 2 * size[along] for box in boxes]
    steps = [abs(after - before) for before, after in pairwise(middles)]
    usual = statistics.median(steps)
    if usual > WIDEST_STEP * height:  # the heads of columns
        return letters
    cuts = [
        index
        for index, (step, before, after) in enumerate(zip(steps, letters, letters[1:]), 1)
        if step > WORD_STEP * usual
        or not before.text[-1].isalpha()
        or (before.text.islower() and after.text.isupper())
    ]
    parts = [letters[start:end] for start, end in pairwise([0, *cuts, len(letters)])]
    words = [Word("".join(w.text for w in part), around(w.box for w in part)) for part in parts]
    return words if any(_is_word(re.sub(r"\W", "", word.text)) for word in words) else letters


def _is_word(letters: str) -> bool:
    """Names and terms are in no lexicon, but can be spoken, unlike `a b c d e` or `N S E W`."""
    plain = unaccented(letters)
    if len(plain) < FEWEST_LETTERS or plain in "abcdefghijklmnopqrstuvwxyz":
        return False
    vowels = sum(letter in "aeiouyаеиоуыяюαεηιουω" for letter in plain) / len(plain)
    return zipf(letters) > 2 or (len(plain) > 5 and len(set(plain)) > 3 and 0.2 <= vowels <= 0.65)
