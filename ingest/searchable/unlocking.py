"""Opens a PDF for change: without its password, its form and its signatures."""

from collections.abc import Sequence
from pathlib import Path

import pikepdf
from pikepdf import Dictionary, Name

from ingest.readers.passwords import open_pdf
from outcrop.errors import UnreadableFile

SIGNATURE_LOST = (
    "The original is digitally signed, and this searchable copy is not: "
    "adding text invalidates a signature. Keep the original as proof."
)
NOTE_POINTS = 24


def unlock(source: Path, passwords: Sequence[str], target: Path) -> bool:
    """Returns whether a signature was lost. The copy then says so itself, wherever it goes."""
    with _open(source, passwords) as pdf:
        was_signed = any(
            field.field_type == "/Sig" and isinstance(field.value, Dictionary)
            for field in pdf.acroform.fields
        )
        if Name.AcroForm in pdf.Root:  # what was typed into it becomes text of the page
            pdf.generate_appearance_streams()
            pdf.flatten_annotations()
            for page in pdf.pages:
                _drop_fields(page)
        for key in (Name.AcroForm, Name.Perms, Name.DSS):
            if key in pdf.Root:
                del pdf.Root[key]
        if was_signed:
            _attach_note(pdf, SIGNATURE_LOST)
        pdf.save(target)
    return was_signed


def needs_password(source: Path) -> bool:
    try:
        open_pdf(source, [""], inherit=False).close()
    except pikepdf.PasswordError:
        return True
    return False


def _open(source: Path, passwords: Sequence[str]) -> pikepdf.Pdf:
    try:
        return open_pdf(source, ["", *passwords])
    except pikepdf.PasswordError as error:
        raise UnreadableFile.coded("pdf_encrypted") from error
    except pikepdf.PdfError as error:
        raise UnreadableFile.coded("pdf_damaged") from error


def _drop_fields(page: pikepdf.Page) -> None:
    """Flattening leaves those that show nothing, as many signatures do."""
    if isinstance(annotations := page.obj.get(Name.Annots), pikepdf.Array):
        others = (one for one in annotations if isinstance(one, Dictionary))
        page.Annots = pikepdf.Array(one for one in others if one.get(Name.Subtype) != Name.Widget)


def _attach_note(pdf: pikepdf.Pdf, text: str) -> None:
    page = pdf.pages[0]
    shown = shown_area(page)
    corner = [shown.llx, shown.ury - NOTE_POINTS, shown.llx + NOTE_POINTS, shown.ury]
    note = Dictionary(
        Type=Name.Annot, Subtype=Name.Text, Rect=corner, T="Outcrop", Contents=text, Open=True
    )
    page.Annots = pikepdf.Array([*page.obj.get(Name.Annots, ()), pdf.make_indirect(note)])


def shown_area(page: pikepdf.Page) -> pikepdf.Rectangle:
    return pikepdf.Rectangle(page.mediabox) & pikepdf.Rectangle(page.cropbox)
