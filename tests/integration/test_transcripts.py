"""Transcripts beside loose scans, with the real readers and OCR."""

import hashlib
import shutil

import img2pdf
import matplotlib.figure
import pytest
from PIL import Image, ImageDraw
from support.transcripts import alto, hocr, in_alto

from ingest.loose_files import enrich_files, files_under
from ingest.samples import font
from outcrop.chain import Chain
from outcrop.settings import load_settings
from outcrop.store.archive.json_form import document_json

SHOWN, TRANSCRIBED = "The marl is grey and very soft", "The marl is gray and very soft"


def over_the_line(text):
    return in_alto(
        f'<TextLine HPOS="50" VPOS="90" WIDTH="900" HEIGHT="70"><String CONTENT="{text}"/></TextLine>'
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    page = Image.new("L", (1000, 500), 255)
    ImageDraw.Draw(page).text((60, 100), SHOWN, 0, font(44))
    page.save(folder / "good.png", dpi=(300, 300))
    for name in ("copy", "garbled", "longer"):
        shutil.copy(folder / "good.png", folder / f"{name}.png")
    (folder / "bound.pdf").write_bytes(img2pdf.convert(folder / "good.png"))
    figure = matplotlib.figure.Figure()
    figure.text(0.1, 0.8, SHOWN)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(folder / "digital.pdf")
    for name in ("good.alto", "bound.pdf", "digital"):
        (folder / f"{name}.xml").write_text(over_the_line(TRANSCRIBED))
    (folder / "garbled.xml").write_text(over_the_line("Tbc rnxrl lz qrcv xnb vcrv zqft"))
    (folder / "longer.xml").write_text(alto("Two", "pages"))
    (folder / "alone.hocr").write_text(hocr("Only words"))
    return folder


@pytest.fixture(scope="module")
def read(folder, tmp_path_factory):
    settings = load_settings(tmp_path_factory.mktemp("data"))
    files = files_under([folder], settings)
    found = enrich_files(settings, Chain.load(settings, ["ocr"]), files, ["ocr"])
    return {path.name: (stored.content, document_json(stored)) for path, stored in found}


def test_ocr_judges_a_transcript_like_a_hidden_layer(read):
    assert {name: document["pages"][0]["text"] for name, (_, document) in read.items()} == {
        "alone.hocr": "Only words",
        "bound.pdf": TRANSCRIBED,
        "copy.png": SHOWN,
        "digital.pdf": SHOWN,
        "garbled.png": SHOWN,
        "good.png": TRANSCRIBED,
        "longer.png": SHOWN,
    }


def test_only_one_that_does_not_fit_is_a_problem(read):
    codes = {name: [one["code"] for one in found["problems"]] for name, (_, found) in read.items()}
    assert {name: own for name, own in codes.items() if own} == {"longer.png": ["transcript_pages"]}


def test_a_scan_keeps_its_own_hash(read, folder):
    assert read["good.png"][0] == hashlib.sha256((folder / "good.png").read_bytes()).hexdigest()
