"""Tables as rows of cells."""

from typing import Any

from enrichers.tables.table import TABLES, Table
from outcrop.enricher import Items, Page, PageEnricher


class Tables(PageEnricher):
    name, version = "tables", 1
    may_wait = gives_way = True
    requires = {"lines", "pixels"}
    may_use = {"layout", "unsure_words"}
    provides = {TABLES: Items(Table)}

    def enrich(self, page: Page) -> dict[str, Any]:
        return {}
