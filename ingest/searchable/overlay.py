"""Writes lines as invisible text, a PDF page for each overlay, with OCRmyPDF's renderer."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ocrmypdf import Baseline, BoundingBox, OcrClass, OcrElement
from ocrmypdf.font import BuiltinFontProvider, FontManager, MultiFontManager
from ocrmypdf.fpdf_renderer import Fpdf2MultiPageRenderer

from ingest.searchable.typesetting import typeset
from outcrop.enricher import Line

POINTS_PER_INCH = 72


class Overlay(NamedTuple):
    size: tuple[float, float]
    """Of the page as it is shown, in points."""
    lines: Sequence[Line]


class GlyphlessFont(BuiltinFontProvider):
    """It serves every script, and adds next to nothing to the file."""

    FONT_FILES = {"Occulta": "Occulta.ttf"}

    def get_font(self, font_name: str) -> FontManager:
        return self.get_fallback_font()


def write_overlays(overlays: Sequence[Overlay], target: Path) -> None:
    pages = [(n, _page(overlay), float(POINTS_PER_INCH)) for n, overlay in enumerate(overlays)]
    Fpdf2MultiPageRenderer(pages, MultiFontManager(font_provider=GlyphlessFont())).render(target)


def _page(overlay: Overlay) -> OcrElement:
    lines = []
    for words, turn in typeset(overlay.lines, overlay.size):
        x0, y0, x1, y1 = zip(*(word.box for word in words))
        line = OcrElement(OcrClass.LINE, BoundingBox(min(x0), min(y0), max(x1), max(y1)))
        line.baseline, line.textangle = Baseline(0, 0), -turn % 360
        line.children = [
            OcrElement(OcrClass.WORD, BoundingBox(*box), text=text) for text, box in words
        ]
        lines.append(line)
    return OcrElement(OcrClass.PAGE, BoundingBox(0, 0, *overlay.size), children=lines)
