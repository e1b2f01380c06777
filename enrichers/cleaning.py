"""Text for the models. Keyword search does not use it, and so keeps every word."""

import re
from collections import Counter
from collections.abc import Sequence

from outcrop.enricher import Data, Document, DocumentEnricher

EDGE_LINES = 3
HEAD_PAGES = 3
REPEATED = re.compile(r"(?<!\S)(\S+)((?:\s+\1){1})(?:\s+\1)+(?!\S)", re.IGNORECASE)
STUTTER = re.compile(r"([^\W\d])\1{3}")
LEADERS = re.compile(r"([._=\-–—*·] ?)\1{2,}")


def clean_pages(pages: Sequence[str]) -> list[str]:
    cleaned = (
        "\n".join(filter(None, map(_without_debris, lines))) for lines in _without_heads(pages)
    )
    return [REPEATED.sub(r"\1\2", text) for text in cleaned]


def _without_heads(pages: Sequence[str]) -> list[list[str]]:
    """A line at the edge of several pages, page numbers aside, stays only where it first stands."""
    lines = [[line for line in page.splitlines() if line.strip()] for page in pages]
    counts = Counter(head for page in lines for head in set(_edges(page).values()))
    seen: set[str] = set()
    kept = []
    for page in lines:
        heads = {place: head for place, head in _edges(page).items() if counts[head] >= HEAD_PAGES}
        kept.append([line for place, line in enumerate(page) if heads.get(place) not in seen])
        seen.update(heads.values())
    return kept


def _edges(lines: list[str]) -> dict[int, str]:
    return {
        place: re.sub(r"[\W\d]+", "", line.casefold())
        for place, line in enumerate(lines)
        if place < EDGE_LINES or place >= len(lines) - EDGE_LINES
    }


def _without_debris(line: str) -> str:
    words = [word for word in LEADERS.sub(" ", line).split() if not _is_debris(word)]
    # Scripts without spaces have few, long words; specks have many short ones.
    return " ".join(words) if any(sum(map(str.isalpha, word)) > 2 for word in words) else ""


def _is_debris(word: str) -> bool:
    return sum(map(str.isalnum, word)) * 2 < len(word) or bool(STUTTER.search(word))


class Cleaning(DocumentEnricher):
    """`clean_text`: each page without running heads, stutter and OCR debris."""

    name, version = "cleaning", 1
    requires = {"text"}
    provides = {"clean_text": Data(list[str], shown=False)}

    def enrich(self, document: Document) -> dict[str, list[str]]:
        return {"clean_text": clean_pages([page.text for page in document.pages])}
