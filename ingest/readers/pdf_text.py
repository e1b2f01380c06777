"""The text layer of a PDF page, as lines of words with boxes."""

import math
import re
import unicodedata
from collections.abc import Callable

import pypdfium2 as pdfium
from pypdfium2 import raw

from outcrop.enricher import Box, Line, TextLayer, Word

HYPHEN_MARKS = "\x02\ufffe"
"""What PDFium puts in the place of a hyphen and the line end after it."""
LINE = re.compile(rf"[^\r\n{HYPHEN_MARKS}]+[{HYPHEN_MARKS}]?")
MEANINGLESS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd\uffff]")
LIGATURE = re.compile("[\ufb00-\ufb06]")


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
    textpage = page.get_textpage()
    handle, convert, rotation = textpage.raw, page_box(page), page.get_rotation()
    # One character for each index, which the page's text as a whole does not promise.
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(textpage.count_chars()))
    characters = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    lines, total, unmapped = [], 0, 0
    for line in LINE.finditer(characters):
        words = []
        for word in re.finditer(r"\S+", line[0]):
            start, end = line.start() + word.start(), line.start() + word.end() - 1
            text = _readable(word[0])
            total += len(word[0])
            if raw.FPDFText_HasUnicodeMapError(handle, start) == 1:
                unmapped += len(word[0])
            else:
                unmapped += max(0, len(word[0]) - len(text))
            if text:
                raw.FPDFText_GetLooseCharBox(handle, start, first)
                raw.FPDFText_GetLooseCharBox(handle, end, last)
                left, right = min(first.left, last.left), max(first.right, last.right)
                bottom, top = min(first.bottom, last.bottom), max(first.top, last.top)
                words.append(Word(text, convert(left, bottom, right, top)))
        if words and not (visible_only and _is_invisible(handle, start)):
            angle = math.degrees(max(0.0, raw.FPDFText_GetCharAngle(handle, start)))
            lines.append(Line(words, (round(angle / 90) * 90 + rotation) % 360))
    textpage.close()
    text = "\n".join(" ".join(word.text for word in line.words) for line in lines)
    return TextLayer(text, lines, unmapped / max(total, 1))


def _is_invisible(handle: object, index: int) -> bool:
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    return mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _readable(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    if word[-1] in HYPHEN_MARKS:
        word = word[:-1] + "-"
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    word = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
    return unicodedata.normalize("NFC", MEANINGLESS.sub("", word))
