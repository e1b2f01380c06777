"""Scans saved as images: every page of a TIFF, and JPEG, PNG, JPEG 2000, GIF, BMP and WebP."""

import re
import struct
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps

from ingest.readers.georeference.photos import photo_footprint
from ingest.readers.georeference.placing import CompanionReader, Georeference, PlacedSource
from ingest.readers.georeference.rasters import Raster, is_geotiff
from ingest.readers.tiff_pages import first_directory, page_frames
from outcrop.enricher import WHOLE_PAGE, Box, Sheet, Source
from outcrop.errors import UnreadableFile
from outcrop.geo.systems import local_grids
from outcrop.model.messages import Message
from outcrop.settings import Settings

Image.MAX_IMAGE_PIXELS = None  # `limits.page_megapixels` holds in its place

MAGIC = re.compile(
    rb"II[*+]\0|MM\0[*+]|\xff\xd8\xff|\x89PNG|\0\0\0\x0cjP  |\xff\x4f\xff\x51|GIF8[79]a"
    rb"|BM....\0\0\0\0|RIFF....WEBP",
    re.DOTALL,
)
WHITE_IS_ZERO = 0
LARGE_PIXELS = 20e6
"""A larger page is never decoded whole just to be shown."""
DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error)


def _damaged(error: Exception) -> Exception:
    if isinstance(error, OSError) and error.errno:
        return error
    return UnreadableFile.coded("image_damaged")


class ImageReader(CompanionReader):
    name, version, priority = "images", 1, -1

    def accepts(self, path: Path, head: bytes) -> bool:
        return bool(MAGIC.match(head))

    def open(self, path: Path, companions: Sequence[Path] = ()) -> Source:
        try:
            return ImageSource(path, companions, self.settings)
        except DECODING_ERRORS as error:
            with suppress(*DECODING_ERRORS, KeyError):
                if is_geotiff(path):
                    return MeasuredGrid(path, companions, self.settings)
            raise _damaged(error) from error


class MeasuredGrid(PlacedSource):
    """A GeoTIFF whose bands make no picture, as those of a satellite or a survey may not."""

    page_count = 1

    def __init__(self, path: Path, companions: Sequence[Path], settings: Settings) -> None:
        tags = first_directory(path)
        size = tags[ExifTags.Base.ImageWidth], tags[ExifTags.Base.ImageLength]
        self._raster = Raster(path, size, companions, local_grids(settings))

    @property
    def problems(self) -> list[Message]:
        return [Message("pixels_unreadable"), *super().problems]

    def georeferences(self) -> Iterable[Georeference]:
        return self._raster.georeferences()

    def sheet(self, number: int) -> Sheet:
        return Sheet()


class ImageSource(PlacedSource):
    def __init__(self, path: Path, companions: Sequence[Path], settings: Settings) -> None:
        self._image, self._megapixels = Image.open(path), settings.limits.page_megapixels
        self._path = path
        self._raster = Raster(path, self._image.size, companions, local_grids(settings))
        # In other formats, further frames are animation or previews.
        self._frames = page_frames(path) if self._image.format == "TIFF" else [0]
        self.page_count = len(self._frames)

    def georeferences(self) -> Iterable[Georeference]:
        return [*self._raster.georeferences(), ("GPS data", partial(photo_footprint, self._path))]

    def sheet(self, number: int) -> Sheet:
        index, limit = self._frames[number - 1], self._megapixels
        try:
            self._image.seek(index)
            if (megapixels := self._image.width * self._image.height / 1e6) > limit:
                raise UnreadableFile.coded("too_many_pixels", size=megapixels, limit=limit)
            return Frame(self._path, self._image, index)
        except DECODING_ERRORS as error:
            raise _damaged(error) from error

    def close(self) -> None:
        self._image.close()


class Frame(Sheet):
    size: tuple[int, int]

    def __init__(self, path: Path, image: Image.Image, index: int) -> None:
        super().__init__()
        self.path, self.file, self.index = path, image, index
        width, height = image.size
        self.is_large = width * height > LARGE_PIXELS
        across, down = (float(value) for value in image.info.get("dpi", (0, 0)))
        if across > 1 and down > 1:
            self.dpi = max(across, down)
            if 0.2 < across / down < 5:  # a fax's pixels are not square
                width, height = round(width * self.dpi / across), round(height * self.dpi / down)
        # Pillow turns a TIFF by itself. It would decode a PNG in search of EXIF data at its end.
        is_costly = self.is_large and image.format == "PNG" and "exif" not in image.info
        exif = {} if image.format == "TIFF" or is_costly else image.getexif()
        self._orientation = exif.get(ExifTags.Base.Orientation)
        self.size = (height, width) if self._orientation in (5, 6, 7, 8) else (width, height)

    @cached_property
    def _pixels(self) -> Image.Image:
        image = self.file
        try:
            image.seek(self.index)
            image.load()
        except DECODING_ERRORS as error:
            raise _damaged(error) from error
        if self._orientation and self._orientation != 1:
            image = ImageOps.exif_transpose(image)
        if image.mode.startswith(("I", "F")):
            levels = np.asarray(image, np.float32)
            grey = (levels * (255 / max(float(levels.max()), 1e-6))).astype(np.uint8)
            # Pillow heeds WhiteIsZero only up to 8 bits.
            photometric = getattr(image, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation)
            return Image.fromarray(255 - grey if photometric == WHITE_IS_ZERO else grey)
        if image.has_transparency_data:
            return Image.alpha_composite(
                Image.new("RGBA", image.size, "white"), image.convert("RGBA")
            )
        return image

    def render(self, scale: float, box: Box = WHOLE_PAGE) -> Image.Image:
        part = self._pixels
        if box != WHOLE_PAGE:
            x0, y0, x1, y1 = (round(value) for value in np.multiply(box, part.size * 2))
            part = part.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))
        part = part.convert("L" if part.mode in ("1", "L") else "RGB")
        width = max(1, round((box[2] - box[0]) * self.size[0] * scale))
        height = max(1, round((box[3] - box[1]) * self.size[1] * scale))
        if part.size == (width, height):
            return part
        method = cv2.INTER_AREA if width < part.width else cv2.INTER_CUBIC
        return Image.fromarray(cv2.resize(np.asarray(part), (width, height), interpolation=method))
