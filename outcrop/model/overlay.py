"""Lays two scans of a page over each other, and compares the letters that stand in the same place."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from outcrop.enricher import Line, Word
from outcrop.text.lexicon import squeezed

WELL_READ = 0.98
"""From this confidence on the text itself must agree, since OCR explains no difference."""
LEAST_LETTERS, LEAST_DIGITS, MOST_WORDS = 25, 10, 1500
LEAST_ANCHORS, ANCHOR_REACH, TRIES = 4, 0.008, 200
COVERED = 0.85


class Scan(NamedTuple):
    lines: Sequence[Line]
    confidence: float


def is_same_scan(first: Scan, second: Scan) -> bool:
    """The poorer the OCR, the fewer letters need agree. Digits tell two logs on one form apart."""
    poor, good = sorted((first, second), key=lambda scan: scan.confidence)
    ours, theirs, sure = _words(poor)[:MOST_WORDS], _words(good), poor.confidence
    lengths = np.array([len(word.text) for word in ours])
    if sure >= WELL_READ or lengths.sum() < LEAST_LETTERS or not theirs:
        return False
    boxes, other_boxes = _moved_onto(ours, theirs), np.array([word.box for word in theirs])
    lies_in = _lies_in(boxes, other_boxes)
    meets = lies_in | _lies_in(other_boxes, boxes).T
    agreeing = np.array(
        [
            _shared_letters(word.text, "".join(theirs[place].text for place in np.flatnonzero(row)))
            for word, row in zip(ours, meets)
        ]
    )
    numbers = np.array([sum(map(str.isdigit, word.text)) >= 3 for word in ours])
    digits = lengths[numbers].sum()
    return bool(
        lengths[lies_in.any(axis=1)].sum() >= COVERED * lengths.sum()
        and agreeing.sum() >= max(0.8 * sure, 0.45) * lengths.sum()
        and (
            digits < LEAST_DIGITS
            or agreeing[numbers].sum() >= max(0.76, 0.95 * sure) * sure * digits
        )
    )


def _words(scan: Scan) -> list[Word]:
    words = (Word(squeezed(text), box) for line in scan.lines for text, box in line.words)
    return [word for word in words if word.text]


def _moved_onto(ours: list[Word], theirs: list[Word]) -> np.ndarray:
    """Our boxes, shifted, scaled and turned as most of the words that both scans have once are."""
    boxes = np.array([word.box for word in ours])
    here, there = _rare(ours), _rare(theirs)
    anchors = sorted(here.keys() & there.keys())
    if len(anchors) < LEAST_ANCHORS:
        return boxes
    source = np.array([[*here[text], 1] for text in anchors])
    target = np.array([there[text] for text in anchors])
    chance = np.random.default_rng(0)
    picks = (chance.choice(len(anchors), 3, replace=False) for _ in range(TRIES))
    fits = (np.linalg.lstsq(source[pick], target[pick])[0] for pick in picks)
    agree = max((np.hypot(*(source @ fit - target).T) < ANCHOR_REACH for fit in fits), key=np.sum)
    fit = np.linalg.lstsq(source[agree], target[agree])[0]
    # Anchors along one line, as in a heading, say nothing about the rest of the page.
    if agree.sum() < LEAST_ANCHORS or not 0.5 < abs(np.linalg.det(fit[:2])) < 2:
        return boxes
    centres = np.column_stack([_centres(boxes), np.ones(len(boxes))]) @ fit
    reach = (boxes[:, 2:] - boxes[:, :2]) @ np.abs(fit[:2]) / 2
    return np.hstack([centres - reach, centres + reach])


def _rare(words: list[Word]) -> dict[str, np.ndarray]:
    counts = Counter(word.text for word in words)
    centres = _centres(np.array([word.box for word in words]))
    return {t: centre for (t, _), centre in zip(words, centres) if counts[t] == 1 and len(t) > 3}


def _centres(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def _lies_in(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each box and each other one, whether that holds its centre."""
    centres, margin = _centres(boxes)[:, None], np.array([0.003, 0])
    return ((centres >= others[:, :2] - margin) & (centres <= others[:, 2:] + margin)).all(axis=2)


def _shared_letters(word: str, other: str) -> int:
    return sum(block.size for block in SequenceMatcher(None, word, other).get_matching_blocks())
