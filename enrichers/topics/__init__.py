"""What a document is about, in each taxonomy."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from enrichers.embeddings import Embeddings, TextEncoder
from enrichers.figures.finder import FIGURES
from enrichers.head import weights_version
from enrichers.topics.features import CHARACTERS
from enrichers.topics.models import TopicModel, described_model, load_model, model_labels
from enrichers.topics.taxonomies import BUILT_IN, MAIN_TAXONOMY, shipped_model
from outcrop.enricher import Document, DocumentEnricher, Labels, Options
from outcrop.runtime.networks import uses_gpu
from outcrop.runtime.trained import Shelf
from outcrop.settings import Settings

LEAST_LETTERS = 12
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class TopicOptions(Options):
    least_score: float = Field(0.2, gt=0, le=1)
    taxonomies: dict[Name, Annotated[dict[str, str], Field(min_length=2)]] = {}
    """The admin's own: for each, its classes with their descriptions."""


def summary(
    passages: Sequence[dict[str, Any]], vectors: Sequence[np.ndarray]
) -> tuple[str, np.ndarray]:
    """A report says what it is about in its first pages, and in words rather than in numbers."""
    weights = [
        sum(map(str.isalpha, passage["text"])) / np.sqrt(place + 2) + 1e-6
        for place, passage in enumerate(passages)
    ]
    mean = np.average(np.array(vectors, "f4"), axis=0, weights=weights)
    text = " ".join(passage["text"] for passage in passages[:60])[:CHARACTERS]
    return text, mean / np.linalg.norm(mean)


class Topics(DocumentEnricher):
    name, version = "topics", 1
    requires = {"passages", "passage_vectors"}
    provides = {"topics": Labels("label", scheme="taxonomy", main=MAIN_TAXONOMY)}
    options: TopicOptions

    def __init__(self, options: TopicOptions, settings: Settings) -> None:
        super().__init__(options, settings)
        shelves = [shelf for shelf in Shelf.all(settings) if shelf.folder.name != FIGURES]
        self.folders: dict[str, Path | None] = {name: shipped_model(name) for name in BUILT_IN}
        self.folders |= dict.fromkeys(options.taxonomies)
        self.folders |= {shelf.folder.name: shelf.active for shelf in shelves if shelf.active}

    def fingerprint(self) -> Any:
        # A trained model's card has the time of its training, and is far smaller than its weights.
        versions = {
            name: weights_version(
                folder / ("model.safetensors" if folder == shipped_model(name) else "card.json")
            )
            for name, folder in self.folders.items()
            if folder
        }
        return [super().fingerprint(), versions, *[TextEncoder.name] * self._embeds_itself]

    def prepare(self) -> None:
        TextEncoder.of(self.settings).prepare()

    @property
    def _embeds_itself(self) -> bool:
        """The models know only the built-in vectors, and a plugin may have replaced those."""
        provider = self.providers.get("passage_vectors")
        return provider is not None and type(provider) is not Embeddings

    def model(self, taxonomy: str) -> TopicModel:
        if folder := self.folders[taxonomy]:
            return load_model(folder, gpu=uses_gpu(self.settings.device))
        encode, classes = TextEncoder.of(self.settings).encode, self.options.taxonomies[taxonomy]
        return described_model(
            {label: [encode(f"{label}. {text}")] for label, text in classes.items()}
        )

    @cached_property
    def _models(self) -> dict[str, TopicModel]:
        return {taxonomy: self.model(taxonomy) for taxonomy in self.folders}

    def enrich(self, document: Document) -> dict[str, Any]:
        passages = document["passages"] or []
        if sum(sum(map(str.isalpha, p["text"])) for p in passages[:60]) < LEAST_LETTERS:
            return {"topics": []}
        vectors = document["passage_vectors"]
        if self._embeds_itself:
            vectors = [TextEncoder.of(self.settings).encode(one["text"]) for one in passages]
        text, vector = summary(passages, vectors)
        topics = [
            {"taxonomy": taxonomy, "label": label, "score": round(float(score), 3)}
            for taxonomy, model in self._models.items()
            for label, score in zip(model.labels, model.probabilities(text, vector))
            if score >= self.options.least_score
        ]
        return {"topics": sorted(topics, key=lambda topic: -topic["score"])}


def topics_enricher(settings: Settings) -> Topics:
    options = {
        name: value
        for name, value in settings.enrichers.get("topics", {}).items()
        if name != "enabled"
    }
    return Topics(TopicOptions(**options), settings)


def taxonomy_labels(settings: Settings) -> dict[str, list[str]]:
    enricher = topics_enricher(settings)
    return {
        name: model_labels(folder) if folder else list(enricher.options.taxonomies[name])
        for name, folder in enricher.folders.items()
    }
