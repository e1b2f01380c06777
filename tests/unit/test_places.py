"""Coordinates, ages, dates and shapes."""

import datetime

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Transformer
from shapely.geometry import shape

from enrichers.ages.mentions import find_ages
from enrichers.places.printed.degrees import find_degrees
from enrichers.places.printed.grids import find_grid_pairs
from outcrop.geo.geometry import parts, valid_geometry
from outcrop.text.dates import parse_date

NOTATIONS = [
    "{a}°{am}'{as_}\" {ns}, {o}°{om}'{os}\" {ew}",
    "{ns} {a}° {am}′ {as_}″ / {ew} {o}° {om}′ {os}″",
    "{o}º{om}’{os}’’{ew} {a}º{am}’{as_}’’{ns}",
    "{a}°{adm}'{ns} {o}°{odm}'{ew}",
    "{ad}° {ns}, {od}° {ew}",
    "Latitude: {lat}, Longitude: {lon}",
    "lat. {a} {am} {as_} {ns} long. {o} {om} {os} {ew}",
    "{a} deg {am} min {as_} sec {ns}, {o} deg {om} min {os} sec {ew}",
]


@given(
    st.integers(-89 * 3600, 89 * 3600),
    st.integers(-179 * 3600, 179 * 3600),
    st.sampled_from(NOTATIONS),
    st.booleans(),
)
def test_degrees_round_trip(north, east, notation, decimal_comma):
    values = {
        "ns": "NS"[north < 0],
        "ew": "EW"[east < 0],
        "lat": f"{north / 3600:.5f}",
        "lon": f"{east / 3600:.5f}",
    }
    for key, seconds in (("a", abs(north)), ("o", abs(east))):
        values |= {
            key: seconds // 3600,
            f"{key}m": f"{seconds // 60 % 60:02}",
            f"{key}d": f"{seconds / 3600:.5f}",
        }
        values |= {
            "as_" if key == "a" else "os": f"{seconds % 60:02}",
            f"{key}dm": f"{seconds % 3600 / 60:.3f}",
        }
    values = {name: str(v).replace(".", ",") if decimal_comma else v for name, v in values.items()}
    (found,) = find_degrees(f"The site is at {notation.format(**values)} by the road.", "en")
    assert found.points[0] == pytest.approx((east / 3600, north / 3600), abs=1e-4)


@given(
    st.integers(560_001, 740_000), st.integers(140_001, 250_000), st.sampled_from("'’. "), st.booleans(), st.booleans(),
    st.sampled_from(["Koordinaten: {} / {}", "Koord. ....{}..../....{}....", "Coordonnées X = {} Y = {}"]),
)  # fmt: skip
def test_swiss_grids_round_trip(x, y, sign, lv95, swapped, form):
    x, y = x + 2_000_000 * lv95, y + 1_000_000 * lv95
    numbers = [f"{number:,}".replace(",", sign) for number in ((y, x) if swapped else (x, y))]
    (found,) = find_grid_pairs(form.format(*numbers), [["EPSG:21781", "EPSG:2056"]])
    assert found.points[0] == pytest.approx(
        Transformer.from_crs(2056 if lv95 else 21781, 4326, always_xy=True).transform(x, y)
    )


@given(
    st.integers(350_001, 650_000), st.integers(0, 900_000),
    st.sampled_from([("UTM zone 32N {} E {} N", 32632, 4_800_000), ("MGA Zone 55: {}mE, {}mN", 28355, 6_800_000)]),
)  # fmt: skip
def test_utm_and_mga_round_trip(x, y, system):
    form, code, base = system
    (found,) = find_grid_pairs(form.format(x, base + y), [])
    assert found.points[0] == pytest.approx(
        Transformer.from_crs(code, 4326, always_xy=True).transform(x, base + y)
    )


@given(st.integers(0, 9999), st.integers(0, 9999))
def test_british_references_round_trip(x, y):
    (found,) = find_grid_pairs(f"Grid reference SP {x:04} {y:04}", [])
    expected = Transformer.from_crs(27700, 4326, always_xy=True).transform(
        400_000 + 10 * x, 200_000 + 10 * y
    )
    assert found.points[0] == pytest.approx(expected)


@pytest.mark.parametrize(("language", "lon"), [("de", 7.5), ("fr", -7.5), ("it", -7.5)])
def test_o_is_east_in_german_and_west_in_french_and_italian(language, lon):
    assert next(find_degrees("46°30' N, 7°30' O", language)).points == [(lon, 46.5)]


@pytest.mark.parametrize(
    "text",
    [
        "67°1820 east and 39°1200 north",
        "Latitude 390 12' 00\" Longitude 670 18' 20\"",
        "Latitude: 39 degrees, 12 minutes, 0 seconds Longitude: 67 degrees, 18 minutes, 20 seconds",
        "39.12.00N 067.18.20E",
        "67018'20? east and 39°12 north",
        "Latitude: 39º 12 00.00\" North\nLongitude: 67' 0 18' 20.00\" East",
    ],
)
def test_degrees_as_ocr_and_old_printers_leave_them(text):
    assert next(find_degrees(text, "en")).points[0] == pytest.approx((67.30556, 39.2), abs=1e-4)


@pytest.mark.parametrize(
    ("text", "language", "names"),
    [
        ("calcaires de l'Oxfordien", "fr", ["Oxfordian"]), ("aus der Oberkreide", "de", ["Upper Cretaceous"]),
        ("Triassico superiore", "it", ["Upper Triassic"]), ("im Keuper", "de", ["Keuper"]),
        ("dated at 251.9 ± 0.3 Ma", "en", ["251.9 ± 0.3 Ma"]), ("in the Jura near Devon", "en", []),
        ("400 kyr cycles", "en", []),
    ],
)  # fmt: skip
def test_ages(text, language, names):
    assert [age.name for age in find_ages(text, language)] == names


@given(
    st.dates(datetime.date(1800, 1, 1), datetime.date(2050, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%Y%m%d"]),
)
def test_dates_round_trip(date, form):
    assert str(parse_date(date.strftime(form))) == date.isoformat()


@given(st.lists(st.tuples(st.integers(-180, 180), st.integers(-80, 80)), min_size=4, max_size=8))
def test_any_ring_becomes_shapes_that_the_engine_takes(ring):
    for part in parts(shape(valid_geometry(shapely.Polygon(ring)))):
        west, _, east, _ = part.bounds
        assert part.is_valid
        assert -180 <= west <= east <= 180
        assert east - west < 180
