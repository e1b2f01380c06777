"""Tells a TIFF's pages from its overviews, thumbnails and masks."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2

REDUCED_BIT, MASK_BIT = 1, 4
OLD_REDUCED_TYPE = 2


class Directory(NamedTuple):
    width: int
    height: int
    is_reduced: bool
    is_mask: bool
    is_tiled: bool

    def is_tiled_half_of(self, other: Directory) -> bool:
        """Some programs do not mark a pyramid's levels."""
        error = max(abs(other.width - 2 * self.width), abs(other.height - 2 * self.height))
        return self.is_tiled and error <= 1


def page_frames(path: Path) -> list[int]:
    """The frames that are pages, counted from 0."""
    images = {index: one for index, one in enumerate(_directories(path)) if not one.is_mask}
    # Some scanners mark full pages as reduced, so the mark counts only beside a larger page.
    widest = max((one.width for one in images.values() if not one.is_reduced), default=0)
    pages = [
        index
        for (index, one), before in zip(images.items(), [None, *images.values()])
        if not (one.is_reduced and one.width < 0.8 * widest)
        and not (before and one.is_tiled_half_of(before))
    ]
    return pages or [0]


def first_directory(path: Path) -> Mapping[int, Any]:
    """Its tags. A file that is no TIFF has none."""
    return next(_tags(path), {})


def _directories(path: Path) -> Iterator[Directory]:
    for tags in _tags(path):
        kind = tags.get(Tag.NewSubfileType, 0)
        yield Directory(
            tags.get(Tag.ImageWidth, 0),
            tags.get(Tag.ImageLength, 0),
            bool(kind & REDUCED_BIT) or tags.get(Tag.SubfileType) == OLD_REDUCED_TYPE,
            bool(kind & MASK_BIT),
            Tag.TileWidth in tags,
        )


def _tags(path: Path) -> Iterator[Mapping[int, Any]]:
    """Read apart from the image, since Pillow cannot seek to a mask."""
    with path.open("rb") as file:
        if not (header := file.read(8)).startswith((b"II", b"MM")):
            return
        is_big = b"+" in header[2:4]
        tags, seen = ImageFileDirectory_v2(header + file.read(8 * is_big)), set()
        while tags.next and tags.next not in seen:
            seen.add(tags.next)
            file.seek(tags.next)
            tags.load(file)
            yield tags
