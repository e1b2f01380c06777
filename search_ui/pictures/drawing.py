"""Draws a page from its original, in memory that does not grow with the page."""

import math
import warnings
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pyvips
from PIL import Image

from ingest.readers.images import LARGE_PIXELS, Frame
from ingest.readers.pdf import PdfSheet
from ingest.readers.pdf_scans import bare_jpeg
from outcrop.enricher import Box, Sheet
from outcrop.errors import UnreadableFile
from search_ui.pictures.pyramid import TILE

STRIP_PIXELS = 10e6
STREAMED_FORMATS = ("TIFF", "JPEG", "MPO", "PNG")
PLAIN_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "I;16", "I;16B")
SHARPEST, PRINT_PIXELS, SCAN_PIXELS = 3, 80e6, 600e6


def draw_part(sheet: Sheet, scale: float, box: Box, target: Path) -> None:
    sheet.render(scale, box).save(target, "JPEG", quality=82)


def draw_pyramid(sheet: Sheet, size: tuple[int, int], target: Path) -> None:
    """Temporary files go beside the target."""
    try:
        scratch = target.with_name("strips.tif")
        whole = _streamed(sheet) or _unwrapped(sheet) or _in_strips(sheet, size, scratch)
        # libvips would not read tiles that are far larger than their picture.
        tile = TILE if max(whole.width, whole.height) > TILE // 2 else TILE // 2
        whole.tiffsave(
            target, tile=True, tile_width=tile, tile_height=tile, pyramid=True, bigtiff=True,
            compression="jpeg", Q=85, keep="none",
        )  # fmt: skip
    except pyvips.Error as error:
        raise UnreadableFile("The file cannot be shown.", "Download the original.") from error


def _streamed(sheet: Sheet) -> pyvips.Image | None:
    """The same picture as `Frame.render` gives, but decoded as it is used."""
    if not (isinstance(sheet, Frame) and sheet.is_large):
        return None
    file = sheet.file
    if file.format not in STREAMED_FORMATS or file.mode not in PLAIN_MODES:
        return None
    options = {"page": sheet.index} if file.format == "TIFF" else {}
    image = pyvips.Image.new_from_file(sheet.path, access="sequential", **options)
    is_turned = image.get_typeof("orientation") and image.get("orientation") != 1
    if is_turned or file.mode.startswith("I"):
        image = pyvips.Image.new_from_file(sheet.path, **options).autorot()  # by way of the disk
    if file.mode.startswith("I"):
        image = (image * (255 / max(image.max(), 1))).cast("uchar").copy(interpretation="b-w")
    image = image.colourspace("b-w" if image.bands < 3 else "srgb")
    image = image.flatten(background=255) if image.hasalpha() else image
    across, down = sheet.size[0] / image.width, sheet.size[1] / image.height
    return image.resize(across, vscale=down) if (across, down) != (1, 1) else image


def _unwrapped(sheet: Sheet) -> pyvips.Image | None:
    """A large scan in a PDF, with all its pixels."""
    if not (isinstance(sheet, PdfSheet) and math.prod(sheet.size) > LARGE_PIXELS):
        return None
    jpeg = bare_jpeg(sheet.page)
    image = pyvips.Image.jpegload_buffer(jpeg, access="sequential") if jpeg else None
    return image if image and image.interpretation in ("srgb", "b-w") else None


def _in_strips(sheet: Sheet, size: tuple[int, int], scratch: Path) -> pyvips.Image:
    """By way of a file, so that only one strip is in memory."""
    import rasterio

    scale = _finest_scale(sheet) if isinstance(sheet, PdfSheet) else 1
    width, height = (round(side * scale) for side in size)
    step = math.ceil(STRIP_PIXELS / width / 16) * 16
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))  # that it has no position
        stack.enter_context(
            rasterio.Env(GDAL_CACHEMAX=32, GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR")
        )
        source = file = None
        if isinstance(sheet, Frame) and sheet.is_large and _gdal_reads(sheet.file, size):
            source = stack.enter_context(rasterio.open(sheet.path))
        for top in range(0, height, step):
            window = (top, bottom := min(top + step, height)), (0, width)
            if source:
                strip = source.read(window=window)
                strip = strip if strip.dtype == np.uint8 else (strip >> 8).astype(np.uint8)
            else:
                strip = np.asarray(sheet.render(scale, (0, top / height, 1, bottom / height)))
                strip = np.moveaxis(np.atleast_3d(strip), -1, 0)
            file = file or stack.enter_context(rasterio.open(
                scratch, "w", "GTiff", width, height, len(strip), dtype="uint8", blockysize=16,
                compress="jpeg", jpeg_quality=97, bigtiff="yes",
            ))  # fmt: skip
            file.write(strip, window=window)
            del strip  # before the next one is drawn
    return pyvips.Image.tiffload(scratch, access="sequential")


def _finest_scale(sheet: PdfSheet) -> float:
    """A fine scan was read at less than its own pixels, and print stays sharp at any size."""
    if sheet.scan_dpi:
        return max(
            1, min(sheet.scan_dpi / sheet.dpi, math.sqrt(SCAN_PIXELS / math.prod(sheet.size)))
        )
    return max(1, min(SHARPEST, math.sqrt(PRINT_PIXELS / math.prod(sheet.size))))


def _gdal_reads(file: Image.Image, size: tuple[int, int]) -> bool:
    """What libvips does not."""
    return file.format in ("JPEG2000", "BMP") and file.mode in ("L", "RGB") and file.size == size
