"""Borehole logs as AGS 4, GeoPackage, XLSX and CSV."""

import csv
import io
import random

import geopandas
import openpyxl
import pytest
from python_ags4 import AGS4
from support.boreholes import log, written

from outcrop.enricher import Groundwater
from outcrop.model.boreholes.edits import facts

URL = "http://localhost/documents/abc"
LOGS = [
    log("=BH1", (2, "@peat"), (5, "Mergel"), water=[1.5], lon=7.5, lat=47, elevation_m=400),
    log("007"),
]
WORDS = [
    "Kies",
    "grès",
    "10°",
    '2" tube',
    '"',
    ",",
    '","',
    '""',
    "a;b",
    "|",
    "+",
    "GROUP",
    "<CONT>",
]


def any_log(chance):
    def perhaps(value):
        return value if chance.random() < 0.8 else None

    def date():
        return perhaps(chance.choice(["1996", "1996-06", "1996-06-03", "2020-02-29"]))

    bottoms = sorted(chance.sample(range(1, 99_999), chance.randrange(5)))
    layers = [(mm / 1000, " ".join(chance.choices(WORDS, k=chance.randrange(5)))) for mm in bottoms]
    lon, lat = (round(chance.uniform(-1, 1) * chance.choice([0.5, 89]), 6) for _ in "xy")
    one = log(
        chance.choice(["BH1", "BH1 (2)", 'B"2', "Süd, 3"]), *layers, date=date(),
        elevation_m=perhaps(round(chance.uniform(-50, 900), 2)),
        **perhaps({"lon": lon, "lat": lat}) or {},
    )  # fmt: skip
    depths = sorted(chance.choices([0, 1.5, 3], k=chance.randrange(4)))
    one.groundwater = [Groundwater(page=1, depth_m=depth, date=date()) for depth in depths]
    return one


def errors_in(ags):
    found = AGS4.check_file(io.StringIO(ags.decode(), newline=""))
    return {rule: cases for rule, cases in found.items() if rule.startswith(("AGS", "Validator"))}


def test_any_logs_as_ags_pass_the_checker_and_read_back_equal(desk):
    chance = random.Random(18)
    logs = [any_log(chance) for _ in range(150)]
    ags = written("ags", *logs, url=URL)
    assert errors_in(ags) == {}
    stored = desk.write("all.ags", ags)
    assert list(map(facts, stored.items("borehole_logs"))) == list(map(facts, logs))


def test_ags_takes_what_the_format_has_no_place_for():
    odd = log(None, (2, "peščen\nprod – глина"), (2, "twice"), (2, "again"))
    odd.layers[0].from_m = None
    assert errors_in(ags := written("ags", odd)) == {}
    assert b"pescen prod - glina" in ags
    assert b"twice again" in ags


@pytest.mark.parametrize("logs", [LOGS, []])
def test_a_geopackage_has_holes_layers_and_groundwater(tmp_path, logs):
    (path := tmp_path / "out.gpkg").write_bytes(written("gpkg", *logs, url=URL))
    holes, layers, water = (
        geopandas.read_file(path, layer=name) for name in ("holes", "layers", "groundwater")
    )
    assert [len(holes), len(layers), len(water)] == ([2, 2, 1] if logs else [0, 0, 0])
    if logs:
        assert (holes.geometry[0].x, holes.geometry[1], holes.crs.to_epsg()) == (7.5, None, 4326)
        assert list(layers.base_level_m) == [398, 395]
        assert (layers.hole[0], layers.url[0]) == (holes.hole[0], f"{URL}?page=1")


def test_text_stays_text_in_spreadsheets():
    book = openpyxl.load_workbook(io.BytesIO(written("xlsx", *LOGS, url=URL)))
    assert [(cell.value, cell.data_type) for cell in book["Holes"]["B"][1:]] == [
        ("=BH1", "s"),
        ("007", "s"),
    ]
    assert book["Layers"][2][-1].hyperlink.target == f"{URL}?page=1"
    rows = list(csv.DictReader(io.StringIO(written("csv", *LOGS).decode("utf-8-sig"))))
    assert [(row["name"], row["description"], row["to_m"]) for row in rows] == [
        ("'=BH1", "'@peat", "2.0"),
        ("'=BH1", "Mergel", "5.0"),
        ("007", "", ""),
    ]
