"""What a document is about, in the 14 classes that geological surveys use."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from enrichers.head import Head, weights_version
from outcrop.enricher import Data, Document, DocumentEnricher, Options

WEIGHTS = Path(__file__).with_name("survey.safetensors")


class TopicOptions(Options):
    least_score: float = Field(0.2, gt=0, le=1)


class Topics(DocumentEnricher):
    name, version = "topics", 1
    requires = {"passages", "passage_vectors"}
    provides = {"topics": Data(list[dict[str, Any]])}
    options: TopicOptions

    def fingerprint(self) -> Any:
        return [super().fingerprint(), weights_version(WEIGHTS)]

    @cached_property
    def _head(self) -> Head:
        return Head.load(WEIGHTS)

    def enrich(self, document: Document) -> dict[str, Any]:
        if not document["passages"]:
            return {"topics": []}
        # A report says what it is about in its first pages, and in words rather than in numbers.
        weights = [
            sum(map(str.isalpha, passage["text"])) / np.sqrt(place + 2) + 1e-6
            for place, passage in enumerate(document["passages"])
        ]
        mean = np.average(np.array(document["passage_vectors"], "f4"), axis=0, weights=weights)
        scores = self._head.probabilities(mean / np.linalg.norm(mean))
        return {
            "topics": [
                {"taxonomy": "survey", "label": label, "score": round(float(score), 3)}
                for score, label in sorted(zip(scores, self._head.labels), reverse=True)
                if score >= self.options.least_score
            ]
        }
