"""Outcrop's own small networks, which learnt from PP-OCR and do most of its work."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np

from enrichers.head import weights_version
from enrichers.ocr.networks import calibration_lines
from enrichers.ocr.ribbon import FRAME_PIXELS, GAP, GAP_PIXELS, HEIGHT, STEP, as_ink
from outcrop.runtime.networks import Network, export_torch
from outcrop.runtime.quantising import eight_bit

WEIGHTS = Path(__file__).with_name("weights")
DOCUMENTS = WEIGHTS / "documents.txt"
"""The files of the public data that they were trained on."""
WIDTH, LAP = 1024, 96
"""The ribbon goes through in pieces of one width. One that cuts a line overlaps the next."""


def _named(kind: str) -> str:
    return f"quick-{kind}-{weights_version(WEIGHTS / f'{kind}.safetensors')}"


def _loaded(layers: Any, kind: str) -> Any:
    from safetensors.torch import load_file

    layers.load_state_dict(load_file(WEIGHTS / f"{kind}.safetensors"))
    return layers


class QuickDetector(Network):
    name, description = _named("detector"), "the quick text line detector"

    def export(self, target: Path) -> None:
        import torch

        from enrichers.ocr.layers import DetectorLayers

        layers = _loaded(DetectorLayers(), "detector")
        sides = {2: 32 * torch.export.Dim("rows"), 3: 32 * torch.export.Dim("columns")}
        example = (torch.zeros(1, 1, 128, 192),)
        export_torch(layers, layers, example, target, dynamic_shapes=((sides,),))

    def compress(self, model: Any) -> Any:
        return model

    def logits(self, grey: np.ndarray) -> np.ndarray:
        """For each pixel, how likely it is to lie along the middle of a line of text."""
        ink = (255 - grey).astype(np.float32) / 255
        return self.run(ink[None, None])[0, 0]


class QuickRecogniser(Network):
    name, description = _named("recogniser"), "the quick text recogniser"
    conversion = "-8-bit"

    def export(self, target: Path) -> None:
        import torch

        from enrichers.ocr.layers import RecogniserLayers

        layers = _loaded(RecogniserLayers(), "recogniser")
        example = (torch.zeros(1, 1, HEIGHT, WIDTH),)
        export_torch(lambda ribbon: layers(ribbon).softmax(2), layers, example, target)

    def compress(self, model: Any) -> Any:
        def is_inner(operation: Any) -> bool:
            return (
                operation.get_type_name() == "Convolution" and operation.input(1).get_shape()[1] > 1
            )

        gap = np.full((HEIGHT, GAP_PIXELS), GAP, np.float32)
        ribbon = np.hstack([part for line in calibration_lines(64) for part in (as_ink(line), gap)])
        starts = range(0, ribbon.shape[1] - WIDTH, WIDTH)
        return eight_bit(
            model, [ribbon[None, None, :, x : x + WIDTH].copy() for x in starts], is_inner
        )

    def frames(self, lines: list[np.ndarray]) -> list[np.ndarray]:
        """For each line of ink, the probability of each character in every `FRAME_PIXELS`."""
        slots = [-(-(line.shape[1] + GAP_PIXELS) // STEP) * STEP for line in lines]
        starts = np.cumsum([LAP // 2, *slots])
        ribbon = np.full((HEIGHT, starts[-1] + WIDTH), GAP, np.float32)
        for start, line in zip(starts, lines):
            ribbon[:, start : start + line.shape[1]] = line
        pieces, lap = [], LAP // 2 // FRAME_PIXELS
        for start in range(0, starts[-1] - LAP // 2, WIDTH - LAP):
            piece = np.ascontiguousarray(ribbon[None, None, :, start : start + WIDTH])
            pieces.append(self.run(piece)[0, lap:-lap])
        frames = np.concatenate(pieces)
        firsts = starts // FRAME_PIXELS - lap
        return [frames[a : b - 2] for a, b in itertools.pairwise(firsts)]
