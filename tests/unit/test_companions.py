"""World files and the parts of a Shapefile in the watched folder."""

import pytest
from shapely.geometry import Point
from support.desk import PLACED, READER, Desk
from support.geofiles import BERN, LV95, image, world_file

from outcrop.store.work.chains import timings


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, PLACED)


def site(desk, path):
    places = desk.document(path).value("places")
    return places and (round(places[0]["lon"], 2), round(places[0]["lat"], 2))


def test_a_scan_follows_its_world_file_and_its_page_is_read_once(desk):
    desk.write("a/map.png", image())
    desk.write("a/map.pgw", world_file())
    assert site(desk, "a/map.png") is None
    desk.write("a/map.prj", LV95)
    assert site(desk, "a/map.png") == (7.44, 46.95)
    desk.write("a/map.pgw", "10\n0")
    assert (site(desk, "a/map.png"), desk.document("a/map.png").status) == (None, "partial")
    desk.write("a/map.pgw", world_file(2_683_000, 1_248_000))
    desk.move("a", "b")
    assert site(desk, "b/map.png") == (8.54, 47.38)
    assert desk.seen_by(READER) == ["b/map.png"]
    desk.move("b/map.png", "map.png")
    assert (site(desk, "map.png"), desk.seen_by(READER)) == (None, ["map.png"])
    desk.move("b/map.pgw", "map.pgw")
    desk.move("b/map.prj", "map.prj")
    assert site(desk, "map.png") == (8.54, 47.38)
    desk.delete("map.pgw")
    assert site(desk, "map.png") is None
    assert timings(desk.store)["layer"].steps == 1


def test_one_prj_beside_two_maps_carries_no_restriction(desk):
    desk.folder_rule("secret", "restricted")
    for shade, folder in enumerate(("secret", "open")):
        desk.put(f"{folder}/map.prj", LV95)
        desk.write(f"{folder}/map.png", image(shade=shade))
    assert desk.seen_by(READER) == ["open/map.png"]


def test_a_shapefile_is_one_document_that_follows_its_table(desk):
    import geopandas

    for rock in ("Nagelfluh", "Flysch"):
        frame = geopandas.GeoDataFrame({"rock": [rock]}, geometry=[Point(BERN)], crs=4326)
        frame.to_file(desk.folder / "pits.shp")
        desk.work()
        assert desk.document("pits.shp").plain_text().split() == ["rock", rock]
    assert (desk.seen_by(READER), site(desk, "pits.shp")) == (["pits.shp"], (7.44, 46.95))
    desk.write("pits.dbf.json", '{"access": "restricted"}')
    assert desk.seen_by(READER) == []
