"""Tables as rows of cells."""

from typing import Any

from enrichers.layout import Layout
from enrichers.tables.extraction import tables_of
from enrichers.tables.finding.network import TableFinder
from enrichers.tables.table import TABLES, Table
from outcrop.enricher import Items, Page, PageEnricher


class Tables(PageEnricher):
    name, version = "tables", 1
    may_wait = gives_way = True
    requires = {"lines", "pixels"}
    may_use = {"layout", "unsure_words"}
    provides = {TABLES: Items(Table)}

    def prepare(self) -> None:
        TableFinder.of(self.settings).prepare()

    def fingerprint(self) -> Any:
        return [super().fingerprint(), TableFinder.name]

    def enrich(self, page: Page) -> dict[str, Any]:
        if not isinstance(self.providers.get("layout"), Layout):
            page.values.pop("layout", None)  # another plugin's field of that name
        return {TABLES: list(tables_of(page, self.settings))} if page["pixels"] else {}
