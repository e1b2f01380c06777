"""Reads EGU abstracts from their PDFs, or from XML."""

import re
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from lxml import etree

from enrichers.hyphens import join_hyphens
from ingest.readers.pdf_text import read_layer

IDENTIFIER = re.compile(r"\bEGU(?:20)?(\d\d)-(?:A-)?0*(\d+)", re.IGNORECASE)
HEAD = re.compile(
    r"Geophysical Research Abs|EGU(\d|\s+General)|doi\.org|©|Creative Commons|Attribution \d|^SRef"
)
AFFILIATION = re.compile(r"^\(?\d{1,2}\)? ?(?=[^\W\d])|@")
TAGS = {
    "title": ("title", "article-title", "abstract_title"),
    "text": ("text", "abstract_text", "content", "body", "abstract"),
    "authors": ("author", "contrib"),
    "affiliations": ("affiliation", "aff"),
}


def identifier(found: re.Match[str]) -> str:
    return f"EGU20{found[1]}-{found[2]}"


def abstracts_in(file: Path) -> list[dict[str, Any]]:
    """Empty for a file that cannot be read."""
    try:
        read = [_from_pdf(file)] if file.suffix.lower() == ".pdf" else _from_xml(file)
    except pdfium.PdfiumError, etree.XMLSyntaxError:
        return []
    named = [(IDENTIFIER.search(f"{head} {file.name}"), parts) for head, parts in read]
    return [
        {"id": identifier(found), "year": 2000 + int(found[1]), **parts}
        for found, parts in named
        if found and parts["title"] and parts["text"]
    ]


def _from_pdf(file: Path) -> tuple[str, dict[str, Any]]:
    with closing(pdfium.PdfDocument(file)) as document:
        layers = [read_layer(page) for page in document]
    lines = [line.words for line in layers[0].lines] if layers else []
    texts = [" ".join(word.text for word in words) for words in lines]
    start = max((place + 1 for place, text in enumerate(texts[:7]) if HEAD.search(text)), default=0)
    # The title, the authors with their affiliations, and the text are set apart by size or by space.
    blocks: list[list[str]] = []
    last_top = last_size = 0.0
    for words, text in zip(lines[start:], texts[start:]):
        _, top, _, bottom = max(words, key=lambda word: len(word.text)).box
        size = bottom - top
        is_resized = len(blocks) == 1 and abs(size - last_size) > 0.1 * size
        if not blocks or is_resized or top - last_top > 1.55 * max(size, last_size):
            blocks.append([])
        blocks[-1].append(text)
        last_top, last_size = top, size
    blocks += [[], []]
    title, people, *body = blocks
    while body[1:] and body[0] and AFFILIATION.search(body[0][0]):
        people += body.pop(0)
    first = next(
        (place for place, text in enumerate(people) if place and AFFILIATION.search(text)), 1
    )
    names = re.sub(r"\([\d, ]+\)|\d", "", " ".join(people[:first]))
    affiliations = re.split(
        r"(?:^|\n|, (?=\())\(?\d{1,2}\)? ?(?=[^\W\d])", "\n".join(people[first:])
    )
    text = "\n".join(
        [*(line for block in body for line in block), *(layer.text for layer in layers[1:])]
    )
    return " ".join(texts[:start]), {
        "title": _flowed("\n".join(title)),
        "authors": [name.strip() for name in re.split(r",|\band\b", names) if name.strip()],
        "affiliations": list(filter(None, map(_flowed, affiliations))),
        "text": _flowed(text.partition("How to cite:")[0]),
    }


def _from_xml(file: Path) -> list[tuple[str, dict[str, Any]]]:
    root = etree.fromstring(file.read_bytes(), etree.XMLParser(resolve_entities=False))

    def inside(element: Any, part: str) -> list[Any]:
        found = (list(element.iterdescendants(f"{{*}}{tag}")) for tag in TAGS[part])
        return next(filter(None, found), [])

    def text_of(element: Any) -> str:
        return _flowed(re.sub(r"</?\w+[^<>]*>", " ", " ".join(element.itertext())))

    entries = [
        child
        for child in root.iterchildren("{*}*")
        if inside(child, "title") and inside(child, "text")
    ]
    return [
        (
            etree.tostring(entry, encoding="unicode"),
            {part: " ".join(map(text_of, inside(entry, part)[:1])) for part in ("title", "text")}
            | {
                part: list(map(text_of, inside(entry, part)))
                for part in ("authors", "affiliations")
            },
        )
        for entry in entries or [root]
    ]


def _flowed(text: str) -> str:
    return " ".join(join_hyphens(text).split())
