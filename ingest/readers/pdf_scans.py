"""Takes a scan out of the PDF around it. PDFium would decode it anew for each part that is drawn."""

import pypdfium2 as pdfium
from pypdfium2 import raw


def bare_jpeg(page: pdfium.PdfPage) -> bytes | None:
    """The JPEG that fills this page upright, if nothing else is to be seen on it."""
    seen = (one for one in page.get_objects() if not _is_hidden(one))
    image, other = next(seen, None), next(seen, None)
    if other or not isinstance(image, pdfium.PdfImage) or image.level:
        return None
    if page.get_rotation() or raw.FPDFPage_GetAnnotCount(page):
        return None
    left, bottom, right, top = page.get_bbox()
    filling = right - left, 0, 0, top - bottom, left, bottom
    fills = all(abs(a - b) < 0.5 for a, b in zip(image.get_matrix().get(), filling))
    is_jpeg = image.get_filters(skip_simple=True) == ["DCTDecode"]
    return bytes(image.get_data(decode_simple=True)) if fills and is_jpeg else None


def _is_hidden(one: pdfium.PdfObject) -> bool:
    """A form's own objects are listed after it."""
    if one.type == raw.FPDF_PAGEOBJ_TEXT:
        return raw.FPDFTextObj_GetTextRenderMode(one) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return one.type == raw.FPDF_PAGEOBJ_FORM
