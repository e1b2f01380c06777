"""Text layers, notes, attachments and scans that readers commonly get wrong."""

import io
import shutil

import matplotlib.figure
import pikepdf
import pytest
from PIL import Image, ImageDraw
from support.setups import SUPPORT

from ingest.loose_files import enrich_files, files_under
from ingest.samples import font, scanned, typed_page
from outcrop.chain import Chain
from outcrop.settings import load_settings
from outcrop.store.archive.json_form import document_json

PHRASES = {
    "tex_accents_french.pdf": "Crétacé près de Neuchâtel",
    "tex_accents_english.pdf": "Zürich",
    "ligature_trailing_space.pdf": "unconfined",
    "ligature_mapped_to_nul.pdf": "unconfined",
    "ligature_wrong_letter.pdf": "unconfined",
    "wrong_font_map_heading_only.pdf": "Sulphate attack in the Ridge Tunnel The borehole",
    "wrong_font_map_whole_page.pdf": "sand and stiff clay before it reached weathered marl.",
    "letterspaced_typewriter.tif": "der Opalinuston des",
    "letterspaced_with_real_spaces.pdf": "Keuper",
    "two_columns_written_row_by_row.pdf": "cut by a normal fault",
    "two_columns_scan.tif": "for three days. The southern slope",
    "typed_annotation.pdf": "anhydrite",
    "sticky_note.pdf": "anhydrite",
    "sticky_note_over_scan.pdf": "anhydrite",
    "pdf_portfolio.pdf": "montmorillonite",
    "pdf_with_attachment.pdf": "montmorillonite",
    "coordinates_on_dotted_line.tif": "683 250 / 247 810",
    "log_table_decimal_commas.tif": "1,80 Kies, sandig B1 1,80",
    "form_filled_over_scan.pdf": "Frauenfeld",
    "spread_cropped_into_two_pages.pdf": "Pyrite",
}
CODES = [f"RC0{n:02} Qzqv KBIO{n} Xtlb {n}.0 Fsprk" for n in range(1, 20)]
ASSAYS = [
    [f"DW07{510 + n}", str(n % 9 + 1), "<5" if n % 3 else "6", "-1.0", f"0.{n % 9 + 1}", str(11 * n + 7)]
    for n in range(30)
]  # fmt: skip


def printed(text):
    figure = matplotlib.figure.Figure((8.27, 11.69))
    figure.text(0.1, 0.95, text, va="top")
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(data := io.BytesIO(), format="pdf")
    return pikepdf.open(data)


def annotated(path, kind, **entries):
    with printed("The borehole reached weathered marl.") as pdf:
        if "FS" in entries:
            entries["FS"] = pikepdf.AttachedFileSpec(pdf, entries["FS"], filename="lab.txt").obj
        note = pikepdf.Dictionary(Subtype=pikepdf.Name(kind), Rect=[300, 400, 500, 450], **entries)
        pdf.pages[0].Annots = [pdf.make_indirect(note)]
        pdf.save(path)


def write_files(folder):
    for name in PHRASES:
        shutil.copy(SUPPORT / "cases" / name, folder)
    shutil.copy(SUPPORT / "cases/curves.las", folder)
    printed("\n".join(CODES)).save(folder / "codes.pdf")
    annotated(folder / "typed stamp.pdf", "/FreeText", Contents="CONFIDENTIAL")
    annotated(folder / "named stamp.pdf", "/Stamp", Name=pikepdf.Name("/SBConfidential"))
    annotated(folder / "pinned.pdf", "/FileAttachment", FS=b"The clay contains smectite.")
    with printed("Collection") as pdf:
        for name in ("part10.txt", "part2.txt", "press.joboptions"):
            pdf.attachments[name] = pikepdf.AttachedFileSpec(pdf, name.encode(), filename=name)
        pdf.save(folder / "parts.pdf")
    table = Image.new("L", (1654, 2339), 255)
    for row, cells in enumerate(ASSAYS):
        for column, text in enumerate(cells):
            place = 350 + 190 * column, 200 + 36 * row
            ImageDraw.Draw(table).text(place, text, 0, font(28), anchor="rs")
    scanned(table).save(folder / "assays.png")
    russian = "Отчет\n" + "Скважина вскрыла известняки и глины на глубине 12 м.\n" * 12
    scanned(typed_page(russian)).save(folder / "russian.png")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    write_files(folder := tmp_path_factory.mktemp("awkward"))
    settings, only = load_settings(tmp_path_factory.mktemp("data")), ["description", "stamps"]
    found = enrich_files(
        settings, Chain.load(settings, only), files_under([folder], settings), only
    )
    return {path.name: document_json(stored) for path, stored in found}


def texts(document):
    return [page["text"] for page in document["pages"]]


@pytest.mark.parametrize("name", PHRASES)
def test_the_phrase_is_read_once(read, name):
    assert " ".join(" ".join(texts(read[name])).split()).count(PHRASES[name]) == 1


def test_each_half_of_a_spread_has_its_own_text(read):
    left, right = texts(read["spread_cropped_into_two_pages.pdf"])
    assert ("borehole" in left, "Pyrite" in left) == ("Pyrite" in right, "borehole" in right)


def test_printed_codes_are_never_read_again(read):
    (page,) = read["codes.pdf"]["pages"]
    assert (page["source"], page["text"].splitlines()) == ("text", CODES)


def test_every_cell_of_a_table_is_read_exactly(read):
    assert [row.split() for row in texts(read["assays.png"])[0].splitlines()] == ASSAYS


@pytest.mark.parametrize("name", ["typed stamp.pdf", "named stamp.pdf"])
def test_a_stamp_that_is_an_annotation_is_seen(read, name):
    assert read[name]["stamped_page"] == 1


def test_files_within_a_pdf_follow_in_natural_order(read):
    assert texts(read["parts.pdf"]) == ["Collection", "part2.txt", "part10.txt"]
    assert texts(read["pinned.pdf"])[1:] == ["The clay contains smectite."]


def test_a_page_in_an_unknown_script_is_poor(read):
    assert read["russian.png"]["pages"][0]["confidence"] < 0.6


@pytest.mark.parametrize(
    "name", ["two_columns_scan.tif", "log_table_decimal_commas.tif", "form_filled_over_scan.pdf"]
)
def test_prose_rows_and_fields_are_no_title(read, name):
    assert read[name]["sources"]["title"] == "from the file name"


def test_a_measurement_is_no_date(read):
    assert read["curves.las"]["year"] is None
