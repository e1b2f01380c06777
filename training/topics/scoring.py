"""Scores a topic model's predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from enrichers.topics.models import TopicModel, TransformerModel
from outcrop.settings import Settings
from training.topics.examples import Example
from training.topics.vectors import embed

NONE = "(none)"
LISTED, SURE, ALSO_FITS = 50, 0.8, 0.3


@dataclass
class Prediction:
    example: Example
    scores: dict[str, float]
    """The best first."""

    @property
    def label(self) -> str:
        label, score = next(iter(self.scores.items()))
        return label if score else NONE

    @property
    def score(self) -> float:
        return self.scores.get(self.label, 0.0)


def predict(settings: Settings, model: TopicModel, examples: Sequence[Example]) -> list[Prediction]:
    if not isinstance(model, TransformerModel):
        embed(settings, examples)
    predictions = []
    for example in examples:
        scores = zip(model.labels, map(float, model.probabilities(example.text, example.vector)))
        predictions.append(Prediction(example, dict(sorted(scores, key=lambda pair: -pair[1]))))
    return predictions


def scores(predictions: Sequence[Prediction]) -> dict[str, Any]:
    """By each example's first label, except for `accuracy_any`."""
    truth, found = [p.example.labels[0] for p in predictions], [p.label for p in predictions]
    classes, shown = sorted(set(truth)), sorted({*truth, *found})
    precision, recall, f1, support = precision_recall_fscore_support(
        truth, found, labels=classes, zero_division=0
    )
    right = np.array(truth) == np.array(found)
    sureness = np.array([prediction.score for prediction in predictions])
    bins = np.minimum(sureness * 10, 9).astype(int)
    return {
        "examples": len(predictions),
        "accuracy": round(float(right.mean()), 4),
        "accuracy_any": round(
            float(np.mean([p.label in p.example.labels for p in predictions])), 4
        ),
        "macro_f1": round(float(f1.mean()), 4),
        "calibration_error": round(
            float(np.abs(np.bincount(bins, right - sureness)).sum() / len(right)), 4
        ),
        "per_class": {
            label: {
                "precision": round(p, 3),
                "recall": round(r, 3),
                "f1": round(f, 3),
                "support": int(n),
            }
            for label, p, r, f, n in zip(
                classes, precision.tolist(), recall.tolist(), f1.tolist(), support
            )
        },
        "confusion": {
            "labels": shown,
            "counts": confusion_matrix(truth, found, labels=shown).tolist(),
        },
    }


def doubts(predictions: Sequence[Prediction]) -> dict[str, list[Prediction]]:
    """Examples whose labels are worth a second look."""
    surest = sorted(predictions, key=lambda prediction: -prediction.score)

    def fits_two(prediction: Prediction) -> bool:
        fitting = {label for label, score in prediction.scores.items() if score > ALSO_FITS}
        given = set(prediction.example.labels)
        return bool(fitting & given and fitting - given)

    return {
        "Likely mislabelled": [
            p for p in surest if p.score > SURE and p.label not in p.example.labels
        ][:LISTED],
        "Likely cross-listed": list(filter(fits_two, surest))[:LISTED],
    }
