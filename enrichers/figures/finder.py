"""Finds the figures on a page and tells their types, with the shipped model or an archive's own."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from enrichers.figures.detector import Region, RegionDetector
from enrichers.figures.encoder import ImageEncoder
from enrichers.head import Head, weights_version
from outcrop.enricher import Box, Line
from outcrop.settings import Settings

FIGURES = "figures"
"""Names the field, and the one shelf of trained models that is not a taxonomy's."""
SHIPPED = Path(__file__).parent
REGIONS, TYPES = "regions.safetensors", "types.safetensors"


class FigureFinder:
    def __init__(self, settings: Settings, folder: Path | None = None) -> None:
        self._types = (folder or SHIPPED) / TYPES
        is_own = folder and (folder / REGIONS).exists()
        # The version is part of the name, since a folder may hold other weights later.
        variant = (
            f"{folder / REGIONS}#{weights_version(folder / REGIONS)}" if folder and is_own else ""
        )
        self.detector, self.encoder = (
            RegionDetector.of(settings, variant),
            ImageEncoder.of(settings),
        )
        self.version = [
            variant.rpartition("#")[2] or RegionDetector.name,
            ImageEncoder.name,
            weights_version(self._types),
        ]

    @cached_property
    def head(self) -> Head:
        return Head.load(self._types)

    def find(
        self, image: Image.Image, least_score: float, lines: Sequence[Line] = ()
    ) -> list[dict[str, Any]]:
        """The page's `lines` tell which way up a figure is."""
        return [
            {
                "box": region.box,
                "score": round(region.score, 3),
                **self._typed(image, region, lines),
            }
            for region in self.detector.find(image, least_score)
        ]

    def _typed(self, image: Image.Image, region: Region, lines: Sequence[Line]) -> dict[str, Any]:
        # The encoder costs as much as the rest of a digital page. Only a table that fills much of
        # its page may be a drill log in disguise.
        is_small = region.box[3] - region.box[1] < 0.6
        if region.table_share > 0.95 and is_small and "table" in self.head.labels:
            return {"type": "table", "certainty": round(region.score * region.table_share, 3)}
        vector = self.encoder.encode(
            cut_out(image, region.box).rotate(_turn(region.box, lines), expand=True)
        )
        probabilities = self.head.probabilities(vector)
        return {
            "type": self.head.labels[probabilities.argmax()],
            "certainty": round(region.score * float(probabilities.max()), 3),
            "vector": vector.astype(np.float16),
        }


def _turn(box: Box, lines: Sequence[Line]) -> int:
    """Axis labels stand on end in an upright figure, so nearly all its words must be turned."""
    turns = Counter(
        turn
        for words, turn in lines
        for _, (x, y, _, _) in words
        if box[0] <= x <= box[2] and box[1] <= y <= box[3]
    )
    return next((turn for turn, count in turns.items() if count > max(10, 0.8 * turns.total())), 0)


def cut_out(image: Image.Image, box: Box) -> Image.Image:
    (x0, y0, x1, y1), (width, height) = box, image.size
    return image.crop((x0 * width, y0 * height, x1 * width + 1, y1 * height + 1))
