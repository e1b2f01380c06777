"""A document's site, with the real gazetteer."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from pyproj import Geod, Transformer

from enrichers.places import PlaceOptions, Places
from enrichers.places.clues.from_files import file_clue
from enrichers.places.printed.sheets import LETTERS, find_blocks, find_sheets
from outcrop import Document, Page
from outcrop.geo.geometry import valid_geometry
from outcrop.geo.places import distances_km
from outcrop.model.parts.zoning import GRID_PAIRS, in_zone_of
from outcrop.settings import load_settings

CASES = Path(__file__).parents[1] / "support/cases"
ZURICH_GRID, ZURICH = (8.5411, 47.3757), (8.5402, 47.3769)
CLONCURRY, SPIEZ = (140.505, -20.706), (7.691, 46.685)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    places = Places(PlaceOptions(), load_settings(tmp_path_factory.mktemp("data")))

    def run(*texts, language="en", **values):
        pages = [Page(number, {"text": text}) for number, text in enumerate(texts, 1)]
        found = places.enrich(Document(pages, {"language": language, **values}))
        if found["footprint"]:
            valid_geometry(found["footprint"])
        json.dumps(found["places"], allow_nan=False)
        return found["places"], found["footprint"]

    return run


def km(place, point):
    return distances_km(np.array([place["lon"], place["lat"]]), np.array(point)).item()


@pytest.mark.parametrize(
    ("case", "point"),
    [
        ("utm_band_s", (23.727, 37.984)), ("utm_band_s_sicily", (15.084, 37.502)),
        ("swiss_km_comma_town_named", ZURICH_GRID), ("swiss_mixed_town_named", ZURICH_GRID),
        ("swiss_comma_only_town_named", ZURICH_GRID), ("swiss_two_lines_x_koordinate", ZURICH_GRID),
        ("longitude_first_tab_town_named", ZURICH), ("longitude_first_comma", ZURICH),
        ("packed_town_named", ZURICH), ("minutes_no_symbols_point", ZURICH),
        ("gauss_krueger_town_named", (9.179, 48.777)), ("no_break_spaces", (8.5375, 47.375)),
    ],
)  # fmt: skip
def test_coordinates_as_people_write_them(read, case, point):
    (site, *_), _ = read((CASES / f"coordinate_{case}.txt").read_text("utf-8"), language="de")
    assert site["basis"] == "coordinates"
    assert km(site, point) < 0.15


@pytest.mark.parametrize("case", ["volume", "francs_after"])
def test_quantities_are_no_coordinates(read, case):
    text = (CASES / f"coordinate_not_a_coordinate_{case}.txt").read_text("utf-8")
    places, _ = read(text, language="de")
    assert [(place["name"], place["kind"]) for place in places] == [("Zürich", "town")]


@pytest.mark.parametrize(
    ("text", "code", "x", "y"),
    [
        ("A well near Delft, at x: 76,169 m; y: 445,215 m", 28992, 76169, 445215),
        ("Lambert II étendu X = 804 120 Y = 2 261 340", 27572, 804120, 2261340),
        ("Coordonnées Lambert II: X = 804,12 Y = 261,34", 27562, 804120, 261340),
        ("UTM zone 13N NAD27 512300 E 4398000 N", 26713, 512300, 4398000),
        ("AMG Zone 55 (AGD66): 512300mE 7654100mN", 20255, 512300, 7654100),
        ("Northing (m): 7591345\nEasting (m): 606570\nDatum: AGD84\nZone: 55", 20355, 606570, 7591345),
        ("UTM 55S 512300 E 7654100 N", 32755, 512300, 7654100),
        ("E 839906.68\nMachine No. 35\nN 816527.33\nLevel 4.45 mPD", 2326, 839906.68, 816527.33),
        ("Ost 32513200 Nord 5402600", 25832, 513200, 5402600),
        ("EPSG:25832 E 513200 N 5402600", 25832, 513200, 5402600),
        ("Zone 55, MGA94\nHole Depth Easting Northing\nRC1 60 512300 7654100", 28355, 512300, 7654100),
    ],
)  # fmt: skip
def test_grids_with_their_datums(read, text, code, x, y):
    true = Transformer.from_crs(code, 4326, always_xy=True).transform(x, y)
    assert km(read(text)[0][0], true) < 0.002


def test_longitude_may_count_from_rome(read):
    (site,), _ = read("Latitude 41°54'00\" N, longitude 1°30'00\" East of Monte Mario")
    assert site["lon"] == pytest.approx(13.9523, abs=1e-4)


def test_a_table_runs_on_without_its_heads_and_a_misread_row_is_left_out(read):
    rows = [f"S{row} 12 {451000 + 310 * row} {7700100 + 70 * row * (row % 3)}" for row in range(60)]
    rows[45] = "S45 12 451000 7100100"
    head = "Samples near Cloncurry, Queensland\nSample Cu Easting Northing\n"
    (site, *others), footprint = read(head + "\n".join(rows[:30]), "\n".join(rows[30:]))
    assert sum(place["kind"] == "coordinates" for place in others) == 59
    assert (site["kind"], footprint.geom_type) == ("area", "Polygon")
    assert km(site, CLONCURRY) < 20


def test_a_wells_own_position_outranks_those_of_its_neighbours(read):
    own, others = "Latitude 25°37'12\" S Longitude 148°55'01\" E", "25°40'10\" S 148°50'20\" E"
    (site, *_), _ = read(f"{own}{' It was drilled.' * 20}", f"The nearest well is at {others}.")
    assert km(site, (148.91694, -25.62)) < 0.01 < site["precision_km"] < 1


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        (
            "Corner points (GDA94 Zone 54)\nPoint Easting Northing\nA 450000 7700000\n"
            "B 460000 7700000\nC 460000 7690000\nD 450000 7690000",
            (140.57, -20.84), (140.7, -20.84),
        ),
        (
            "It lies between latitudes 20°30'S and 21°00'S and longitudes 140°00'E and 140°30'E.",
            (140.2, -20.7), (140.6, -20.7),
        ),
        (
            "140°00'E 140°15'E\n20°30'S\nPLATE 2\n20°45'S\n21°00'S\n140°00'E 140°15'E 140°30'E",
            (140.2, -20.7), (140.6, -20.7),
        ),
        ("BIM Block Sub-blocks\nCLON 682 h, n\nCLON 754 all", (140.79, -20.87), (140.76, -20.76)),
        ("Near Cloncurry, the sub-blocks of block 754/a,b,c", (140.77, -20.84), (140.77, -20.87)),
    ],
)  # fmt: skip
def test_corners_limits_ticks_and_blocks_give_an_area(read, text, inside, outside):
    (site, *others), footprint = read(text)
    assert footprint.contains(shapely.Point(inside))
    assert not footprint.intersects(shapely.Point(outside))
    assert km(site, inside) < site["precision_km"]
    assert "Corner" in text or not any(place["kind"] == "coordinates" for place in others)


@given(
    st.integers(1, 3456),
    st.sets(st.sampled_from(LETTERS), min_size=3),
    st.sampled_from([",", ", ", " ", ""]),
)
def test_each_sub_block_is_a_square_minute_of_its_sheet(number, letters, joint):
    (area,) = find_blocks(f"Sub-blocks\nCLER {number} {joint.join(sorted(letters)).upper()}")
    assert area.shape.area * 3600 == pytest.approx(len(letters))
    assert shapely.box(144, -24, 150, -20).buffer(1e-9).contains(area.shape)


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("Cloncurry SF 54-02 1:250,000 sheet", CLONCURRY), ("Cloncurry 7056 1:100 000 sheet", CLONCURRY),
        ("Landeskarte 1:25'000, Blatt 1091", ZURICH), ("TK 25 Blatt 7221", (9.179, 48.777)),
    ],
)  # fmt: skip
def test_a_sheet_holds_the_town_that_it_is_named_after(text, town):
    (area,) = find_sheets(text)
    assert area.shape.contains(shapely.Point(town))


OFFSETS = {
    "en": ("It lies {km} km {side} of Spiez.", "north northeast east south-east south SW west north-west"),
    "de": ("Die Bohrung liegt {km} km {side}lich von Spiez.", "nörd nordöst öst südöst süd südwest west nordwest"),
    "fr": ("Le forage est situé à {km} km au {side} de Spiez.", "N NE E SE S SO O NO"),
    "it": ("Il sito è ubicato {km} km a {side} di Spiez.", "nord nord-est est sud-est sud sud-ovest ovest nord-ovest"),
    "nl": ("De put ligt {km} km ten {side}en van Spiez.", "noord noordoost oost zuidoost zuid zuidwest west noordwest"),
}  # fmt: skip


@examples(max_examples=40)
@given(st.sampled_from(list(OFFSETS)), st.integers(0, 7), st.integers(1, 150))
def test_an_offset_from_a_town(read, language, side, distance):
    sentence, sides = OFFSETS[language]
    text = sentence.format(km=distance, side=sides.split()[side])
    (site, *_), footprint = read(text, language=language)
    true = Geod(ellps="WGS84").fwd(*SPIEZ, 45 * side, 1000 * distance)[:2]
    assert km(site, true) < 0.2
    assert footprint.contains(shapely.Point(true))
    assert distance * math.sin(math.radians(11)) < site["precision_km"] < 3 + distance / 2


@pytest.mark.parametrize(
    ("text", "language", "name"),
    [
        ("Drilled by Acme Drilling Pty Ltd of Brisbane. The well is at Injune, Queensland.", "en", "Injune"),
        ("Samples from the pit near Cloncurry were sent to Townsville and assayed in Townsville.", "en", "Cloncurry"),
        ("A well at Andijk met the Delft Sandstone. The Delft Sandstone is thin.", "en", "Andijk"),
        ("Zollikofen, 3. Oktober 1974\nBetrifft: Neubau Schulhaus, Gemeinde Frutigen", "de", "Frutigen"),
        ("Coal of the Bowen Basin, Queensland. The Bowen Basin is large.", "en", "Queensland"),
        ("Core analysis, offshore Western Australia\nAcme Laboratories\nPerth\nAustralia", "en", "Western Australia"),
        ("Rutschungen im Kanton Zürich", "de", "Zurich"),
        ("Baugrund in Winterthur-Seen", "de", "Winterthur"),
    ],
)  # fmt: skip
def test_the_site_is_not_an_office_or_a_formation(read, text, language, name):
    assert read(text, language=language)[0][0]["name"] == name


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "place_word_in_title.txt").read_text("utf-8"),
        "The Delft Sandstone was drilled.",
        "The camp stood in Wright.",
        "Holes SK 51-2 and LK 1100 were dry.",
    ],
)
def test_without_evidence_there_is_no_site(read, text):
    assert read(text) == ([], None)


def test_the_title_outranks_a_secondary_locality(read):
    text = "Ein ähnlicher Fels steht bei Frutigen an. Die Grube von Aarberg liefert Kies."
    assert read(text, language="de", title="Kiesgrube Aarberg")[0][0]["name"] == "Aarberg"


def test_two_rival_sites_widen_the_precision(read):
    (sure, *_), _ = read("Die Grube liegt bei Spiez.", language="de")
    (torn, *_), _ = read("Die Grube liegt bei Spiez. Eine andere liegt bei Aarberg.", language="de")
    assert sure["precision_km"] < 10 < 50 < torn["precision_km"]


def test_a_misprinted_position_gives_way_to_the_places_named(read):
    (site, *_), _ = read("It is located 7 km SSE of Rabat, Morocco, at 33°56'13\" N, 6°48'45\" E.")
    assert (site["lon"], site["basis"]) == (-6.8125, "coordinates")
    text = "A well in Queensland\nLatitude 21°57'27\" S, longitude 46°02'01\" E"
    assert read(text, title="A well in Queensland")[0][0]["name"] == "Queensland"


def test_eastings_may_stand_above_their_northings(read):
    rows = "AMG Zone 54\n9326 122 572100mE 576100mE 5.0 km\n7822200mN 7825100mN"
    assert {place["text"] for place in read(rows)[0]} == {"572100 / 7822200", "576100 / 7825100"}


def test_an_area_is_named_by_the_town_near_it(read):
    (site, *_), _ = read("Near Cloncurry, Queensland\nBIM Block Sub-blocks\nCLON 754 all")
    assert site["name"] == "34 km SE of Cloncurry"


def test_an_appendix_is_placed_in_the_zone_of_its_report(settings):
    rows = "Sample Easting Northing\nA 451000 7700100\nB 453000 7702100\nC 451000 7704100"
    document = Document([Page(1, {"text": rows})], {"language": "en"})
    found = Places(PlaceOptions(), settings).enrich(document)
    assert found["places"] == []
    report = {"lon": CLONCURRY[0], "lat": CLONCURRY[1], "precision_km": 30, "score": 0.9}
    (site, first, *_), footprint = in_zone_of(found[GRID_PAIRS], report, "")
    true = Transformer.from_crs(32754, 4326, always_xy=True).transform(451000, 7700100)
    assert km(first, true) < 0.002
    assert (site["kind"], site["precision_km"], footprint["type"]) == ("area", 2.3, "Polygon")
    assert in_zone_of(found[GRID_PAIRS], report | {"lat": -25}, "") is None


def test_sites_far_apart_all_stay_on_the_map(read):
    places, footprint = read(
        "Caves at 25°17′ N, 108°5′ E, at 20°45′ N, 12°39′ E and at 3°10′ S, 60°2′ W"
    )
    assert len(places) == len(footprint.geoms) == 3
    assert places[0]["precision_km"] > 5000


def test_a_files_own_place_outranks_its_text(read):
    stated = {"footprint": shapely.to_geojson(shapely.box(7, 46, 7.1, 46.1))}
    (site,), footprint = read("Near Cloncurry, Queensland", metadata=stated)
    assert (site["basis"], site["lon"], site["lat"]) == ("file", 7.05, 46.05)
    assert footprint.bounds == (7, 46, 7.1, 46.1)


def test_a_photographed_page_is_not_about_where_it_was_photographed():
    stated = {"metadata": {"footprint": shapely.to_geojson(shapely.Point(7.123456, 46.123456))}}
    outcrop, page = (
        file_clue(Document([Page(1, {"text": text, "pixels": (4000, 3000)})], stated))
        for text in ("B3", "Gravel and sand. " * 30)
    )
    assert (outcrop.point, page) == ((7.123456, 46.123456), None)


@examples(max_examples=150)
@given(
    st.lists(
        st.sampled_from(
            ["20°30'", "140°15'", "S", "E", "N", "and", "\n", "450000", "7700000", "0.0000", "-89.9999",
             "179°59'59\"", "Zone 54", "MGA", "Latitude", "Longitude", "/", "sub-blocks", "CLON", "682",
             "a,b", "5 km north of", "Cloncurry", "Fiji", "Easting", "corner", "EPSG:4326", "TK25 7221"]
        ),
        max_size=25,
    )
)  # fmt: skip
def test_any_jumble_gives_places_on_the_globe(read, words):
    places, footprint = read(" ".join(words))
    assert bool(places) == (footprint is not None)
    for place in places:
        assert abs(place["lon"]) <= 180
        assert abs(place["lat"]) <= 90
        assert place["precision_km"] > 0
        assert 0 <= place["score"] <= places[0]["score"] <= 1
