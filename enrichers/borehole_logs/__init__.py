"""Borehole logs as data: each sheet is read by itself, and the sheets are joined into holes.

The readers are imported on first use, since their patterns take long to compile and every
process that loads the chain imports this module.
"""

from typing import Any

import numpy as np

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
    name, version = "log_sheets", 2
    may_wait = gives_way = True
    requires = {"text", "lines", "pixels"}
    may_use = {"layout", "tables", "unsure_words"}
    provides = {"log_sheets": Data(shown=False)}

    def enrich(self, page: Page) -> dict[str, Any]:
        from enrichers.borehole_logs.reading import sheets_on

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
    name, version = "borehole_logs", 2
    may_wait = gives_way = True
    requires = {"text", "lines", "pixels", "log_sheets"}
    may_use = {"filed_logs", "places", "language"}
    provides = {"borehole_logs": Items(BoreholeLog)}

    def enrich(self, document: Document) -> dict[str, Any]:
        filed = [log for page in document.pages for log in page.values.get("filed_logs") or []]
        if filed or not any(page.values.get("log_sheets") for page in document.pages):
            return {"borehole_logs": filed}
        return {"borehole_logs": self._joined(document)}

    def _joined(self, document: Document) -> list[BoreholeLog]:
        from enrichers.borehole_logs.holes import logs_of
        from enrichers.borehole_logs.holes.data_sheets import DataSheets
        from enrichers.borehole_logs.holes.placing import Placer
        from enrichers.borehole_logs.sheet import LogSheet

        sheets = [
            LogSheet.model_validate(sheet)
            for page in document.pages
            for sheet in page.values.get("log_sheets") or []
        ]
        others = DataSheets([page for page in document.pages if not page.values.get("log_sheets")])
        places = self.providers.get("places")
        if isinstance(places, Places):
            placer = Placer(document, document["places"] or [], places.options.local_grids)
        else:
            placer = Placer(document, [], [])
        return list(logs_of(sheets, others, placer))
