"""Searchable PDFs, as Poppler and PDFium read and show them."""

import io
import shutil
from typing import NamedTuple

import img2pdf
import matplotlib.figure
import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image, ImageOps
from support.setups import SUPPORT

from benchmarks.searchable import extracted, made_searchable
from benchmarks.site import Site
from ingest.readers.pdf_text import read_layer
from ingest.samples import scanned, typed_page
from ingest.searchable.old_text import OldText
from ingest.searchable.overlay import Overlay, write_overlays
from outcrop.enricher import Line, Word

CASES = SUPPORT / "cases"
TEXT = "Geologie\nDie Bohrung erreichte den Kalkstein.\nThe marl is grey and very soft."
COMPRESSED = [
    "scan_palette.png",
    "fax_204x98_dpi.tif",
    "scan_jpeg2000.jp2",
    "scan_jpeg_quality_40.jpg",
]
OTHER_CASES = [
    "scan_without_heading.tif",
    "form_filled_over_scan.pdf",
    "wrong_font_map_whole_page.pdf",
    "ligature_wrong_letter.pdf",
]
IMAGES = ["exif.jpg", "mirrored.jpg", "turned.tif", "jpeg.tif", "pages.tif", "clear.png", "a.bmp"]


class Made(NamedTuple):
    original: object
    pdf: object
    lines: list


def as_pdf(image):
    image.save(data := io.BytesIO(), "JPEG", dpi=(200, 200))
    return pikepdf.open(io.BytesIO(img2pdf.convert(data.getvalue())))


def printed(text, height=0.1):
    figure = matplotlib.figure.Figure((6, 2))
    figure.text(0.1, height, text)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(data := io.BytesIO(), format="pdf", transparent=True)
    return pikepdf.open(data)


def row(text, left, top, letter=0.01, height=0.015, slope=0.0):
    """Its boxes touch, as those from OCR do."""
    words = []
    for word in text.split():
        right, y = left + letter * (len(word) + 1), top + slope * left
        words.append(Word(word, (left, y, right, y + height)))
        left = right
    return Line(words)


def write_images(page, folder):
    for name, orientation, how in (
        ("exif.jpg", 6, Image.Transpose.ROTATE_90),
        ("mirrored.jpg", 2, Image.Transpose.FLIP_LEFT_RIGHT),
        ("turned.tif", 6, Image.Transpose.ROTATE_90),
    ):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        page.transpose(how).save(folder / name, exif=exif, compression="tiff_lzw")
    page.convert("RGB").save(folder / "jpeg.tif", compression="jpeg", quality=30)
    page.save(folder / "a.bmp")
    overview = page.reduce(4)
    overview.encoderinfo = {"tiffinfo": {ExifTags.Base.NewSubfileType: 1}}
    more = [overview, page.point(lambda level: 255 * (level > 150)).convert("1")]
    page.save(folder / "pages.tif", save_all=True, append_images=more, compression="tiff_lzw")
    Image.merge("LA", (Image.new("L", page.size), ImageOps.invert(page))).save(folder / "clear.png")


def write_pdfs(page, folder):
    with pikepdf.new() as turned:
        scans = [
            as_pdf(ImageOps.expand(page, 100, 240).rotate(d, expand=True)) for d in (90, 180, 270)
        ]
        for scan, rotation in [*zip(scans, (90, 180, 270)), *zip(scans, (0, 0, 0))]:
            turned.pages.extend(scan.pages)
            _, _, width, height = scan.pages[0].mediabox
            turned.pages[-1].cropbox = [30, 20, width - 5, height - 10]
            turned.pages[-1].Rotate = rotation
        turned.save(folder / "turned.pdf")

    garbage = [row("xq#z wv1k@ jjq0x zzkw qqxv", 0.1, 0.2 + n / 5, 0.02, 0.06) for n in range(3)]
    write_overlays([Overlay((432, 144), garbage)], hidden := folder.parent / "hidden.pdf")
    with as_pdf(page) as scan, pikepdf.open(hidden) as layer:
        scan.pages[0].add_overlay(layer.pages[0])
        scan.save(folder / "garbage.pdf")
    with as_pdf(page) as scan, printed("Archive copy") as stamp:
        scan.pages[0].add_overlay(stamp.pages[0])
        scan.pages[0].contents_add(b"q 0.5 0 0 0.5 0 0 cm q")  # never restored
        scan.save(folder / "stamped.pdf")
    with as_pdf(page) as scan, printed("Archive copy", 0.9) as stamp:
        scan.pages[0].add_overlay(stamp.pages[0])
        scan.save(folder / "headed.pdf")
    with as_pdf(page) as scan:
        scan.attachments["page.jpg"] = (folder / "exif.jpg").read_bytes()
        scan.save(folder / "attached.pdf", encryption=pikepdf.Encryption(owner="x", user=""))
    printed("The marl is grey.").save(folder / "digital.pdf")


