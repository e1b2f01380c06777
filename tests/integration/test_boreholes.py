"""Borehole logs are filtered, exported and corrected, under their document's rule."""

import io
import re

import pandas
import pytest
import requests
from support.boreholes import BRO, log, written
from support.setups import LIGHT, PLUGINS

from benchmarks.site import Site, wait_for
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts
from outcrop.store.access.audit import events

OPEN = [
    log("KB-1", (2, "Torf"), (8, "Feinsand, grau"), (30, "Mergel"), water=[1.5], lon=7.45, lat=46.95, elevation_m=540),
    log("KB-12", (10, "grey CLAY"), (14, "brown PEAT"), water=[6], lon=8.54, lat=47.37, elevation_m=410),
    log("<b>TP</b> 3", (3, "<i>sandy</i> GRAVEL with peat")),
]  # fmt: skip
SECRET = log("Xeno 9", (5, "xenolithic GYPSUM"), lon=7.45, lat=46.95, elevation_m=1)
EXPORT = "/api/items/borehole_logs/export"


@pytest.fixture(scope="module")
def drilled(tmp_path_factory, services):
    """With the manual's example plugin, whose field is called `boreholes`."""
    settings = f'plugins = ["{PLUGINS / "boreholes.py"}"]\n{LIGHT}[web]\nanonymous = true\n'
    with Site(tmp_path_factory.mktemp("drilled"), settings, services) as site:
        site.write("open/site.ags", written("ags", *OPEN))
        site.write("open/dutch.xml", BRO)
        site.write("secret/site.ags", written("ags", SECRET))
        site.run("access", "folder", "open", "public")
        accounts.add(site.store, OWNER, "chief", "archivist", [], "correct horse")
        token = accounts.new_token(site.store, OWNER, "chief")
        site.web.headers["Authorization"] = f"Bearer {token}"
        site.serve()
        wait_for(lambda: site.get("/api/boreholes").json().get("total") == 5)
        site.secret = holes(site, name="xeno")[0]
        site.post(f"/documents/{site.secret['document']}/corrections", access="restricted")
        yield site


def test_a_layer_is_the_snippet(drilled):
    first = drilled.hit("brown peat KB-12")["pages"][0]
    assert re.sub("</?mark>", "", first["snippet"]) == "KB-12, 10–14 m: brown PEAT"


def holes(site, **asked):
    return site.get("/api/boreholes", **asked).json()["hits"]


def names(site, **asked):
    return {hole["name"] for hole in holes(site, **asked)}


FILTERS = [
    ({"q": "peat"}, {"KB-1", "KB-12", "<b>TP</b> 3"}),
    ({"q": "peat above 10 m"}, {"KB-1", "<b>TP</b> 3"}),
    ({"q": "peat below 3m"}, {"KB-12"}),
    ({"q": "peat between 2,5 and 2.8 m"}, {"<b>TP</b> 3"}),
    ({"q": "brow*"}, {"KB-12"}),
    ({"q": "grey peat"}, set()),
    ({"q": "kb 12"}, {"KB-12"}),
    ({"q": "sand -grau"}, {"BHR1"}),
    ({"lithology": "tourbe", "to_m": 10}, {"KB-1"}),
    ({"lithology": "peat", "from_m": 12, "to_m": 12}, {"KB-12"}),
    ({"name": "kb1"}, {"KB-1", "KB-12"}),
    ({"min_depth": 10, "max_depth": 20}, {"KB-12"}),
    ({"water": "true"}, {"KB-1", "KB-12"}),
    ({"water": "false", "max_depth": 4}, {"<b>TP</b> 3"}),
    ({"max_water": 2}, {"KB-1"}),
    ({"max_rock": 10, "min_depth": 6}, {"KB-1"}),
    ({"bbox": "8,47,9,48"}, {"KB-12"}),
    ({"bbox": "-180,-80,180,80", "name": "kb"}, {"KB-1", "KB-12"}),
]


