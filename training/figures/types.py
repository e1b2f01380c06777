"""Fits the linear head that tells a figure's type from its vector."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from enrichers.head import Head

USUAL_COST = 10.0


def fit_types(
    vectors: np.ndarray,
    labels: Sequence[str],
    cost: float = USUAL_COST,
    prior: Head | None = None,
) -> Head:
    """With a `prior`, a few examples move that head rather than replace it."""
    names = np.array(labels)
    if prior and set(labels) <= set(prior.labels):
        return _moved(prior, vectors, names, cost)
    if len(set(labels)) == 1:
        return Head([labels[0]], np.zeros((1, vectors.shape[1])), np.zeros(1))
    # An encoder's vectors lie in a narrow cone, so they are spread out first.
    centre, spread = vectors.mean(axis=0), np.sqrt(vectors.var(axis=0).sum())
    model = LogisticRegression(C=cost, class_weight="balanced", max_iter=2000)
    model.fit((vectors - centre) / spread, names)
    weights, bias = model.coef_ / spread, model.intercept_ - model.coef_ / spread @ centre
    if len(weights) == 1:
        weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
    return Head(model.classes_.tolist(), weights, bias)


def _moved(prior: Head, vectors: np.ndarray, names: np.ndarray, cost: float) -> Head:
    # Only what tells the types apart moves, and not the direction that all pictures share.
    shared = vectors.mean(axis=0) * len(vectors) / (len(vectors) + 2)
    spaced, targets = vectors - shared, names[:, None] == np.array(prior.labels)
    change, rate = (
        np.zeros_like(prior.weights, float),
        1 / (1 + cost * np.linalg.norm(spaced, 2) ** 2),
    )
    head = prior
    for _ in range(2000):
        change -= rate * (change + 2 * cost * (head.probabilities(vectors) - targets).T @ spaced)
        head = Head(prior.labels, prior.weights + change, prior.bias - change @ shared)
    return head
