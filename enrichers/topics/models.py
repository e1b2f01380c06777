"""The kinds of topic model. Each is a folder of JSON and safetensors, which run no code."""

import gzip
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from safetensors.numpy import load_file, save_file

from enrichers.head import softmax
from enrichers.topics.features import count_features, weigh

REST = "(rest)"
DESCRIPTION_SHARPNESS, DESCRIPTION_FLOOR = 60, 0.5


class TopicModel(Protocol):
    labels: list[str]

    def probabilities(self, text: str, vector: np.ndarray) -> np.ndarray:
        """They add up to less than 1 for a text that fits no class."""

    def save(self, folder: Path) -> None: ...


@dataclass
class WordWeights:
    names: list[str]
    rarity: np.ndarray
    weights: np.ndarray

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @cached_property
    def has_pieces(self) -> bool:
        return any(name[0] == "c" for name in self.names)

    def scores(self, text: str) -> np.ndarray:
        columns, values = weigh(
            count_features(text, pieces=self.has_pieces), self.places, self.rarity
        )
        return values @ self.weights[columns]


@dataclass
class LinearModel:
    """Adds up what the words say and what the text's vector says."""

    labels: list[str]
    words: list[WordWeights]
    weights: np.ndarray
    bias: np.ndarray
    centres: np.ndarray
    floor: float
    """A text whose cosine to every class's centre is below this is about something else."""

    def probabilities(self, text: str, vector: np.ndarray) -> np.ndarray:
        logits = self.weights @ vector + self.bias + sum(part.scores(text) for part in self.words)
        return softmax(logits) * ((self.centres @ vector).max() >= self.floor)

    def save(self, folder: Path) -> None:
        _describe(folder, kind="linear", labels=self.labels, floor=self.floor)
        arrays = {"weights": self.weights, "bias": self.bias, "centres": self.centres}
        tensors = {name: np.ascontiguousarray(array, "f4") for name, array in arrays.items()}
        for place, part in enumerate(self.words):
            tensors[f"rarity{place}"] = np.ascontiguousarray(part.rarity, "f2")
            tensors[f"words{place}"] = np.ascontiguousarray(part.weights, "f2")
        save_file(tensors, folder / "model.safetensors")
        names = json.dumps([part.names for part in self.words], ensure_ascii=False).encode()
        (folder / "features.json.gz").write_bytes(gzip.compress(names, mtime=0))


@dataclass
class TransformerModel:
    """A fine-tuned encoder."""

    labels: list[str]
    network: Any
    tokenizer: Any
    temperature: float = 1.0

    def logits(self, text: str) -> np.ndarray:
        tokens = self.tokenizer(text, truncation=True, return_tensors="pt").to(self.network.device)
        return self.network(**tokens).logits[0].detach().float().cpu().numpy()

    def probabilities(self, text: str, vector: np.ndarray) -> np.ndarray:
        return softmax(self.logits(text) / self.temperature)

    def save(self, folder: Path) -> None:
        _describe(folder, kind="transformer", labels=self.labels, temperature=self.temperature)
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


@dataclass
class TwoStepModel:
    """The first tells the frequent classes from the rest, and the second splits the rest."""

    first: TopicModel
    second: TopicModel

    def __post_init__(self) -> None:
        self.labels = [label for label in self.first.labels if label != REST] + self.second.labels

    def probabilities(self, text: str, vector: np.ndarray) -> np.ndarray:
        first, rest = self.first.probabilities(text, vector), self.first.labels.index(REST)
        return np.append(
            np.delete(first, rest), first[rest] * self.second.probabilities(text, vector)
        )

    def save(self, folder: Path) -> None:
        _describe(folder, kind="two steps", labels=self.labels)
        self.first.save(folder / "first")
        self.second.save(folder / "second")


def described_model(vectors: Mapping[str, Sequence[np.ndarray]]) -> LinearModel:
    """For a taxonomy with no labels yet: from the vectors of each class's name and description."""
    centres = np.array([np.mean(own, axis=0) for own in vectors.values()])
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    weights = DESCRIPTION_SHARPNESS * (centres - centres.mean(axis=0))
    return LinearModel(
        list(vectors), [], weights, np.zeros(len(centres)), centres, DESCRIPTION_FLOOR
    )


def load_model(folder: Path, *, gpu: bool = False) -> TopicModel:
    about = json.loads((folder / "model.json").read_text())
    if about["kind"] == "two steps":
        return TwoStepModel(*(load_model(folder / part, gpu=gpu) for part in ("first", "second")))
    if about["kind"] == "transformer":
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        network = AutoModelForSequenceClassification.from_pretrained(folder, use_safetensors=True)
        network.requires_grad_(False).to("cuda" if gpu else "cpu")
        tokenizer = AutoTokenizer.from_pretrained(folder)
        return TransformerModel(about["labels"], network, tokenizer, about["temperature"])
    tensors = load_file(folder / "model.safetensors")
    lists = json.loads(gzip.decompress((folder / "features.json.gz").read_bytes()))
    words = [
        WordWeights(names, tensors[f"rarity{place}"].astype("f4"), tensors[f"words{place}"])
        for place, names in enumerate(lists)
    ]
    weights, bias, centres = (tensors[name] for name in ("weights", "bias", "centres"))
    return LinearModel(about["labels"], words, weights, bias, centres, about["floor"])


def model_labels(folder: Path) -> list[str]:
    return json.loads((folder / "model.json").read_text())["labels"]


def _describe(folder: Path, **about: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.json").write_text(json.dumps(about) + "\n")
