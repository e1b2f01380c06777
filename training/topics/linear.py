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
USUAL_BLEND, STIFFNESS = np.array([8.0, 1.0, 0.5]), np.array([0.2, 10, 10])
"""Of the examples, the descriptions and the prior model. A few examples hardly move the blend."""
DESCRIBED_WORDS = 3.0
FLOOR_MARGIN, HIGHEST_FLOOR = 0.03, 0.68


@dataclass(frozen=True)
class LinearOptions:
    ridge: float = 2.0
    vector_weight: float = 0.5
    description_weight: float = 2.0
    most_features: int = 400_000


def fit_linear(
    examples: Sequence[Example], aids: Sequence[Example], options: LinearOptions,
    prior: LinearModel | None = None,
) -> LinearModel:  # fmt: skip
    """`aids` are descriptions and augmented copies: they are learnt from, but not scored."""
    everything = [*examples, *aids]
    labels = sorted({example.labels[0] for example in everything})
    targets = np.array([example.labels[0] for example in everything])[:, None] == np.array(labels)
    is_description = np.array([example.id == DESCRIPTION for example in everything])
    names, rarity, words = _word_matrix(everything)
    vectors = np.array([example.vector for example in everything], "f4")
    # An encoder's vectors lie in a narrow cone, so they are spread out first.
    centre, spread = (
        vectors.mean(axis=0),
        np.sqrt(vectors.var(axis=0).sum() / options.vector_weight),
    )
    dense = np.column_stack([(vectors - centre) / spread, np.ones(len(vectors), "f4")])

    def fit(rows: np.ndarray) -> np.ndarray:
        mass = (
            targets[rows] * np.where(is_description[rows], options.description_weight, 1)[:, None]
        )
        balanced = (mass * mass.sum(axis=0).mean() / mass.sum(axis=0)).sum(axis=1)
        return _ridge(words[rows], dense[rows], targets[rows], options.ridge / balanced)

    def scored(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return words[rows] @ weights[: len(names)] + dense[rows] @ weights[len(names) :]

    means = normalize(targets[is_description], "l1", axis=0)
    directions = normalize(
        means.T @ (vectors[is_description] - vectors[is_description].mean(axis=0))
    ).T
    described = np.vstack(
        [
            DESCRIBED_WORDS * words[is_description].T @ means,
            directions / options.vector_weight**0.5,
            0 * means[:1],
        ]
    )
    folds = np.where(is_description, -1, fold_numbers(everything, FOLDS, seed=2))
    opinions, truths = [np.zeros((3, 0, len(labels)))], [targets[:0]]
    for fold in range(FOLDS if len(examples) < LARGE_SET else 1):
        if len(held := np.flatnonzero(folds[: len(examples)] == fold)):
            earlier = [
                _logits(prior, examples[row]) if prior else np.zeros(len(labels))
                for row in held.tolist()
            ]
            opinions.append(
                np.array([scored(fit(folds != fold), held), scored(described, held), earlier])
            )
            truths.append(targets[held])
    blend = _blend(np.concatenate(opinions, axis=1), np.concatenate(truths))
    weights = blend[0] * fit(np.ones(len(everything), bool)) + blend[1] * described
    of_words, of_vectors = weights[: len(names)], weights[len(names) : -1].T / spread
    worth = np.ptp(of_words, axis=1) * np.sqrt(words.getnnz(axis=0))
    kept = np.sort(np.argsort(-worth)[: options.most_features])
    centres = normalize(targets.T @ vectors)
    floor = float(np.quantile((vectors @ centres.T).max(axis=1), 0.005)) - FLOOR_MARGIN
    model = LinearModel(
        labels, [WordWeights([names[place] for place in kept], rarity[kept], of_words[kept])],
        of_vectors, weights[-1] - of_vectors @ centre, centres, min(floor, HIGHEST_FLOOR),
    )  # fmt: skip
    if prior:
        model.words += [replace(part, weights=blend[2] * part.weights) for part in prior.words]
        model.weights += blend[2] * prior.weights
        model.bias += blend[2] * prior.bias
        model.centres = np.vstack([centres, prior.centres])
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
