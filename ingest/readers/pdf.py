"""PDFs, through PDFium. It is not thread-safe, so only one thread of a process may use this."""

import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from ingest.readers.georeference.geopdf import pdf_footprint
from ingest.readers.georeference.placing import Georeference, PlacedSource
from ingest.readers.passwords import known_passwords
from ingest.readers.pdf_attachments import extract_attachments
from ingest.readers.pdf_notes import Note, notes_of
from ingest.readers.pdf_text import page_box, read_layer
from outcrop.enricher import WHOLE_PAGE, Box, Picture, Reader, Sheet, Source, TextLayer
from outcrop.errors import UnreadableFile
from outcrop.settings import Limits

DIGITAL_DPI = 100
READING_DPI = 250
SCAN_DPI = 300
SCAN_SIDE = 2500
"""A scan keeps its own pixels up to `SCAN_DPI`, or up to this size if that is more."""
OUTLINE_SEGMENTS = 300
"""So many segments in small, intricate paths suggest writing that is drawn as curves."""


class PdfReader(Reader):
    name, version, priority = "pdf", 1, -2

    def accepts(self, path: Path, head: bytes) -> bool:
        # Some programs write a few bytes first; an archive that begins with a PDF is no PDF.
        return b"%PDF-" in head[:1024] and not head.startswith(b"PK") and head[257:262] != b"ustar"

    def open(self, path: Path) -> Source:
        for password in self._passwords():
            try:
                document = pdfium.PdfDocument(path, password)
            except pdfium.PdfiumError as error:
                if error.err_code not in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                    raise UnreadableFile.coded("pdf_damaged") from error
            else:
                return PdfSource(document, path, password, self.settings.limits)
        raise UnreadableFile.coded("pdf_encrypted")

    def _passwords(self) -> Iterator[str | None]:
        yield None  # most files need none, and then none is looked up
        yield from known_passwords(self.settings)


class PdfSource(PlacedSource):
    def __init__(
        self, document: pdfium.PdfDocument, path: Path, password: str | None, limits: Limits
    ) -> None:
        self._document, self._megapixels = document, limits.page_megapixels
        self._folder = tempfile.TemporaryDirectory()
        self.attachments = extract_attachments(
            path, password, self._folder.name, limits.attachments
        )
        self._page: pdfium.PdfPage | None = None
        document.init_forms()
        self.page_count = len(document)
        keys = {"title": "Title", "author": "Author", "created": "CreationDate"}
        self.stated = {name: value for name in keys if (value := self._metadata(keys[name]))}
        self._footprint = partial(pdf_footprint, path, password)

    def georeferences(self) -> Iterable[Georeference]:
        return [("GeoPDF map", self._footprint)]

    def sheet(self, number: int) -> Sheet:
        if self._page:
            self._page.close()
        try:
            self._page = self._document[number - 1]
            notes = list(notes_of(self._page))
            if self._document.formenv and raw.FPDFPage_GetAnnotCount(self._page):
                # What was typed into a form becomes text of the page (in memory only).
                raw.FPDFPage_Flatten(self._page, raw.FLAT_NORMALDISPLAY)
                self._page.close()
                self._page = self._document[number - 1]
        except pdfium.PdfiumError as error:
            raise UnreadableFile.coded("page_damaged") from error
        return PdfSheet(self._page, self._megapixels, notes)

    def close(self) -> None:
        self._document.close()
        self._folder.cleanup()

    def _metadata(self, key: str) -> str:
        try:
            return self._document.get_metadata_value(key).strip()
        except UnicodeDecodeError:
            return ""


