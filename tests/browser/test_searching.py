"""The map, wrong input, filters in use, the gallery and Help."""

import json

import pytest
import shapely
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.geofiles import zipped_shapefile
from support.setups import LIGHT, PLUGINS
from support.tables import typed_pdf

from benchmarks.site import Site, wait_for, without

OWN = [str(PLUGINS / f"{name}.py") for name in ("stated", "labelled", "typed_logs")]
RIGS = "\n".join(f"Rig: R{number:02}" for number in range(40))
THUN = [
    "Title: Slope above Thun\nYear: 1975\nSite: Thun 7.63 46.75 2 name\nFigure: map 10 Sketch\n"
    "Hole KB-1 7.63 46.75 560\n0-2 peat",
    "The gneiss is fresh. " + "\nNothing else was seen here." * 20 + "\nMore gneiss, and gneiss.",
    "A boulder of gneiss.",
    "Below it lies gneiss.",
]
CANTON = {
    "type": "Feature",
    "properties": {"subject": "cantonal survey"},
    "geometry": shapely.geometry.mapping(shapely.box(7, 46, 9, 48)),
}
FILES = {
    "isa.txt": f"Title: Copper at Isa\nSite: Isa 139.5 -20.7 0.1 coordinates\ngneiss\n{RIGS}",
    "canton.geojson": json.dumps(CANTON),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory, services):
    settings = f"plugins = {json.dumps(OWN)}\n{LIGHT}{without('layout')}"
    with Site(tmp_path_factory.mktemp("searching"), settings, services) as site:
        for name, content in (FILES | {"thun.pdf": typed_pdf(*THUN)}).items():
            site.write(name, content)
        (site.root / "list.csv").write_text("id,title\nA-102,Lost memoir")
        site.run("catalogue", "import", "list.csv")
        site.serve()
        wait_for(lambda: len(site.get("/api/map").json().get("points", ())) == 3)
        site.await_enrichers()
        yield site


@pytest.fixture
def page(browser, archive):
    with tab(browser, archive.address) as page:
        page.route("**/tiles/**", lambda route: route.abort())  # drawing them takes seconds
        yield page


def problem_of(field):
    expect(field).to_have_attribute("aria-invalid", "true")
    return field.page.locator(f"#{field.get_attribute('aria-describedby')}")


def test_a_match_whose_site_lies_outside_the_circle_has_a_pin_in_it(page):
    page.goto("/?near=46.2,7.2&radius=2")
    expect(page.locator("#map-status")).to_have_text("1 of the matches on the map.")
    expect(page.locator(".pin.reaching")).to_be_in_viewport()
    expect(page.locator("path.footprint")).to_have_count(1)
    small = page.locator("#map").bounding_box()
    assert 0.6 < page.locator("path.area").bounding_box()["height"] / small["height"] < 1

    page.get_by_role("button", name="Fill the window with the map").click()
    large = page.locator("#map").bounding_box()
    assert (large["x"], large["y"], large["width"]) == (0, 0, 1400)
    expect(page.locator(".pin")).to_be_in_viewport()
    page.get_by_role("button", name="Draw a box").click()
    page.keyboard.press("Escape")
    assert page.locator("#map").bounding_box() == large
    page.keyboard.press("Escape")
    assert page.locator("#map").bounding_box() == small


def test_a_pin_opens_the_page_of_its_hit_whether_or_not_it_is_listed(page):
    page.goto("/?q=gneiss&sort=-title")
    expect(page.locator("path.reach")).to_have_count(2)
    pages = page.locator("[data-hit]").first.locator(".snippet > a").all_inner_texts()
    assert sorted(pages) == ["p. 2", "p. 3", "p. 4"]
    listed = page.get_by_role("link", name="Slope above Thun").get_attribute("href")
    page.get_by_role("button", name="Slope above Thun").click()
    expect(page.locator(".pin-card .title")).to_have_attribute("href", listed)

    page.goto("/?q=boulder+OR+copper&sort=title&size=1")
    expect(page.locator("[data-hit] .site")).to_contain_text("Site: 20.700°S 139.500°E")
    page.get_by_role("button", name="Slope above Thun").press("Enter")
    expect(page.locator(".pin-card mark")).to_have_text("boulder")
    page.keyboard.press("Enter")
    page.wait_for_url("**/documents/*?page=3*")


