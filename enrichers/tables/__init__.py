"""Tables as rows of cells."""

from typing import Any

from enrichers.layout import Layout
from enrichers.ocr import Ocr
from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.extraction import tables_of
from enrichers.tables.finding.network import TableFinder
from enrichers.tables.table import TABLES
from outcrop.enricher import Items, Page, PageEnricher, Table


class Tables(PageEnricher):
    name, version = "tables", 1
    may_wait = gives_way = True
    requires = {"lines", "pixels"}
    may_use = {"layout", "unsure_words"}
    provides = {TABLES: Items(Table)}

    @property
    def _recogniser(self) -> LineRecogniser | None:
        """None where OCR is switched off."""
        has_ocr = isinstance(self.providers.get("unsure_words"), Ocr)
        return LineRecogniser.of(self.settings) if has_ocr else None

    def prepare(self) -> None:
        TableFinder.of(self.settings).prepare()

    def fingerprint(self) -> Any:
        return [super().fingerprint(), TableFinder.name]

    def enrich(self, page: Page) -> dict[str, Any]:
        if not page["pixels"]:
            return {}
        for name, own in (("layout", Layout), ("unsure_words", Ocr)):
            if not isinstance(self.providers.get(name), own):
                page.values.pop(name, None)  # another plugin's field of that name
        return {TABLES: list(tables_of(page, TableFinder.of(self.settings), self._recogniser))}
