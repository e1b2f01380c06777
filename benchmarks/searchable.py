"""Searchable PDFs: the words that Poppler and PDFium find in them, in order, and their cost."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import pypdfium2 as pdfium

from benchmarks.reading import as_one_pdf, peer, transcribed
from ingest.loose_files import enrich_files
from ingest.searchable import write_searchable_pdf
from outcrop.chain import Chain
from outcrop.errors import UnreadableFile
from outcrop.settings import load_settings
from outcrop.store.archive.documents import StoredDocument

ENRICHERS = ["ocr", "hyphens"]


def extracted(pdf: Path) -> dict[str, list[str]]:
    """Each reader's text of each page."""

    def poppler(*options: str) -> list[str]:
        output = subprocess.check_output(["pdftotext", "-q", *options, pdf, "-"])
        return output.decode(errors="replace").split("\f")[:-1]

    with closing(pdfium.PdfDocument(pdf)) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    return {"poppler": poppler(), "poppler -raw": poppler("-raw"), "pdfium": pages}


def words(text: str) -> list[str]:
    """Without hyphens, since each reader treats those at a line's end in its own way."""
    return re.sub(r"[\x02\ufffe]|[-¬]\s*", "", text).split()


def in_order(wanted: list[str], found: list[str]) -> int:
    """The length of the longest common subsequence, with a row of its table in one integer."""
    places: dict[str, int] = {}
    for place, word in enumerate(wanted):
        places[word] = places.get(word, 0) | 1 << place
    row = full = (1 << len(wanted)) - 1
    for word in found:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(wanted) - row.bit_count()


def shares(texts: list[str], found: dict[str, list[str]]) -> dict[str, float]:
    wanted = list(map(words, texts))
    total = sum(map(len, wanted))
    return {"words": total} | {
        reader: round(sum(map(in_order, wanted, map(words, pages))) / total, 4)
        for reader, pages in found.items()
    }


def made_searchable(files: list[Path], work: Path) -> Iterator[tuple[StoredDocument, Path, float]]:
    """Each document, its searchable PDF, and the seconds that writing it took."""
    settings = load_settings(work / "data")
    chain = Chain.load(settings, ENRICHERS)
    for file, stored in enrich_files(settings, chain, iter(files), ENRICHERS):
        if isinstance(stored, UnreadableFile):
            raise stored
        target, started = work / f"{file.name}.searchable.pdf", time.process_time()
        write_searchable_pdf(chain, file, stored, target)
        yield stored, target, time.process_time() - started


def _truths(files: list[Path]) -> list[str]:
    return [file.with_suffix(".gt.txt").read_text() for file in files]


def ours(files: list[Path], work: Path) -> dict[str, Any]:
    """Against the words that Outcrop has read, and against the transcription."""
    read, size = [], 0
    found: dict[str, list[str]] = {}
    for stored, pdf, _ in made_searchable(files, work):
        read.append("\n".join(line.text for line in stored.page(1).lines))
        size += pdf.stat().st_size
        for reader, pages in extracted(pdf).items():
            found.setdefault(reader, []).extend(pages)
    return {
        "pages": len(files),
        "of_its_own_words": shares(read, found),
        "of_the_transcription": shares(_truths(files), found),
        "size_to_originals": round(size / sum(file.stat().st_size for file in files), 3),
    }


def order(data: Path, work: Path) -> dict[str, Any]:
    tuning, unseen = transcribed(data)
    return {"tuning": ours(tuning, work), "unseen": ours(unseen, work)}


def ocrmypdf(data: Path, work: Path) -> dict[str, Any]:
    _, files = transcribed(data)
    _, read = peer(files, work)
    found = extracted(work / "out.pdf")
    return {
        "of_its_own_words": shares(read[: len(files)], found),
        "of_the_transcription": shares(_truths(files), found),
    }


def speed(data: Path, work: Path) -> dict[str, Any]:
    """Processor seconds by number of pages, for writing alone."""
    seconds = {}
    for times in (1, 10):
        bound = as_one_pdf(transcribed(data)[1][:10] * times, work)
        for stored, _, taken in made_searchable([bound], work):
            seconds[str(stored.page_count)] = round(taken, 2)
    return seconds


PARTS = {"order": order, "ocrmypdf": ocrmypdf, "speed": speed}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as work:
            click.echo(json.dumps({part: PARTS[part](data, Path(work))}))


if __name__ == "__main__":
    main()
