"""The text layer of a PDF page, as lines of words with boxes."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from ingest.readers.pdf_glyphs import DROPPED, characters_of
from outcrop.enricher import LOST, Box, Line, TextLayer, Word, text_of
from outcrop.text.indices import with_raised_end

HYPHEN_MARKS = "\x02\ufffe"
"""What PDFium puts in the place of a hyphen and the line end after it."""
LINE = re.compile(rf"[^\r\n{HYPHEN_MARKS}]+[{HYPHEN_MARKS}]?")
WORD = re.compile(r"[\S\x1c-\x1f]+")
MEANINGLESS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\uf8ff]")
LIGATURE = re.compile("[\ufb00-\ufb06]")


class _Drawn(NamedTuple):
    word: Word
    font: int | None
    """None if it is invisible."""
    is_unmapped: bool


def page_box(page: pdfium.PdfPage) -> Callable[[float, float, float, float], Box]:
    """Turns left, bottom, right and top in PDF space into a box on the page as shown."""
    x, y, right_edge, top_edge = page.get_bbox()
    width, height = max(right_edge - x, 1e-3), max(top_edge - y, 1e-3)
    quarter_turns = page.get_rotation() // 90

    def convert(left: float, bottom: float, right: float, top: float) -> Box:
        x0, x1 = (left - x) / width, (right - x) / width
        y0, y1 = (top_edge - top) / height, (top_edge - bottom) / height
        for _ in range(quarter_turns):
            x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
        return _on_page(x0), _on_page(y0), _on_page(x1), _on_page(y1)

    return convert


def _on_page(value: float) -> float:
    return round(value, 5) if 0 < value < 1 else float(value >= 1)


def read_layer(page: pdfium.PdfPage, *, visible_only: bool = False) -> TextLayer:
    lines, total, unmapped = [], 0, 0
    printed: dict[int, list[Line]] = defaultdict(list)
    for drawn, angle in _drawn_lines(page):
        turn = round(angle / 90) * 90 % 360
        if visible_only:
            drawn = [one for one in drawn if one.font]
        for font, run in groupby(drawn, lambda one: one.font):
            if font and abs((angle + 45) % 90 - 45) < 2:
                printed[font].append(Line([one.word for one in run], turn))
        for word, _, is_unmapped in drawn:
            total += len(word.text)
            unmapped += len(word.text) if is_unmapped else word.text.count(LOST)
        words = (Word(one.word.text.replace(LOST, ""), one.word.box) for one in drawn)
        if legible := [word for word in words if word.text]:
            lines.append(Line(legible, turn))
    return TextLayer(text_of(lines), lines, unmapped / max(total, 1), list(printed.values()))


def _drawn_lines(page: pdfium.PdfPage) -> Iterator[tuple[list[_Drawn], float]]:
    """The words within the crop box, line by line, with the angle of each line as shown."""
    textpage = page.get_textpage()
    handle, convert, rotation = textpage.raw, page_box(page), page.get_rotation()
    x0, y0, x1, y1 = page.get_bbox()
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    for line in LINE.finditer(characters_of(textpage)):
        drawn = []
        for word in WORD.finditer(line[0]):
            start, end = line.start() + word.start(), line.start() + word.end() - 1
            raw.FPDFText_GetLooseCharBox(handle, start, first)
            raw.FPDFText_GetLooseCharBox(handle, end, last)
            left, right = min(first.left, last.left), max(first.right, last.right)
            bottom, top = min(first.bottom, last.bottom), max(first.top, last.top)
            is_inside = x0 <= (left + right) / 2 <= x1 and y0 <= (bottom + top) / 2 <= y1
            if is_inside and (text := _readable(word[0])):
                if text[-1].isdigit() and _is_raised(last, first):
                    text = with_raised_end(text, _raised_signs(handle, start, end, first))
                is_unmapped = raw.FPDFText_HasUnicodeMapError(handle, start) == 1
                placed = Word(text, convert(left, bottom, right, top))
                drawn.append(_Drawn(placed, _font(handle, start), is_unmapped))
        if drawn:
            angle = math.degrees(max(0.0, raw.FPDFText_GetCharAngle(handle, start)))
            # Some programs turn their text over twice: by its matrix, and by a size below zero.
            yield drawn, rotation + angle + 180 * (raw.FPDFText_GetFontSize(handle, start) < 0)
    textpage.close()


def _is_raised(sign: raw.FS_RECTF, first: raw.FS_RECTF) -> bool:
    height = first.top - first.bottom
    is_level = first.right - first.left < height and sign.bottom < first.top
    is_small = sign.top - sign.bottom < 0.85 * height
    return is_level and is_small and sign.bottom > first.bottom + 0.15 * height


def _raised_signs(handle: object, start: int, end: int, first: raw.FS_RECTF) -> int:
    """How many there are at the end of the word."""
    sign = raw.FS_RECTF()
    for index in range(end, start, -1):
        raw.FPDFText_GetLooseCharBox(handle, index, sign)
        if not _is_raised(sign, first):
            return end - index
    return end - start


def _font(handle: object, index: int) -> int | None:
    text = raw.FPDFText_GetTextObject(handle, index)
    if raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return None
    font = raw.FPDFTextObj_GetFont(text)
    return ctypes.addressof(font.contents) if font else None


def _readable(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    if word[-1] in HYPHEN_MARKS:
        word = word[:-1] + "-"
    word = word.replace(DROPPED, "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
    return unicodedata.normalize("NFC", MEANINGLESS.sub(LOST, word))
