"""Takes pages from real documents, and has PP-OCR label their lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from enrichers.ocr.canvas import Canvas, resized
from enrichers.ocr.decoding import TOKEN, Reading
from enrichers.ocr.finding import STANDARD_SIDE, find_strips
from enrichers.ocr.networks import CORE_LOGIT, GRID, LineDetector, LineRecogniser
from enrichers.ocr.reading import read_thoroughly
from enrichers.ocr.recognition import ReadLine, StripReader
from enrichers.ocr.ribbon import ALPHABET, HEIGHT, ribbon_width
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import WHOLE_PAGE, Page, Picture
from outcrop.settings import Settings
from outcrop.text.lexicon import zipf

SCANNED_PAGES, DIGITAL_PAGES = 30, 4
"""The most from one document, so that none outweighs the others."""
LABELLING_SIDE = 1500
"""A coarser picture teaches where lines are, but PP-OCR reads it too poorly to label them."""
SURE, SURE_IF_KNOWN = 0.96, 0.8
FAINT_LOGIT = -5


def collect_pages(settings: Settings, documents: list[Path], material: Path) -> None:
    """Fills `pages/` for the detector and `lines/` for the recogniser. It resumes."""
    for folder in ("pages", "lines"):
        (material / folder).mkdir(parents=True, exist_ok=True)
    readers = Chain.load(settings, ["ocr"]).readers
    for document in documents:
        for page in _some_pages(OpenFile(document, readers)):
            name = f"{document.stem}-{page.number}"
            if (target := material / f"pages/{name}.webp").exists():
                continue
            canvas = Canvas(page, Picture(WHOLE_PAGE))
            if canvas.fits and canvas.page_side >= LABELLING_SIDE:
                _save_lines(settings, canvas, material / "lines", name)
            zoom = min(1.0, STANDARD_SIDE / canvas.page_side)
            small = canvas.pixels((0, 0, canvas.width, canvas.height), zoom)
            cv2.imwrite(str(target.with_suffix(".png")), teachers_marks(settings, small))
            cv2.imwrite(str(target), small, [cv2.IMWRITE_WEBP_QUALITY, 40])


def teachers_marks(settings: Settings, grey: np.ndarray) -> np.ndarray:
    """255 along the middle of a line, and 128 where there may be one."""
    padded = np.pad(grey, [(0, -side % GRID) for side in grey.shape], mode="edge")
    logits = LineDetector.of(settings).logits(padded)[: grey.shape[0], : grey.shape[1]]
    return np.select([logits > CORE_LOGIT, logits > FAINT_LOGIT], [255, 128]).astype(np.uint8)


def _some_pages(file: OpenFile) -> Iterator[Page]:
    try:
        is_scan = Picture(WHOLE_PAGE) in file.sheet(1).pictures
        count = min(file.page_count, SCANNED_PAGES if is_scan else DIGITAL_PAGES)
        for index in range(count):
            number = int((index + 0.5) * file.page_count / count) + 1
            if (sheet := file.sheet(number)).size:
                yield Page(number, sheet=sheet)
    finally:
        file.close()


def _save_lines(settings: Settings, canvas: Canvas, folder: Path, name: str) -> None:
    """One picture with the page's lines end to end in rows, and where each word is in it."""
    reader = StripReader(canvas, LineRecogniser.of(settings))
    lines = read_thoroughly(find_strips(canvas, LineDetector.of(settings)), reader, None)
    lines = [line for line in lines if any(map(_label, line.words))]
    if not lines:
        return
    widths = [ribbon_width(line.strip.length, line.strip.height) for line in lines]
    crops = [resized(reader.cut(line.strip), width, HEIGHT) for line, width in zip(lines, widths)]
    ribbon = np.pad(np.hstack(crops), ((0, 0), (0, -sum(widths) % 2048)), mode="edge")
    rows = np.vstack(np.hsplit(ribbon, ribbon.shape[1] // 2048))
    cv2.imwrite(str(folder / f"{name}.webp"), rows, [cv2.IMWRITE_WEBP_QUALITY, 60])
    labels = [_described(line, width) for line, width in zip(lines, widths)]
    (folder / f"{name}.json").write_text(json.dumps(labels))


def _described(line: ReadLine, width: int) -> dict[str, Any]:
    scale = width / line.strip.length
    words = [[round(w.start * scale), round(w.end * scale), _label(w)] for w in line.words]
    return {"width": width, "words": words}


def _label(word: Reading) -> str | None:
    """None where the teacher may well be wrong."""
    tokens = TOKEN.findall(word.text)
    is_known = bool(tokens) and all(len(t) > 2 and t.isalpha() and zipf(t) > 2 for t in tokens)
    is_sure = word.confidence > (SURE_IF_KNOWN if is_known else SURE)
    is_sure = is_sure and not any(map(_lacks_a_bar, tokens))
    return word.text if is_sure and set(word.text) <= set(ALPHABET) else None


def _lacks_a_bar(token: str) -> bool:
    """The teacher reads a worn e as c, and is sure of it."""
    mended = (token[:i] + "e" + token[i + 1 :] for i, letter in enumerate(token) if letter == "c")
    return len(token) > 2 and any(zipf(other) > zipf(token) + 1.5 for other in mended)
