"""Binds the sheets of a file that is no PDF into one, with each image compressed as it was."""

import io
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import img2pdf
import pypdfium2 as pdfium
from PIL import ExifTags, Image

from ingest.readers.images import ImageReader
from ingest.readers.opening import OpenFile
from ingest.readers.tiff_pages import page_frames
from outcrop.enricher import Sheet
from outcrop.errors import BadInput

LARGEST_INCHES = 199
"""PDF viewers show no larger page."""
LARGEST_JPEG_SIDE = 65_000
EMBEDDED_AS_THEY_ARE = ("JPEG", "MPO", "JPEG2000", "PNG")
LOSSY = ("JPEG", "MPO", "JPEG2000", "WEBP")
WITHOUT_TABLES = 2
SHOWN_AS_THEY_ARE = ("1", "L", "P", "RGB", "CMYK")
EXIF_TURNS = {None: 0, 0: 0, 1: 0, 3: 180, 6: 90, 8: 270}
"""The other orientations mirror the image, which a page's turn cannot do."""


def bind_sheets(source: Path, file: OpenFile, target: Path) -> None:
    frames = _frames(source) if file.reader == ImageReader.name else iter(())
    with closing(pdfium.PdfDocument.new()) as bound:
        for number in range(1, file.page_count + 1):
            sheet = file.sheet(number)
            size, frame = _points(sheet), next(frames, None)
            page = frame and _embedded(source, frame, size)
            with closing(pdfium.PdfDocument(page or _page(_encoded(sheet, frame), size))) as one:
                bound.import_pages(one)
        bound.save(target)


def _frames(source: Path) -> Iterator[Image.Image]:
    with Image.open(source) as image:
        for index in page_frames(source) if image.format == "TIFF" else [0]:
            image.seek(index)
            yield image


def _points(sheet: Sheet) -> tuple[float, float]:
    if sheet.size is None:
        raise BadInput(
            "This file is text, not a scan, so it has no pages to make searchable.",
            "Use the original, or its plain text.",
        )
    side = max(sheet.size)
    dpi = max(sheet.dpi if sheet.dpi and sheet.dpi > 100 else side / 11.7, side / LARGEST_INCHES)
    return sheet.size[0] * 72 / dpi, sheet.size[1] * 72 / dpi


def _page(image: bytes, size: tuple[float, float], turn: int = 0) -> bytes:
    """The image fills the page, which also makes a fax's oblong pixels right."""
    unturned = size[::-1] if turn % 180 else size
    return img2pdf.convert(
        image,
        layout_fun=lambda *_: unturned * 2,
        rotation=img2pdf.Rotation[str(turn)],
        first_frame_only=True,
    )


def _embedded(source: Path, frame: Image.Image, size: tuple[float, float]) -> bytes | None:
    """A page with the file's own bytes, if a PDF can hold them."""
    if frame.format in EMBEDDED_AS_THEY_ARE and _needs_no_conversion(frame):
        turn = EXIF_TURNS.get(frame.getexif().get(ExifTags.Base.Orientation))
        if turn is not None:
            with suppress(Exception):  # img2pdf refuses with many kinds, the plain one among them
                return _page(source.read_bytes(), size, turn)
    return None


def _needs_no_conversion(frame: Image.Image) -> bool:
    return frame.mode in SHOWN_AS_THEY_ARE and not frame.has_transparency_data


def _encoded(sheet: Sheet, frame: Image.Image | None) -> bytes:
    """Lossless, unless the original is not. Without a frame, the sheet is from inside a file."""
    is_tiff = frame is not None and frame.format == "TIFF"
    # Pillow turns only a TIFF by itself.
    image = frame if frame and is_tiff and _needs_no_conversion(frame) else sheet.render(1)
    if image.mode == "L" and not any(image.histogram()[1:255]):
        image = image.convert("1", dither=Image.Dither.NONE)
    if image.mode == "1":  # Group 4 is the smaller for writing, and far larger for halftones
        return min(_saved(image, "TIFF", compression="group4"), _saved(image, "PNG"), key=len)
    if image.mode != "P" and max(image.size) < LARGEST_JPEG_SIDE and _is_lossy(frame):
        tables = frame and _jpeg_tables(frame)
        return _saved(image, "JPEG", optimize=True, qtables=tables, quality=-1 if tables else 85)
    return _saved(image, "TIFF" if image.mode == "CMYK" else "PNG")


def _is_lossy(frame: Image.Image | None) -> bool:
    return frame is None or frame.format in LOSSY or "jpeg" in str(frame.info.get("compression"))


def _jpeg_tables(frame: Image.Image) -> dict[int, list[int]] | None:
    """Compressing again with the same tables keeps the size, and loses next to nothing."""
    if shared := getattr(frame, "tag_v2", {}).get(ExifTags.Base.JPEGTables):
        # They stand apart from a TIFF's strips, and Pillow parses only a whole JPEG.
        blank = _saved(Image.new("L", (1, 1)), "JPEG", streamtype=WITHOUT_TABLES)
        frame = Image.open(io.BytesIO(shared[:-2] + blank[2:]))
    return getattr(frame, "quantization", None)


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    # A copy, so that none of a TIFF's tags come along.
    image.copy().save(data := io.BytesIO(), kind, **options)
    return data.getvalue()
