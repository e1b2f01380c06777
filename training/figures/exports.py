"""Labelled pages, from a CVAT, COCO or YOLO export."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from lxml import etree
from PIL import Image

from outcrop.enricher import Box
from outcrop.errors import BadInput
from outcrop.text.decoding import decoded

IMAGES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp")


@dataclass
class TypedPage:
    path: Path
    boxes: list[tuple[str, Box]]
    source: str
    """The document that it is a page of."""
    about: dict[str, Any] = field(default_factory=dict)
    """What else a COCO file says of the image, such as its `annotated_classes`."""

    @property
    def image(self) -> Image.Image:
        try:
            with Image.open(self.path) as image:
                return image.convert("RGB")
        except OSError as error:
            raise BadInput(f"{self.path.name} is no image.", "Export it again.") from error

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.source)


def source_document(path: Path) -> str:
    """A key that is equal for `geo_carnian_p5.jpg` and `0412_carnian.jpg`."""
    if path.stem.startswith("unlv_"):
        return path.stem[:9]
    return re.sub(r"^(geo_|\d{4}_)|_p\d+$", "", path.stem)[:20].lower()


def is_held_out(source: str) -> bool:
    return zlib.crc32(source.encode(errors="replace")) % 4 == 0


def read_export(export: Path, scratch: Path, type_field: str | None = None) -> list[TypedPage]:
    """A folder, a ZIP file, or the annotation file within one. `type_field` is for COCO."""
    try:
        root, files = export.parent, [export]
        if zipfile.is_zipfile(export):
            with zipfile.ZipFile(export) as archive:
                archive.extractall(scratch / "export")
            export = scratch / "export"
        if export.is_dir():
            root, files = export, sorted(export.rglob("[!.]*"))
        elif root.name == "annotations":
            root = root.parent
        images = sorted(p for p in root.rglob("[!.]*") if p.suffix.lower() in IMAGES)
        for reader in (_cvat, _coco, _yolo):
            if pages := list(reader(files, images, type_field)):
                return pages
    except (OSError, ValueError, LookupError, TypeError, etree.LxmlError, yaml.YAMLError) as error:
        raise BadInput(f"{export.name} cannot be read: {error!r}.", "Export it again.") from error
    raise BadInput(
        f"{export.name} holds no labelled images.",
        "Export them with their images as CVAT for images 1.1, COCO or YOLO.",
    )


def _finder(images: list[Path]) -> Any:
    by_name: dict[str, list[Path]] = {}
    for image in images:
        by_name.setdefault(image.name, []).append(image)

    def find(name: str) -> Path:
        parts = name.replace("\\", "/").split("/")
        if not (named := by_name.get(parts[-1])):
            raise BadInput(f"The export lacks the image {name}.", "Export it with its images.")
        return max(named, key=lambda path: list(path.parts[-len(parts) :]) == parts)

    return find


def _page(
    path: Path, boxes: list[tuple[str, list[float]]], size: tuple[Any, Any], **about: Any
) -> TypedPage:
    sides = [float(side) for side in size] * 2
    fractions = [
        (name, tuple(min(max(e / s, 0), 1) for e, s in zip(box, sides))) for name, box in boxes
    ]
    kept: Any = [(name, b) for name, b in fractions if b[2] > b[0] and b[3] > b[1]]
    return TypedPage(path, kept, source_document(path), about)


def _cvat(files: list[Path], images: list[Path], _: str | None) -> Iterator[TypedPage]:
    find, parser = _finder(images), etree.XMLParser(resolve_entities=False)
    for file in (file for file in files if file.suffix == ".xml"):
        for image in etree.fromstring(file.read_bytes(), parser).iter("image"):
            boxes = [
                (box.get("label"), [float(box.get(edge)) for edge in ("xtl", "ytl", "xbr", "ybr")])
                for box in image.iter("box")
            ]
            yield _page(find(image.get("name")), boxes, (image.get("width"), image.get("height")))


def _coco(files: list[Path], images: list[Path], type_field: str | None) -> Iterator[TypedPage]:
    find = _finder(images)
    for coco in (
        json.loads(decoded(file.read_bytes())) for file in files if file.suffix == ".json"
    ):
        if "images" not in coco:
            continue
        names, boxes = (
            {entry["id"]: entry["name"] for entry in coco["categories"]},
            dict[Any, Any](),
        )
        for note in coco["annotations"]:
            x, y, width, height = note["bbox"]
            name = note.get(type_field) or names[note["category_id"]]
            boxes.setdefault(note["image_id"], []).append((name, [x, y, x + width, y + height]))
        for entry in coco["images"]:
            about = {name: entry[name] for name in ("subset", "annotated_classes") if name in entry}
            size = entry["width"], entry["height"]
            yield _page(find(entry["file_name"]), boxes.get(entry["id"], []), size, **about)


def _yolo(files: list[Path], images: list[Path], _: str | None) -> Iterator[TypedPage]:
    lists = [f for f in files if f.suffix in (".yaml", ".yml", ".names") or f.name == "classes.txt"]
    for listing in lists[:1]:
        text = decoded(listing.read_bytes())
        names = (
            yaml.safe_load(text)["names"]
            if listing.suffix in (".yaml", ".yml")
            else text.splitlines()
        )
        for image in images:
            apart = Path("/labels/".join(str(image).rsplit("/images/", 1)))
            labels = [file for p in (image, apart) if (file := p.with_suffix(".txt")).exists()]
            boxes = []
            for row in filter(
                None, map(str.split, decoded(labels[0].read_bytes()).splitlines() if labels else [])
            ):
                x, y, width, height = map(float, row[1:5])
                boxes.append(
                    (
                        names[int(row[0])].strip(),
                        [x - width / 2, y - height / 2, x + width / 2, y + height / 2],
                    )
                )
            yield _page(image, boxes, (1, 1))
