"""Multilingual text vectors, from a sentence-transformers model."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from enrichers import calibration
from outcrop.enricher import Data, Options, PassageEnricher, Vector
from outcrop.runtime.networks import Network, export_torch, hub_model
from outcrop.runtime.quantising import eight_bit_transformer

REPOSITORY = "ibm-granite/granite-embedding-107m-multilingual"
REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
DIMENSIONS = 384
TOKENS = 384
PADDING_STEP = 16


class TextEncoder(Network):
    name, description = "granite-107m-1", "the text model"

    def download(self) -> Path:
        return hub_model(self.cache, *([self.variant] if self.variant else [REPOSITORY, REVISION]))

    def export(self, target: Path) -> None:
        import torch
        from sentence_transformers import SentenceTransformer

        options = {"dtype": torch.float32, "attn_implementation": "eager"}
        model = SentenceTransformer(str(self.download()), device="cpu", model_kwargs=options).eval()
        model.tokenizer.backend_tokenizer.save(str(target.with_name("tokenizer.json")))

        def embed(ids: Any, mask: Any) -> Any:
            return model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]

        ids, length = torch.full((1, 32), 5), {1: torch.export.Dim.DYNAMIC}
        example = ids, torch.ones_like(ids)
        export_torch(embed, model, example, target, dynamic_shapes=((length, length),))

    @cached_property
    def _tokenizer(self) -> Any:
        return _load_tokenizer(self.prepare())

    def encode(self, text: str) -> np.ndarray:
        vector = self.run(*_inputs(self._tokenizer, text))[0]
        return vector / np.linalg.norm(vector)


class PassageEncoder(TextEncoder):
    """The same model in 8 bits. Queries keep the exact one, so that stored vectors rank as before."""

    description, conversion = "the text model for passages", "-8-bit"

    def compress(self, model: Any) -> Any:
        tokenizer = _load_tokenizer(self.folder)
        examples = [_inputs(tokenizer, text) for text in calibration.texts(64)]
        return eight_bit_transformer(model, examples, smoothing=0.6)


def _load_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(TOKENS)
    tokenizer.enable_padding(pad_id=1, pad_token="<pad>", pad_to_multiple_of=PADDING_STEP)
    return tokenizer


def _inputs(tokenizer: Any, text: str) -> list[np.ndarray]:
    tokens = tokenizer.encode(text)
    return [np.array([tokens.ids]), np.array([tokens.attention_mask])]


class Embeddings(PassageEnricher):
    name, version = "embeddings", TextEncoder.name
    may_wait = True
    provides = {"passage_vectors": Vector(DIMENSIONS, shown=False, role="meaning")}

    def prepare(self) -> None:
        TextEncoder.of(self.settings).prepare()
        PassageEncoder.of(self.settings).prepare()

    def enrich(self, passages: Sequence[str]) -> dict[str, list[np.ndarray]]:
        encoder = PassageEncoder.of(self.settings)
        return {"passage_vectors": [encoder.encode(passage) for passage in passages]}


class FurtherOptions(Options):
    models: list[str] = []
    """Names on huggingface.co, or folders, of sentence-transformers models."""


class FurtherEmbeddings(PassageEnricher):
    """Vectors of other models beside the built-in ones, so that an index can switch, and back."""

    name, version = "further_embeddings", 1
    may_wait = True
    provides = {"further_vectors": Data(shown=False, role="further meanings")}
    options: FurtherOptions

    def prepare(self) -> None:
        for model in self.options.models:
            TextEncoder.of(self.settings, model).prepare()

    def enrich(self, passages: Sequence[str]) -> dict[str, list[dict[str, np.ndarray]]]:
        encoders = {model: TextEncoder.of(self.settings, model) for model in self.options.models}
        return {
            "further_vectors": [
                {model: one.encode(passage).astype(np.float16) for model, one in encoders.items()}
                for passage in passages
            ]
        }
