"""A linear classifier on top of an encoder's vectors, stored in a format that runs no code."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save


@dataclass
class Head:
    labels: list[str]
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def load(cls, path: Path) -> Head:
        with safe_open(path, "numpy") as file:
            labels = json.loads(file.metadata()["labels"])
            return cls(labels, file.get_tensor("weights"), file.get_tensor("bias"))

    def save(self, path: Path) -> None:
        arrays = {"weights": self.weights, "bias": self.bias}
        tensors = {name: np.ascontiguousarray(array, "f4") for name, array in arrays.items()}
        path.write_bytes(save(tensors, {"labels": json.dumps(self.labels)}))

    def probabilities(self, vectors: np.ndarray) -> np.ndarray:
        return softmax(vectors @ self.weights.T + self.bias)


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def weights_version(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]
