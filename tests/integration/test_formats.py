"""Attachments, spreadsheets and text through Tika, and the places of a plain text."""

import io
import zipfile
from email.message import EmailMessage

import openpyxl
import pytest
from support.setups import SUPPORT

from enrichers.places import PlaceOptions, Places
from ingest.readers.opening import OpenFile
from outcrop import Document, Page
from outcrop.chain import Chain

CASES = SUPPORT / "cases"


@pytest.fixture
def pages(tmp_path, settings, services):
    own = settings.model_copy(update={"tika_url": services["OUTCROP_TIKA_URL"]})
    readers = Chain.load(own, ["layer"]).readers

    def read(name, data):
        (path := tmp_path / name).write_bytes(data)
        file = OpenFile(path, readers)
        texts = [file.sheet(number + 1).layer.text for number in range(file.page_count)]
        file.close()
        return texts

    return read


@pytest.mark.parametrize("name", ["README", "notes.unknown", "notes.json"])
@pytest.mark.parametrize("case", ["text_cp1252.txt", "text_utf8_late_umlaut.txt"])
def test_text_under_any_name_is_read_alike(pages, name, case):
    data = (CASES / case).read_bytes()
    assert pages(name, data) == pages(case, data)
    assert "Zürich" in pages(name, data)[-1]


def test_packed_files_are_in_natural_order(pages):
    names = ["box 2/page2.txt", "box 2/Page3.txt", "box 2/page10.txt", "box 10/page1.txt"]
    with zipfile.ZipFile(data := io.BytesIO(), "w") as bundle:
        for name in reversed(names):
            bundle.writestr(name, name)
    assert pages("boxes.zip", data.getvalue()) == ["", *names]


def test_attachments_of_one_name_keep_their_order(pages):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Logs", "office@example.org"
    mail.set_content("See the attachments.")
    for name, text in (("log", "first"), ("map", "last"), ("log", "second"), ("log", "third")):
        mail.add_attachment(text, filename=f"{name}.txt")
    mail.add_attachment("assays", filename="assays.txt")
    orders = {tuple(pages("mail.eml", mail.as_bytes())[1:]) for _ in range(6)}
    assert orders == {("assays", "first", "second", "third", "last")}


def test_a_large_spreadsheet_keeps_its_names_and_its_small_sheets(pages):
    book = openpyxl.Workbook(write_only=True)
    assays, summary = book.create_sheet("Assays"), book.create_sheet("Summary")
    assays.append(["Hole", "From", "To", "Au"])
    for row in range(12_000):
        assays.append([f"KB {row // 100}", row + 0.25, row + 1.25, 0.125])
    summary.append(["Mean grade", 4.75])
    book.save(data := io.BytesIO())
    first, _, rest = "\n".join(pages("assays.xlsx", data.getvalue())).partition("[…]\n")
    assert first.startswith("Assays\n\tHole\tFrom\tTo\tAu\n\tKB 0\t0.25\t1.25\t0.125\n")
    names = [f"KB {hole}" for hole in range(1, 120)]
    assert rest.splitlines() == [*names, "Summary", "\tMean grade\t4.75"]


@pytest.mark.parametrize(
    ("heading", "language", "names"),
    [
        ("Landslide at Riverbank Quarry", "en", []),
        ("Slope Failure at Hillside", "en", []),
        ("The pit is at Riverside Farm.", "en", []),
        ("Frana presso Cava Grande", "it", []),
        ("Landslide at Brienz Quarry", "en", ["Brienz"]),
        ("Landslide at Riverbank, California", "en", ["Riverbank", "California"]),
        ("The well was drilled in Riverbank.", "en", ["Riverbank"]),
    ],
)
def test_a_word_for_terrain_is_no_town_by_its_capital_alone(settings, heading, language, names):
    body = (CASES / "place_word_in_title.txt").read_text().partition("\n")[2]
    document = Document([Page(1, {"text": f"{heading}\n{body}"})], {"language": language})
    found = Places(PlaceOptions(), settings).enrich(document)["places"]
    assert [place["text"] for place in found] == names
