"""Fine-tunes a Transformers encoder as a topic model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar

from enrichers.head import softmax
from enrichers.topics.models import TransformerModel
from training.optimising import Batches, optimise
from training.topics.examples import DESCRIPTION, Example

CALIBRATION_SHARE = 0.1


@dataclass(frozen=True)
class TuningOptions:
    learning_rate: float = 5e-5
    epochs: int = 3
    batch: int = 16
    tokens: int = 256


def fine_tune(
    examples: Sequence[Example], aids: Sequence[Example], options: TuningOptions, base: Path
) -> TransformerModel:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    labels = sorted({label for example in (*examples, *aids) for label in example.labels})
    held = [example for example in examples if example.lot(3) < CALIBRATION_SHARE]
    learnt = [e for e in (*examples, *aids) if e.id == DESCRIPTION or e.lot(3) >= CALIBRATION_SHARE]
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(base, model_max_length=options.tokens)
    network = AutoModelForSequenceClassification.from_pretrained(
        base,
        num_labels=len(labels),
        use_safetensors=True,
        ignore_mismatched_sizes=True,
        dtype=torch.float32,
    )

    def loss(places: Sequence[int]) -> torch.Tensor:
        batch = [learnt[place] for place in places]
        tokens = tokenizer(
            [e.text for e in batch], truncation=True, padding=True, return_tensors="pt"
        )
        logits = network(**tokens.to(network.device)).logits
        shares = [[(label in e.labels) / len(e.labels) for label in labels] for e in batch]
        return torch.nn.functional.cross_entropy(logits, torch.tensor(shares).to(logits))

    batches = Batches(len(learnt), options.batch, options.epochs)
    optimise(network, loss, batches, options.learning_rate)
    model = TransformerModel(labels, network.requires_grad_(False), tokenizer)
    if len(held) >= 20:
        logits = np.array([model.logits(example.text) for example in held])
        right = np.arange(len(held)), [labels.index(example.labels[0]) for example in held]
        best = minimize_scalar(
            lambda t: -np.log(softmax(logits / t)[right] + 1e-12).sum(), bounds=(0.2, 5)
        )
        model.temperature = float(best.x)
    return model
