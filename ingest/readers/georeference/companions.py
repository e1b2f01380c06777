"""Tells the companions of an image or a Shapefile, such as its world file, by their names."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ingest.readers.transcripts.pairing import SCAN, folder_and_name
from outcrop.text.decoding import DATA_ENCODINGS, decoded

_TIFF, _JPEG = ("tif", "tiff"), ("jpg", "jpeg")
WORLD_FILES: dict[str, tuple[str, ...] | None] = {
    "tfwx": _TIFF, "tfw": _TIFF, "tifw": _TIFF, "tiffw": _TIFF,
    "jgwx": _JPEG, "jgw": _JPEG, "jpgw": _JPEG, "jpegw": _JPEG, "jpw": _JPEG,
    "pgwx": ("png",), "pgw": ("png",), "pngw": ("png",),
    "j2w": ("jp2", "j2k", "jpx"), "jp2w": ("jp2",), "gfw": ("gif",), "gifw": ("gif",),
    "bpw": ("bmp",), "bmpw": ("bmp",), "wld": None,
}  # fmt: skip
"""Each ending, with those of the images that it is for. None stands for all."""
AUXILIARY, SYSTEM, TABLE, SHAPES = "aux.xml", "prj", "dbf", "shp"
OF_SHAPEFILES = (TABLE, "shx", "cpg", "sbn", "sbx", "qix", "qpj")
OWNERS = WORLD_FILES | {AUXILIARY: None, SYSTEM: None} | dict.fromkeys(OF_SHAPEFILES, (SHAPES,))
ENDINGS = tuple(f".{ending}".encode() for ending in OWNERS)
OWNER = re.compile(rb"(?!.*\.pdf\Z)(?:.*\.shp\Z|.*" + SCAN.pattern + rb")", re.I | re.DOTALL)
MOST_BYTES = 20_000_000


def ending_of(path: bytes | Path) -> str | None:
    """That of a companion, or None for any other file."""
    name = os.fsencode(path).lower()
    return next((e[1:].decode() for e in ENDINGS if name.endswith(e)), None)


def owners_by_name(paths: Collection[bytes]) -> dict[bytes, list[bytes]]:
    """Each companion, with the files that it is for. None of them is a document.

    One that has lost its file holds nothing to search for, except a table of attributes.
    """
    candidates = [path for path in paths if path.lower().endswith(ENDINGS)]
    named = defaultdict(list)
    for path in filter(OWNER.match, paths) if candidates else ():
        folder, name = folder_and_name(path)
        stem, _, kind = name.rpartition(".")
        for prefix in (name, stem):
            named[folder, prefix].append((path, kind))
    found = {}
    for path in candidates:
        (folder, name), ending = folder_and_name(path), ending_of(path) or ""
        kinds, alike = OWNERS[ending], named.get((folder, name.removesuffix(f".{ending}")), ())
        owners = [owner for owner, kind in alike if not kinds or kind in kinds]
        if owners or ending != TABLE:
            found[path] = owners
    return found


def companions_by_owner(owners: Mapping[bytes, list[bytes]]) -> dict[bytes, list[bytes]]:
    companions = defaultdict(list)
    for path, own in owners.items():
        for owner in own:
            companions[owner].append(path)
    return dict(companions)


def companion(companions: Sequence[Path], *endings: str) -> Path | None:
    """The one with the first of these endings."""
    return next((path for one in endings for path in companions if ending_of(path) == one), None)


def bytes_of(path: Path) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it has over {MOST_BYTES / 1e6:g} MB")
    return path.read_bytes()


def text_of(path: Path) -> str:
    return decoded(bytes_of(path), DATA_ENCODINGS)
