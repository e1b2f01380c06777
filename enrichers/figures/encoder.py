"""Vectors of pictures, and of descriptions of pictures, from the two halves of SigLIP 2."""

import shutil
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from enrichers import calibration
from enrichers.figures.detector import shrunk
from outcrop.runtime.networks import Network, export_torch, hub_model
from outcrop.runtime.quantising import eight_bit_transformer

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE = 224
TOKENS = 64
DIMENSIONS = 768


class ImageEncoder(Network):
    name, description = "siglip2-vision-1", "the image model"
    conversion = "-8-bit"

    def download(self) -> Path:
        return hub_model(self.cache, REPOSITORY, REVISION)

    def export(self, target: Path) -> None:
        import torch
        from transformers import SiglipVisionModel

        model = SiglipVisionModel.from_pretrained(self.download(), attn_implementation="eager")
        example = torch.zeros(1, 3, SIDE, SIDE)
        export_torch(lambda image: model(image).pooler_output, model, (example,), target)

    def compress(self, model: Any) -> Any:
        examples = list(map(_pixels, calibration.pictures(24)))
        return eight_bit_transformer(model, examples, smoothing=0.5)

    def encode(self, image: Image.Image) -> np.ndarray:
        vector = self.run(_pixels(image))[0]
        return vector / np.linalg.norm(vector)


def _pixels(image: Image.Image) -> np.ndarray:
    pixels = np.asarray(shrunk(image, SIDE), np.float32) / 127.5 - 1
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])


class DescriptionEncoder(Network):
    name, description = "siglip2-text-1", "the model for figure search"

    def download(self) -> Path:
        return hub_model(self.cache, REPOSITORY, REVISION)

    def export(self, target: Path) -> None:
        import torch
        from transformers import SiglipTextModel

        model = SiglipTextModel.from_pretrained(self.download(), attn_implementation="eager")
        shutil.copy(self.download() / "tokenizer.json", target.parent)
        example = torch.ones(1, TOKENS, dtype=torch.int64)
        export_torch(lambda ids: model(ids).pooler_output, model, (example,), target)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.prepare() / "tokenizer.json"))
        tokenizer.enable_truncation(TOKENS)
        tokenizer.enable_padding(pad_id=0, pad_token="<pad>", length=TOKENS)
        return tokenizer

    def encode(self, text: str) -> np.ndarray:
        # It was trained on lower-case text of a fixed length.
        vector = self.run(np.array([self._tokenizer.encode(text.lower()).ids]))[0]
        return vector / np.linalg.norm(vector)
