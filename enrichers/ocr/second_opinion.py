"""Has PP-OCR read what the quick recogniser doubts, and weighs the two readings."""

import itertools
import math
import re
from dataclasses import replace

from enrichers.ocr.decoding import TOKEN, Reading, plausibility
from enrichers.ocr.finding import Strip
from enrichers.ocr.recognition import HEIGHT, ReadLine, StripReader
from outcrop.text.lexicon import frequencies, zipf

SURE_OF_NUMBER, SURE_OF_UNKNOWN, SURE_OF_KNOWN = 0.95, 0.95, 0.5
"""The probability from which a reading stands without a second opinion."""
CLEAR_LEAD = 0.97
"""A known word also needs this share of all its spellings, once the lexicon has weighed them."""
SCRAP_LETTERS, SURE_OF_SCRAP, DIRT = 3, 0.99, 0.5
HARD_SHARE, HARD_LETTERS = 0.3, 40
LETTER_PIXELS, SQUEEZES = 16, (0.7, 1.2)
JOINED_LEAD = 1.0
"""In Zipf values: how much rarer than its rarer part a word may be, and still be meant."""
TEACHER_SHARE, UNHEARD_OF = 0.5, 0.003
_MAY_BE_A_DIGIT = re.compile(r"\W*[lIO]\W*")
"""The quick recogniser cannot tell these from 1 and 0 when they stand alone, however sure it is."""
_SEARCHED = re.compile(r"[^\W_]+(?:(?<=\d)[.,'/-]\d[^\W_]*)*")


def is_hard(lines: list[ReadLine], language: str) -> bool:
    """Whether so much is in doubt, as in handwriting, that PP-OCR had better start afresh."""
    words = [word for line in lines for word in line.words]
    doubted = sum(len(word.text) for word in words if _is_doubtful(word, language))
    return doubted > max(HARD_LETTERS, HARD_SHARE * sum(line.letters for line in lines))


def ask_teacher(lines: list[ReadLine], teacher: StripReader, language: str) -> None:
    for line in itertools.filterfalse(_is_dirt, lines):
        if _is_unsure_scrap(line):
            line.words = teacher.read(line.strip).words
            continue
        gaps = ((a.end + b.start) / 2 for a, b in itertools.pairwise(line.words))
        cuts, settled = [0, *gaps, line.strip.length], []
        doubts = _doubts(line.words, language)
        for is_doubtful, run in itertools.groupby(range(len(doubts)), doubts.__getitem__):
            places = list(run)
            words = line.words[places[0] : places[-1] + 1]
            if is_doubtful:
                start, end = cuts[places[0]], cuts[places[-1] + 1]
                theirs = _seen(teacher, line.strip, start, end, words)
                words = _reconciled(words, theirs, language)
            settled += words
        line.words = settled


def _is_dirt(line: ReadLine) -> bool:
    """A speck or a piece of a rock's pattern, in which PP-OCR would see nothing either."""
    signs = sum(map(str.isalnum, line.text))
    return not signs or (signs <= SCRAP_LETTERS and line.confidence < DIRT)


def _is_unsure_scrap(line: ReadLine) -> bool:
    """With a letter or two there is no context to go by, and PP-OCR is the better reader."""
    probability = math.prod(word.spellings[word.text] for word in line.words)
    return line.letters <= SCRAP_LETTERS and probability < SURE_OF_SCRAP


def _seen(
    teacher: StripReader, strip: Strip, start: float, end: float, words: list[Reading]
) -> list[Reading]:
    """Narrow type is stretched and wide type squeezed, so that each letter gets enough room."""
    letters = sum(len(word.text) + 1 for word in words) - 1
    inked = sum(word.end - word.start for word in words) * HEIGHT / strip.height
    squeeze = min(max(LETTER_PIXELS * letters / inked, SQUEEZES[0]), SQUEEZES[1])
    seen = teacher.look(strip.part(start, end), HEIGHT, squeeze)
    return [replace(word, start=word.start + start, end=word.end + start) for word in seen]


