"""Finds figures and tables on a page, with a small Ultralytics YOLO that ships with Outcrop."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from enrichers.head import weights_version
from outcrop.enricher import Box
from outcrop.runtime.networks import Network, export_torch

ARCHITECTURE = Path(__file__).with_name("regions.yaml")
WEIGHTS = Path(__file__).with_name("regions.safetensors")
SIDE = 384


class Region(NamedTuple):
    box: Box
    score: float
    table_share: float
    """From 0 for a figure to 1 for a table."""


class RegionDetector(Network):
    name, description = f"regions-{weights_version(WEIGHTS)}", "the figure detector"

    def export(self, target: Path) -> None:
        import torch
        from safetensors.torch import load_file
        from ultralytics.nn.tasks import DetectionModel

        model = DetectionModel(str(ARCHITECTURE), verbose=False)
        model.load_state_dict(load_file(self.variant.rpartition("#")[0] or WEIGHTS))
        model.eval().fuse(verbose=False)
        example = torch.zeros(1, 3, SIDE, SIDE)
        model(example)  # lays out its anchors
        export_torch(lambda page: model(page)[0], model, (example,), target)

    def compress(self, model: object) -> object:
        return model

    def find(self, page: Image.Image, least_score: float) -> list[Region]:
        small = np.asarray(shrunk(page, SIDE), np.float32) / 255
        found = self.run(np.ascontiguousarray(small.transpose(2, 0, 1)[None]))[0].T
        found = found[found[:, 4:].max(axis=1) >= least_score]
        scores = found[:, 4:].max(axis=1)
        corners = np.hstack([found[:, :2] - found[:, 2:4] / 2, found[:, :2] + found[:, 2:4] / 2])
        boxes = np.clip(corners / SIDE, 0, 1).astype(float)
        regions: list[Region] = []
        for index in np.argsort(-scores):
            x0, y0, x1, y1 = boxes[index].round(4).tolist()
            box = x0, y0, x1, y1
            # Figures do not overlap, so neither a twin nor a part of a better one is kept.
            if x1 > x0 and y1 > y0 and all(shared_area(box, other.box) < 0.5 for other in regions):
                share = found[index, 5] / found[index, 4:].sum()
                regions.append(Region(box, float(scores[index]), float(share)))
        return regions


def shrunk(image: Image.Image, side: int) -> Image.Image:
    """As a square in RGB."""
    return image.resize((side, side), Image.Resampling.BOX, reducing_gap=2).convert("RGB")


def shared_area(a: Box, b: Box) -> float:
    """As a share of the smaller box."""
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    smaller = min((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
    return max(width, 0) * max(height, 0) / smaller