def test_on_a_phone_the_map_and_the_filters_in_use_are_on_the_first_screen(page):
    page.set_viewport_size(PHONE)
    page.goto("/?field=rigs:R39&topic=Karst&age=Malm&year=197")
    year = page.get_by_label("Year", exact=True)
    expect(problem_of(year)).to_be_in_viewport()
    expect(page.locator(".facets [aria-current]")).to_have_count(3)
    year.fill("")
    year.press("Enter")
    expect(page.locator(".facets > details")).not_to_have_attribute("open", "")
    for one in (*page.locator(".in-use a").all(), page.locator("#map")):
        expect(one).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Remove the filter Topic: Karst").click()
    page.get_by_role("link", name="Remove the filter Geological age").click()
    expect(page.locator("#total")).to_have_text("1 document")
    expect(page.locator("[data-facet=rigs] > ul [aria-current]")).to_contain_text("R39")


def test_a_wrong_year_place_or_upload_keeps_the_search(page):
    assert page.goto("/?q=gneiss&year=197&near=Qqzz").status == 400
    year, place = page.locator("#year"), page.locator("[name=near]:visible")
    expect(problem_of(year)).to_contain_text("'197' is no year.")
    expect(problem_of(place)).to_contain_text("No place named Qqzz")
    assert (year.input_value(), place.input_value()) == ("197", "Qqzz")
    expect(page.locator("#map-status")).to_contain_text("2 of the matches")
    assert_is_accessible_and_fits(page)

    def upload(content):
        file = {"name": "site.zip", "mimeType": "application/zip", "buffer": content}
        page.locator("#area-file").set_input_files(file)
        page.get_by_role("button", name="Upload").click()

    page.get_by_text("Upload a polygon").click()
    upload(b"no archive")
    expect(problem_of(page.locator("#area-file"))).to_contain_text("site.zip cannot be read")
    expect(page.locator("#total")).to_have_text("2 documents")
    upload(zipped_shapefile("site/area.{}", "__MACOSX/site/._area.{}"))
    expect(page.locator("#total")).to_have_text("1 document")
    expect(page.locator("input[type=search]")).to_have_value("gneiss")


def test_the_lists_of_items_keep_their_search_and_show_their_filters(page):
    page.set_viewport_size(PHONE)
    page.goto("/boreholes?q=peat&near=Qqzz")
    expect(problem_of(page.locator("[name=near]:visible"))).to_be_in_viewport()
    page.goto("/boreholes?q=peat&min_depth=deep&lithology=peat")
    expect(problem_of(page.get_by_label("Min. depth"))).to_contain_text("Give a number")
    expect(page.locator(".in-use a")).to_have_text("Lithology: Peat ×")
    expect(page.locator(".pin")).to_have_count(1)

    page.goto("/figures?q=sketch&type=photo&bbox=1,2")
    expect(page.get_by_role("alert")).to_contain_text("1,2 is no area")
    page.get_by_role("link", name="Remove the filter Type: Photo").click()
    picture = page.locator(".picture img")
    assert "upright=1" in picture.get_attribute("src")
    page.get_by_role("button", name="Turn the picture").click()
    expect(picture).to_have_css("rotate", "90deg")
    assert picture.bounding_box() == pytest.approx(page.locator(".picture").bounding_box(), abs=1)


def test_a_record_says_that_it_has_no_scan_and_help_covers_the_pages(page):
    for view in ("list", "table"):
        page.goto(f"/?q=memoir&view={view}")
        expect(page.locator("[data-hit]")).to_contain_text("Catalogue record with no scan")
    page.get_by_role("link", name="Help").click()
    expect(page.locator(".help h2")).to_contain_text(
        ["Filters", "Map", "Figures", "Tables", "Boreholes", "Keys"]
    )
    expect(page.locator("#programs")).to_contain_text("/api/features")