@pytest.fixture(scope="module")
def page():
    return scanned(typed_page(TEXT)).crop((100, 100, 1300, 500))


@pytest.fixture(scope="module")
def made(tmp_path_factory, page):
    work = tmp_path_factory.mktemp("searchable")
    (folder := work / "originals").mkdir()
    write_images(page, folder)
    write_pdfs(page, folder)
    for name in (*COMPRESSED, *OTHER_CASES):
        shutil.copy(CASES / name, folder)
    files = sorted(folder.iterdir())
    return {
        file.name: Made(file, pdf, stored.page(1).lines)
        for (stored, pdf, _), file in zip(made_searchable(files, work), files)
    }


def words_of(pdf):
    """Of each page, on which all readers must agree."""
    first, *others = ([text.split() for text in pages] for pages in extracted(pdf).values())
    assert others == [first, first]
    return first


def shown(pdf, index=0, scale=1.0):
    return pdfium.PdfDocument(pdf)[index].render(scale).to_pil().convert("L")


def difference(image, other):
    small = [np.asarray(one.resize((150, 50), Image.Resampling.BOX), int) for one in (image, other)]
    return np.abs(small[0] - small[1]).mean()


def test_words_stay_apart_and_in_order(made):
    _, pdf, lines = made["scan_without_heading.tif"]
    assert words_of(pdf) == [[word.text for line in lines for word in line.words]]
    assert len(words_of(pdf)[0]) == 138


@pytest.mark.parametrize("name", [*COMPRESSED, "jpeg.tif", "exif.jpg", "mirrored.jpg", "pages.tif"])
def test_an_image_keeps_its_size(made, name):
    original, pdf, lines = made[name]
    assert pdf.stat().st_size < 1.1 * original.stat().st_size + 6000
    assert words_of(pdf)[0] == [word.text for line in lines for word in line.words] != []


@pytest.mark.parametrize("name", ["scan_jpeg2000.jp2", "scan_jpeg_quality_40.jpg", "exif.jpg"])
def test_a_lossy_image_is_not_compressed_again(made, name):
    assert made[name].original.read_bytes() in made[name].pdf.read_bytes()


def test_a_fax_has_its_true_shape(made):
    size = pdfium.PdfDocument(made["fax_204x98_dpi.tif"].pdf)[0].get_size()
    assert size == pytest.approx((1728 / 204 * 72, 432 / 98 * 72), abs=0.5)


@pytest.mark.parametrize("name", IMAGES)
def test_an_image_is_shown_upright_with_its_words(made, page, name):
    assert difference(shown(made[name].pdf), page) < 2
    assert words_of(made[name].pdf) == [TEXT.split()] * (2 if name == "pages.tif" else 1)


def test_words_lie_on_their_ink_however_the_page_is_turned_and_cropped(made):
    pdf = made["turned.pdf"].pdf
    assert words_of(pdf) == [TEXT.split()] * 6
    for index, one in enumerate(pdfium.PdfDocument(pdf)):
        ink = np.asarray(shown(pdf, index, 2)) < 150
        inked, (height, width) = ink.sum(), ink.shape
        for line in read_layer(one).lines:
            assert line.turn == 0
            for _, box in line.words:
                x0, y0, x1, y1 = np.round(np.multiply(box, (width, height) * 2)).astype(int)
                ink[y0:y1, x0:x1] = False
        assert ink.sum() < 0.1 * inked


def test_a_hidden_layer_of_garbage_is_replaced(made):
    assert "wv1k@" in words_of(made["garbage.pdf"].original)[0]
    assert words_of(made["garbage.pdf"].pdf) == [TEXT.split()]


