"""An OCRmyPDF plugin whose engine reads nothing: it hands over the words that Outcrop has."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from ocrmypdf import BoundingBox, OcrClass, OcrElement, OcrEngine, OrientationConfidence, hookimpl
from PIL import Image

from outcrop.chain.results import unpack

DPI = 288


def words_file(folder: Path, number: int) -> Path:
    return folder / f"{number}.words"


class KnownWords(OcrEngine):
    @staticmethod
    def version() -> str:
        return version("outcrop")

    @staticmethod
    def creator_tag(options: Any) -> str:
        return f"Outcrop {version('outcrop')}"

    def __str__(self) -> str:
        return "Outcrop"

    @staticmethod
    def languages(options: Any) -> set[str]:
        return set(options.languages)

    @staticmethod
    def get_orientation(input_file: Path, options: Any) -> OrientationConfidence:
        return OrientationConfidence(0, 0)

    @staticmethod
    def supports_generate_ocr() -> bool:
        return True

    @staticmethod
    def generate_hocr(*arguments: Any, **named: Any) -> None:
        raise TypeError("this engine answers through generate_ocr")

    generate_pdf = generate_hocr

    @staticmethod
    def generate_ocr(
        input_file: Path, options: Any, page_number: int = 0
    ) -> tuple[OcrElement, str]:
        found = unpack(words_file(Path(options.input_file).parent, page_number + 1).read_bytes())
        width, height = (points * DPI / 72 for points in found["size"])

        def element(kind: str, *box: float, **more: Any) -> OcrElement:
            x0, y0, x1, y1 = box
            bounds = BoundingBox(x0 * width, y0 * height, x1 * width, y1 * height)
            return OcrElement(kind, bounds, **more)

        lines = []
        for words, turn in found["lines"]:
            x0, y0, x1, y1 = zip(*(box for _, box in words))
            children = [element(OcrClass.WORD, *box, text=text) for text, box in words]
            box, angle = (min(x0), min(y0), max(x1), max(y1)), -turn % 360
            lines.append(element(OcrClass.LINE, *box, children=children, textangle=angle))
        page = element(OcrClass.PAGE, 0, 0, 1, 1, children=lines, dpi=DPI, page_number=page_number)
        return page, ""


@hookimpl
def get_ocr_engine() -> OcrEngine:
    return KnownWords()


@hookimpl
def rasterize_pdf_page(output_file: Path) -> Path:
    """The engine looks at no pixels, so none are rendered."""
    Image.new("RGB", (8, 8), "white").save(output_file, "PNG", dpi=(72, 72))
    return output_file
