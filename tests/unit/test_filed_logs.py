"""AGS, GEF, BRO XML and LAS files give borehole logs, and stay searchable as text."""

import pytest
from support import boreholes
from support.boreholes import AGS_3, AGS_4, BRO, GEF, LAS
from support.desk import UNUSED, Desk

from benchmarks.site import without
from ingest.readers.plain_text import TextReader
from outcrop.access.viewers import OWNER
from outcrop.model.items import item_change
from outcrop.store.archive.corrections import correct
from outcrop.store.archive.json_form import document_json
from search.boreholes.lookup import find_hole


@pytest.fixture
def desk(tmp_path):
    """With the built-in reader of text, which reformats such files and cuts them into pages."""
    return Desk(tmp_path, f"[watch]\nsettle_seconds = 0\n{without(*UNUSED)}")


def logs_in(desk, name, content):
    return document_json(desk.write(name, content))["borehole_logs"]


def header(log):
    return [log[name] for name in ("name", "elevation_m", "depth_m", "date")]


def layers(log):
    return [(one["from_m"], one["to_m"], one["lithology"]) for one in log["layers"]]


def water(log):
    return [(one["depth_m"], one["date"]) for one in log["groundwater"]]


@pytest.mark.parametrize(
    "content",
    [
        AGS_4,
        AGS_4.replace("\n", "\r\n").encode("cp1252"),
        AGS_4.encode("utf-16"),
        AGS_4.replace("\n", ",,\n").encode("utf-8-sig"),
    ],
    ids=["plain", "windows", "utf-16", "padded"],
)
def test_ags_4(desk, content):
    first, second = logs_in(desk, "site.ags", content)
    assert header(first) == ["BH1", 12.5, 9, "2016-11-24"]
    assert (first["lon"], first["lat"]) == pytest.approx((-0.128, 51.504), abs=0.001)
    assert (layers(first), first["rock_m"]) == ([(0, 4, "clay"), (4, 9, "claystone")], 4)
    assert first["layers"][0]["description"] == "Soft grünish CLAY, sandy"
    assert water(first) == [(2.6, "2016-11-25")]
    assert (second["lon"], second["coordinates"], water(second)) == (None, "530000 / 180000", [])
    assert "no known grid" in second["spots"]["position"]["doubt"]
    assert "Grey MUDSTONE" in desk.document("site.ags").plain_text()


def test_ags_3_with_broken_lines_and_feet(desk):
    (log,) = logs_in(desk, "old.ags", AGS_3)
    assert header(log) == ["CP1", 30.48, 6.096, "2015-10-01"]
    assert log["layers"][0]["description"] == "Dense silty SAND with gravel"
    assert water(log) == [(1.8, "2015-10-02")]


def test_gef(desk):
    (log,) = logs_in(desk, "b1.gef", GEF.replace("\n", " \r\n"))
    assert header(log) == ["B1", -1.5, 3.5, "2000-05-10"]
    assert (log["lon"], log["lat"]) == pytest.approx((5.387, 52.155), abs=0.001)
    assert layers(log) == [(0, 2, "clay"), (2, 3.5, "peat")]
    assert log["layers"][0]["description"] == "klei, zwak zandig, zacht"
    assert water(log) == [(0.8, "2000-05-10")]


def test_bro(desk, monkeypatch):
    # Tika reads XML files, and does not run here.
    monkeypatch.setattr(TextReader, "accepts", lambda *_: True)
    (log,) = logs_in(desk, "bhr.xml", BRO)
    assert [*header(log), log["lon"], log["lat"]] == ["BHR1", 0.5, 7, None, 5.2, 52.1]
    assert layers(log) == [(0, 7, "sand")]


def test_a_las_header_gives_the_hole(desk):
    (log,) = logs_in(desk, "well.las", LAS.replace("\n", "\r"))
    assert header(log) == ["Ridge 1", None, 304.8, "1986-12-13"]
    assert (log["lon"], log["lat"], log["layers"]) == (-102.5, 34.5, [])
    assert "deepest reading" in log["spots"]["depth_m"]["doubt"]


def test_a_layer_is_on_the_page_that_shows_it(desk):
    rows = "".join(f'"DATA","BH2","{n}","{n + 1}","Stratum number {n}."\n' for n in range(200))
    stored = desk.write(
        "long.ags", AGS_4.replace('"DATA","BH1","4.00"', rows + '"DATA","BH1","4.00"')
    )
    own = stored.holes("borehole_logs")[1].now.layers
    assert own[-1].page > 1
    assert all(layer.description in stored.page(layer.page).text for layer in own)


def test_one_hole_is_looked_up_without_building_the_others(desk, monkeypatch):
    logs = [boreholes.log(f"X{n}", (2, "Sand"), (5, "Clay")) for n in range(150)]
    stored, field = desk.write("many.ags", boreholes.written("ags", *logs)), "borehole_logs"
    holes = stored.holes(field)
    for place, edit in [
        (3, {"is_log": False}),
        (4, {"part": "layers", "key": "1", "action": "change", "values": {"description": "Peat"}}),
    ]:
        correct(desk.store, OWNER, [stored.id], item_change(field, holes[place].found, edit))
    whole = {hole.number: hole for hole in desk.document("many.ags").holes(field)}
    stored = desk.document("many.ags")
    assert whole[5].now.layers[1].lithology == "peat"
    assert find_hole(stored, field, 151) is None
    monkeypatch.delattr(type(stored), "holes")
    for number in (1, 4, 5, 150):
        assert find_hole(stored, field, number) == whole.get(number)


def test_a_damaged_line_is_named_and_costs_only_itself(desk):
    stored = desk.write("site.ags", AGS_4.replace('"4.00","9.00",', '"4.00",'))
    assert stored.status == "partial"
    assert [one.message.cause[:24] for one in stored.problems] == ["Line 14 of this AGS file"]
    assert layers(document_json(stored)["borehole_logs"][0]) == [(0, 4, "clay")]
    assert "Grey MUDSTONE" in stored.plain_text()


def test_a_file_that_is_cut_short_keeps_its_words(desk):
    stored = desk.write("b1.gef", GEF.partition("#EOH")[0])
    assert [one.message.code for one in stored.problems] == ["logs_damaged"]
    assert "grondwaterstand" in stored.plain_text()


def test_other_files_give_nothing(desk):
    for name, content in [
        ("cpt.gef", GEF.replace("BORE", "CPT")),
        ("notes.txt", "**GEOL**\nGROUP,LOCA"),
    ]:
        assert (logs_in(desk, name, content), desk.document(name).status) == ([], "ok")
