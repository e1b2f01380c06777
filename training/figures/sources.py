"""The labelled pictures and pages, split by source document."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

REGION_CLASSES = ("figure", "table")
Region = tuple[int, tuple[float, float, float, float]]  # class, box in pixels


@dataclass
class LabelledPage:
    image: Image.Image
    regions: list[Region]
    subset: str = "composed"


def source_document(path: Path) -> str:
    """A key that is equal for `geo_carnian_p5.jpg` and `0412_carnian.jpg`."""
    if path.stem.startswith("unlv_"):
        return path.stem[:9]
    return re.sub(r"^(geo_|\d{4}_)|_p\d+$", "", path.stem)[:20].lower()


def is_held_out(path: Path) -> bool:
    return zlib.crc32(source_document(path).encode()) % 4 == 0


def typed_figures(data: Path) -> list[Path]:
    """Pictures in folders that are named by figure type."""
    return sorted((data / "figures").glob("*/*.jpg"))


def layout_pages(data: Path, *, held_out: bool) -> Iterator[LabelledPage]:
    coco = json.loads((data / "layout/annotations.json").read_text())
    for entry in coco["images"]:
        path = data / "layout" / entry["file_name"]
        if is_held_out(path) != held_out:
            continue
        regions: list[Region] = []
        for note in coco["annotations"]:
            if note["image_id"] == entry["id"]:
                x, y, width, height = note["bbox"]
                regions.append((note["category_id"] - 1, (x, y, x + width, y + height)))
        yield LabelledPage(Image.open(path).convert("RGB"), regions, entry["subset"])


def text_pages(data: Path) -> Iterator[Image.Image]:
    """Real pages that hold nothing but running text."""
    for path in sorted((data / "ocr").glob("*.jpg")):
        if "ehri" not in path.name:
            yield Image.open(path).convert("RGB")
    for path in sorted((data / "archive").glob("*.pdf")):
        if is_held_out(path.with_stem(path.stem.split("_", 1)[1])):
            continue
        for page in pdfium.PdfDocument(path):
            drawn = sum(part.type != pdfium.raw.FPDF_PAGEOBJ_TEXT for part in page.get_objects())
            text = page.get_textpage().get_text_range()
            if drawn <= 2 and len(text) > 40 and sum(map(str.isdigit, text)) < 0.08 * len(text):
                pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                if next(pictures, None) is None:
                    yield page.render(scale=1.3).to_pil().convert("RGB")
