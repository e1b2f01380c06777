"""Plain text, data files and GIS files."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ingest.readers.data_files import condensed, lines_of
from ingest.readers.georeference.placing import CompanionReader, PlacedSource
from ingest.readers.gis import TEXTUAL, GisSource, gis_format
from ingest.readers.pagination import FlowingText
from ingest.readers.transcripts.pairing import head_of
from outcrop.enricher import Source
from outcrop.errors import UnreadableFile
from outcrop.model.messages import Message
from outcrop.model.reasons import DAMAGED
from outcrop.text.decoding import DATA_ENCODINGS, PROSE_ENCODINGS, decoded
from outcrop.text.tables import separator_of

PROSE_SUFFIXES = {".txt", ".text", ".md", ".rst"}
DATA_SUFFIXES = {".csv", ".tsv", ".tab", ".prn", ".dat", ".log", ".asc", ".xyz", ".las", ".ags", ".gef"}  # fmt: skip
NEVER_REFORMATTED = {".tsv", ".md", ".rst", ".log", ".json"}
CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0b\x0e-\x1f\ufffe\uffff]")
"""With the colour codes of logs."""
MARKUP = re.compile(
    r"\A\s*(?:<[?!a-z]|\{\\rtf|%!|From[: ])|<html|^(?:Received|Message-ID|MIME-Version):",
    re.IGNORECASE | re.MULTILINE,
)
DECIMAL_COMMAS = re.compile(r"\d,\d+ +-?\d+,\d")
TABLE_SAMPLE, LEAST_TABLE_ROWS, LEAST_REGULAR_SHARE = 20_000, 11, 0.8


class TextReader(CompanionReader):
    # A fingerprint holds no name, so at one of Tika's versions its results would count as ours.
    name, version, priority = "text", 3, -90

    def accepts(self, path: Path, head: bytes) -> bool:
        """Tika decides on any other file, and hands back what is text after all."""
        if gis_format(path, head):
            return True
        if path.suffix.lower() not in PROSE_SUFFIXES | DATA_SUFFIXES:
            return False
        start = decoded(head, DATA_ENCODINGS)
        is_binary = len(CONTROL.findall(start)) > 2 + 0.01 * len(start)
        return not is_binary and not MARKUP.search(start)

    def open(self, path: Path, companions: Sequence[Path] = ()) -> Source:
        if kind := gis_format(path, head_of(path)):
            try:
                return GisSource(path, kind, companions, self.settings)
            except UnreadableFile:
                if kind not in TEXTUAL:
                    raise
                return DamagedText(path, kind)
        return read_text_file(path)


class DamagedText(FlowingText, PlacedSource):
    """A GIS file that has to be read as plain text."""

    def __init__(self, path: Path, kind: str) -> None:
        super().__init__(_text_of(path))
        self._kind = kind

    @property
    def problems(self) -> list[Message]:
        return [Message.of("georeference_damaged", name=self._kind, reason=DAMAGED)]


def read_text_file(path: Path) -> Source:
    return FlowingText(_text_of(path))


def _text_of(path: Path) -> str:
    suffix = path.suffix.lower()
    is_prose = not suffix or suffix in PROSE_SUFFIXES
    text = decoded(path.read_bytes(), PROSE_ENCODINGS if is_prose else DATA_ENCODINGS)
    separator = None if suffix in NEVER_REFORMATTED else _table_separator(text[:TABLE_SAMPLE])
    text = CONTROL.sub(lambda found: " " * len(found[0]), condensed(text))
    return _with_tabs(text, separator) if separator else text


def _table_separator(sample: str) -> str | None:
    """Only if most rows have the same number of cells, or several cells stand in quotes."""
    separator = separator_of(sample)
    sign = re.escape(separator)
    if len(re.findall(rf'{sign}"[^"]*"(?={sign})', sample)) >= LEAST_TABLE_ROWS:
        return separator
    if separator == "," and DECIMAL_COMMAS.search(sample):
        return None
    widths = Counter(map(len, csv.reader(lines_of(sample), delimiter=separator)))
    rows = max((count for width, count in widths.items() if width > 1), default=0)
    is_table = rows >= max(LEAST_TABLE_ROWS, LEAST_REGULAR_SHARE * (widths.total() - widths[0]))
    return separator if is_table else None


def _with_tabs(text: str, separator: str) -> str:
    """As Tika gives a table. Search would take 7,12.5 in KB-7,12.5 for one number."""
    rows = csv.reader(lines_of(text), delimiter=separator)
    return "".join("\t" + "\t".join(cells) + "\n" for cells in rows)
