"""Borehole logs as data: each sheet is read by itself, and the sheets are joined into holes."""

from typing import Any

import numpy as np

from enrichers.borehole_logs.holes import logs_of
from enrichers.borehole_logs.holes.data_sheets import DataSheets
from enrichers.borehole_logs.holes.placing import Placer
from enrichers.borehole_logs.reading import sheets_on
from enrichers.borehole_logs.sheet import LogSheet
from enrichers.layout import Layout
from enrichers.ocr.decoding import Reading
from enrichers.ocr.networks import LineRecogniser
from enrichers.ocr.recognition import read_pixels
from enrichers.places import Places
from enrichers.tables import Tables
from outcrop.enricher import (
    BoreholeLog,
    Data,
    Document,
    DocumentEnricher,
    Items,
    Page,
    PageEnricher,
    Table,
)


class LogSheets(PageEnricher):
    name, version = "log_sheets", 1
    may_wait = gives_way = True
    requires = {"text", "lines", "pixels"}
    may_use = {"layout", "tables", "unsure_words"}
    provides = {"log_sheets": Data(shown=False)}

    def enrich(self, page: Page) -> dict[str, Any]:
        # Another plugin may have fields of these names.
        if not isinstance(self.providers.get("layout"), Layout):
            page.values.pop("layout", None)
        tables = isinstance(self.providers.get("tables"), Tables) and page.values.get("tables")
        read = None if page.values.get("unsure_words") is None else self._read
        sheets = sheets_on(page, [Table.model_validate(table) for table in tables or []], read)
        return {"log_sheets": [sheet.model_dump(mode="json") for sheet in sheets]} if sheets else {}

    def _read(self, pixels: np.ndarray) -> list[Reading]:
        return read_pixels(pixels, LineRecogniser.of(self.settings))


class BoreholeLogs(DocumentEnricher):
    name, version = "borehole_logs", 1
    may_wait = gives_way = True
    requires = {"text", "lines", "pixels", "log_sheets"}
    may_use = {"filed_logs", "places", "language"}
    provides = {"borehole_logs": Items(BoreholeLog)}

    def enrich(self, document: Document) -> dict[str, Any]:
        filed = [log for page in document.pages for log in page.values.get("filed_logs") or []]
        sheets = [
            LogSheet.model_validate(sheet)
            for page in document.pages
            for sheet in page.values.get("log_sheets") or []
        ]
        if filed or not sheets:
            return {"borehole_logs": filed}
        others = DataSheets([page for page in document.pages if not page.values.get("log_sheets")])
        return {"borehole_logs": list(logs_of(sheets, others, self._placer(document)))}

    def _placer(self, document: Document) -> Placer:
        places = self.providers.get("places")
        if not isinstance(places, Places):
            return Placer(document, [], [])
        return Placer(document, document["places"] or [], places.options.local_grids)