def test_a_font_with_a_wrong_map_keeps_its_look_and_gives_clean_text(made):
    original, pdf, _ = made["wrong_font_map_whole_page.pdf"]
    [words] = words_of(pdf)
    assert " ".join(words).startswith("The borehole was drilled on the terrace above the river")
    assert " ".join(words).endswith("The tunnel lining must resist sulphate attack.")
    assert len(words) == len(extracted(original)["poppler"][0].split())
    assert shown(pdf) == shown(original)


def test_a_mended_ligature_is_in_the_pdf_and_no_word_twice(made):
    original, pdf, _ = made["ligature_wrong_letter.pdf"]
    [words] = words_of(pdf)
    assert "unconfined" in words
    assert len(words) == len(extracted(original)["poppler"][0].split())


def test_other_pages_keep_the_text_that_they_share(tmp_path):
    with pikepdf.new() as pdf, printed("Mergel") as stamp:
        pdf.add_blank_page().add_overlay(stamp.pages[0])
        pdf.pages.append(pdf.pages[0])
        OldText(pdf).remove(pdf.pages[0], visible_too=True)
        pdf.save(target := tmp_path / "out.pdf")
    assert words_of(target) == [[], ["Mergel"]]
    assert shown(target, 0) == shown(target, 1)


def test_printed_words_and_form_entries_are_not_doubled(made):
    assert words_of(made["stamped.pdf"].pdf) == [[*TEXT.split(), "Archive", "copy"]]
    assert words_of(made["headed.pdf"].pdf) == [["Archive", "copy", *TEXT.split()]]
    for [text] in extracted(made["form_filled_over_scan.pdf"].pdf).values():
        assert text.count("Frauenfeld") == text.count("Nagelfluh") == 1


def test_attachments_stay_attached_and_a_digital_file_stays_as_it_is(made):
    assert words_of(made["attached.pdf"].pdf) == [TEXT.split()]
    with pikepdf.open(made["attached.pdf"].pdf) as pdf:
        assert list(pdf.attachments) == ["page.jpg"]
    assert made["digital.pdf"].pdf.read_bytes() == made["digital.pdf"].original.read_bytes()


def test_a_lost_signature_is_reported_and_noted_in_the_copy(tmp_path):
    done = Site(tmp_path).run("ocr", CASES / "scan_with_signature_field.pdf", "out.pdf")
    assert "invalidates a signature" in done.stderr
    with pikepdf.open(tmp_path / "out.pdf") as pdf:
        [note] = pdf.pages[0].Annots
        assert "invalidates a signature" in str(note.Contents)
        assert "/AcroForm" not in pdf.Root


COLUMN = "the {} column goes on in line {}"
LAYOUTS = {
    "scripts": [row("Скважина вскрыла известняки γάββρο Łódź 頁岩 ≤5 µm", 0.1, 0.1)],
    "skew": [
        row("a long line that falls as it goes on " * 2, 0.1, n / 50, slope=0.03)
        for n in range(1, 6)
    ],
    "narrow gutter under a heading": [
        row("A heading that runs on above both of the two columns", 0.1, 0.1),
        *(row(COLUMN.format("1st", n), 0.1, 0.1 + n / 60) for n in range(1, 9)),
        *(row(COLUMN.format("2nd", n), 0.445, 0.1 + n / 60) for n in range(1, 9)),
    ],
    "slanted labels": [
        row(name, 0.1, 0.1 + n / 5, 0.004, 0.1) for n, name in enumerate(["Lindenberg", "Hallwil"])
    ],
    "widely spaced columns": [
        row(COLUMN.format(name, n), left, 0.1 + n / 38)
        for name, left in (("1st", 0.1), ("2nd", 0.55))
        for n in range(1, 9)
    ],
    "table": [
        Line([*row(f"RC0{n}", 0.1, n / 50).words, *row(f"{n} 0.{n}", 0.16, n / 50).words])
        for n in range(1, 9)
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_readers_follow_the_order_of_the_lines(tmp_path, layout):
    write_overlays([Overlay((595, 842), LAYOUTS[layout])], pdf := tmp_path / "out.pdf")
    assert words_of(pdf) == [" ".join(line.text for line in LAYOUTS[layout]).split()]
