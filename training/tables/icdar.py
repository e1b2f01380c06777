"""The documents of the ICDAR 2013 table competition, their cells, and scans made of them."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from lxml import etree
from PIL import Image, ImageFilter

SCAN_DPI, MOST_SKEW, NOISE = 200, 1.2, 10


@dataclass
class TrueCell:
    text: str
    rows: range
    columns: range
    corners: tuple[float, ...]
    """x1, y1, x2, y2 in points, from the bottom left."""


@dataclass
class TrueTable:
    page: int
    cells: list[TrueCell]


def documents(data: Path, part: str) -> list[Path]:
    """Every third file is `unseen`: nothing is trained or tuned on it. The others are `tuning`."""
    files = sorted((data / "tables/icdar2013").glob("*.pdf"))
    return [file for place, file in enumerate(files) if (place % 3 == 2) == (part == "unseen")]


def true_tables(document: Path) -> list[TrueTable]:
    """One for each region, since a table may be printed in several."""
    root = etree.parse(document.with_name(f"{document.stem}-str.xml"))
    return [
        TrueTable(int(region.get("page")), list(map(_cell, region.iter("cell"))))
        for region in root.iter("region")
    ]


def _cell(element: etree._Element) -> TrueCell:
    def span(axis: str) -> range:
        start = element.get(f"start-{axis}")
        return range(int(start), int(element.get(f"end-{axis}", start)) + 1)

    box = element.find("bounding-box")
    corners = tuple(float(box.get(edge).strip("ß")) for edge in ("x1", "y1", "x2", "y2"))
    return TrueCell(element.findtext("content") or "", span("row"), span("col"), corners)


def scan_skew(document: Path, page: int) -> float:
    """Degrees anticlockwise."""
    return random.Random(f"{document.name}@{page}").uniform(-MOST_SKEW, MOST_SKEW)


def scan_of(document: Path, folder: Path) -> Path:
    """A grey TIFF of JPEG pages, each slightly skewed, blurred and noisy."""
    target = folder / f"{document.stem}.tif"
    if target.exists():
        return target
    pages = []
    for number, page in enumerate(pdfium.PdfDocument(document), 1):
        image = page.render(scale=SCAN_DPI / 72, grayscale=True).to_pil()
        image = image.rotate(scan_skew(document, number), Image.Resampling.BICUBIC, fillcolor=255)
        grey = 15 + 0.9 * np.asarray(image.filter(ImageFilter.GaussianBlur(0.5)))
        grey += np.random.default_rng(number).normal(0, NOISE, grey.shape)
        pages.append(Image.fromarray(grey.clip(0, 255).astype(np.uint8)))
    first, *rest = pages
    dpi = SCAN_DPI, SCAN_DPI
    first.save(target, save_all=True, append_images=rest, compression="jpeg", quality=75, dpi=dpi)
    return target
