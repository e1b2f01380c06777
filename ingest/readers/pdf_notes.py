"""What people have added to a PDF page: typed notes, comments and stamps."""

import ctypes
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from ingest.readers.pdf_text import page_box
from outcrop.enricher import Box

NO_NOTES = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
PRINTED = (raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WATERMARK)
STAMP_NAME = re.compile(r"(?:S[BH])?((?:[A-Z][a-z]+)+)")
"""Such as `Confidential` or `SBNotForPublicRelease`. Other names are ids."""


class Note(NamedTuple):
    text: str
    picture: Box | None
    """Where it is drawn, if only that shows its words."""


def notes_of(page: pdfium.PdfPage) -> Iterator[Note]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            if raw.FPDFAnnot_GetSubtype(annotation) not in NO_NOTES:
                yield _note(page, annotation)
            raw.FPDFPage_CloseAnnot(annotation)


def _note(page: pdfium.PdfPage, annotation: Any) -> Note:
    kind, text = raw.FPDFAnnot_GetSubtype(annotation), _entry(annotation, b"Contents")
    is_drawn = kind == raw.FPDF_ANNOT_STAMP or (kind in PRINTED and not text)
    if kind == raw.FPDF_ANNOT_STAMP and (name := STAMP_NAME.fullmatch(_entry(annotation, b"Name"))):
        text = f"{re.sub(r'(?<=.)(?=[A-Z])', ' ', name[1])}\n{text}".strip()
    place = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, place)
    (left, right), (bottom, top) = (
        sorted((place.left, place.right)),
        sorted((place.bottom, place.top)),
    )
    return Note(text, page_box(page)(left, bottom, right, top) if is_drawn else None)


def _entry(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    data = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(data, raw.FPDF_WIDESTRING), size)
    text = data.raw.decode("utf-16-le", "ignore").replace("\0", "")
    return "\n".join(text.splitlines()).strip()
