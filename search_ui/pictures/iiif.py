"""What an address of the IIIF Image API 3.0 asks for, at compliance level 2."""

import math
import re
from typing import Any

import pyvips

from outcrop.enricher import Box
from outcrop.errors import BadInput
from search_ui.pictures.pyramid import TILE, Pyramid

CONTEXT = "http://iiif.io/api/image/3/context.json"
MOST_AREA, LONGEST_SIDE = 25_000_000, 60_000
MEDIA_TYPES = {"jpg": "image/jpeg", "png": "image/png"}
QUALITIES = ("default", "color", "gray", "bitonal")
WHOLE, DECIMAL = r"([0-9]{1,9})", r"([0-9]{1,9}(?:\.[0-9]{1,20})?)"

type Size = tuple[int, int]


def service(address: str) -> dict[str, Any]:
    return {"id": address, "type": "ImageService3", "profile": "level2"}


def information(address: str, pyramid: Pyramid) -> dict[str, Any]:
    return {
        "@context": CONTEXT,
        **service(address),
        "protocol": "http://iiif.io/api/image",
        "width": pyramid.size[0],
        "height": pyramid.size[1],
        "maxWidth": LONGEST_SIDE,
        "maxArea": MOST_AREA,
        "tiles": [{"width": TILE, "scaleFactors": [2**n for n in range(pyramid.levels)]}],
        "extraQualities": QUALITIES[1:],
        "extraFeatures": ["mirroring"],
    }


def picture(pyramid: Pyramid, region: str, size: str, rotation: str, name: str) -> bytes:
    quality, _, ending = name.partition(".")
    if not (turn := re.fullmatch(r"(!?)(0|90|180|270|360)", rotation)):
        raise BadInput("The rotation cannot be used.", "Give 0, 90, 180 or 270.")
    if quality not in QUALITIES or ending not in MEDIA_TYPES:
        raise BadInput("The quality or format is unknown.", "Give default.jpg.")
    left, top, right, bottom = _region(region, pyramid.size)
    width, height = pyramid.size
    box: Box = left / width, top / height, right / width, bottom / height
    image = pyramid.part(box, *_size(size, (right - left, bottom - top)))
    image = turned(image.fliphor() if turn[1] else image, int(turn[2]))
    if quality in ("gray", "bitonal"):
        image = image.colourspace("b-w")
    image = image > 127 if quality == "bitonal" else image
    return image.jpegsave_buffer(Q=85, keep="none") if ending == "jpg" else image.pngsave_buffer()


def turned(image: pyvips.Image, clockwise: int) -> pyvips.Image:
    return image.copy_memory().rot(f"d{clockwise % 360}") if clockwise % 360 else image


def _region(text: str, size: Size) -> tuple[int, int, int, int]:
    width, height = size
    x = y = across = down = 0
    if text == "full":
        across, down = size
    elif text == "square":
        across = down = min(size)
        x, y = (width - across) // 2, (height - down) // 2
    elif found := re.fullmatch(",".join([WHOLE] * 4), text):
        x, y, across, down = map(int, found.groups())
    elif found := re.fullmatch("pct:" + ",".join([DECIMAL] * 4), text):
        x, y, across, down = (round(float(n) * s / 100) for n, s in zip(found.groups(), size * 2))
    if not (across and down and x < width and y < height):
        raise BadInput("The region is no part of the image.", "Give full, or x,y,w,h in pixels.")
    return x, y, min(x + across, width), min(y + down, height)


def _size(text: str, region: Size) -> Size:
    across, down = region
    largest = min(1, math.sqrt(MOST_AREA / across / down), LONGEST_SIDE / max(region))
    wanted = 0.0, 0.0
    if text == "max":
        wanted = max(1, int(across * largest)), max(1, int(down * largest))
    elif found := re.fullmatch(f"pct:{DECIMAL}", text):
        wanted = across * float(found[1]) / 100, down * float(found[1]) / 100
    elif found := re.fullmatch(f"!{WHOLE},{WHOLE}", text):
        scale = min(
            int(found[1]) / across, int(found[2]) / down, 0.999 * largest if largest < 1 else 1
        )
        wanted = across * scale, down * scale
    elif found := re.fullmatch(f"{WHOLE}?,{WHOLE}?", text):
        given = int(found[1] or 0), int(found[2] or 0)
        wanted = (
            given[0] if found[1] else given[1] * across / down,
            given[1] if found[2] else given[0] * down / across,
        )
    width, height = (max(1, round(side)) for side in wanted)
    if not all(wanted) or width > across or height > down:
        raise BadInput("The size cannot be used.", "Give max, or w,h no larger than the region.")
    if width * height > MOST_AREA or max(width, height) > LONGEST_SIDE:
        raise BadInput("The size is past what info.json allows.", "Ask for it in tiles.")
    return width, height
