"""Borehole logs as data: each sheet is read by itself, and the sheets are joined into holes."""

from typing import Any

from outcrop.enricher import (
    BoreholeLog,
    Data,
    Document,
    DocumentEnricher,
    Items,
    Page,
    PageEnricher,
)


class LogSheets(PageEnricher):
    name, version = "log_sheets", 1
    may_wait = gives_way = True
    requires = {"lines", "pixels"}
    may_use = {"layout", "tables"}
    provides = {"log_sheets": Data(shown=False)}

    def enrich(self, page: Page) -> dict[str, Any]:
        return {}


class BoreholeLogs(DocumentEnricher):
    name, version = "borehole_logs", 1
    may_wait = gives_way = True
    requires = {"text", "log_sheets"}
    may_use = {"filed_logs"}
    provides = {"borehole_logs": Items(BoreholeLog)}

    def enrich(self, document: Document) -> dict[str, Any]:
        filed = [log for page in document.pages for log in page.values.get("filed_logs") or []]
        return {"borehole_logs": filed}
