"""Reads unsure words again, larger and cleaned, and weighs both readings."""

import math
from dataclasses import replace

from enrichers.ocr.decoding import TOKEN, Reading
from enrichers.ocr.preparation import denoised, thresholded
from enrichers.ocr.recognition import ReadLine, StripReader
from outcrop.text.lexicon import zipf

HEIGHT, SQUEEZE, MARGIN, CONTEXT = 48, 0.85, 1.15, 0.8
FAINT = 0.85
MOST_WORDS = 40
"""For each picture. More than that are names, codes or noise, which a second look leaves alone."""


def look_again(lines: list[ReadLine], reader: StripReader, language: str) -> None:
    unsure = [(line, word) for line in lines for word in line.words if _is_unsure(word)]
    chosen = sorted(unsure, key=lambda pair: -len(pair[1].text))[:MOST_WORDS]
    for line, word in sorted(chosen, key=lambda pair: reader.nearby(pair[0].strip)):
        strip = replace(line.strip, height=line.strip.height * MARGIN)
        start, end = word.start - CONTEXT * strip.height, word.end + CONTEXT * strip.height
        for prepare in (denoised, thresholded):
            seen = reader.look(strip.part(start, end), HEIGHT, SQUEEZE, prepare)
            inside = [w for w in seen if word.start < start + (w.start + w.end) / 2 < word.end]
            word.add(_as_one(inside, language))
            word.weigh(language)
            if word.confidence > FAINT or not _is_unsure(word):
                break


def _is_unsure(word: Reading) -> bool:
    tokens = TOKEN.findall(word.text)
    unknown = any(len(token) > 3 and not token.isdigit() and not zipf(token) for token in tokens)
    return unknown and 0.6 < word.confidence < 0.995


def _as_one(words: list[Reading], language: str) -> dict[str, float]:
    if len(words) < 2:
        return words[0].spellings if words else {}
    for word in words:
        word.weigh(language)
    return {" ".join(w.text for w in words): math.prod(w.spellings[w.text] for w in words)}
