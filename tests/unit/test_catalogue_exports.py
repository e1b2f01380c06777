"""Later exports of a catalogue, other catalogues with the same identifiers, and named systems."""

import pytest
from pyproj import Transformer

from ingest.catalogue.footprints import footprint
from outcrop.errors import BadInput
from outcrop.store.archive import catalogue_overview

FIRST = "id,title,access\n1,Karst,secret\n2,Springs,public\n3,Landslide,public"
OTHER = "id,title,access\n1,Tunnel,public\n2,Quarry,public\n3,Dam,public"


def rules(desk):
    shown = sorted((one.title, one.rule.removeprefix("internal; ")) for one in desk.documents())
    assert len(dict(shown)) == len(shown)
    return dict(shown)


def test_a_new_export_updates_records_with_and_without_a_scan(desk):
    desk.write("2.pdf", "springs")
    desk.catalogue(FIRST, "2024.csv")
    ids = {one.id for one in desk.documents()}
    report = desk.catalogue(FIRST.replace("Landslide,public", "Rockfall,secret"), "new.csv")
    assert (report["new"], report["changed"], report["unchanged"]) == (0, 1, 2)
    assert report["updated"] == {"2024.csv": 3}
    assert rules(desk) == {"Karst": "restricted", "Rockfall": "restricted", "Springs": "internal"}
    assert {one.id for one in desk.documents()} == ids
    assert [one[:2] for one in catalogue_overview.imported(desk.store)] == [("new.csv", 3)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("id,title\n10.1234/a1,Karst", "id,title\n10.1234/a1,Caves"),
        ("id,title\n7,Karst", "id,title\n7,Karst of the Jura"),
        ("id,title,file\n7,Karst,a.pdf", "id,title,file\n7,Caves,a.pdf"),
        ("title,date\nKarst,1974", "title,date,author\nKarst,1974-05-23,Meier"),
        ("title,date\nKarst,1974", "title,date,file\nKarst,1974,a.pdf"),
        ("title,date,author\nLandslde at Brienz,1974,Meier", "title,date,author\nLandslide at Brienz,1974,Meier"),
    ],
)  # fmt: skip
def test_a_mended_record_is_the_same_record(desk, old, new):
    desk.catalogue(old, "old.csv")
    assert desk.catalogue(new, "new.csv")["changed"] == 1
    assert len(desk.documents()) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FIRST, OTHER),
        (FIRST, OTHER.replace("Tunnel", "Karst")),
        ("title,date\nAnnual report,1974", "title,date\nAnnual report,1975"),
        ("id,title,author,date\n1,Report,Meier,1974", "id,title,author,date\n1,Report,Favre,1990"),
        ("file,title,access\na.pdf,Karst,secret", "file,access\na.pdf,public"),
    ],
)
def test_another_catalogue_overwrites_nothing(desk, old, new):
    count = desk.catalogue(old, "old.csv")["records"]
    before = {(one.id, one.title, one.rule) for one in desk.documents()}
    assert desk.catalogue(new, "new.csv")["new"] == count
    assert before < {(one.id, one.title, one.rule) for one in desk.documents()}


def test_another_catalogue_in_a_file_of_the_same_name_is_refused(desk):
    desk.catalogue(FIRST)
    with pytest.raises(BadInput, match=r"other reports under 3 .*Keep both"):
        desk.catalogue(OTHER)
    assert rules(desk)["Karst"] == "restricted"


def test_a_person_may_keep_an_export_separate(desk):
    desk.catalogue(FIRST, "old.csv")
    assert desk.catalogue(FIRST, "new.csv", separate=True)["new"] == 3


def test_a_record_that_may_be_another_report_lifts_no_restriction_unasked(desk):
    desk.write("1.pdf", "karst")
    desk.catalogue(FIRST, "old.csv")
    export = FIRST.replace("Karst,secret", "Tunnel,public")
    assert "keeps the restriction" in desk.catalogue(export, "new.csv")["problems"][0]["cause"]
    assert rules(desk)["Tunnel"] == "restricted"
    desk.catalogue(export, "new.csv")
    assert rules(desk)["Tunnel"] == "internal"


@pytest.mark.parametrize(
    ("system", "point"),
    [
        (25832, (13.4, 52.52)),  # Berlin
        (25833, (31.1, 70.37)),  # Vardø
        (28355, (139.49, -20.73)),  # Mount Isa
        (31467, (13.74, 51.05)),  # Dresden
        (2056, (9.19, 45.46)),  # Milan
        (28992, (3.0, 54.5)),  # the North Sea
        (3338, (-149.9, 61.2)),  # Anchorage, in a system that crosses the date line
    ],
)
def test_a_named_system_holds_beyond_its_official_area(system, point):
    x, y = Transformer.from_crs(4326, system, always_xy=True).transform(*point)
    placed = footprint({"x": f"{x:.1f}", "y": f"{y:.1f}"}, f"EPSG:{system}")
    assert placed["coordinates"] == pytest.approx(point, abs=1e-4)


@pytest.mark.parametrize(
    ("system", "x", "y", "cause"),
    [
        (25832, 5828000, 798500, "northing comes first"),
        (25832, 798500, 58280000, "check the numbers"),
        (25832, 12345, 67890, "check the numbers"),
        (32632, 8.25, 46.5, "look like degrees"),
        (2056, 600000, 200000, "check the numbers"),
        (21781, 2600000, 1200000, "check the numbers"),
    ],
)
def test_numbers_that_cannot_be_in_the_named_system_are_refused(system, x, y, cause):
    with pytest.raises(ValueError, match=cause):
        footprint({"x": str(x), "y": str(y)}, f"EPSG:{system}")
