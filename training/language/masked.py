"""Adds a corpus's own words to a BERT's vocabulary, and continues its masked-language training."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, DataCollatorForLanguageModeling

from outcrop.chain import digest
from outcrop.errors import BadInput
from training.optimising import Batches, optimise

HELD_EVERY, MOST_HELD, LEAST_USES = 20, 128, 5
IGNORED = -100


@dataclass(frozen=True)
class MaskedOptions:
    new_tokens: int = 500
    learning_rate: float = 5e-5
    batch: int = 48
    tokens: int = 128
    epochs: float = 1.0
    steps: int | None = None


def train_masked(
    texts: Sequence[str], base: Path, options: MaskedOptions, out: Path
) -> dict[str, Any]:
    """Every twentieth text is kept unseen, for the figures that this gives."""
    texts = list(dict.fromkeys(text for text in texts if text.strip()))
    held, learnt = (
        texts[::HELD_EVERY],
        [text for place, text in enumerate(texts) if place % HELD_EVERY],
    )
    if not learnt:
        raise BadInput("The corpus needs two texts or more.", "Give several files, or JSON Lines.")
    before = AutoTokenizer.from_pretrained(base)
    if type(before.backend_tokenizer.model).__name__ != "WordPiece":
        raise BadInput(f"{base.name} has no WordPiece tokenizer.", "Use a BERT or a DistilBERT.")
    network = AutoModelForMaskedLM.from_pretrained(base, use_safetensors=True, dtype=torch.float32)
    words = _new_words(before, learnt, options.new_tokens)
    tokenizer = _extend(before, network, words, out)
    blocks, unseen = (_blocks(tokenizer, part, options.tokens) for part in (learnt, held))
    unseen = unseen[:: len(unseen) // MOST_HELD + 1]
    masker = DataCollatorForLanguageModeling(tokenizer)

    def loss(some: Sequence[np.ndarray]) -> torch.Tensor:
        batch = masker([{"input_ids": block.tolist()} for block in some]).to(network.device)
        masked = (labels := batch.pop("labels")) != IGNORED
        # Scoring the whole vocabulary is a third of the work, and needed only where a mask is.
        with network.get_output_embeddings().register_forward_pre_hook(
            lambda _, given: given[0][masked]
        ):
            logits = network(**batch).logits
        return torch.nn.functional.cross_entropy(
            logits.float(), labels[masked], reduction="sum"
        ) / masked.sum().clamp(1)

    def unseen_loss() -> float:
        torch.manual_seed(0)  # the same masks before and after
        with torch.no_grad():
            return round(
                float(
                    np.mean([loss(unseen[at : at + 16]).item() for at in range(0, len(unseen), 16)])
                ),
                4,
            )

    network.eval()
    loss_before, batches = (
        unseen_loss(),
        Batches(len(blocks), options.batch, options.epochs, options.steps),
    )
    checkpoint = out / f"checkpoint-{digest([base.name, asdict(options), len(blocks), words])}.pt"
    optimise(
        network,
        lambda places: loss([blocks[p] for p in places]),
        batches,
        options.learning_rate,
        checkpoint,
    )
    network.save_pretrained(out)
    checkpoint.unlink(missing_ok=True)
    result = {
        "steps": batches.steps,
        "new_tokens": len(words),
        "unseen_loss": {"before": loss_before, "after": unseen_loss()},
        "tokens_per_word": {
            "before": _tokens_per_word(before, held),
            "after": _tokens_per_word(tokenizer, held),
        },
    }
    (out / "training.json").write_text(json.dumps(result | {"words": words}, indent=2))
    return result


def _new_words(tokenizer: Any, texts: Sequence[str], most: int) -> list[str]:
    """Those that save most tokens."""
    normalise = tokenizer.backend_tokenizer.normalizer.normalize_str
    uses = Counter(
        word for text in texts for word in re.findall(r"\b[^\W\d_]{4,30}\b", normalise(text))
    )
    saved = {w: n * (len(tokenizer.tokenize(w)) - 1) for w, n in uses.items() if n >= LEAST_USES}
    return sorted((word for word in saved if saved[word]), key=lambda word: (-saved[word], word))[
        :most
    ]


def _extend(tokenizer: Any, network: Any, words: list[str], out: Path) -> Any:
    """They join the vocabulary itself: an "added token" would also match inside longer words."""
    first = len(tokenizer)
    network.resize_token_embeddings(first + len(words), mean_resizing=False)
    embeddings, bias = (
        network.get_input_embeddings().weight.data,
        network.get_output_embeddings().bias.data,
    )
    for number, word in enumerate(words, first):
        pieces = tokenizer.encode(word, add_special_tokens=False)
        embeddings[number], bias[number] = embeddings[pieces].mean(0), bias[pieces].mean()
    tokenizer.save_pretrained(out)
    saved = json.loads((out / "tokenizer.json").read_text("utf-8"))
    saved["model"]["vocab"] |= {word: number for number, word in enumerate(words, first)}
    (out / "tokenizer.json").write_text(json.dumps(saved), "utf-8")
    (out / "vocab.txt").unlink(missing_ok=True)
    network.config.save_pretrained(out)
    return AutoTokenizer.from_pretrained(out)


def _blocks(tokenizer: Any, texts: Sequence[str], length: int) -> list[np.ndarray]:
    blocks = []
    for start in range(0, len(texts), 1000):
        encoded = tokenizer.backend_tokenizer.encode_batch_fast(
            texts[start : start + 1000], add_special_tokens=False
        )
        ids = np.concatenate([np.array(one.ids, "i4") for one in encoded])
        pieces = (ids[at : at + length - 2] for at in range(0, len(ids), length - 2))
        blocks += [np.r_[tokenizer.cls_token_id, piece, tokenizer.sep_token_id] for piece in pieces]
    return blocks


def _tokens_per_word(tokenizer: Any, texts: Sequence[str]) -> float:
    words = re.findall(r"[^\W\d_]+", " ".join(texts))[:200_000]
    count = len(tokenizer.backend_tokenizer.encode(" ".join(words), add_special_tokens=False))
    return round(count / max(len(words), 1), 3)
