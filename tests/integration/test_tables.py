"""Tables are searched by row, corrected and downloaded, under their document's rule."""

import io
import re
import zipfile

import openpyxl
import pandas
import pytest
import requests
from support.setups import LIGHT
from support.tables import GRIDS, TOPS

from benchmarks.site import Site, wait_for
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts
from outcrop.store.access.audit import events

WELL = (
    "The top of the well is cased. Sandstone was cored near Delft. Sandstone again.\f"
    f"Casing | Inches\n=\n<b>outer</b> | 9.625\n\n{TOPS}\f"
    "Alblasserdam Member | 2,300.0 | 2,410.5\nSliedrecht Member | 2,410.5 | 2,500.0\n\nThe end"
)
BOHRUNG = "Table 7: Sondierbohrungen und Proben\nProbe | Tiefe\n=\nMergel | 1.250\nKies | 12,5"


@pytest.fixture(scope="module")
def tabled(tmp_path_factory, services):
    settings = f"{GRIDS}{LIGHT}[web]\nanonymous = true\n"
    with Site(tmp_path_factory.mktemp("tabled"), settings, services) as site:
        site.write("open/well.txt", WELL)
        site.write("secret/bohrung.txt", BOHRUNG)
        site.run("access", "folder", "open", "public")
        site.run("access", "folder", "secret", "restricted")
        accounts.add(site.store, OWNER, "chief", "archivist", [], "correct horse")
        site.web.headers["Authorization"] = (
            f"Bearer {accounts.new_token(site.store, OWNER, 'chief')}"
        )
        site.serve()
        site.well, site.secret = site.hit("Delft")["id"], site.hit("Mergel")["id"]
        site.await_enrichers()
        yield site


def tables(site, query=""):
    return site.get("/api/tables", q=query).json()["hits"]


def frame(site, document, number):
    return pandas.read_csv(
        io.BytesIO(site.get(f"/api/documents/{document}/tables/{number}.csv").content)
    )


def test_a_row_under_its_headers_is_the_snippet(tabled):
    first = tabled.hit("top Delft Sandstone")["pages"][0]
    assert first["number"] == 2
    assert first["table"]["header"][1] == "Depth (m) <mark>Top</mark>"
    assert first["table"]["rows"] == [["<mark>Delft Sandstone</mark>", "2,010.5", "2,115.0"]]
    assert "Base: 2,115.0" in first["snippet"]
    assert "<td><mark>Delft Sandstone</mark></td>" in tabled.get("/", q="top Delft Sandstone").text
    continued = tabled.hit("base Sliedrecht")["pages"][0]
    assert (continued["number"], continued["table"]["header"][0]) == (3, "Formation")
    assert "table" not in tabled.hit("cored sandstone")["pages"][0]


def test_tables_are_listed_and_searched(tabled):
    assert len(tables(tabled)) == 4
    (found,) = tables(tabled, "outer inches")
    assert found["preview"]["header"] == ["Casing", "<mark>Inches</mark>"]
    assert found.keys().isdisjoint({"cells", "words"})
    assert [one["number"] for one in tables(tabled, "formation -Delft")] == [3]
    assert len(tables(tabled, "Bohrung marl")) == 1
    assert len(tables(tabled, "Rodenrijs OR Kies")) == 2
    for page in (tabled.get("/tables"), tabled.get(f"/documents/{tabled.well}", page=2)):
        assert "&lt;b&gt;outer" in page.text
        assert "<b>outer" not in page.text


