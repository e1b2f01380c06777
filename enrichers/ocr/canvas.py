"""A part of a page as grey pixels, of which never more than a budget is in memory."""

import math
from functools import cached_property

import cv2
import numpy as np
from PIL import Image

from outcrop.enricher import IMAGE_PIXELS, Box, Page, Picture

Rectangle = tuple[int, int, int, int]
ENOUGH_DPI = 400
ENOUGH_SIDE = 3600
A3_INCHES = 17.5


class Canvas:
    def __init__(self, page: Page, picture: Picture) -> None:
        assert page.sheet.size
        self._page, self._box, self.page_number = page, picture.box, page.number
        claimed = (page.sheet.dpi or 0) * picture.scale
        side = max(page.sheet.size) * picture.scale
        # Files often claim 72 or 96 dpi, or nothing. Nobody scans a big sheet so coarsely.
        self.dpi = claimed if claimed >= 140 else max(claimed or 100, min(300, side / 11.7))
        reduction = min(1.0, max(ENOUGH_DPI / self.dpi, ENOUGH_SIDE / side))
        self._scale, self.dpi = picture.scale * reduction, self.dpi * reduction
        self.page_side = side * reduction
        x0, y0, x1, y1 = picture.box
        self.width = max(1, round((x1 - x0) * page.sheet.size[0] * self._scale))
        self.height = max(1, round((y1 - y0) * page.sheet.size[1] * self._scale))

    @property
    def fits(self) -> bool:
        return self.width * self.height <= IMAGE_PIXELS and max(self.width, self.height) < 32_000

    @property
    def is_sheet(self) -> bool:
        """Whether the page is larger than A3."""
        return self.page_side / self.dpi > A3_INCHES

    def pixels(self, part: Rectangle, zoom: float = 1.0) -> np.ndarray:
        x0, y0, x1, y1 = part
        if self.fits:
            grey = self._whole[y0:y1, x0:x1]
        else:
            grey = _grey(self._page.sheet.render(self._scale * zoom, self.page_box(*part)))
        size = max(1, round((x1 - x0) * zoom)), max(1, round((y1 - y0) * zoom))
        return resized(grey, *size)

    def page_box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        left, top, right, bottom = self._box
        xs = (left + (right - left) * min(max(x / self.width, 0), 1) for x in (x0, x1))
        ys = (top + (bottom - top) * min(max(y / self.height, 0), 1) for y in (y0, y1))
        return next(xs), next(ys), next(xs), next(ys)

    @cached_property
    def _whole(self) -> np.ndarray:
        page = self._page
        assert page.sheet.size
        shared = self._scale == 1 and math.prod(page.sheet.size) <= IMAGE_PIXELS
        if shared and page.image and page.image.size == (self.width, self.height):
            return _grey(page.image)
        return resized(_grey(page.sheet.render(self._scale, self._box)), self.width, self.height)


def _grey(image: Image.Image) -> np.ndarray:
    return np.asarray(image if image.mode == "L" else image.convert("L"))


def resized(grey: np.ndarray, width: int, height: int) -> np.ndarray:
    if grey.shape == (height, width):
        return grey
    # Halving is several times faster than averaging by any other factor.
    while grey.shape[1] >= 2 * width and grey.shape[0] >= 2 * height:
        even = grey[: grey.shape[0] // 2 * 2, : grey.shape[1] // 2 * 2]
        grey = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    method = cv2.INTER_AREA if height < grey.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(grey, (width, height), interpolation=method)
