"""Place names and bare coordinates, with the real gazetteer."""

import json

import pytest
import shapely

from enrichers.places import PlaceOptions, Places
from enrichers.places.extents import extent_of
from enrichers.places.lookup import locate
from outcrop import Document, Page
from outcrop.errors import BadInput
from outcrop.geo.geometry import valid_geometry


@pytest.fixture
def places(settings):
    def run(text, language="en", **options):
        settings.enrichers["places"] = options
        document = Document([Page(1, {"text": text})], {"language": language})
        return Places(PlaceOptions(**options), settings).enrich(document)["places"]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "Tel. 615 790 / 157 500",
        "scale 1:250 000 / 1:100 000",
        "samples 615790 157500",
        "dips 30°N and strikes 80°E",
        "615790 / 157500",
    ],
)
def test_other_numbers_are_no_coordinates(places, text):
    assert places(text) == []


def test_a_bare_pair_is_placed_by_a_place_name_or_a_setting(places):
    for found in (
        places("Bohrung in Spiez, 615790 / 157500", "de"),
        places("615790 / 157500", local_grids=["21781"]),
    ):
        assert (round(found[0]["lon"], 2), round(found[0]["lat"], 2)) == (7.64, 46.57)


def test_a_form_and_a_zone_that_follows_from_a_town(places):
    form = places("Site at Quarry Bay, Hong Kong\nE 839893.54\nMACHINE No. D-16\nN 816492.21")[0]
    assert (round(form["lon"], 2), round(form["lat"], 2)) == (114.21, 22.29)
    zoned = places("A well near Moranbah, Queensland.\nEasting 606570 Northing 7591345")[0]
    assert (round(zoned["lon"], 2), round(zoned["lat"], 2)) == (148.03, -21.78)


def test_names_are_resolved_by_their_neighbours_and_letterheads_do_not_count(places):
    assert places("The quarry lies near Paris, Texas.")[0]["country"] == "US"
    letter = "Geotest AG\nBahnhofstrasse 8\n3007 Bern\nTel. 031 910 01 01\n\nDie Rutschung liegt bei Grindelwald."
    assert [place["name"] for place in places(letter, "de")] == ["Grindelwald"]


def test_the_admins_own_gazetteer(places, tmp_path):
    point = {
        "type": "Feature",
        "properties": {"name": "Chrummegg"},
        "geometry": {"type": "Point", "coordinates": [8, 47]},
    }
    (tmp_path / "own.geojson").write_text(json.dumps(point))
    assert (
        places("Aufschluss bei Chrummegg", "de", gazetteers=[tmp_path / "own.geojson"])[0]["lon"]
        == 8
    )


def test_evaluate_places(site):
    truth = [
        {"start": 10, "end": 15, "lon": -95.55, "lat": 33.66},
        {"start": 30, "end": 34, "lon": 0, "lat": 0},
    ]
    (site.root / "news.jsonl").write_text(
        json.dumps({"text": "A fire in Paris, Texas, and in Xqzy.", "places": truth})
    )
    assert site.json("evaluate", "places", "news.jsonl")["news"] == {
        "names": 2,
        "precision": 0.5,
        "recall": 0.5,
        "accuracy_161km": 1,
    }


@pytest.mark.parametrize(
    ("typed", "lon", "lat"),
    [
        ("46,75 7,63", 7.63, 46.75), ("148.03, −21.78", 148.03, -21.78), ("46.75n 7.63e", 7.63, 46.75),
        ("46°45′N 7°37′48″E", 7.63, 46.75), ("N 46° 45.000 E 007° 37.800", 7.63, 46.75),
        ("lat -21.78 lon 148.03", 148.03, -21.78), ("Thun (46.75, 7.63)", 7.63, 46.75),
        ("2600000 1200000", 7.44, 46.95), ("600'000 / 200'000", 7.44, 46.95),
        ("600000 200000 lv03", 7.44, 46.95), ("MGA 55 606570 7591345", 148.03, -21.78),
        ("55K 606570 7591345", 148.03, -21.78), ("55K FR 06570 91345", 148.03, -21.78),
        ("4QFJ 123 678", -157.92, 21.41), ("tq301804", -0.13, 51.51), ("TQ3080", -0.12, 51.51),
        ("EPSG:28992 155000 463000", 5.39, 52.16),
    ],
)  # fmt: skip
def test_typed_coordinates(settings, typed, lon, lat):
    assert locate(typed, settings)[1][2:4] == pytest.approx((lon, lat), abs=0.01)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("600000 200000", "LV03.*British"),
        ("UTM 55 606570 7591345", "68.4.*N.*21.7.*S"),
        ("46°45'N 7°38'O", "°E.*°W"),
        ("606570 7591345", "lacks a zone"),
    ],
)
def test_an_ambiguous_pair_is_refused_with_its_readings(settings, typed, cause):
    with pytest.raises(BadInput, match=cause):
        locate(typed, settings)


def test_the_archive_or_the_admins_grid_settles_a_bare_pair(settings):
    label, _ = locate("600000 200000", settings, lambda read: [p for p in read if p.lat < 47.5][:1])
    assert label == "600000 200000 = 46.951°N 7.439°E (CH1903 / LV03)"
    settings.enrichers["places"] = {"local_grids": ["EPSG:27700"]}
    assert locate("600000 200000", settings)[1].lat == pytest.approx(51.66, abs=0.01)


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("Suisse", [(6.14, 46.2), (10.3, 46.8), (8.95, 46.0)], [(9.08, 45.8), (6.87, 45.92)]),
        ("Kanton Bern", [(7.25, 47.14), (8.19, 46.73)], [(7.16, 46.8), (7.99, 46.31)]),
        ("Queensland", [(138.3, -25.5), (142.5, -11), (153.55, -27)], [(137.7, -22), (149, -29.5)]),
        ("Fiji", [(178.4, -18.1), (-178.8, -18.2)], [(0, -18), (-175.2, -21.1)]),
    ],
)
def test_a_country_or_a_region_is_its_area(settings, name, inside, outside):
    extent = shapely.geometry.shape(valid_geometry(extent_of(locate(name, settings)[1])))
    held = [point for point in inside + outside if extent.contains(shapely.Point(point))]
    assert held == inside


def test_a_bare_name_is_the_town_rather_than_the_area_around_it(settings):
    kinds = [locate(name, settings)[1].kind for name in ("Bern", "Thun", "Texas", "Kanton Luzern")]
    assert kinds == ["town", "town", "region", "region"]
