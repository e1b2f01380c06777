"""Reads a transcript as one text layer for each page."""

import io
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from lxml import etree

from ingest.readers.transcripts.markup import Element, Piece, classes_of, marked_page
from ingest.readers.transcripts.pairing import format_of, head_of
from outcrop.enricher import Box, Line, Sheet, Source, TextLayer, Word
from outcrop.errors import UnreadableFile
from outcrop.text.decoding import decoded
from outcrop.text.spreading import spread_words

UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}
USUAL_DPI = 300
WHOLE_HTML = re.compile(r"\A\s*<div.*</div>\s*\Z|</(?:body|html)\s*>", re.DOTALL | re.IGNORECASE)
SAFELY = {"resolve_entities": False, "load_dtd": False, "no_network": True}
BARE = {"remove_comments": True, "remove_pis": True}


class Transcript(Source):
    """By itself it is a file of text."""

    def __init__(self, path: Path) -> None:
        self._is_html, self._unit = format_of(path, head_of(path)) == "hocr", "pixel"
        try:
            with path.open("rb") as file:
                # A worker needs few pages of a long transcript, so the others stay packed.
                pages = self._html_pages(file) if self._is_html else self._xml_pages(file)
                self._pages = list(map(_packed, pages))
        except etree.XMLSyntaxError:
            self._pages = []
        if not self._pages:
            raise UnreadableFile.coded("transcript_damaged", name=shown_name(path))
        self.page_count = len(self._pages)

    def sheet(self, number: int) -> Sheet:
        return Sheet(self.layer(number, Sheet()).text)

    def layer(self, number: int, scan: Sheet) -> TextLayer:
        # HTML that has been written out need not be well-formed XML.
        parser = etree.XMLParser(recover=True, **SAFELY)
        page = marked_page(etree.fromstring(zlib.decompress(self._pages[number - 1]), parser))
        width, height = page.size or self._size_of(scan)
        lines = [
            _placed(words, width, height)
            for pieces in page.lines
            for words in _rows(pieces, (0, 0, width, height))
            if words
        ]
        return TextLayer("\n".join(line.text for line in lines), lines)

    def _size_of(self, scan: Sheet) -> tuple[float, float]:
        dpi = scan.dpi or USUAL_DPI
        scale, (width, height) = UNITS_PER_INCH.get(self._unit, dpi) / dpi, scan.size or (1, 1)
        return width * scale, height * scale

    def _xml_pages(self, file: IO[bytes]) -> Iterator[Element]:
        tags = ("{*}Page", "{*}MeasurementUnit")
        for _, element in etree.iterparse(file, tag=tags, **SAFELY, **BARE):
            # The parser expands entities in attributes, whatever it is told.
            if (own := element.getroottree().docinfo.internalDTD) and own.entities():
                return
            if etree.QName(element).localname == "Page":
                yield element
            else:
                self._unit = (element.text or "").strip()

    def _html_pages(self, file: IO[bytes]) -> Iterator[Element]:
        # An HTML parser takes any text, also one that is cut short.
        if WHOLE_HTML.search(text := decoded(file.read())):
            events = etree.iterparse(io.BytesIO(text.encode()), html=True, encoding="utf-8", **BARE)
            yield from (element for _, element in events if "ocr_page" in classes_of(element))


def shown_name(path: Path) -> str:
    return path.name.encode(errors="backslashreplace").decode()


def _packed(page: Element) -> bytes:
    data = zlib.compress(etree.tostring(page, encoding="utf-8", with_tail=False), 1)
    page.clear()
    return data


def _rows(pieces: Sequence[Piece], page: Box) -> Iterator[list[Word]]:
    """The lines of a block that has only one box share its height."""
    if len(pieces) != 1:
        yield [word for text, box in pieces for word in _spread(text, box or page)]
        return
    rows = [row for row in pieces[0].text.splitlines() if row.strip()]
    x0, y0, x1, y1 = pieces[0].box or page
    longest, height = max(map(len, rows), default=1), (y1 - y0) / (len(rows) or 1)
    for place, row in enumerate(rows):
        top = y0 + place * height
        yield _spread(row, (x0, top, x0 + (x1 - x0) * len(row) / longest, top + height))


def _spread(text: str, box: Box) -> list[Word]:
    """Words that have only one box share its width by their letters."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    x0, y0, x1, y1 = box
    return [Word(word, (left, y0, right, y1)) for word, left, right in spread_words(text, x0, x1)]


def _placed(words: list[Word], width: float, height: float) -> Line:
    def fractions(box: Box) -> Box:
        sides = zip(box, (width, height) * 2)
        x0, y0, x1, y1 = (round(min(max(value / side, 0), 1), 5) for value, side in sides)
        return x0, y0, x1, y1

    first, last = words[0].box, words[-1].box
    across, down = (last[axis] + last[axis + 2] - first[axis] - first[axis + 2] for axis in (0, 1))
    turn = 0 if abs(down) <= 2 * abs(across) else 90 if down > 0 else 270
    return Line([Word(text, fractions(box)) for text, box in words], turn)
