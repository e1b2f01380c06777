"""Figures: a detector finds them, and an image encoder tells their type."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pydantic import Field

from enrichers.figures.captions import caption_of
from enrichers.figures.detector import Region, RegionDetector
from enrichers.figures.encoder import ImageEncoder
from enrichers.head import Head, weights_version
from outcrop.enricher import Data, Options, Page, PageEnricher

TYPES = Path(__file__).with_name("types.safetensors")


class FigureOptions(Options):
    least_score: float = Field(0.4, gt=0, le=1)


class Figures(PageEnricher):
    name, version = "figures", 1
    requires = {"image", "lines"}
    provides = {"figures": Data(list[dict[str, Any]])}
    options: FigureOptions

    def prepare(self) -> None:
        RegionDetector.of(self.settings).prepare()
        ImageEncoder.of(self.settings).prepare()

    def fingerprint(self) -> Any:
        return [
            super().fingerprint(),
            RegionDetector.name,
            ImageEncoder.name,
            weights_version(TYPES),
        ]

    @cached_property
    def _head(self) -> Head:
        return Head.load(TYPES)

    def enrich(self, page: Page) -> dict[str, Any]:
        if page.image is None or min(page.image.size) < 100:
            return {}
        regions = RegionDetector.of(self.settings).find(page.image, self.options.least_score)
        return {
            "figures": [
                {
                    "box": region.box,
                    "score": round(region.score, 3),
                    "caption": caption_of(region.box, page["lines"] or []),
                    **self._typed(page.image, region),
                }
                for region in regions
            ]
        }

    def _typed(self, image: Image.Image, region: Region) -> dict[str, Any]:
        x0, y0, x1, y1 = region.box
        # The encoder costs as much as the rest of a digital page. Only a table that fills much of
        # its page may be a drill log in disguise.
        if region.table_share > 0.95 and y1 - y0 < 0.6:
            return {"type": "table"}
        width, height = image.size
        picture = image.crop((x0 * width, y0 * height, x1 * width + 1, y1 * height + 1))
        vector = ImageEncoder.of(self.settings).encode(picture)
        best = self._head.labels[self._head.probabilities(vector).argmax()]
        return {"type": best, "vector": vector.astype(np.float16)}
