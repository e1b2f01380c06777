"""The text that a file itself holds."""

from typing import Any

from outcrop.enricher import Data, Page, PageEnricher


class Layer(PageEnricher):
    """A page's text layer: its `text`, its `lines` of words with boxes, and its size in `pixels`."""

    name, version = "layer", 1
    provides = {
        "text": Data(str),
        "lines": Data(shown=False),
        "source": Data(str),
        "pixels": Data(shown=False),
    }

    def enrich(self, page: Page) -> dict[str, Any]:
        layer = page.sheet.layer
        return {
            "text": layer.text,
            "lines": layer.lines,
            "source": "text",
            "pixels": page.sheet.size,
        }
