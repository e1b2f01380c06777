"""Tells a transcript from other files, and which scan it is for."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from outcrop.model.paths import display_path, folded

Format = Literal["hocr", "xml"]
ENDINGS = (b".hocr", b".alto", b".xml", b".html", b".htm", b".xhtml")
SCAN = re.compile(rb"\.(?:pdf|tiff?|jpe?g|png|jp2|jpx|j2k|gif|bmp|webp)\Z", re.IGNORECASE)
HEAD_BYTES = 32_768
_PROLOGUE = rb"[^<]{0,4}(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?>)*+"
# The root decides, since a metadata sidecar may well quote such markup.
ALTO_OR_PAGE = re.compile(
    _PROLOGUE + rb"<(?:\w+:)?(?:PcGts\b|alto\b(?:[^>]*xmlns|.*<(?:Description|Layout)\b))",
    re.DOTALL,
)
HOCR = re.compile(
    _PROLOGUE + rb"""(?=<(?:html|head|body|div)\b).*\sclass\s*=\s*["']?(?:[\w-]+ )*ocr_page\b""",
    re.DOTALL | re.IGNORECASE,
)


def head_of(path: Path) -> bytes:
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
        return file.read(HEAD_BYTES)


def format_of(path: Path, head: bytes) -> Format | None:
    """An ending that only transcripts have counts whatever the file holds."""
    head = head.replace(b"\0", b"")  # of UTF-16
    if ALTO_OR_PAGE.match(head):
        return "xml"
    if HOCR.match(head) or path.suffix.lower() == ".hocr":
        return "hocr"
    return "xml" if path.suffix.lower() == ".alto" else None


def scans_by_name(paths: Collection[bytes]) -> dict[bytes, list[bytes]]:
    """For each file that may be a transcript, the scans whose name or stem best begins its name."""
    candidates = [path for path in paths if path.lower().endswith(ENDINGS)]
    if not candidates:
        return {}
    scans = defaultdict(list)
    for path in filter(SCAN.search, paths):
        folder, name = folder_and_name(path)
        for prefix in (name, name.rpartition(".")[0]):
            scans[folder, prefix].append(path)
    found = {}
    for path in candidates:
        folder, name = folder_and_name(path)
        while name := name.rpartition(".")[0]:
            if (folder, name) in scans:
                found[path] = scans[folder, name]
                break
    return found


def folder_and_name(path: bytes) -> tuple[bytes, str]:
    folder, _, name = path.rpartition(b"/")
    return folder, name.decode().lower() if name.isascii() else folded(display_path(name))
