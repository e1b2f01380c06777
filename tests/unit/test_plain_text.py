"""Text and data files, and the pages of images, all without Tika."""

import io
import random
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image
from PIL.TiffImagePlugin import AppendingTiffWriter
from support.setups import SUPPORT

from enrichers.ages.mentions import find_ages
from enrichers.passages import split_passages
from ingest.catalogue.sidecar import read_sidecar
from ingest.readers.data_files import condensed
from ingest.readers.images import ImageReader
from ingest.readers.pagination import paginate
from ingest.readers.plain_text import TextReader
from outcrop.enricher import Options
from outcrop.errors import UnreadableFile
from outcrop.settings import load_settings
from outcrop.text.decoding import DATA_ENCODINGS, decoded
from outcrop.text.tables import text_rows

CASES = SUPPORT / "cases"
NAMES = ["Zürich", "Forage à Sion", "Università", "Étude géologique", "Straße", "45 °C", "l’Aar"]
ENCODINGS = ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.fixture
def pages(tmp_path, settings):
    def read(name, content):
        data = content.encode() if isinstance(content, str) else content
        (path := tmp_path / name).write_bytes(data)
        reader = TextReader(Options(), settings)
        if not reader.accepts(path, data[:4096]):
            return None
        source = reader.open(path)
        return [source.sheet(number + 1).layer.text for number in range(source.page_count)]

    return read


@pytest.mark.parametrize("name", ["text_cp1252.txt", "text_utf8_late_umlaut.txt"])
def test_umlauts_are_read_wherever_they_stand(pages, name):
    assert "bei Zürich durchörterte Mergel" in pages(name, (CASES / name).read_bytes())[-1]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Скважина вскрыла известняки и глины.", "cp1251"),
        ("Les graviers sont très perméables près de Genève.", "mac-roman"),
        ("Die Bohrung durchörterte grünen Mergel.", "mac-roman"),
        ("La località è più a nord della città.", "cp1252"),
        ("Die Bohrung bei Zürich", "utf-16-le"),
    ],
)
def test_prose_in_other_encodings(pages, text, encoding):
    assert pages("note.txt", text.encode(encoding)) == [text]


@given(st.sampled_from(NAMES), st.sampled_from(ENCODINGS), st.integers(0, 30_000))
def test_one_name_in_a_table_keeps_its_accents(name, encoding, rows):
    text = "title;access\r\n" + "12.5;public\r\n" * rows + f"{name};restricted\r\n"
    assert decoded(text.encode(encoding), DATA_ENCODINGS) == text
    assert encoding.endswith(("le", "be")) or decoded(text.encode(encoding)) == text


@example(b"\0\x01", 1)
@given(st.binary(max_size=30), st.integers(0, 200))
def test_debris_hides_no_restriction(debris, padding):
    data = b"title;access\nReport;restricted\n" + debris + b"\0" * padding
    assert ";restricted\n" in decoded(data)


def test_a_sidecar_in_utf_16_without_its_mark_still_restricts(tmp_path):
    (file := tmp_path / "report.csv").write_bytes("title;access\nA;restricted".encode("utf-16-le"))
    assert read_sidecar(file, file.name, is_meant=False, has_partner=True).is_broken


def test_catalogues_and_settings_are_decoded_alike(tmp_path):
    assert text_rows("Ort;Jahr\nZürich;1974".encode("utf-16"), "")[1] == (2, ["Zürich", "1974"])
    (tmp_path / "outcrop.toml").write_bytes('passwords = ["Bözberg"]\r\n'.encode("cp1252"))
    assert load_settings(tmp_path).passwords == ["Bözberg"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cloud.las", b"LASF" + bytes(200) + bytes(range(256))),
        ("noise.dat", random.Random(1).randbytes(3000)),
        ("page.txt", "\n<!DOCTYPE html><p>Marl"),
        ("letter.txt", r"{\rtf1 Marl}"),
        ("mail.txt", "From: a@example.org\nSubject: Marl\n\nSee below."),
        ("page.html", "Marl"),
    ],
)
def test_binary_files_and_markup_are_left_to_tika(pages, name, content):
    assert pages(name, content) is None


def test_a_page_ends_at_a_form_feed_or_when_it_is_full(pages):
    assert pages("a.TXT", "One\r\n\r\n\r\nTwo\fThree\x0bfour\x1a") == ["One\n\nTwo", "Three four"]
    assert pages("a.log", "\x1b[32mMarl\x1b[0m") == ["Marl"]
    lines = "".join(f"Line {number:04} of the report\n" for number in range(300))
    assert [page[:9] for page in pages("b.txt", lines)] == ["Line 0000", "Line 0125", "Line 0250"]


@given(st.lists(st.sampled_from(["marl ", "é", "\n", "\r\n", "\f", " ", "sand " * 400])))
def test_pages_lose_no_word(pieces):
    text = "".join(pieces)
    assert " ".join(paginate(text)).split() == text.split()


