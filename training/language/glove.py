"""GloVe (Pennington et al., 2014) on a sparse matrix. The libraries for it need a dense one."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
import scipy.sparse
from rich.progress import track

from outcrop.errors import BadInput
from outcrop.runtime.console import console
from search.query.stop_words import is_stop_word
from training.language.word_table import WordTable

WORD = re.compile(r"[^\W\d_]{2,}")
LEARNING_RATE, CHUNK = 0.05, 2_000_000
ANCHORING = 0.1
"""How strongly given vectors are held near where they were, as in Mittens."""


@dataclass(frozen=True)
class GloveOptions:
    dimensions: int = 300
    window: int = 15
    min_count: int = 5
    passes: int = 15
    x_max: float = 10.0
    alpha: float = 0.75


def train_glove(
    texts: Iterable[str], options: GloveOptions, start: WordTable | None = None
) -> WordTable:
    words, tokens = _tokens(texts, options)
    pairs = cooccurrences(tokens, len(words), options.window)
    if not pairs.nnz:
        raise BadInput("The corpus has too few words.", "Give more text, or lower --min-count.")
    size, chance = start.vectors.shape[1] if start else options.dimensions, np.random.default_rng(0)
    # For words and for contexts: a vector, and after it a bias.
    weights = (chance.random((2, len(words), size + 1), "f4") - 0.5) / size
    anchors, holds = np.zeros((len(words), size), "f4"), np.zeros(len(words), "f4")
    if start:
        known = [place for place, word in enumerate(words) if word in start]
        anchors[known] = start.vectors[[start.places[words[place]] for place in known]]
        weights[:, known, :size] += anchors[known] / 2
        holds[known] = ANCHORING
    squares, logs = np.ones_like(weights), np.log(pairs.data)
    shares = np.minimum(pairs.data / options.x_max, 1) ** options.alpha
    for _ in track(range(options.passes), "GloVe", console=console, transient=True):
        order = chance.permutation(pairs.nnz)
        _descend(weights, squares, pairs.row[order], pairs.col[order], logs[order], shares[order])
        drift = holds[:, None] * (weights[:, :, :size].sum(axis=0) - anchors)
        weights[:, :, :size] -= drift
    trained = weights[:, :, :size].sum(axis=0)
    # The direction that all share tells no two words apart; given vectors keep their frame.
    if not start:
        return WordTable(words, trained - trained.mean(axis=0))
    learnt = set(words)
    others = [place for word, place in start.places.items() if word not in learnt]
    unseen = [start.words[place] for place in others]
    return WordTable([*words, *unseen], np.vstack([trained, start.vectors[others]]))


def cooccurrences(tokens: np.ndarray, size: int, window: int) -> scipy.sparse.coo_matrix:
    """Weighted by 1/distance. A token of -1 stands between texts."""
    total = scipy.sparse.csr_matrix((size, size), dtype="f4")
    for start in range(0, len(tokens), CHUNK):
        lefts, rights, weights = [], [], []
        for distance in range(1, window + 1):
            right = tokens[start + distance : start + distance + CHUNK]
            left = tokens[start : start + len(right)]
            both = (left >= 0) & (right >= 0)
            lefts.append(left[both])
            rights.append(right[both])
            weights.append(np.full(both.sum(), 1 / distance, "f4"))
        places = np.concatenate(lefts), np.concatenate(rights)
        total += scipy.sparse.csr_matrix((np.concatenate(weights), places), (size, size))
    return (total + total.T).tocoo()


def _tokens(texts: Iterable[str], options: GloveOptions) -> tuple[list[str], np.ndarray]:
    """The vocabulary, the commonest first, and the corpus as places in it."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    stream, gap = array("i"), [numbers[""]] * options.window
    for text in texts:
        stream.extend([*map(numbers.__getitem__, WORD.findall(text.lower())), *gap])
    tokens = np.array(stream, "i4")
    counts = np.bincount(tokens, minlength=1)
    spellings = list(numbers)
    # Without stop words, a window holds more of the words that say something.
    kept = [
        number
        for number in np.argsort(-counts, kind="stable")
        if number and counts[number] >= options.min_count
        if not is_stop_word(spellings[number], is_first=False)
    ]
    places = np.full(len(counts), -2, "i4")
    places[0], places[kept] = -1, range(len(kept))
    tokens = places[tokens]
    return [spellings[number] for number in kept], tokens[tokens > -2]


@numba.njit(parallel=True, fastmath=True, error_model="numpy")
def _descend(weights: Any, squares: Any, rows: Any, columns: Any, logs: Any, shares: Any) -> None:
    """One pass of AdaGrad. Threads write without locks, as in the original."""
    size, rate = weights.shape[2] - 1, np.float32(LEARNING_RATE)
    for pair in numba.prange(len(rows)):
        word, context = weights[0, rows[pair]], weights[1, columns[pair]]
        word_squares, context_squares = squares[0, rows[pair]], squares[1, columns[pair]]
        error = word[size] + context[size] - logs[pair]
        for k in range(size):
            error += word[k] * context[k]
        error *= shares[pair]
        for k in range(size):
            for_word, for_context = rate * error * context[k], rate * error * word[k]
            word[k] -= for_word / np.sqrt(word_squares[k])
            context[k] -= for_context / np.sqrt(context_squares[k])
            word_squares[k] += for_word * for_word
            context_squares[k] += for_context * for_context
        word[size] -= error / np.sqrt(word_squares[size])
        context[size] -= error / np.sqrt(context_squares[size])
        word_squares[size] += error * error
        context_squares[size] += error * error
