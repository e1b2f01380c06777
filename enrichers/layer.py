"""The text that a file itself holds."""

from typing import Any

from outcrop.enricher import Data, Page, PageEnricher


class Layer(PageEnricher):
    """A page's text layer: its `text`, and its `lines` of words with boxes."""

    name, version = "layer", 1
    provides = {"text": Data(str), "lines": Data(), "source": Data(str)}

    def enrich(self, page: Page) -> dict[str, Any]:
        return {"text": page.sheet.layer.text, "lines": page.sheet.layer.lines, "source": "text"}
