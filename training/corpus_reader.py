"""A reader plugin for the entries of a search set, which are known to be UTF-8 text."""

from pathlib import Path

from outcrop.enricher import Reader, Sheet, Source


class Entry(Source):
    page_count = 1

    def __init__(self, path: Path) -> None:
        self._text = path.read_text("utf-8")

    def sheet(self, number: int) -> Sheet:
        return Sheet(self._text)


class EntryReader(Reader):
    name, version = "corpus_entry", 1

    def accepts(self, path: Path, head: bytes) -> bool:
        return path.suffix == ".entry"

    def open(self, path: Path) -> Source:
        return Entry(path)
