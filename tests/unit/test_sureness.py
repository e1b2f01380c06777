"""Each place says what it rests on, and how precise it is."""

import json

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod

from outcrop.geo.geometry import box, valid_geometry
from outcrop.model.attributes import Correction, merge_attributes
from outcrop.model.records import Record
from outcrop.model.sites import site_of, sureness
from search.showing.exports import FORMATS, of_documents


def places(found=(), records=(), **corrections):
    corrected = {name: Correction(value, "a") for name, value in corrections.items()}
    merged = merge_attributes(["a.pdf"], {"places": list(found)}, {}, records, corrected)
    return [(one["basis"], one["precision_km"]) for one in merged["places"].value]


def point(lon, lat):
    return {"type": "Point", "coordinates": [lon, lat]}


def test_catalogues_people_and_the_first_release():
    old = [{"kind": "coordinates"}, {"kind": "town"}, {}]
    assert places(old) == [("coordinates", None), ("name", None), (None, None)]
    area = Record(1, "list", {"footprint": valid_geometry(box(7, 0, 7.2, 0.2))})
    assert places(old[:1], [area]) == [("catalogue", 16), ("coordinates", None)]
    for typed, km in (
        ({"name": "Point", "geometry": point(7.43863, 46.95108)}, 0.01),
        ({"name": "46.9, 7.4", "geometry": point(7.4, 46.9)}, 7.9),
        ({"name": "Bern, CH", "geometry": point(7.44744, 46.94809)}, 4),
        ({"name": "Tokyo, JP", "geometry": point(139.69171, 35.6895), "precision_km": 43}, 43),
    ):
        assert places(old, [area], place=typed) == [("person", km)]


@given(st.integers(-179, 179), st.integers(-80, 70), st.integers(1, 60), st.integers(1, 10))
def test_the_radius_of_an_area_reaches_all_of_it(west, south, width, height):
    area = valid_geometry(box(west, south, west + width, south + height))
    lon, lat, km = site_of(area).values()
    corners = shapely.get_coordinates(shapely.geometry.shape(area))
    farthest = max(Geod(ellps="WGS84").inv(lon, lat, *corner)[2] for corner in corners) / 1000
    assert 0.99 * farthest <= km <= 1.12 * farthest
    assert (lon - west) % 360 == pytest.approx(width / 2)


def test_in_words():
    said = [sureness({"basis": "name", "precision_km": km}) for km in (0.03, 4.21, 1234, None)]
    assert [one.removesuffix("from a place name") for one in said] == [
        "within 30 m, ", "within 4.3 km, ", "within 1,300 km, ", "",
    ]  # fmt: skip


def test_every_export_says_how_sure_the_site_is(tmp_path):
    import geopandas

    match = {"id": "a", "title": "T", "authors": [], "year": None, "fields": {}, "pages": []}
    match |= {"location": [139.5, -20.7], "site": "Isa", "basis": "name", "precision_km": 12.0}

    def written(ending):
        return b"".join(FORMATS[ending].write(of_documents(iter([match]), [], "", "")))

    assert written("csv").decode().splitlines()[1].endswith("139.5,-20.7,Isa,name,12.0,,,")
    assert b"Isa; 20.70000 S, 139.50000 E; within 12 km, from a place name" in written("bib")
    (tmp_path / "a.gpkg").write_bytes(written("gpkg"))
    for row in (
        json.loads(written("json"))[0],
        json.loads(written("geojson"))["features"][0]["properties"],
        geopandas.read_file(tmp_path / "a.gpkg").iloc[0],
    ):
        assert (row["basis"], row["precision_km"]) == ("name", 12)