def _searched(spelling: str) -> list[str]:
    """What a search sees of it. Doubt about case or a full stop is not worth a second reading."""
    return _SEARCHED.findall(spelling.casefold())


def _doubts(words: list[Reading], language: str) -> list[bool]:
    doubts = [_is_doubtful(word, language) for word in words]
    for place, (first, second) in enumerate(itertools.pairwise(words)):
        if _may_be_one_word(first.text, second.text, language):
            doubts[place] = doubts[place + 1] = True
    return doubts


def _may_be_one_word(first: str, second: str, language: str) -> bool:
    """A typewriter leaves gaps within words, which the quick recogniser takes for spaces."""
    if (
        not (first[-1].isalpha() and second[0].isalpha())
        or first[-1].islower() > second[0].islower()
    ):
        return False
    head, tail = TOKEN.findall(first)[-1], TOKEN.findall(second)[0]
    known = frequencies(language)
    rarer = min(known.get(part.casefold(), 0) for part in (head, tail))
    return rarer < zipf(head + tail) + JOINED_LEAD


def _is_doubtful(word: Reading, language: str) -> bool:
    if not (tokens := _searched(word.text)):
        return False
    if _MAY_BE_A_DIGIT.fullmatch(word.text):
        return True
    alike = [spelling for spelling in word.spellings if _searched(spelling) == tokens]
    probability = sum(word.spellings[spelling] for spelling in alike)
    if any(map(str.isdigit, word.text)):
        return probability < SURE_OF_NUMBER
    if not all(map(zipf, TOKEN.findall(word.text))):
        return probability < SURE_OF_UNKNOWN
    weights = {s: p * math.exp(plausibility(s, language)) for s, p in word.spellings.items()}
    lead = sum(weights[spelling] for spelling in alike) / sum(weights.values())
    return probability < SURE_OF_KNOWN or lead < CLEAR_LEAD


def _reconciled(ours: list[Reading], theirs: list[Reading], language: str) -> list[Reading]:
    for word in theirs:
        word.weigh(language)
    words = []
    for own, other in _overlapping(ours, theirs):
        if len(own) == 1 and _MAY_BE_A_DIGIT.fullmatch(own[0].text):
            words += other or own
        elif len(own) == len(other) == 1:
            words.append(_pooled(own[0], other[0], language))
        elif own and other:  # they disagree about the spaces
            words += max(other, own, key=lambda side: _merit(side, language))
        else:
            words += other
    return words


def _overlapping(ours: list[Reading], theirs: list[Reading]) -> list[tuple[list[Reading], ...]]:
    """Groups the words of both readings that cover the same stretch of the line."""
    groups: list[tuple[list[Reading], ...]] = []
    reach = -math.inf
    sided = [(word, side) for side, words in enumerate((ours, theirs)) for word in words]
    for word, side in sorted(sided, key=lambda entry: entry[0].start):
        inset = 0.15 * (word.end - word.start)
        if word.start + inset > reach:
            groups.append(([], []))
        groups[-1][side].append(word)
        reach = max(reach, word.end - inset)
    return groups


def _pooled(own: Reading, other: Reading, language: str) -> Reading:
    """A geometric mean, which favours the spelling that both hold possible."""
    spellings = {
        spelling: (other.spellings.get(spelling, 0) + UNHEARD_OF) ** TEACHER_SHARE
        * (own.spellings.get(spelling, 0) + UNHEARD_OF) ** (1 - TEACHER_SHARE)
        for spelling in other.spellings | own.spellings
    }
    word = replace(own, confidence=other.confidence, spellings=spellings)
    word.weigh(language)
    return word


def _merit(words: list[Reading], language: str) -> float:
    likelihood = sum(math.log(word.spellings[word.text]) for word in words)
    return likelihood + plausibility(" ".join(word.text for word in words), language)
