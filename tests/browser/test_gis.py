"""Sheets over the map, and the archive as GDAL reads it. They share one site, to save time."""

import io

import pyogrio
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.geofiles import image, world_file
from support.setups import LIGHT, PLUGINS
from support.sheets import DOT, ROTATED, degrees_of, dotted, middle_of_ink, world_file_of

from benchmarks.site import Site, wait_for, without
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts, folders

AGS = """"GROUP","LOCA"
"HEADING","LOCA_ID","LOCA_LAT","LOCA_LON","LOCA_FDEP","LOCA_STAR"
"UNIT","","DMS","DMS","m","yyyy-mm-dd"
"TYPE","ID","DMS","DMS","2DP","DT"
"""
FILES = {
    "open/sheet.pgw": world_file_of(ROTATED),
    "open/sheet.prj": "EPSG:2056",
    "open/marl.txt": "Title: Marl at Thun\nSite: Thun 7.62 46.75 2 name\nGrey marl",
    "open/marl.txt.json": '{"title": "Marl at Thun", "date": "1975"}',
    "open/unplaced.txt": "Title: Marl of nowhere\nGrey marl",
    "open/holes.ags": f'{AGS}"DATA","KB1","46:54:00","7:24:00","12.00","1968-05-02"\n'
    '"DATA","KB12","46:57:00","7:27:00","30.50","1990-01-01"\n"DATA","KB3","","","4.00",""\n',
    "legal/holes.ags": f'{AGS}"DATA","X1","47:30:00","9:30:00","99.00","2020-01-01"\n',
    "legal/plan.png": image(),
    "legal/plan.pgw": world_file(2_750_000, 1_260_000),
    "legal/plan.prj": "EPSG:2056",
}


@pytest.fixture(scope="module")
def gis(tmp_path_factory, services):
    settings = f'plugins = ["{PLUGINS / "stated.py"}"]\n{LIGHT}[web]\nanonymous = true\n'
    with Site(tmp_path_factory.mktemp("gis"), settings + without("tables"), services) as site:
        for name, content in FILES.items():
            site.write(name, content)
        dotted().save(site.folder / "open/sheet.png")
        site.serve()
        wait_for(lambda: len(site.paths()) == 6, 60)
        site.ids = {hit["paths"][0]: hit["id"] for hit in site.search()["hits"]}
        site.await_enrichers()
        for folder, rule in (("open", "public"), ("legal", "groups: legal")):
            folders.set_rule(site.store, OWNER, folder, rule)
        accounts.add(site.store, OWNER, "counsel", "reader", ["legal"], "correct horse")
        site.token = accounts.new_token(site.store, OWNER, "counsel")
        wait_for(lambda: len(site.paths()) == 4, 60)
        site.await_enrichers()
        yield site


def _read(site, layer, query="", **options):
    return pyogrio.read_dataframe(f"OAPIF:{site.address}/api/features{query}", layer, **options)


def test_gdal_reads_every_layer_with_its_types_page_by_page(gis):
    layers = pyogrio.list_layers(f"OAPIF:{gis.address}/api/features")
    assert dict(layers) == {
        "documents": "Point",
        "footprints": "MultiPolygon",
        "boreholes": "Point",
    }
    documents = _read(gis, "documents", PAGE_SIZE=1).set_index("paths")
    assert sorted(documents.index) == gis.paths()
    assert list(documents.geometry.isna()) == [False, False, True, True]
    marl = documents.loc["open/marl.txt"]
    assert (marl.title, marl.year, marl.geometry.wkt) == (
        "Marl at Thun",
        1975,
        "POINT (7.62 46.75)",
    )
    assert marl.url == f"{gis.address}/documents/{marl.id}"
    holes = _read(gis, "boreholes", PAGE_SIZE=2)
    assert dict(zip(holes["name"], holes["depth_m"])) == {"KB1": 12, "KB12": 30.5, "KB3": 4}
    info = pyogrio.read_info(f"OAPIF:{gis.address}/api/features", "boreholes")
    assert dict(zip(info["fields"], info["ogr_types"]))["water_m"] == "OFTReal"  # none has one
    assert len(set(info["fields"])) == len(info["fields"])
    assert info["total_bounds"] == pytest.approx((7.4, 46.9, 7.45, 46.95), abs=2e-4)


def test_gdal_filters_by_box_date_words_and_id(gis):
    def names(*query, **options):
        return sorted(_read(gis, "boreholes", *query, **options)["name"])

    assert names(bbox=(7.4, 46.9, 7.41, 46.91)) == names(where="name = 'KB1'") == ["KB1"]
    assert names(DATETIME="1980-01-01T00:00:00Z/..") == names("?min_depth=20") == ["KB12"]
    assert names(where=f"id = '{gis.ids['open/holes.ags']}:3'") == ["KB3"]
    found = _read(gis, "documents", "?q=grey%20marl&mode=keyword", PAGE_SIZE=1)
    assert list(found["title"]) == ["Marl at Thun", "Marl of nowhere"]
    assert list(_read(gis, "documents", where="year = 1975")["title"]) == ["Marl at Thun"]
    lon, lat = degrees_of((5, 5))  # in a corner of the sheet, far from its site
    corner = _read(gis, "footprints", bbox=(lon, lat, lon + 1e-4, lat + 1e-4))
    assert list(corner["paths"]) == ["open/sheet.png"]


