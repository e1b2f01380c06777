"""Reads any file as UTF-8 text, so that quick tests need no Tika."""

import tempfile
import zipfile
from pathlib import Path

from outcrop import Reader, Sheet, Source, UnreadableFile


class Pages(Source):
    def __init__(self, text):
        self.pages = text.split("\f")
        self.page_count = len(self.pages)

    def sheet(self, number):
        return Sheet(self.pages[number - 1])


class PlainReader(Reader):
    name, version, priority = "plain", 1, -50

    def accepts(self, path, head):
        return True

    def open(self, path):
        if zipfile.is_zipfile(path):
            source = Pages("Packed files")
            source.folder = tempfile.TemporaryDirectory()
            zipfile.ZipFile(path).extractall(source.folder.name)
            source.attachments = list(Path(source.folder.name).iterdir())
            return source
        text = path.read_bytes().decode(errors="replace")
        if text.startswith("DAMAGED"):
            raise UnreadableFile("It is damaged.", "Copy it again.")
        return Pages(text)
