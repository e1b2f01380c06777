"""The fast default: ridge regression on words and vectors, calibrated on held-out folds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse
from scipy.optimize import minimize
from sklearn.preprocessing import normalize

from enrichers.head import softmax
from enrichers.topics.features import count_features, weigh
from enrichers.topics.models import LinearModel, WordWeights
from training.topics.examples import DESCRIPTION, Example, fold_numbers
from training.topics.vectors import LARGE_SET

FOLDS = 5
USUAL_BLEND, STIFFNESS = np.array([8.0, 0.0, 1.0, 0.5]), np.array([0.2, 100, 10, 10])
"""Of regression, naive Bayes, the descriptions and a prior model. A few examples hardly move it."""
BAYES_SMOOTHING = 0.01
DESCRIBED_WORDS = 3.0
FLOOR_MARGIN, HIGHEST_FLOOR = 0.03, 0.68


@dataclass(frozen=True)
class LinearOptions:
    ridge: float = 2.0
    vector_weight: float = 0.5
    description_weight: float = 2.0
    most_features: int = 400_000


class _Features:
    """Each opinion is a matrix of weights: a row for each word, each dimension and the bias."""

    def __init__(self, examples: Sequence[Example], options: LinearOptions) -> None:
        self._options, firsts = options, np.array([example.labels[0] for example in examples])
        self._is_large = len(examples) >= LARGE_SET
        self.labels = sorted(set(firsts.tolist()))
        self.targets = firsts[:, None] == np.array(self.labels)
        self.is_description = np.array([example.id == DESCRIPTION for example in examples])
        self._names, self._rarity, self._words = _word_matrix(examples)
        self._vectors = vectors = np.array([example.vector for example in examples], "f4")
        # An encoder's vectors lie in a narrow cone, so they are spread out first.
        self._centre = vectors.mean(axis=0)
        self._spread = np.sqrt(vectors.var(axis=0).sum() / options.vector_weight)
        spaced = (vectors - self._centre) / self._spread
        self._dense = np.column_stack([spaced, np.ones(len(vectors), "f4")])

    def opinions(self, rows: np.ndarray) -> list[np.ndarray]:
        bayes = self._bayes(rows) * self._is_large  # it needs many examples of each word
        return [self._regression(rows), bayes, self._described()]

    def scores(self, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
        count = len(self._names)
        return self._words[rows] @ weights[:count] + self._dense[rows] @ weights[count:]

    def model(self, weights: np.ndarray) -> LinearModel:
        count = len(self._names)
        of_words, of_vectors = weights[:count], weights[count:-1].T / self._spread
        worth = np.ptp(of_words, axis=1) * np.sqrt(self._words.getnnz(axis=0))
        kept = np.sort(np.argsort(-worth)[: self._options.most_features])
        words = WordWeights(
            [self._names[place] for place in kept], self._rarity[kept], of_words[kept]
        )
        centres = normalize(self.targets.T @ self._vectors)
        farthest = float(np.quantile((self._vectors @ centres.T).max(axis=1), 0.005))
        floor, bias = (
            min(farthest - FLOOR_MARGIN, HIGHEST_FLOOR),
            weights[-1] - of_vectors @ self._centre,
        )
        return LinearModel(self.labels, [words], of_vectors, bias, centres, floor)

    def _regression(self, rows: np.ndarray) -> np.ndarray:
        own = np.where(self.is_description[rows], self._options.description_weight, 1)
        sizes = own @ self.targets[rows]
        balance, ridge = sizes.mean() / sizes, self._options.ridge
        if self._is_large:  # small classes have enough examples, and labels are noisier
            balance, ridge = np.sqrt(balance), 2.5 * ridge
        slack = ridge / (own * (self.targets[rows] @ balance))
        return _ridge(self._words[rows], self._dense[rows], self.targets[rows], slack)

    def _bayes(self, rows: np.ndarray) -> np.ndarray:
        counts = self._words[rows].T @ self.targets[rows].astype("f4") + BAYES_SMOOTHING
        logs = np.log(counts / counts.sum(axis=0))
        return np.pad(logs - logs.mean(axis=1, keepdims=True), ((0, self._dense.shape[1]), (0, 0)))

    def _described(self) -> np.ndarray:
        rows = self.is_description
        means, vectors = normalize(self.targets[rows], "l1", axis=0), self._vectors[rows]
        directions = normalize(means.T @ (vectors - vectors.mean(axis=0))).T
        of_words = DESCRIBED_WORDS * self._words[rows].T @ means
        return np.vstack([of_words, directions / self._options.vector_weight**0.5, 0 * means[:1]])


def fit_linear(
    examples: Sequence[Example], aids: Sequence[Example], options: LinearOptions,
    prior: LinearModel | None = None,
) -> LinearModel:  # fmt: skip
    """`aids` are descriptions and augmented copies: they are learnt from, but not scored."""
    everything = [*examples, *aids]
    features = _Features(everything, options)
    folds = np.where(features.is_description, -1, fold_numbers(everything, FOLDS, seed=2))
    silent = np.zeros(len(features.labels))
    scores, truths = [np.zeros((len(USUAL_BLEND), 0, len(silent)))], [features.targets[:0]]
    for fold in range(FOLDS if len(examples) < LARGE_SET else 1):
        if len(held := np.flatnonzero(folds[: len(examples)] == fold)):
            own = [features.scores(weights, held) for weights in features.opinions(folds != fold)]
            earlier = [_logits(prior, examples[row]) if prior else silent for row in held.tolist()]
            scores.append(np.array([*own, earlier]))
            truths.append(features.targets[held])
    *blend, share = _blend(np.concatenate(scores, axis=1), np.concatenate(truths))
    model = features.model(np.tensordot(blend, features.opinions(np.ones(len(folds), bool)), 1))
    if prior:
        model.words += [replace(part, weights=share * part.weights) for part in prior.words]
        model.weights += share * prior.weights
        model.bias += share * prior.bias
        model.centres = np.vstack([model.centres, prior.centres])
    return model


def _logits(model: LinearModel, example: Example) -> np.ndarray:
    return np.log(replace(model, floor=-1).probabilities(example.text, example.vector) + 1e-9)


def _word_matrix(
    examples: Sequence[Example],
) -> tuple[list[str], np.ndarray, scipy.sparse.csr_matrix]:
    pieces = len(examples) < LARGE_SET
    spread = Counter(name for e in examples for name in count_features(e.text, pieces=pieces))
    least = 1 if len(examples) < 100 else 2 if pieces else 3
    names = sorted(name for name, count in spread.items() if count >= least)
    rarity = 1 + np.log((len(examples) + 1) / (np.array([spread[name] for name in names]) + 1))
    places = {name: place for place, name in enumerate(names)}
    rows = [weigh(count_features(e.text, pieces=pieces), places, rarity) for e in examples]
    starts = np.cumsum([0, *(len(columns) for columns, _ in rows)])
    columns, values = (np.concatenate(part) for part in zip(*rows))
    return (
        names,
        rarity,
        scipy.sparse.csr_matrix((values, columns, starts), (len(rows), len(names)), "f4"),
    )


def _ridge(
    words: scipy.sparse.csr_matrix, dense: np.ndarray, targets: np.ndarray, slack: np.ndarray
) -> np.ndarray:
    """Conjugate gradients on the dual, for all classes at once, which scikit-learn does one by one."""
    across, slack = words.T.tocsr(), slack[:, None].astype("f4")
    residual = targets.astype("f4")
    dual, direction, size = 0 * residual, residual.copy(), (residual**2).sum(axis=0)
    for _ in range(200):
        pushed = words @ (across @ direction) + dense @ (dense.T @ direction) + slack * direction
        step = size / ((direction * pushed).sum(axis=0) + 1e-20)
        dual += step * direction
        residual -= step * pushed
        before, size = size, (residual**2).sum(axis=0)
        if (size < 1e-4 * targets.sum(axis=0)).all():
            break
        direction = residual + size / (before + 1e-20) * direction
    return np.vstack([across @ dual, dense.T @ dual])


def _blend(opinions: np.ndarray, targets: np.ndarray) -> np.ndarray:
    def loss(blend: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities, offset = softmax(np.tensordot(blend, opinions, 1)), blend - USUAL_BLEND
        slope = np.tensordot(opinions, probabilities - targets) + STIFFNESS * offset
        return -np.log(probabilities[targets] + 1e-12).sum() + STIFFNESS @ offset**2 / 2, slope

    return minimize(loss, USUAL_BLEND, jac=True, bounds=[(0, None)] * len(USUAL_BLEND)).x