def test_a_tables_number_is_its_place_in_the_json_and_gives_the_whole(tabled):
    listed = tabled.get(f"/api/documents/{tabled.well}").json()["tables"]
    assert [(one["number"], one["page"], one["continues"]) for one in listed] == [
        (1, 2, False), (2, 2, False), (3, 3, True),
    ]  # fmt: skip
    assert list(frame(tabled, tabled.well, 1)["Inches"]) == [9.625]
    tops = [1704.5, 2010.5, -12.5, 2300, 2410.5]
    assert [list(frame(tabled, tabled.well, n)["Depth (m) Top"]) for n in (2, 3)] == [tops, tops]
    assert list(frame(tabled, tabled.secret, 1)["Tiefe"]) == [1250, 12.5]
    for missing in ("tables/0.csv", "tables/4.csv", "tables/1.doc", "figures/1.csv", "tables.csv"):
        assert tabled.get(f"/api/documents/{tabled.well}/{missing}").status_code == 404


def test_a_document_or_all_matches_give_a_sheet_for_each_table(tabled):
    def sheets(path, **parameters):
        return openpyxl.load_workbook(io.BytesIO(tabled.get(path, **parameters).content)).sheetnames

    both = ["1 well p2", "2 well p2-3"]
    assert sheets(f"/api/documents/{tabled.well}/tables.xlsx") == both
    assert sheets("/api/export/tables.xlsx", q="cased") == both
    assert sheets("/api/items/tables/export.xlsx", q="formation") == ["1 well p2-3"]
    bundle = zipfile.ZipFile(io.BytesIO(tabled.get("/api/items/tables/export.zip").content))
    contents = pandas.read_csv(bundle.open("contents.csv"))
    assert list(contents["file"]) == bundle.namelist()[:3]


def test_a_restricted_table_is_kept_from_others_and_its_downloads_are_logged(tabled):
    own = [f"/api/documents/{tabled.secret}/tables{end}" for end in ("/1.tsv", ".json")]
    exports = ["/api/export/tables.tsv", *(f"/api/items/tables/export.{e}" for e in ("tsv", "csv"))]
    before = len(events(tabled.store))
    with requests.Session() as stranger:
        stranger.trust_env = False
        for path in (*own, *exports, "/tables", "/api/tables", "/?q=Tiefe+Kies"):
            assert "12,5" in tabled.get(path).text, path
            assert "12,5" not in stranger.get(tabled.address + path).text, path
    logged = events(tabled.store)[:-before]
    assert [(one.who, one.subject) for one in logged] == [("chief", tabled.secret)] * 5


def test_corrections_show_everywhere_and_are_undone_one_by_one(tabled):
    address = f"/documents/{tabled.well}/corrections/tables"
    assert tabled.get("/review/tables").url.endswith("page=2&review=tables#tables-2")
    for wrong in ({"row": 9}, {"row": 1, "column": 3}, {"seal": "stale"}, {"header_rows": "x"}):
        form = {"row": 4, "column": 1, "text": "x"} | wrong
        assert tabled.post(f"{address}/2", **form).status_code == 400
    for _ in ("sent", "sent again"):
        assert tabled.post(f"{address}/2", row=4, column=2, text="2,016.5").ok
    tabled.post(f"{address}/2", row=3, column=1, text="Vlieland Claystone", caption="Picks")
    page = tabled.post(f"{address}/1", is_table="no").text
    assert "unsure cell" not in page
    assert "“2,016.5” for “2,010.5”" in page
    wait_for(lambda: len(tables(tabled)) == 3)
    assert tabled.hit("picks Vlieland")["pages"][0]["table"]["rows"][0][1] == "1,704.5"
    assert "Found on 1 page" in tabled.get(f"/documents/{tabled.well}", q="Vlieland").text
    assert frame(tabled, tabled.well, 1).iloc[1, 1] == 2016.5

    *later, first = re.findall(r'action="([^"]*/undo[^"]*)"', page)
    tabled.post(first)
    assert frame(tabled, tabled.well, 1).iloc[:2, :2].values.tolist() == [
        ["Vlieland Claystone", 1704.5], ["Delft Sandstone", 2010.5],
    ]  # fmt: skip
    for undo in later:
        tabled.post(undo)
    wait_for(lambda: len(tables(tabled)) == 4 and not tabled.paths("Vlieland"))
