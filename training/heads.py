"""Fits the linear heads that give topics and figure types."""

import gzip
import json
import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import GroupKFold

from enrichers import topics
from enrichers.embeddings import TextEncoder
from enrichers.figures import TYPES
from enrichers.figures.encoder import ImageEncoder
from enrichers.head import Head
from outcrop.settings import Settings
from training.figures.sources import source_document, typed_figures


def fit_head(vectors: np.ndarray, labels: Sequence[str] | np.ndarray) -> Head:
    # An encoder's vectors lie in a narrow cone, so they are spread out first.
    centre, spread = vectors.mean(axis=0), np.sqrt(vectors.var(axis=0).sum())
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=2000)
    model.fit((vectors - centre) / spread, labels)
    weights = model.coef_ / spread
    return Head(model.classes_.tolist(), weights, model.intercept_ - weights @ centre)


def cross_validate(
    vectors: np.ndarray, labels: np.ndarray, groups: Sequence[str], scored: np.ndarray
) -> dict[str, float]:
    """Five folds by group. Rows that are not `scored` count only for training."""
    predicted = labels.copy()
    for train, test in GroupKFold(5, shuffle=True, random_state=0).split(vectors, groups=groups):
        head = fit_head(vectors[train], labels[train])
        predicted[test] = np.array(head.labels)[head.probabilities(vectors[test]).argmax(axis=1)]
    truth, predicted = labels[scored], predicted[scored]
    macro = f1_score(truth, predicted, labels=np.unique(truth), average="macro")
    return {"accuracy": round(accuracy_score(truth, predicted), 3), "macro_f1": round(macro, 3)}


def train_topics(settings: Settings, data: Path) -> dict[str, float]:
    with gzip.open(data / "topics/tib_swisslike.jsonl.gz") as file:
        items = [json.loads(line) for line in file]
    examples = [(f"{item['title']}. {item['text']}", item["labels"][0]) for item in items]
    described = tomllib.loads(Path(__file__).with_name("survey_classes.toml").read_text())
    examples += [(text, label) for label, texts in described.items() for text in texts]
    encoder = TextEncoder.of(settings)
    vectors = np.array([encoder.encode(text) for text, _ in examples])
    labels = np.array([label for _, label in examples])
    fit_head(vectors, labels).save(topics.WEIGHTS)
    titles = [text.partition(". ")[0] for text, _ in examples]
    return cross_validate(vectors, labels, titles, np.arange(len(labels)) < len(items))


def train_figure_types(settings: Settings, data: Path) -> dict[str, float]:
    """Each picture is also shown in black and white, and on its side, as scans have it."""
    encoder, rows = ImageEncoder.of(settings), []
    for path in typed_figures(data):
        picture = Image.open(path).convert("RGB")
        views = picture, picture.convert("L"), picture.transpose(Image.Transpose.ROTATE_90)
        rows += [(encoder.encode(view), path, view is picture) for view in views]
    vectors = np.array([vector for vector, _, _ in rows])
    labels = np.array([path.parent.name for _, path, _ in rows])
    fit_head(vectors, labels).save(TYPES)
    documents = [source_document(path) for _, path, _ in rows]
    return cross_validate(vectors, labels, documents, np.array([plain for _, _, plain in rows]))