def test_cells_are_parted_by_tabs_but_decimal_commas_stay(pages):
    table = "".join(f'KB-{n},12.5,"marl, grey"\n' for n in range(20))
    assert pages("a.csv", table)[0].splitlines()[7] == "\tKB-7\t12.5\tmarl, grey"
    assert pages("b.txt", "12,5  3,4\n" * 20)[0].splitlines()[7] == "12,5  3,4"


def test_a_large_log_keeps_its_header_and_first_rows(pages):
    header, mark, rows = (CASES / "curves.las").read_text().partition("~A\n")
    header = header.replace("KB-7", "Zürich 7") + mark
    whole = "\n".join(pages("small.las", header + rows))
    assert whole.split() == (header + rows).split()
    short = "\n".join(pages("large.las", (header + rows * 20).encode("cp1252")))
    assert short.split() == [*(header + "\n".join(rows.splitlines()[:100])).split(), "[…]"]


@given(st.sampled_from([",", ";", "\t", "|", "   "]), st.integers(0, 99))
def test_every_name_in_a_large_table_stays_once(separator, seed):
    chance = random.Random(seed)
    names = [chance.choice(["KB {}", "RC{:03}", "87-{}", "E{}"]).format(n) for n in range(40)]
    values = ["1.5E-03", "-999.25", "<0.01", "NaN", "2020-01-31T12:00:00Z", "31.01.2020 12:00"]
    rows = [separator.join([name, *chance.choices(values, k=2), "7" * 200]) for name in names]
    text = "\n".join(["Hole Au", *[rows[0]] * 1200, *rows, *rows])
    assert condensed(text).partition("[…]\n")[2].splitlines() == names


def test_prose_and_a_small_table_behind_a_large_one_stay_whole():
    prose = "The hole reached marl at 40 m in 1974.\n" * 8000
    assert condensed(prose) == prose
    summary = "Summary\n\tHole\tMean\n\tKB-1\t1.25\n\tKB-2\t2.75\n"
    assert condensed("Data\n" + "\t1.5\t2.5\n" * 40_000 + summary).endswith(f"[…]\n{summary}")


@given(st.text("ab. ", max_size=600))
def test_passages_are_within_the_limit_and_lose_nothing(text):
    pieces = split_passages(text, 100)
    assert all(0 < len(piece) <= 100 and piece == piece.strip() for piece in pieces)
    assert "".join(pieces).replace(" ", "") == re.sub(r"\s", "", text)


def test_an_age_after_a_row_of_numbers():
    assert [age.from_ma for age in find_ages("123 " * 50 + "m: 012 345 years BP", "en")] == [
        0.012345
    ]


def tiff(*frames):
    """Each frame is an image with the tags that it gets."""
    with AppendingTiffWriter(data := io.BytesIO()) as writer:
        for image, tags in frames:
            image.save(writer, "TIFF", tiffinfo=tags)
            writer.newFrame()
        return data.getvalue()


@pytest.fixture
def images(tmp_path, settings):
    def read(data):
        (path := tmp_path / "scan").write_bytes(data)
        source = ImageReader(Options(), settings).open(path)
        return [source.sheet(number + 1).render(1) for number in range(source.page_count)]

    return read


@pytest.mark.parametrize(
    ("frames", "widths"),
    [
        ([(400, 0), (400, 4), (200, 1), (200, 5), (100, 1), (300, 2)], [400, 300]),
        ([(50, 1), (400, 0)], [400]),
        ([(400, 0), (200, 0)], [400, 200]),
        ([(400, 1), (300, 1)], [400, 300]),
    ],
)
def test_overviews_and_masks_are_no_pages(images, frames, widths):
    data = tiff(*((Image.new("1", (width, width)), {254: kind}) for width, kind in frames))
    assert [image.width for image in images(data)] == widths


def test_sixteen_bits_with_white_as_zero_are_no_negative(images):
    data = tiff((Image.fromarray(np.array([[0, 65535]], np.uint16)), {}))
    black_is_zero = b"\x06\x01\x03\0\x01\0\0\0\x01\0"
    white_is_zero = data.replace(black_is_zero, black_is_zero[:-2] + b"\0\0")
    assert np.asarray(images(data)[0]).tolist() == [[0, 255]]
    assert np.asarray(images(white_is_zero)[0]).tolist() == [[255, 0]]


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG", "JPEG2000", "GIF", "BMP", "WEBP"])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_an_image_that_is_cut_short_says_so(images, kind, share):
    noise = np.random.default_rng(1).integers(0, 255, (200, 200), np.uint8)
    Image.fromarray(noise).save(data := io.BytesIO(), kind)
    with pytest.raises(UnreadableFile) as raised:
        images(data.getvalue()[: int(data.tell() * share)])
    assert raised.value.message.code == "image_damaged"
