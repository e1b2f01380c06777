"""Place names and bare coordinates, with the real gazetteer."""

import json

import pytest

from enrichers.places import PlaceOptions, Places
from outcrop import Document, Page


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
