"""Regroups words into phrases: the stretch of a line that lies within one column or cell."""

import math
import re
import statistics
from collections.abc import Sequence
from itertools import pairwise

from enrichers.layout.boxes import around, touching
from enrichers.layout.frame import Frame
from outcrop.enricher import Box, Line, Word
from outcrop.text.lexicon import zipf

SPACE, WIDEST_SPACE = 0.7, 2.5
"""In heights of the text. A gap between these two parts columns only if nearby rows share it."""
ALIGNED, NEARBY, RIVER = 0.4, 7, 1.4
MARKER = re.compile(r"[(\[]?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)\]]|[^\w\s]")
"""Of an entry in a list."""


class Phrase:
    def __init__(self, words: list[Word], boxes: list[Box]) -> None:
        """`boxes` are those of the words in the frame."""
        self.words, self.boxes = words, boxes
        self.text = " ".join(word.text for word in words)
        self.left, self.right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        # Medians leave out raised marks and large initials.
        _, self.top, _, self.bottom = sorted(boxes, key=lambda b: b[3] - b[1])[
            (len(boxes) - 1) // 2
        ]
        self.middle, self.height = (self.top + self.bottom) / 2, self.bottom - self.top

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    def is_beside(self, other: Phrase) -> bool:
        return abs(self.middle - other.middle) < min(self.height, other.height) / 2


def text_height(phrases: Sequence[Phrase]) -> float:
    return statistics.median(phrase.height for phrase in phrases for _ in phrase.words)


def split_lines(lines: Sequence[Line], frame: Frame) -> list[Phrase]:
    """Cuts at every gap that is wider than a space, and wherever a line jumps."""
    level = iter(frame.level([word.box for line in lines for word in line.words]))
    pieces = []
    for line in lines:
        boxes = [next(level) for _ in line.words]
        cuts = [i for i in range(1, len(boxes)) if _is_break(boxes[i - 1], boxes[i])]
        for start, end in pairwise([0, *cuts, len(boxes)]):
            pieces.append(Phrase(list(line.words[start:end]), boxes[start:end]))
    return pieces


def _is_break(before: Box, after: Box) -> bool:
    height = max(before[3] - before[1], after[3] - after[1])
    gap = max(after[0] - before[2], before[0] - after[2])  # a script may run from right to left
    return gap > SPACE * height or after[1] > before[3] or before[1] > after[3]


def split_at_rules(pieces: list[Phrase], rules: list[Box]) -> list[Phrase]:
    parted = []
    crossings = touching([(p.left, p.middle, p.right, p.middle) for p in pieces], rules)
    for piece, crossing in zip(pieces, crossings):
        slack = 0.4 * piece.height
        cuts = [
            index
            for index, (before, after) in enumerate(pairwise(piece.boxes), 1)
            if any(before[2] - slack < rules[rule][0] < after[0] + slack for rule in crossing)
        ]
        ends = pairwise([0, *cuts, len(piece.words)])
        parted += [Phrase(piece.words[a:b], piece.boxes[a:b]) for a, b in ends] if cuts else [piece]
    return parted


def join_pieces(pieces: list[Phrase], rules: list[Box]) -> list[Phrase]:
    """Joins each piece to the one on its right, unless a rule or a column's edge parts them."""
    pairs = _neighbours(pieces)
    gaps = [
        (min(a.right, b.left) - 0.4 * b.height, b.middle, b.left + 0.4 * b.height, b.middle)
        for a, b in pairs
    ]
    surroundings = [
        (
            min(a.right, b.left) - ALIGNED * b.height,
            b.top - NEARBY * b.height,
            b.left + b.height,
            b.bottom + NEARBY * b.height,
        )
        for a, b in pairs
    ]
    near = touching(surroundings, [piece.box for piece in pieces])
    following = {
        a: b
        for (a, b), ruled, others in zip(pairs, touching(gaps, rules), near)
        if not ruled and not _is_column_edge(a, b, [pieces[i] for i in others])
    }
    phrases, followers = [], set(following.values())
    for piece in pieces:
        if piece not in followers:
            chain = [piece]
            while chain[-1] in following:
                chain.append(following[chain[-1]])
            phrases.append(_joined(chain) if len(chain) > 1 else piece)
    return phrases


def _neighbours(pieces: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
    """Pairs of which each is the other's nearest along the line."""
    reaches = [
        (p.right - p.height, p.top, p.right + WIDEST_SPACE * p.height, p.bottom) for p in pieces
    ]
    candidates = []
    for a, near in zip(pieces, touching(reaches, [piece.box for piece in pieces])):
        for b in (pieces[index] for index in near):
            lower, gap = min(a.height, b.height), b.left - a.right
            shared = min(a.bottom, b.bottom) - max(a.top, b.top)
            if _is_initial(a, b):
                candidates.append((-1.0, b.top, a, b))
            elif (
                a.left < b.left
                and -0.6 * lower < gap < WIDEST_SPACE * lower
                and shared > 0.5 * lower
                and max(a.height, b.height) < 2 * lower
            ):
                candidates.append((gap, b.top, a, b))
    pairs: dict[Phrase, Phrase] = {}
    taken = set()
    for *_, a, b in sorted(candidates, key=lambda candidate: candidate[:2]):
        if a not in pairs and b not in taken:
            pairs[a] = b
            taken.add(b)
    return list(pairs.items())


def _is_initial(a: Phrase, b: Phrase) -> bool:
    """Whether `a` is a large first letter, and `b` a line beside it."""
    return (
        len(a.text) == 1
        and a.text.isupper()
        and a.height > 1.7 * b.height
        and len(b.words) > 2
        and a.top < b.middle < a.bottom
        and a.left < b.left < a.right + b.height
    )


def _is_column_edge(a: Phrase, b: Phrase, near: list[Phrase]) -> bool:
    if b.left - a.right < 0.4 * b.height or MARKER.fullmatch(a.text) or _is_initial(a, b):
        return False
    slack = ALIGNED * b.height
    bridges = [p.middle for p in near if p.left < a.right + slack and p.right > b.left + slack]
    top = max((y for y in bridges if y < b.middle), default=-math.inf)
    bottom = min((y for y in bridges if y > b.middle), default=math.inf)
    others = [p for p in near if top < p.middle < bottom and p not in (a, b)]
    starts = sum(p.left > a.right - slack for p in others)
    rows = max(starts, sum(abs(p.right - a.right) < slack for p in others) if starts else 0)
    if b.left - a.right > RIVER * b.height or not (a.text[-1].isalpha() or b.text[0].isalpha()):
        return rows >= 2
    # A typewriter's spaces often stand below each other for a few lines.
    return rows >= (8 if math.isfinite(bottom - top) else 4)


def _joined(chain: list[Phrase]) -> Phrase:
    words = [word for piece in chain for word in piece.words]
    boxes = [box for piece in chain for box in piece.boxes]
    if _is_initial(*chain[:2]) and _starts_word(words[0].text, words[1].text):
        words[:2] = [Word(words[0].text + words[1].text, around(w.box for w in words[:2]))]
        boxes[:2] = [(boxes[0][0], *boxes[1][1:])]
    return Phrase(words, boxes)


def _starts_word(initial: str, rest: str) -> bool:
    """`A` and `I` may be words of their own."""
    rest = rest.strip(".,;:")
    return zipf(initial + rest) > 0 if initial in "AIOEYÀ" else True