def test_only_a_token_shows_restricted_features_extents_and_tiles(gis):
    def seen(**options):
        answer = gis.web.get(f"{gis.address}/api/features/collections", **options).json()
        return [
            (one["itemCount"], one["extent"]["spatial"]["bbox"][0][2] > 9)
            for one in answer["collections"]
        ]

    bearer = {"headers": {"Authorization": f"Bearer {gis.token}"}}
    assert seen() == [(4, False), (1, False), (3, False)]
    assert seen(**bearer) == [(6, True), (2, True), (4, True)]
    assert "X1" in list(_read(gis, "boreholes", USERPWD=f"counsel:{gis.token}")["name"])
    with pytest.raises(pyogrio.errors.DataSourceError, match="API token as the password"):
        _read(gis, "boreholes", USERPWD="counsel:correct horse")
    plan, items = gis.ids["legal/plan.png"], "/api/features/collections/{}/items/{}"
    for path in (
        items.format("documents", plan),
        items.format("footprints", plan),
        items.format("boreholes", f"{gis.ids['legal/holes.ags']}:1"),
        f"/documents/{plan}/pages/1/tiles/0/0/0.webp",
    ):
        allowed = gis.web.get(gis.address + path, **bearer)
        assert (gis.get(path).status_code, allowed.status_code) == (404, 200), path
        assert allowed.headers["Cache-Control"] == "no-store"
    assert gis.get("/api/sheets", id=plan).json() == {"sheets": []}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("bbox=7,47,8", "`bbox`"), ("bbox=7,48,8,47", "`bbox`"), ("datetime=May", "`datetime`"),
        ("datetime=1990/1980", "before it begins"), ("limit=0", "`limit`"), ("after=x", "`after`"),
        ("filter=year>1", "no parameter `filter`"), ("year=1960..1980&year=1975", "two values"),
    ],
)  # fmt: skip
def test_a_filter_that_cannot_be_applied_is_refused(gis, query, cause):
    answer = gis.get(f"/api/features/collections/documents/items?{query}")
    assert (answer.status_code, cause in answer.json()["cause"]) == (400, True)


def test_the_links_that_qgis_follows_lead_to_types_and_page_sizes(gis):
    def follow(answer, relation):
        (link,) = (one for one in answer["links"] if one["rel"].endswith(relation))
        response = gis.web.get(link["href"])
        assert response.headers["Content-Type"] == link["type"]
        return response.json()

    landing = gis.get("/api/features").json()
    limit = follow(landing, "service-desc")["components"]["parameters"]["limit"]
    assert limit["schema"]["maximum"] == 10_000
    assert follow(landing, "conformance")["conformsTo"][-1].endswith("5/1.0/conf/schemas")
    documents = follow(landing, "data")["collections"][0]
    properties = follow(documents, "/schema")["properties"]
    assert (properties["year"]["type"], properties["geometry"]["format"]) == ("integer", "geometry-point")  # fmt: skip
    assert "q" in follow(documents, "queryables")["properties"]
    view = "/api/features/collections/documents/items?bbox=-700,-95,400,120&limit=99999"
    assert gis.get(view).json()["numberMatched"] == 2


def test_a_sheet_lies_on_its_documents_map_to_the_pixel(browser, gis):
    with tab(browser, gis.address) as page:
        page.goto(f"/documents/{gis.ids['open/sheet.png']}")
        page.locator("path.footprint").wait_for(state="attached")  # the map then stays put
        page.get_by_role("button", name="Lay over the map").click()
        page.get_by_role("slider").fill("100")
        x, y = page.evaluate(
            """([lon, lat]) => {
                const map = document.getElementById("map").leafletMap;
                map.setView([lat, lon], 16, { animate: false });
                const { x, y } = map.project([lat, lon]).subtract(map.getPixelBounds().min);
                const { left, top } = map.getContainer().getBoundingClientRect();
                return [Math.round(left) + 1 + x, Math.round(top) + 1 + y];
            }""",
            degrees_of(DOT),
        )
        tiles = page.locator(".leaflet-sheets-pane img")
        expect(tiles.and_(page.locator("[src*='/tiles/15/']")).first).to_be_attached()
        wait_for(lambda: tiles.evaluate_all("all => all.every(one => one.style.opacity == 1)"))
        around = {"x": int(x) - 30, "y": int(y) - 30, "width": 60, "height": 60}
        shot = Image.open(io.BytesIO(page.screenshot(clip=around)))
        assert middle_of_ink(shot) == pytest.approx((30 + x % 1, 30 + y % 1), abs=1)
        page.get_by_role("button", name="Take off the map").click()
        expect(tiles).to_have_count(0)
        assert "sheet=" not in page.url


def test_a_hits_sheet_stays_on_the_map_through_the_next_search(browser, gis):
    with tab(browser, gis.address, viewport=PHONE) as page:
        page.goto("/")
        page.get_by_role("button", name="Lay over the map").click()  # only one hit is a sheet
        page.get_by_role("slider", name="Opacity of sheet").fill("40")
        assert_is_accessible_and_fits(page)
        page.get_by_role("search", name="Archive").locator("[name=q]").fill("marl")
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: "q=marl" in url and "sheet=" in url)
        expect(page.locator(".leaflet-sheets-pane .leaflet-layer")).to_have_css("opacity", "0.4")
        page.get_by_role("button", name="Take off", exact=True).click()
        expect(page.locator(".leaflet-sheets-pane .leaflet-layer")).to_have_count(0)
        assert "sheet=" not in page.url
