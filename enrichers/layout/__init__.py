"""The layout of a page, scanned or born digital, and the reading order that follows from it."""

from typing import Any

from enrichers.layout.arranging import Arrangement, arrange
from enrichers.layout.boxes import around
from outcrop.enricher import Data, Page, PageEnricher, text_of


class Layout(PageEnricher):
    name, version = "layout", 1
    requires = {"text", "lines", "pixels"}
    provides = {"text": Data(str), "lines": Data(shown=False), "layout": Data(shown=False)}
    gives_way = True

    def enrich(self, page: Page) -> dict[str, Any]:
        lines = page.lines
        if not page["pixels"] or not any(line.words for line in lines):
            return {}
        arranged = arrange(lines, page["pixels"], lambda: page.image)
        # A reader or a plugin may have given text that has no place on the page.
        if page.text.split() != text_of(lines).split():
            return {"layout": _described(arranged)}
        lines = arranged.lines
        return {"text": text_of(lines), "lines": lines, "layout": _described(arranged)}


def _described(page: Arrangement) -> dict[str, Any]:
    frame = page.frame
    return {
        "turn": frame.turn,
        "skew": frame.skew,
        "rules": [
            (*frame.on_page(*rule[:2]), *frame.on_page(*rule[2:]))
            for rule in (*page.rules.across, *page.rules.down)
        ],
        "blocks": [
            {"role": role, "box": around(word.box for line in lines for word in line.words)}
            for role, lines in page.blocks
        ],
    }
