"""Finds the words of one page in hOCR, ALTO or PAGE, with boxes in the file's own units."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from outcrop.enricher import Box

type Element = etree._Element
NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")
HOCR_WORDS = {"ocrx_word", "ocr_word"}


class Piece(NamedTuple):
    """A word, or the words or lines that share one box."""

    text: str
    box: Box | None


class MarkedPage(NamedTuple):
    size: tuple[float, float] | None
    lines: list[list[Piece]]


def marked_page(page: Element) -> MarkedPage:
    if "ocr_page" in classes_of(page):
        box = _hocr_box(page)
        return MarkedPage(_size(box[2:] if box else []), list(_hocr_lines(page)))
    if page.find(".//{*}TextBlock") is not None:
        return MarkedPage(_size(_numbers(page, "WIDTH", "HEIGHT")), list(_alto_lines(page)))
    size = _size(_numbers(page, "imageWidth", "imageHeight"))
    return MarkedPage(size, list(_page_lines(page)))


def classes_of(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _hocr_lines(element: Element) -> Iterator[list[Piece]]:
    """Engines name their lines in many ways, so a line is whatever holds words, or bare text."""
    parts = list(_hocr_parts(element))
    if not parts:
        own = (_spaced(text) if isinstance(text, str) else "\n" for text in _texts(element))
        yield [Piece("".join(own), _nearest(element, _hocr_box))]
    elif all(classes_of(part) & HOCR_WORDS for part in parts):
        words = [Piece(_hocr_word(part), _hocr_box(part)) for part in parts]
        yield _line(words, _nearest(element, _hocr_box))
    else:
        for part in parts:
            yield from _hocr_lines(part)


def _hocr_parts(element: Element) -> Iterator[Element]:
    for child in element:
        kinds = {name for name in classes_of(child) if name.startswith("ocr")}
        if kinds - {"ocrx_cinfo", "ocr_cinfo", "ocr_glyph"}:
            yield child
        else:
            yield from _hocr_parts(child)


def _hocr_word(word: Element) -> str:
    # Tesseract may set each letter on a line of its own, and add the letters that it rejected.
    texts = word.xpath(".//text()[not(ancestor::*[contains(@id, 'choice')] or ancestor::del)]")
    return _spaced("".join(text for text in texts if not text.isspace()))


def _texts(element: Element) -> list[str | Element]:
    return element.xpath(".//text()[not(ancestor::del)] | .//br")


def _hocr_box(element: Element) -> Box | None:
    found = re.search(r"(?:^|;)\s*bbox ([^;]*)", element.get("title", ""))
    return _around(found[1] if found else "")


def _alto_lines(page: Element) -> Iterator[list[Piece]]:
    for line in page.iter("{*}TextLine"):
        words: list[Piece] = []
        for word in line.iter("{*}String", "{*}HYP"):
            if etree.QName(word).localname == "String":
                words.append(Piece(_spaced(word.get("CONTENT", "")), _alto_box(word)))
            elif words:
                words[-1] = words[-1]._replace(text=words[-1].text.removesuffix("-") + "-")
        yield _line(words, _nearest(line, _alto_box))


def _alto_box(element: Element) -> Box | None:
    if numbers := _numbers(element, "HPOS", "VPOS", "WIDTH", "HEIGHT"):
        x, y, width, height = numbers
        return x, y, x + abs(width), y + abs(height)
    polygon = element.find("{*}Shape/{*}Polygon")
    return None if polygon is None else _around(polygon.get("POINTS", ""))


def _page_lines(page: Element) -> Iterator[list[Piece]]:
    places = {name: place for place, name in enumerate(_reading_order(page))}

    def place_of(region: Element) -> float:
        return min(places.get(one.get("id"), math.inf) for one in (region, *region.iterancestors()))

    for region in sorted(page.iter("{*}TextRegion", "{*}TableCell"), key=place_of):
        lines = []
        for line in region.iterfind("{*}TextLine"):
            words = [Piece(_page_text(one), _page_box(one)) for one in line.iterfind("{*}Word")]
            whole, box = _page_text(line), _nearest(line, _page_box)
            # People correct a line's text, and leave its words as they were.
            agree = "".join(whole.split()) in ("", "".join(word.text for word in words))
            lines.append(_line(words, box) if agree else [Piece(whole, box)])
        if any(word.text for line in lines for word in line):
            yield from lines
        elif not any(map(_page_text, region.iterfind("{*}TextRegion"))):
            yield [Piece(_page_text(region), _page_box(region))]


def _reading_order(page: Element) -> Iterator[str]:
    pending = page.findall("{*}ReadingOrder")
    while pending:
        group = pending.pop()
        yield from filter(None, [group.get("regionRef")])
        pending += sorted(group, key=lambda one: _numbers(one, "index"))[::-1]


def _page_text(element: Element) -> str:
    readings = sorted(element.iterfind("{*}TextEquiv"), key=lambda one: _numbers(one, "index"))
    texts = (one.findtext("{*}Unicode") or one.findtext("{*}PlainText") for one in readings)
    return next(filter(None, texts), "").strip()


def _page_box(element: Element) -> Box | None:
    if (outline := element.find("{*}Coords")) is None:
        return None
    return _around(outline.get("points") or " ".join(f"{p.get('x')},{p.get('y')}" for p in outline))


def _line(words: list[Piece], box: Box | None) -> list[Piece]:
    if all(word.box for word in words):
        return words
    return [Piece(" ".join(word.text for word in words), box)]


def _nearest(element: Element, box_of: Callable[[Element], Box | None]) -> Box | None:
    return box_of(element) or next(filter(None, map(box_of, element.iterancestors())), None)


def _around(points: str) -> Box | None:
    numbers = list(map(float, NUMBER.findall(points)))
    xs, ys = numbers[::2], numbers[1::2]
    return (min(xs), min(ys), max(xs), max(ys)) if len(ys) > 1 else None


def _numbers(element: Element, *names: str) -> list[float]:
    found = [NUMBER.match(element.get(name, "")) for name in names]
    return [float(one[0]) for one in found if one] if all(found) else []


def _size(sides: Sequence[float]) -> tuple[float, float] | None:
    return (sides[0], sides[1]) if sides and min(sides) > 0 else None


def _spaced(text: str) -> str:
    return re.sub(r"\s+", " ", text)