def test_each_filter_holds_for_the_list_the_map_and_the_export(drilled):
    for asked, expected in FILTERS:
        assert names(drilled, **asked) == expected, asked
        points = drilled.get("/api/items/borehole_logs/map", **asked).json()["points"]
        assert {point[3] for point in points} == expected - {"<b>TP</b> 3"}
        assert {one["name"] for one in drilled.get(f"{EXPORT}.json", **asked).json()} == expected
    assert holes(drilled, q="peat below 3m")[0]["matching"] == [1]
    assert drilled.get("/api/boreholes", min_depth="deep").status_code == 400
    assert drilled.paths(field="boreholes:KB-12") == ["open/site.ags"]


def test_pages_keep_text_as_text_and_rows_link_to_their_page(drilled):
    (hole,) = holes(drilled, name="tp")
    for page in ("/boreholes?q=gravel", "/items/borehole_logs/section", hole["url"]):
        text = drilled.get(page.removeprefix(drilled.address)).text
        assert "&lt;b&gt;TP" in text
        assert not re.search("<b>TP|<i>sandy", text)
    rows = pandas.read_csv(io.BytesIO(drilled.get(f"{EXPORT}.csv", hole=hole["id"]).content))
    assert "GRAVEL with peat" in drilled.get(rows.url[0].removeprefix(drilled.address)).text


def test_a_restricted_hole_leaves_no_trace(drilled):
    visitor, secret = requests.Session(), drilled.secret
    visitor.trust_env = False
    routes = ["/boreholes", "/api/boreholes", "/api/items/borehole_logs/map"]
    routes += ["/items/borehole_logs/section", *(f"{EXPORT}.{e}" for e in ("csv", "ags", "json"))]
    for route in routes:
        for asked in ({}, {"hole": secret["id"]}, {"max_rock": 0}):
            assert "Xeno" in drilled.get(route, **asked).text
            answer = visitor.get(drilled.address + route, params=asked)
            assert answer.ok
            assert not re.search("(?i)xeno|gypsum", answer.text), route
    assert visitor.get(f"{drilled.address}/api/boreholes").json()["total"] == 4
    assert visitor.get(secret["url"]).status_code == 404
    assert visitor.post(holes(drilled, name="tp")[0]["url"], {"is_log": "no"}).status_code == 401
    assert "borehole_logs as ags" in str(list(events(drilled.store)))


def test_a_correction_is_searched_and_undone(drilled):
    page = holes(drilled, name="KB-12")[0]["url"].removeprefix(drilled.address)
    for wrong in ({"to_m": "20"}, {"to_m": "x"}, {"from_m": "11"}, {"seal": "old", "to_m": "9"}):
        assert drilled.post(page, part="layers", key="0", **wrong).status_code == 400
    assert drilled.post(page, part="groundwater", key="0", depth_m="").status_code == 400
    refused = drilled.post(page, part="header", name="KB-13", date="31.6.1996").text
    assert re.search(r'(?s)value="KB-13".*value="31.6.1996"[^>]*aria-invalid.*calendar', refused)
    drilled.post(page, part="layers", key="0", to_m="9,5", description="Sandstein")
    drilled.post(page, part="header", name="KB-13", date="3.6.1996")
    (hole,) = wait_for(lambda: holes(drilled, lithology="sandstone", name="KB-13"))
    assert (hole["layers"][1]["from_m"], hole["rock_m"], hole["date"]) == (9.5, 0, "1996-06-03")
    _, of_layer = re.findall(r'action="(/corrections/[^"]+)"', drilled.get(page).text)
    drilled.post(of_layer.replace("&amp;", "&"))
    assert wait_for(lambda: holes(drilled, lithology="clay", name="KB-13"))


def test_the_command_needs_no_index(drilled, tmp_path):
    (damaged := tmp_path / "cut.gef").write_text("#GEFID = 1\n#REPORTCODE = GEF-BORE-Report\n")
    done = drilled.run("boreholes", drilled.folder / "open/site.ags", damaged, code=1)
    assert list(pandas.read_csv(io.StringIO(done.stdout)).lithology[:3]) == ["peat", "sand", "marl"]
    assert "cut.gef: " in done.stderr
    assert "cannot be read" in done.stderr
