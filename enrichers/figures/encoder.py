"""Vectors of pictures, from the vision half of SigLIP 2."""

from pathlib import Path

import numpy as np
from PIL import Image

from enrichers.figures.detector import shrunk
from outcrop.models import Network, export_torch, hub_model

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE = 224
DIMENSIONS = 768


class ImageEncoder(Network):
    name, description = "siglip2-vision-1", "the image model"

    def download(self) -> Path:
        return hub_model(self.cache, REPOSITORY, REVISION)

    def export(self, target: Path) -> None:
        import torch
        from transformers import SiglipVisionModel

        model = SiglipVisionModel.from_pretrained(self.download(), attn_implementation="eager")
        example = torch.zeros(1, 3, SIDE, SIDE)
        export_torch(lambda image: model(image).pooler_output, model, (example,), target)

    def encode(self, image: Image.Image) -> np.ndarray:
        pixels = np.asarray(shrunk(image, SIDE), np.float32) / 127.5 - 1
        vector = self.run(np.ascontiguousarray(pixels.transpose(2, 0, 1)[None]))[0]
        return vector / np.linalg.norm(vector)
