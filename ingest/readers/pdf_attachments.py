"""The files inside a PDF: those of a portfolio, and those attached to it or pinned to a page."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pikepdf

from ingest.readers.attachments import natural, place_for
from ingest.readers.passwords import open_pdf

PRINTER_SETTINGS = ".joboptions"


def extract_attachments(path: Path, password: str | None, folder: str, most: int) -> list[Path]:
    """One more than `most` at the utmost, so that the caller can tell that there are too many."""
    paths: list[Path] = []
    # PDFium would have to parse every page to find the pinned ones. It opens some that this cannot.
    with (
        suppress(pikepdf.PdfError, pikepdf.PasswordError),
        open_pdf(path, [password or ""], inherit=False) as pdf,
    ):
        files = {stream.objgen: (name, stream) for name, stream in _embedded(pdf)}
        in_order = sorted(files.values(), key=lambda file: natural(file[0]))
        for index, (name, stream) in enumerate(itertools.islice(in_order, most + 1)):
            paths.append(target := place_for(folder, index, name))
            target.write_bytes(stream.read_bytes())
    return paths


def _embedded(pdf: pikepdf.Pdf) -> Iterator[tuple[str, pikepdf.Stream]]:
    notes = (page.get("/Annots") for page in pdf.pages)
    pinned = (
        note.get("/FS")
        for array in notes
        if isinstance(array, pikepdf.Array)
        for note in array.as_list()
        if isinstance(note, pikepdf.Dictionary)
    )
    for entry in (*(attached.obj for attached in pdf.attachments.values()), *pinned):
        if isinstance(entry, pikepdf.Dictionary) and isinstance(
            entry.get("/EF"), pikepdf.Dictionary
        ):
            name = str(entry.get("/UF", entry.get("/F", "")))
            stream = entry.EF.get("/F", entry.EF.get("/UF"))
            if isinstance(stream, pikepdf.Stream) and not name.endswith(PRINTER_SETTINGS):
                yield name, stream
