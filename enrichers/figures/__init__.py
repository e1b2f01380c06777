"""Figures: a detector finds them, and an image encoder tells their type."""

from typing import Any

from pydantic import Field

from enrichers.figures.captions import caption_of
from enrichers.figures.finder import FigureFinder
from outcrop.enricher import Data, Options, Page, PageEnricher
from outcrop.runtime.trained import FIGURES, Shelf
from outcrop.settings import Settings


class FigureOptions(Options):
    least_score: float = Field(0.4, gt=0, le=1)


class Figures(PageEnricher):
    name, version = "figures", 1
    requires = {"image", "lines"}
    provides = {"figures": Data(list[dict[str, Any]])}
    options: FigureOptions

    def __init__(self, options: FigureOptions, settings: Settings) -> None:
        super().__init__(options, settings)
        self._finder = FigureFinder(settings, Shelf.of(settings, FIGURES).active)

    def prepare(self) -> None:
        self._finder.detector.prepare()
        self._finder.encoder.prepare()

    def fingerprint(self) -> Any:
        return [super().fingerprint(), self._finder.version]

    def enrich(self, page: Page) -> dict[str, Any]:
        if page.image is None or min(page.image.size) < 100:
            return {}
        lines = page["lines"] or []
        found = self._finder.find(page.image, self.options.least_score, lines)
        return {"figures": [one | {"caption": caption_of(one["box"], lines)} for one in found]}
