"""Writes pages of the archive with their figures' boxes, as CVAT reads them."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

from lxml import etree

from enrichers.figures.finder import FIGURES
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.store.archive.documents import StoredDocument
from training.figures.exports import TypedPage

SIDE = 1600


def page_images(
    chain: Chain, documents: Iterable[StoredDocument], folder: Path, *, annotated: bool
) -> Iterator[TypedPage]:
    """The pages that people have annotated, or else all that have a figure."""
    folder.mkdir(parents=True, exist_ok=True)
    for stored in documents:
        by_page = {
            page: list(own) for page, own in groupby(stored.items(FIGURES), lambda f: f.page)
        }
        numbers = [n for n in (stored.entered_items(FIGURES) if annotated else by_page) if n]
        if not numbers or not (original := stored.original()):
            continue
        with closing(OpenFile(original, chain.readers)) as file:
            for number in numbers:
                if (sheet := file.sheet(number)).size:
                    path = folder / f"{stored.id}_p{number}.jpg"
                    sheet.render(min(SIDE / max(sheet.size), 2)).save(path, quality=90)
                    boxes = [(str(figure.type), figure.box) for figure in by_page.get(number, [])]
                    yield TypedPage(path, boxes, stored.id)


def write_cvat(pages: Iterable[TypedPage], types: list[str], file: Path) -> int:
    root = etree.Element("annotations")
    etree.SubElement(root, "version").text = "1.1"
    labels = etree.SubElement(etree.SubElement(etree.SubElement(root, "meta"), "task"), "labels")
    for name in types:
        etree.SubElement(etree.SubElement(labels, "label"), "name").text = name
    count = 0
    for count, page in enumerate(pages, 1):
        size = page.image.size
        about = {"id": count - 1, "name": page.path.name, "width": size[0], "height": size[1]}
        image = etree.SubElement(root, "image", {name: str(value) for name, value in about.items()})
        for name, box in page.boxes:
            edges = zip(
                ("xtl", "ytl", "xbr", "ybr"), (f"{e * s:.2f}" for e, s in zip(box, size * 2))
            )
            etree.SubElement(image, "box", dict(edges), label=name, occluded="0", source="auto")
    file.write_bytes(
        etree.tostring(root, pretty_print=True, xml_declaration=True, encoding="utf-8")
    )
    return count
