"""Zipped polygons, the pins of footprints, and the labels of sites."""

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from support.geofiles import zipped_shapefile

from outcrop.errors import BadInput
from outcrop.geo.geofiles import read_geofile
from outcrop.model.site_labels import with_site_label
from search.showing.ground import meeting_point


@pytest.mark.parametrize(
    "names",
    [
        ["area.{}"],
        ["My site/GIS/area v1.2.{}"],
        ["Gelände/area.{}", "__MACOSX/Gelände/._area.{}"],
        ["site\\area.{}"],
        ["../../area.{}"],
    ],
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_shapefile_is_read_wherever_it_lies_in_its_zip(tmp_path, names, case):
    (path := tmp_path / "a.zip").write_bytes(zipped_shapefile(*names, case=case))
    (polygon,) = read_geofile(path, path.name).geometry
    assert polygon.centroid.coords[0] == pytest.approx((7.63, 46.75), abs=0.01)


@pytest.mark.parametrize(("part", "cause"), [("shx", "lacks its .shx"), ("prj", "no coordinate")])
def test_a_missing_part_of_a_shapefile_is_named(tmp_path, part, cause):
    (path := tmp_path / "a.zip").write_bytes(zipped_shapefile("site/area.{}", without=part))
    with pytest.raises(BadInput, match=cause):
        read_geofile(path, path.name)


POINTS = st.tuples(st.integers(-20, 20), st.integers(-20, 20))
HULLS = st.lists(POINTS, min_size=1, max_size=4).map(
    lambda own: shapely.MultiPoint(own).convex_hull
)


@given(st.lists(HULLS, min_size=1, max_size=3).map(shapely.GeometryCollection), POINTS)
def test_a_pin_lies_on_its_footprint_and_as_near_the_area_as_can_be(footprint, middle):
    area = shapely.Point(middle).buffer(8)
    pin = shapely.Point(meeting_point(footprint, area))
    assert pin.distance(footprint) < 1e-5
    assert pin.distance(area) == pytest.approx(footprint.distance(area), abs=1e-5)


def test_a_site_from_coordinates_is_named_by_its_degrees_and_a_town_near_it():
    site = {"text": "46°45' 7038", "lon": 7.6333, "lat": 46.75, "basis": "coordinates"}
    site["precision_km"] = 1.4
    town = {"name": "Thun", "kind": "town", "lon": 7.62, "lat": 46.75, "precision_km": 5}
    far = town | {"name": "Chur", "lon": 9.53}
    labels = [with_site_label([site, *others])[0]["name"] for others in ([far], [far, town])]
    assert labels == ["46.75°N 7.63°E", "Thun (46.75°N 7.63°E)"]
    assert with_site_label([site | {"name": "Around Thun"}])[0]["name"] == "Around Thun"
