"""From examples to a model: descriptions, augmentation, the two-step scheme and cross-validation."""

import random
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from enrichers.topics.models import REST, LinearModel, TopicModel, TwoStepModel
from enrichers.topics.taxonomies import BUILT_IN, descriptions
from outcrop.errors import BadInput
from outcrop.settings import Settings
from training.random_search import Space
from training.topics.examples import DESCRIPTION, Example, fold_numbers
from training.topics.fine_tuning import TuningOptions, fine_tune
from training.topics.linear import LinearOptions, fit_linear
from training.topics.scoring import Prediction, predict
from training.topics.vectors import embed

LINEAR_SPACE: Space = {
    "ridge": (0.3, 15.0),
    "vector_weight": (0.1, 3.0),
    "description_weight": (0.3, 8.0),
}
TUNING_SPACE: Space = {"learning_rate": (1e-5, 1e-4), "epochs": (2, 6), "batch": (8, 32)}
MOST_COPIES = 3


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    described: Mapping[str, Sequence[str]] = field(default_factory=dict)
    base: Path | None = None
    """The encoder to fine-tune."""
    augment: bool = False
    two_step: bool = False
    prior: LinearModel | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def space(self) -> Space:
        return TUNING_SPACE if self.base else LINEAR_SPACE

    @property
    def options(self) -> Any:
        return (TuningOptions if self.base else LinearOptions)(**self.parameters)

    def fit(self, examples: Sequence[Example]) -> TopicModel:
        sizes = Counter(example.labels[0] for example in examples)
        labels = {label for e in examples for label in e.labels}.union(
            self.prior.labels if self.prior else ()
        )
        labels |= self.described.keys()
        if len(labels) < 2:
            raise BadInput("The examples have fewer than two classes.", "Label more of them.")
        aids = [
            Example(DESCRIPTION, text, [label])
            for label in sorted(labels)
            for text in self.described.get(label) or _built_in(labels).get(label) or [label]
        ]
        aids += _augmented(examples, sizes) if self.augment else []
        if not self.base:
            embed(self.settings, [*examples, *aids])
        rare = {label for label in labels if sizes[label] < len(examples) / len(labels)}
        if not self.two_step or not 2 <= len(rare) < len(labels):
            return self._fit_one(examples, aids, self.prior)

        def merged(some: Sequence[Example]) -> list[Example]:
            return [
                replace(e, labels=list({REST if n in rare else n: 0 for n in e.labels}))
                for e in some
            ]

        def only_rare(some: Sequence[Example]) -> list[Example]:
            return [
                replace(e, labels=own) for e in some if (own := [n for n in e.labels if n in rare])
            ]

        first = self._fit_one(merged(examples), merged(aids), None)
        second = self._fit_one(only_rare(examples), only_rare(aids), None)
        if isinstance(second, LinearModel):
            second.floor = -1  # the first has said whether the text fits at all
        return TwoStepModel(first, second)

    def cross_validate(self, examples: Sequence[Example], folds: int) -> list[Prediction]:
        numbers, predictions = fold_numbers(examples, folds), []
        for fold in sorted(set(numbers)):
            model = self.fit([e for e, number in zip(examples, numbers) if number != fold])
            held = [e for e, number in zip(examples, numbers) if number == fold]
            predictions += predict(self.settings, model, held)
        return predictions

    def _fit_one(
        self, examples: Sequence[Example], aids: list[Example], prior: LinearModel | None
    ) -> TopicModel:
        if self.base:
            return fine_tune(examples, aids, self.options, self.base)
        fits = prior and {label for e in (*examples, *aids) for label in e.labels} == {
            *prior.labels
        }
        return fit_linear(examples, aids, self.options, prior if fits else None)


def _built_in(labels: set[str]) -> Mapping[str, Sequence[str]]:
    """Classes that are those of a built-in taxonomy, under whatever name, have its descriptions."""
    return next(
        (descriptions(name) for name in BUILT_IN if labels <= descriptions(name).keys()), {}
    )


def _augmented(examples: Sequence[Example], sizes: Counter[str]) -> list[Example]:
    """Copies of small classes' examples, each with a third of its words left out."""
    usual, copies = statistics.median(sizes.values()), []
    for example in examples:
        chance = random.Random(example.text)
        for _ in range(min(MOST_COPIES, round(usual / sizes[example.labels[0]]) - 1)):
            lines = (
                [w for w in line.split() if chance.random() > 1 / 3]
                for line in example.text.split("\n")
            )
            copies.append(
                Example("copy", "\n".join(map(" ".join, lines)), example.labels, example.origin)
            )
    return copies
