"""Makes a searchable PDF from the words that the chain has already read."""

import io
import os
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import img2pdf
import ocrmypdf
import pikepdf
import pypdfium2 as pdfium
from PIL import Image

from ingest.readers.opening import OpenFile
from ingest.readers.pdf_text import read_layer
from ingest.searchable import plugin
from outcrop.chain import Chain
from outcrop.chain.results import pack
from outcrop.enricher import Line, Sheet
from outcrop.errors import BadInput, UnreadableFile
from outcrop.runtime.services.programs import TESSERACT
from outcrop.store.archive.documents import StoredDocument

LARGEST_INCHES = 199
"""PDF viewers show no larger page."""


def write_searchable_pdf(chain: Chain, source: Path, stored: StoredDocument, target: Path) -> None:
    settings = chain.readers[0].settings
    with tempfile.TemporaryDirectory() as scratch, closing(OpenFile(source, chain.readers)) as file:
        plain, done = Path(scratch, "plain.pdf"), Path(scratch, "done.pdf")
        if file.reader == "pdf":
            _normalise(source, settings.passwords, plain)
        else:
            _bind_pages(file, plain)
        pages = _write_words(stored, plain, Path(scratch))
        if pages:
            # OCRmyPDF checks for the program even when another engine reads.
            programs = TESSERACT.install(settings.cache) / "bin"
            if str(programs) not in os.environ["PATH"]:
                os.environ["PATH"] += f"{os.pathsep}{programs}"
            ocrmypdf.ocr(
                plain, done, plugins=[plugin.__name__], mode="redo", output_type="pdf",
                pages=",".join(map(str, pages)), optimize=0, progress_bar=False, use_threads=True,
                jobs=1, invalidate_digital_signatures=True, tagged_pdf_mode="ignore",
            )  # fmt: skip
        # With nothing to add, the original stays as it is, and so does its signature.
        shutil.copyfile(done if pages else source if file.reader == "pdf" else plain, target)


def _write_words(stored: StoredDocument, pdf: Path, folder: Path) -> list[int]:
    """Leaves, for the plugin, each page's lines that the PDF does not show as text itself."""
    numbers = []
    with closing(pdfium.PdfDocument(pdf)) as document:
        for number in range(1, stored.page_count + 1):
            read = stored.page(number)
            if read.values.get("source", "text") == "text":
                continue
            with closing(document[number - 1]) as page:
                shown = {_key(line) for line in read_layer(page, visible_only=True).lines}
                lines = [line for line in read.lines if _key(line) not in shown]
                words = pack({"size": page.get_size(), "lines": lines})
            plugin.words_file(folder, number).write_bytes(words)
            numbers.append(number)
    return numbers


def _key(line: Line) -> tuple[str, float]:
    _, top, _, _ = line.words[0].box
    return line.text, round(top, 2)


def _normalise(source: Path, passwords: list[str], target: Path) -> None:
    """Takes out what OCRmyPDF refuses (a password, a form) or would place words wrongly on."""
    for password in ("", *passwords):
        with suppress(pikepdf.PasswordError), pikepdf.open(source, password=password) as pdf:
            if "/AcroForm" in pdf.Root:
                pdf.generate_appearance_streams()
                pdf.flatten_annotations()
            if "/AcroForm" in pdf.Root:  # flattening leaves some forms
                del pdf.Root["/AcroForm"]
            for page in pdf.pages:
                visible = pikepdf.Rectangle(page.mediabox) & pikepdf.Rectangle(page.cropbox)
                page.mediabox = page.cropbox = visible.as_array()
            pdf.save(target)
            return
    raise UnreadableFile("The PDF needs a password.", "Add it to `passwords` in outcrop.toml.")


def _bind_pages(file: OpenFile, target: Path) -> None:
    with closing(pdfium.PdfDocument.new()) as bound:
        for number in range(1, file.page_count + 1):
            sheet = file.sheet(number)
            if sheet.size is None:
                raise BadInput(
                    "This file is text, not a scan, so it has no pages to make searchable.",
                    "Use the original, or its plain text.",
                )
            side = max(sheet.size)
            dpi = max(
                sheet.dpi if sheet.dpi and sheet.dpi > 100 else side / 11.7, side / LARGEST_INCHES
            )
            layout = img2pdf.get_fixed_dpi_layout_fun((dpi, dpi))
            with closing(
                pdfium.PdfDocument(img2pdf.convert(_encoded(sheet), layout_fun=layout))
            ) as one:
                bound.import_pages(one)
        bound.save(target)


def _encoded(sheet: Sheet) -> bytes:
    image, data = sheet.render(1), io.BytesIO()
    if image.mode == "L" and not any(image.histogram()[1:255]):
        image.convert("1", dither=Image.Dither.NONE).save(data, "TIFF", compression="group4")
    elif max(image.size) < 65_000:
        image.save(data, "JPEG", quality=90)
    else:
        image.save(data, "PNG")
    return data.getvalue()
