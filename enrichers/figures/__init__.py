"""Figures: a detector finds them, and an image encoder tells their type."""

from typing import Any

from pydantic import Field

from enrichers.figures.captions import caption_of
from enrichers.figures.confirming import with_confirmed_tables
from enrichers.figures.encoder import DIMENSIONS, DescriptionEncoder
from enrichers.figures.finder import FIGURES, FigureFinder
from enrichers.tables import Tables
from enrichers.tables.table import TABLES
from outcrop.enricher import Item, Items, Options, Page, PageEnricher
from outcrop.runtime.trained import Shelf
from outcrop.settings import Settings
from outcrop.text.lexicon import WORD

LEAST_COSINE = 0.105
"""Nonsense, and descriptions of other things, come up to about 0.1 with some figure."""


class Figure(Item):
    caption: str = ""


class FigureOptions(Options):
    least_score: float = Field(0.4, gt=0, le=1)


class Figures(PageEnricher):
    name, version = "figures", 1
    may_wait = True
    requires = {"image", "lines"}
    may_use = {TABLES}
    provides = {
        FIGURES: Items(Figure, words="caption", dimensions=DIMENSIONS, least_cosine=LEAST_COSINE)
    }
    options: FigureOptions

    def __init__(self, options: FigureOptions, settings: Settings) -> None:
        super().__init__(options, settings)
        self._finder = FigureFinder(settings, Shelf.of(settings, FIGURES).active)

    def prepare(self) -> None:
        self._finder.detector.prepare()
        self._finder.encoder.prepare()

    def fingerprint(self) -> Any:
        return [super().fingerprint(), self._finder.version]

    def encode_query(self, query: str) -> dict[str, Any]:
        if not WORD.search(query):  # a number looks like any page with numbers
            return {}
        return {FIGURES: DescriptionEncoder.of(self.settings).encode(query)}

    def enrich(self, page: Page) -> dict[str, Any]:
        if page.image is None or min(page.image.size) < 100:
            return {}
        lines = page.lines
        found = self._finder.find(page.image, self.options.least_score, lines)
        if isinstance(self.providers.get(TABLES), Tables) and page[TABLES] is not None and lines:
            found = with_confirmed_tables(found, page[TABLES])
        return {"figures": [one | {"caption": caption_of(one["box"], lines)} for one in found]}
