"""What a topic model sees of a text: its words, pieces of them, and its title."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

CHARACTERS, TITLE_CHARACTERS = 6000, 160
WORD = re.compile(r"[^\W\d_]{2,}")
BLOCK_WEIGHTS = {"w": 1.0, "c": 1.0, "t": 0.6}
"""By a feature's first letter: words, runs of characters, and either in the title."""


def count_features(text: str, *, pieces: bool) -> Counter[str]:
    """`pieces` of words bridge endings, compounds and OCR errors where examples are few."""
    title = text.partition("\n")[0][:TITLE_CHARACTERS]
    counts: Counter[str] = Counter()
    for part, whole, piece in ((text[:CHARACTERS], "w", "c"), (title, "t", "t:")):
        words = WORD.findall(part.casefold())
        counts.update(whole + word for word in words)
        counts.update(f"{whole}{first} {second}" for first, second in pairwise(words))
        for word in (f"<{word}>" for word in words if pieces):
            counts.update(
                piece + word[at : at + n] for n in (4, 5) for at in range(len(word) - n + 1)
            )
    return counts


def weigh(
    counts: Counter[str], places: Mapping[str, int], rarity: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """TF-IDF of the known features. Unknown ones count in the length, so a foreign text says little."""
    known = [(places[name], name[0], count) for name, count in counts.items() if name in places]
    columns = [place for place, _, _ in known]
    values = (1 + np.log([count for _, _, count in known])) * rarity[columns]
    blocks = np.array([block for _, block, _ in known])
    unknown = Counter(name[0] for name in counts if name not in places)
    for block, weight in BLOCK_WEIGHTS.items():
        own = blocks == block
        values[own] *= weight / math.sqrt((values[own] ** 2).sum() + 9 * unknown[block] + 1e-9)
    return columns, values
