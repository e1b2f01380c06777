"""From a scan in the folder to a hit, with the real engine and all real models."""

import io
import json

import pypdfium2 as pdfium
from PIL import Image

from benchmarks.site import wait_for
from ingest.samples import write_scan

SLIDE, GOLD = "Rutschung Brienz 1974.pdf", "Gold exploration Mount Coolon 1991.tif"


def test_a_document_has_everything_that_the_chain_found(samples):
    document = samples.get(f"/api/documents/{samples.hit('Gleitfläche')['id']}").json()
    assert document["title"] == "Rutschung oberhalb von Brienz"
    assert (document["date"], document["language"], document["status"]) == (
        "1974-05-12",
        "de",
        "ok",
    )
    assert [page["source"] for page in document["pages"]] == ["ocr", "ocr"]
    assert "Natural hazards" in [
        t["label"] for t in document["topics"] if t["taxonomy"] == "survey"
    ]
    assert [(f["page"], f["caption"][:6]) for f in document["figures"]] == [(2, "Fig. 1")]
    assert (round(document["places"][0]["lon"], 2), round(document["places"][0]["lat"], 2)) == (
        8.04,
        46.77,
    )
    assert [age["name"] for age in document["ages"]] == ["Oxfordian"]


def test_a_new_scan_is_found_by_word_by_meaning_and_by_area(samples):
    pages = [
        "Vorwort\nDieser Bericht entstand im Auftrag der Gemeinde Quarzenried.",
        "Höhle\nIm Kalkstein hat das Wasser eine grosse Höhle mit Tropfsteinen gebildet.\n"
        "Koordinaten: 560'000 / 215'300",
    ]
    path = write_scan(samples.folder / "neu.pdf", pages)
    try:
        assert samples.hit("Quarzenried")["pages"][0]["number"] == 1
        samples.await_enrichers()
        best = samples.search("a large limestone cave with stalactites formed by water")["hits"][0]
        assert (best["paths"], best["pages"][0]["number"]) == (["neu.pdf"], 2)
        assert samples.paths(bbox="6.8,47.0,7.0,47.2") == ["neu.pdf"]
    finally:
        path.unlink()
    wait_for(lambda: not samples.paths("Quarzenried"))


def test_filters_by_topic_figure_age_year_and_place(samples):
    assert samples.paths(topic="Pollution") == ["Discarica di Bellinzona 1996.png"]
    assert samples.paths(figure="table") == [GOLD]
    (table,) = samples.get("/api/figures", type="table").json()["hits"]
    assert table["caption"] == "Table 1: Assays of rock chip samples"
    assert samples.paths(age="Jurassic") == samples.paths(age="Malm") == [SLIDE]
    assert samples.paths("year:1990..1992") == [GOLD]
    assert samples.paths(near="Interlaken", radius=20) == [SLIDE]


def test_a_question_about_something_else_finds_nothing(samples):
    assert samples.search("how to bake a birthday cake")["total"] == 0
    assert samples.search("drinking water from a gravel aquifer")["hits"][0]["language"] == "fr"


def test_the_command_line_gives_what_the_api_gives(samples):
    assert samples.json("search", "gold") == samples.search("gold")


def test_figures_are_found_by_caption_and_by_description(samples):
    for query in ("Profil Hang", "geological cross-section with rock layers"):
        first = samples.get("/api/figures", q=query).json()["hits"][0]
        assert (first["title"], first["page"]) == ("Rutschung oberhalb von Brienz", 2)
    other = write_scan(samples.folder / "other.png", ["Quarzenried\n[section]\nFig. 2: Schnitt"])
    try:
        samples.hit("Quarzenried")
        samples.await_enrichers()
        alike = samples.get("/api/figures", like=first["id"]).json()["hits"]
        assert [figure["caption"] for figure in alike] == ["Fig. 2: Schnitt"]
    finally:
        other.unlink()
    wait_for(lambda: not samples.paths("Quarzenried"))


def test_downloads_and_page_images(samples):
    address = f"/documents/{samples.hit('Gleitfläche')['id']}"
    assert samples.get(f"{address}/original").content == (samples.folder / SLIDE).read_bytes()
    assert "Gleitfläche" in samples.get(f"{address}/text").content.decode().split("\f")[1]
    assert (
        Image.open(io.BytesIO(samples.get(f"{address}/pages/2.jpg", width=300).content)).width
        == 300
    )
    steps = samples.steps()
    pdf = pdfium.PdfDocument(samples.get(f"{address}/searchable.pdf").content)
    assert "Gleitfläche" in pdf[1].get_textpage().get_text_range()
    assert samples.steps() == steps


def test_enrich_runs_only_what_is_asked_and_ocr_writes_a_pdf(samples, tmp_path):
    line = samples.run("enrich", samples.folder / GOLD, "--only", "places").stdout
    document = json.loads(line)
    assert round(document["places"][0]["lat"], 2) == -21.38
    assert document["topics"] == document["figures"] == []
    scan = samples.folder / "Discarica di Bellinzona 1996.png"
    samples.run("ocr", scan, tmp_path / "out.pdf", "--text", tmp_path / "out.txt")
    assert "idrocarburi" in (tmp_path / "out.txt").read_text()
    assert (
        "idrocarburi" in pdfium.PdfDocument(tmp_path / "out.pdf")[0].get_textpage().get_text_range()
    )


def test_the_api_describes_itself_and_monitoring_answers(samples):
    description = samples.get("/api/openapi.json").json()
    assert "bbox" in [p["name"] for p in description["paths"]["/api/search"]["get"]["parameters"]]
    assert 'outcrop_documents{state="ok"} 4.0' in samples.get("/metrics").text
