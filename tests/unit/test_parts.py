"""Plates and appendices take after their report."""

import random
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.desk import PLACED, Desk

from outcrop.access.viewers import OWNER
from outcrop.model.parts.grouping import Grouping, reports_of
from outcrop.model.parts.taking import keeps_site, part_title
from outcrop.store.work.indexing import changes_after

REPORT = "Title: Gold at Mount Isa\nSite: Isa 139.5 -20.7 30 name"
PLATE = "Title: Soil samples\nSite: Brisbane 153 -27.5 20 name"


@pytest.mark.parametrize(
    "paths",
    [
        ["cr_24526_1.tif", "cr_24526_10.tif", "cr_24526_2.pdf", "cr_24526_2 Plate 1.tif"],
        ["gsq_cr_1995_1.pdf", "gsq_cr_1995_4.tif"],
        ["24526.pdf", "24526-01.tif", "24526-02.tif"],
        ["Bericht 123.pdf", "Bericht 123 Beilage 2.pdf", "123_Anhang Laborwerte.xlsx"],
        ["Bericht 123.pdf", "Beilage 2 zu Bericht 123.pdf", "Bericht 123/Tafel IV.tif"],
        ["Bericht 123.pdf", "Bericht 123 Beilagen/a.tif", "Beilagen/Bericht 123 Beilage 1.tif"],
        ["RR-5012_rapport.pdf", "RR-5012_annexe_A.pdf", "RR-5012_carte.tif"],
        ["Frana di Spriana.pdf", "Frana di Spriana - Tavola 3.pdf", "FranaDiSprianaAllegato1.pdf"],
        ["x/Delft.pdf", "x/Bijlage 1 boorstaten.pdf", "x/Kaart 2.jpg", "x/02 Bijlagen/0001.tif"],
        ["x/Report.pdf", "x/Plate 1.tif", "x/Plates/Geology.tif"],
    ],
)
def test_files_that_belong_to_the_first(paths):
    others = ["cr_24527_1.tif", "Bericht 124.pdf", "x/README.txt", "x/assays.csv"]
    assert reports_of([*others, *paths]) == dict.fromkeys(paths[1:], paths[0])


@pytest.mark.parametrize(
    "paths",
    [
        "scan_0001.tif|scan_0002.tif", "scan_1.tif|scan_2.tif", "report_1990.pdf|report_1991.pdf",
        "report_1990_1.pdf|report_1990_2.pdf", "report.pdf|report_2.pdf|report (3).pdf",
        "20240131_001.pdf|20240131_002.pdf", "Akte_240131_1.pdf|Akte_240131_2.pdf",
        "box_12345_1.tif|box_12345_2.tif", "1091_1.pdf|1091_23.pdf", "cr_24526_2.tif|cr_24526_3.tif",
        "Bericht 12.pdf|Bericht 123 Beilage 2.pdf", "a.pdf|b.pdf|Plate 1.tif|Plates/x.tif",
        "Alps.pdf|Plate tectonics.pdf", "Alps.pdf|Map of Tasmania.pdf", "Alps.pdf|Maps/Tasmania.pdf",
        "Pacific.pdf|Pacific plate motions.pdf", "Report 123.pdf|Appendix 2 to Report 456.pdf",
        "a/Report 123.pdf|b/Report 123 Plate 1.pdf", "photo.jpg|Plate 1.tif", "x.pdf|x.docx",
        "Report 123.pdf|Plates/456_geology.tif", "Alps.pdf|Jura/Plate 1.tif",
        "Geology of Bern.pdf|Geology of Zug appendix.pdf", "x.pdf|App/setup.txt",
        "report_1990.pdf|1990_map.pdf",
    ],
)  # fmt: skip
def test_unrelated_files(paths):
    assert reports_of(paths.split("|")) == {}


PIECES = ["Bericht", "123", "Beilage", "2", "cr", "24526", "1", "zu", "Plates", "/", ".pdf", ".tif"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), unique=True))
def test_order_plays_no_part_and_no_report_is_a_part(paths):
    found = reports_of(paths)
    assert found == reports_of(random.Random(0).sample(paths, len(paths)))
    assert found.keys().isdisjoint(found.values())


def test_a_grouping_that_remembers_gives_what_a_fresh_one_does():
    names = ["Report.pdf", "b.pdf", "Plate 1.tif", "b Plate 2.tif", "1.tif"]
    every = [folder + name for folder in ("", "Plates/", "b/", "b/Plates/") for name in names]
    chance, grouping, paths, sizes = random.Random(0), Grouping(), set(), set()
    for _ in range(300):
        paths ^= {chance.choice(every)}
        found = grouping.reports_of(paths)
        assert found == reports_of(paths)
        sizes.add(len(found))
    assert len(sizes) > 5


def test_a_large_folder_takes_linear_time():
    paths = [f"cr_{20000 + n // 10}_{n % 10 + 1}.tif" for n in range(10_000)]
    paths += [f"Plate 1 sheet {n}.tif" for n in range(10_000)]
    started = time.process_time()
    assert len(reports_of(paths)) == 9000
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    ("own", "keeps"),
    [
        ({}, True), ({"score": 0.2}, False), ({"lon": 141}, False), ({"precision_km": 200}, False),
        ({"precision_km": None}, False), ({"lon": 0, "basis": "coordinates"}, True),
        ({"lon": 0, "basis": "file"}, True),
    ],
)  # fmt: skip
def test_a_part_keeps_a_site_that_is_measured_or_sure_and_within(own, keeps):
    report = {"lon": 139.5, "lat": -20.7, "precision_km": 30, "score": 0.9, "basis": "name"}
    assert keeps_site(report | {"lon": 139.6, "precision_km": 5} | own, report) == keeps


def test_a_heading_does_not_repeat_the_title():
    titles = [part_title("Gold at Isa", one) for one in (None, "GOLD", "Gold at Isa: Map", "Map")]
    assert titles == ["Gold at Isa", "Gold at Isa", "Gold at Isa: Map", "Gold at Isa – Map"]


def test_a_plate_follows_its_report_in_the_store_and_in_the_change_log(tmp_path):
    desk, position = Desk(tmp_path, PLACED), 0

    def shown():
        nonlocal position
        changes, plate = changes_after(desk.store, position, -1), desk.document("r1 Plate 1.txt")
        assert plate.id in [change.id for change in changes]
        position = changes[-1].position
        return plate.title, plate.value("places")[0]["text"]

    desk.write("r1 Plate 1.txt", PLATE)
    assert shown() == ("Soil samples", "Brisbane")
    report = desk.write("r1.txt", REPORT)
    assert shown() == ("Gold at Mount Isa – Soil samples", "Isa")
    plate = desk.document("r1 Plate 1.txt")
    assert plate.attributes["footprint"] == (report.value("footprint"), "from its report r1.txt")
    assert plate.siblings(OWNER) == [(report.id, "r1.txt")]
    assert report.siblings(OWNER) == [(plate.id, "r1 Plate 1.txt")]
    point = {"type": "Point", "coordinates": [140.5, -20.7]}
    desk.correct("r1.txt", title="Copper", place={"name": "Cloncurry, AU", "geometry": point})
    assert shown() == ("Copper – Soil samples", "Cloncurry, AU")
    desk.move("r1.txt", "old/r1.txt")
    assert shown() == ("Soil samples", "Brisbane")
    desk.move("old/r1.txt", "r1.txt")
    desk.correct("r1 Plate 1.txt", title="Its own")
    assert shown() == ("Its own", "Cloncurry, AU")
    desk.delete("r1.txt")
    assert shown() == ("Its own", "Brisbane")
