"""The public pages, with the boxes of their tables, that the finder learns from."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2 as pdfium

from enrichers.layout.level_page import LevelPage, level_pages, with_rules
from enrichers.tables.finding.graph import Sketch
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import Box, Page, PageEnricher
from training.figures.exports import is_held_out, read_export, source_document
from training.figures.sources import typed_figures
from training.tables import icdar
from training.tables.mosaics import OUTSIDE, Example

ARCHIVE = tomllib.loads(Path(__file__).with_name("archive.toml").read_text("utf-8"))


class Labelled(NamedTuple):
    path: Path
    number: int
    boxes: list[Box]
    source: str
    """Pages of one source look alike, and so each counts for less."""


def read_page(chain: Chain, path: Path, number: int) -> Page:
    with closing(OpenFile(path, chain.readers)) as opened:
        page = Page(number, sheet=opened.sheet(number))
        for enricher in chain.enrichers.values():
            assert isinstance(enricher, PageEnricher)
            page.values.update(enricher.enrich(page))
        page.image  # noqa: B018  # rendered while the file is open
        return page


def labelled_pages(data: Path, scans: Path) -> Iterator[Labelled]:
    """Nothing that the benchmarks count as unseen. `scans` takes those of the ICDAR files."""
    for page in read_export(data / "layout", data):
        if not page.is_held_out and not any(page.source in name for name in ARCHIVE["unseen"]):
            boxes = [box for name, box in page.boxes if name == "table"]
            yield Labelled(page.path, 1, boxes, page.source)
    for path in typed_figures(data):
        if path.parent.name != "table" and not is_held_out(source_document(path)):
            yield Labelled(path, 1, [], path.parent.name)
    for document in icdar.documents(data, "tuning"):
        yield from _competition_pages(document, scans)
    yield from archive_pages(data, "training")


def archive_pages(data: Path, part: str) -> Iterator[Labelled]:
    for name, (first, last) in ARCHIVE[part].items():
        for number in range(first, last + 1):
            if (key := f"{name}@{number}") not in ARCHIVE["ambiguous"]:
                yield Labelled(
                    data / "archive" / name, number, ARCHIVE["tables"].get(key, []), name
                )


def _competition_pages(document: Path, scans: Path) -> Iterator[Labelled]:
    tables, scan = icdar.true_tables(document), icdar.scan_of(document, scans)
    for number, page in enumerate(pdfium.PdfDocument(document), 1):
        width, height = size = np.array(page.get_size())
        top = 0, page.get_mediabox()[3]  # also on a turned page, their y counts up to this
        corners = [
            np.array([cell.corners for cell in table.cells]).reshape(-1, 2) * (1, -1) + top
            for table in tables
            if table.page == number
        ]
        for path, skew in ((document, 0.0), (scan, icdar.scan_skew(document, number))):
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
            points = [(part @ turn[:, :2].T + turn[:, 2]) / size for part in corners]
            boxes = [(*part.min(axis=0), *part.max(axis=0)) for part in points]
            yield Labelled(path, number, boxes, document.name)


def examples_of(
    pages: list[Labelled], read: Callable[[Path, int], Page]
) -> tuple[list[Example], list[float]]:
    """With the weight of each."""
    alike = Counter((page.source, bool(page.boxes)) for page in pages)
    examples, weights = [], []
    for labelled in pages:
        page = read(labelled.path, labelled.number)
        for level in level_pages(page):
            # The layout looks for rules only where it sees cells, so the finder meets both cases.
            views = [level] if any(level.rules) else [level, with_rules(level, page)]
            for view in views:
                examples.append(Example(Sketch.of(view), _tables_of(view, labelled.boxes)))
                share = alike[labelled.source, bool(labelled.boxes)] ** -0.5 / len(views)
                weights.append(share if labelled.boxes else share * 0.7)
    return examples, weights


def _tables_of(page: LevelPage, tables: list[Box]) -> np.ndarray:
    boxes = np.array(page.frame.page_boxes([piece.box for piece in page.pieces]))
    middles, numbers = (boxes[:, :2] + boxes[:, 2:]) / 2, np.full(len(boxes), OUTSIDE)
    for number, box in enumerate(tables):
        numbers[((middles >= box[:2]) & (middles <= box[2:])).all(axis=1)] = number
    return numbers
