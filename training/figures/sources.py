"""The public pictures and pages that the shipped models learn from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from training.figures.exports import TypedPage, is_held_out, source_document

REGION_CLASSES = ("figure", "table")
Region = tuple[int, tuple[float, float, float, float]]  # class, box in pixels


@dataclass
class LabelledPage:
    image: Image.Image
    regions: list[Region]

    @classmethod
    def of(cls, page: TypedPage) -> LabelledPage:
        image = page.image
        width, height = image.size
        regions: list[Region] = [
            (int(name == "table"), (x0 * width, y0 * height, x1 * width, y1 * height))
            for name, (x0, y0, x1, y1) in page.boxes
        ]
        return cls(image, regions)


def typed_figures(data: Path) -> list[Path]:
    """Pictures in folders that are named by figure type."""
    return sorted((data / "figures").glob("*/*.jpg"))


def text_pages(data: Path) -> Iterator[Image.Image]:
    """Real pages that hold nothing but running text."""
    for path in sorted((data / "ocr").glob("*.jpg")):
        if "ehri" not in path.name:
            yield Image.open(path).convert("RGB")
    for path in sorted((data / "archive").glob("*.pdf")):
        if is_held_out(source_document(path.with_stem(path.stem.split("_", 1)[1]))):
            continue
        for page in pdfium.PdfDocument(path):
            drawn = sum(part.type != pdfium.raw.FPDF_PAGEOBJ_TEXT for part in page.get_objects())
            text = page.get_textpage().get_text_range()
            if drawn <= 2 and len(text) > 40 and sum(map(str.isdigit, text)) < 0.08 * len(text):
                pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                if next(pictures, None) is None:
                    yield page.render(scale=1.3).to_pil().convert("RGB")
