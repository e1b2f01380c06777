"""Draws a page from its original, in memory that does not grow with the page."""

import math
import warnings
from collections.abc import Iterable, Iterator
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

STRIP_PIXELS = 12e6
STREAMED_FORMATS = ("TIFF", "JPEG", "MPO", "PNG")
PLAIN_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "I;16", "I;16B")
SHARPEST, PRINT_PIXELS, SCAN_PIXELS = 3, 80e6, 600e6


def draw_part(sheet: Sheet, scale: float, box: Box, target: Path) -> None:
    sheet.render(scale, box).save(target, "JPEG", quality=82)


def draw_pyramid(sheet: Sheet, size: tuple[int, int], target: Path) -> None:
    """Temporary files go beside the target."""
    try:
        whole = (
            _streamed(sheet) or _unwrapped(sheet) or _joined(_strips(sheet, size), target.parent)
        )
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


def _strips(sheet: Sheet, size: tuple[int, int]) -> Iterator[np.ndarray]:
    scale = _finest_scale(sheet) if isinstance(sheet, PdfSheet) else 1
    width, height = (round(side * scale) for side in size)
    step = math.ceil(STRIP_PIXELS / width / 16) * 16
    rows = [(top, min(top + step, height)) for top in range(0, height, step)]
    if isinstance(sheet, Frame) and sheet.is_large and _gdal_reads(sheet.file, size):
        yield from _windows(sheet.path, rows, width)
    else:
        for top, bottom in rows:
            yield np.asarray(sheet.render(scale, (0, top / height, 1, bottom / height)))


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


def _windows(path: Path, rows: list[tuple[int, int]], width: int) -> Iterator[np.ndarray]:
    import rasterio

    with (
        warnings.catch_warnings(action="ignore"),
        rasterio.Env(GDAL_CACHEMAX=64, GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR"),
        rasterio.open(path) as raster,
    ):
        for own in rows:
            strip = raster.read(window=(own, (0, width)))
            strip = strip if strip.dtype == np.uint8 else (strip >> 8).astype(np.uint8)
            yield np.moveaxis(strip, 0, -1)


def _joined(strips: Iterable[np.ndarray], scratch: Path) -> pyvips.Image:
    """By way of the disk, so that only one of them is in memory."""
    parts: list[pyvips.Image] = []
    for strip in strips:
        image = pyvips.Image.new_from_array(strip, interpretation="auto")
        image.tiffsave(path := scratch / str(len(parts)), compression="jpeg", Q=97, tile=True)
        del strip, image  # before the next one is drawn
        parts.append(pyvips.Image.tiffload(path, access="sequential"))
    whole = pyvips.Image.arrayjoin(parts, across=1)
    return whole.crop(0, 0, whole.width, sum(one.height for one in parts))
