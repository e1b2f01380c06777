"""Makes a searchable PDF from the words that the chain has already read."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pikepdf

from ingest.readers.opening import OpenFile
from ingest.readers.passwords import known_passwords
from ingest.readers.pdf import PdfReader
from ingest.searchable.binding import bind_sheets
from ingest.searchable.changes import Change, changes_to
from ingest.searchable.old_text import OldText
from ingest.searchable.overlay import write_overlays
from ingest.searchable.unlocking import SIGNATURE_LOST, needs_password, shown_area, unlock
from outcrop.chain import Chain
from outcrop.errors import UnreadableFile
from outcrop.store.archive.documents import StoredDocument


def write_searchable_pdf(
    chain: Chain, source: Path, stored: StoredDocument, target: Path
) -> str | None:
    """Returns a warning, if there is one."""
    with tempfile.TemporaryDirectory() as scratch, closing(OpenFile(source, chain.readers)) as file:
        plain, words, done = (Path(scratch, f"{name}.pdf") for name in ("plain", "words", "done"))
        is_pdf, was_signed = file.reader == PdfReader.name, False
        if is_pdf:
            was_signed = unlock(source, known_passwords(chain.readers[0].settings), plain)
        else:
            bind_sheets(source, file, plain)
        if not (changes := list(changes_to(plain, stored, is_original=is_pdf))):
            # With nothing to add, an original that all can open stays as it is, with its signature.
            is_kept = is_pdf and not needs_password(source)
            shutil.copyfile(source if is_kept else plain, target)
            return SIGNATURE_LOST if was_signed and not is_kept else None
        write_overlays([change.overlay for change in changes], words)
        try:
            _apply(changes, plain, words, done)
        except pikepdf.PikepdfError as error:
            raise UnreadableFile.coded("pdf_damaged") from error
        shutil.copyfile(done, target)
    return SIGNATURE_LOST if was_signed else None


def _apply(changes: list[Change], plain: Path, words: Path, target: Path) -> None:
    with pikepdf.open(plain) as pdf, pikepdf.open(words) as overlays:
        pages, old_text = list(pdf.pages), OldText(pdf)
        for change, overlay in zip(changes, overlays.pages, strict=True):
            page = pages[change.number - 1]
            if change.has_old_text:
                old_text.remove(page, visible_too=change.replaces_visible_text)
            add = (
                page.add_overlay if change.comes_last and _is_balanced(page) else page.add_underlay
            )
            add(overlay, shown_area(page))
            if change.turn:
                page.rotate(-change.turn, relative=True)
        pdf.save(target)


def _is_balanced(page: pikepdf.Page) -> bool:
    """A graphics state that the page never restores would move whatever is drawn after it."""
    steps = [str(step.operator) for step in pikepdf.parse_content_stream(page, "q Q")]
    return steps.count("q") == steps.count("Q")