class PdfSheet(Sheet):
    size: tuple[int, int]
    dpi: float

    def __init__(self, page: pdfium.PdfPage, megapixels: float, notes: list[Note]) -> None:
        super().__init__()
        self.notes = [note.text for note in notes if note.text]
        self._stamps = [(note.picture, float(READING_DPI)) for note in notes if note.picture]
        self.page, self._megapixels = page, megapixels
        self._points = width, height = page.get_size()
        self._images: list[tuple[Box, float]] = []
        self._outlines = 0
        self._survey()
        self._is_scan = sum(_area(box) for box, _ in self._images) > 0.6
        self.dpi = DIGITAL_DPI
        self.scan_dpi: float | None = None
        if self._is_scan:
            finest = max((dpi for box, dpi in self._images if _area(box) > 0.01), default=SCAN_DPI)
            self.scan_dpi = finest
            self.dpi = min(finest, max(SCAN_DPI, SCAN_SIDE * 72 / max(width, height)))
        self.size = max(1, round(width * self.dpi / 72)), max(1, round(height * self.dpi / 72))
        self._check_pixels(*self.size)

    @cached_property
    def layer(self) -> TextLayer:
        layer = read_layer(self.page)
        if self._is_scan and not self._has_text_on_top:
            layer.printed = ()
        return layer

    @cached_property
    def pictures(self) -> Sequence[Picture]:
        whole = Picture(WHOLE_PAGE, 1.0 if self._is_scan else READING_DPI / self.dpi)
        if self._is_scan or self._outlines > OUTLINE_SEGMENTS or not self.layer.text.strip():
            return [whole]
        return [
            Picture(box, min(max(dpi, DIGITAL_DPI), READING_DPI) / self.dpi)
            for box, dpi in _merged([*self._images, *self._stamps])
            if _area(box) > 0.001
        ]

    def render(self, scale: float, box: Box = WHOLE_PAGE) -> Image.Image:
        width, height = (max(1, round(side * scale)) for side in self.size)
        left, top = round(box[0] * width), round(box[1] * height)
        size = max(1, round(box[2] * width) - left), max(1, round(box[3] * height) - top)
        grey = self._is_scan and self._is_grey
        layout = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGRx
        bitmap = pdfium.PdfBitmap.new_native(*size, layout)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        raw.FPDF_RenderPageBitmap(bitmap, self.page, -left, -top, width, height, 0, raw.FPDF_ANNOT)
        return bitmap.to_pil().convert("L" if grey else "RGB")

    def _check_pixels(self, width: int, height: int) -> None:
        if (megapixels := width * height / 1e6) > self._megapixels:
            raise UnreadableFile.coded("too_many_pixels", size=megapixels, limit=self._megapixels)

    def _survey(self) -> None:
        self._is_grey, self._has_text_on_top = True, False
        for handle, kind, outer in self._objects(self.page, pdfium.PdfMatrix(), 0):
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._has_text_on_top = True
                continue
            if kind == raw.FPDF_PAGEOBJ_PATH:
                segments = raw.FPDFPath_CountSegments(handle)
                self._outlines += segments if segments > 9 else 0
                continue
            image = pdfium.PdfObject(handle, page=self.page)
            matrix, pixels = image.get_matrix().multiply(outer), image.get_px_size()
            self._check_pixels(*pixels)
            sides = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
            box = page_box(self.page)(*matrix.on_rect(0, 0, 1, 1))
            if min(sides) > 0 and _area(box) > 0:
                self._images.append((box, 72 * max(pixels[0] / sides[0], pixels[1] / sides[1])))
                self._has_text_on_top &= _area(box) < 0.5
                filters = set(image.get_filters())
                self._is_grey &= bool(filters & {"CCITTFaxDecode", "JBIG2Decode"})

    def _objects(
        self, parent: object, matrix: pdfium.PdfMatrix, depth: int
    ) -> Iterator[tuple[object, int, pdfium.PdfMatrix]]:
        """Images, paths and texts, with the matrix of the forms around them."""
        count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
        get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
        for index in range(count(parent)):
            handle = get(parent, index)
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inner = pdfium.PdfObject(handle, page=self.page).get_matrix().multiply(matrix)
                yield from self._objects(handle, inner, depth + 1)
            elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_TEXT):
                yield handle, kind, matrix


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _merged(images: list[tuple[Box, float]]) -> list[tuple[Box, float]]:
    """Joins images that touch, since a picture is often stored in strips."""
    merged: list[tuple[Box, float]] = []
    for box, dpi in images:
        while touching := [entry for entry in merged if _touch(entry[0], box)]:
            merged = [entry for entry in merged if not _touch(entry[0], box)]
            x0, y0, x1, y1 = zip(box, *(entry[0] for entry in touching))
            box = min(x0), min(y0), max(x1), max(y1)
            dpi = max(dpi, *(entry[1] for entry in touching))
        merged.append((box, dpi))
        if len(merged) > 200:
            return [(WHOLE_PAGE, READING_DPI)]
    return merged


def _touch(a: Box, b: Box, gap: float = 0.002) -> bool:
    return a[0] < b[2] + gap and b[0] < a[2] + gap and a[1] < b[3] + gap and b[1] < a[3] + gap
