"""Finds what each page of a PDF needs in order to give the words that Outcrop has for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import pypdfium2 as pdfium

from ingest.readers.pdf_text import read_layer
from ingest.searchable.overlay import Overlay
from outcrop.enricher import Box, Line, Page, Word
from outcrop.store.archive.documents import StoredDocument

TURNED_SHARE = 0.9
UNMAPPED_SHARE = 0.1


class Change(NamedTuple):
    number: int
    overlay: Overlay
    has_old_text: bool
    replaces_visible_text: bool
    comes_last: bool
    """Whether most of the new words are read after those that the page shows."""
    turn: int
    """Of a page scanned sideways or upside down, whose text PDF readers would give backwards."""


def changes_to(pdf: Path, stored: StoredDocument, *, is_original: bool) -> Iterator[Change]:
    with closing(pdfium.PdfDocument(pdf)) as document:
        # The pages of a PDF's attachments follow its own, and stay in the attachments.
        for index in range(min(len(document), stored.page_count)):
            read = stored.page(index + 1)
            if any(line.words for line in read.lines):
                with closing(document[index]) as page:
                    change = _change(page, read, is_original)
                if change:
                    yield change


def _change(page: pdfium.PdfPage, read: Page, is_original: bool) -> Change | None:
    lines, layer = [line for line in read.lines if line.words], read_layer(page)
    is_mended = _counted(layer.lines) != _counted(lines)
    if is_original and read.values.get("source", "text") == "text" and not is_mended:
        return None
    has_old_text = bool(layer.lines or layer.unmapped)
    visible = read_layer(page, visible_only=True) if has_old_text else layer
    replaces = bool(_counted(visible.lines) - _counted(lines)) or visible.unmapped > UNMAPPED_SHARE
    if not (new := lines if replaces else _without(lines, visible.lines)):
        return None
    turn, words = Counter(line.turn for line in lines for _ in line.words).most_common(1)[0]
    is_turned = not visible.lines and words >= TURNED_SHARE * _counted(lines).total()
    overlay = Overlay(page.get_size(), new)
    last = _comes_last(new, lines)
    return Change(read.number, overlay, has_old_text, replaces, last, turn if is_turned else 0)


def _comes_last(new: Sequence[Line], lines: Sequence[Line]) -> bool:
    added, words = (
        {word for line in new for word in line.words},
        [w for line in lines for w in line.words],
    )
    return fmean(place for place, word in enumerate(words) if word in added) > len(words) / 2


def _counted(lines: Sequence[Line]) -> Counter[str]:
    return Counter(word.text for line in lines for word in line.words)


def _without(lines: Sequence[Line], visible: Sequence[Line]) -> list[Line]:
    """Word by word, since a line may join what is printed and what was read from a picture."""
    places: dict[str, list[Box]] = defaultdict(list)
    for line in visible:
        for text, box in line.words:
            places[text].append(box)

    def is_new(word: Word) -> bool:
        x0, y0, x1, y1 = word.box
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        return not any(b[0] <= x <= b[2] and b[1] <= y <= b[3] for b in places[word.text])

    rest = (Line(list(filter(is_new, words)), turn) for words, turn in lines)
    return [line for line in rest if line.words]
