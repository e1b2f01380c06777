"""The catalogue's pages, with each preview and import worked out in this process."""

import io
import os
import re
import time
from pathlib import Path

import geopandas
import lxml.html
import openpyxl
import pytest
import shapely
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support.desk import READER

from ingest.catalogue.columns import NAMES, labels_of, map_columns
from ingest.catalogue.drafts import jobs, shelf
from ingest.catalogue.drafts.draft import Draft
from ingest.catalogue.drafts.work import carry_out
from outcrop.cli import outcrop
from outcrop.store import Store
from outcrop.store.access.audit import events
from outcrop.store.archive import catalogue_overview
from search_ui.app import create_app
from search_ui.archive import Archive
from search_ui.views.catalogue import pages
from search_ui.views.catalogue.choices import FIELDS

ISO = """<MD_Metadata><fileIdentifier><s>{0}</s></fileIdentifier></MD_Metadata>"""
REPORTS = "id,title,access\n1,Karst,secret\n2,Landslide,\n3,Spring,"


class Visit:
    """Fills in and sends the pages' own forms."""

    def __init__(self, desk):
        archive = Archive.open(desk.settings)
        self.client = create_app(archive).test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {archive.owner_key}"

    def open(self, address, **request):
        self.response = self.client.open(address, follow_redirects=True, **request)
        self.page = lxml.html.fromstring(self.response.text)
        self.text = " ".join(self.page.find(".//main").text_content().split())
        return self.text

    def upload(self, content, name="list.csv", more=(), **form):
        files = [(content, name), *more]
        sent = [(io.BytesIO(c.encode() if isinstance(c, str) else c), n) for c, n in files]
        return self.open("/catalogue", method="POST", data={"file": sent, **form})

    def send(self, changes=(), **named):
        form = self.page.get_element_by_id("plan")
        data = dict(form.form_values()) | dict(changes) | named
        return self.open(form.action, method="POST", data=data)

    def confirm(self, **changes):
        return self.send({"import": "on"}, **changes)

    def chosen(self):
        return [select.value for select in self.page.xpath("//*[@id='columns']//select")]


@pytest.fixture
def visit(desk, monkeypatch):
    def run(command, **options):
        carry_out(Store(Path(command[-3])), Draft(Path(command[-2])))

    monkeypatch.setattr(jobs, "run", run)
    monkeypatch.setattr(pages, "WAIT_SECONDS", 120)
    monkeypatch.setattr(Archive, "index_changes", lambda self: None)
    return Visit(desk)


def stored(desk):
    return {one.name: one.records for one in catalogue_overview.imported(desk.store)}


def uploaded(desk):
    return sorted(p.name for p in desk.settings.data.glob("*/*/upload/**/*") if p.is_file())


def test_the_form_offers_every_field():
    assert {field for group in FIELDS.values() for field in group} == NAMES.keys()


def test_a_preview_changes_nothing_and_an_import_deletes_the_upload(desk, visit):
    desk.write("a.txt", "Karst")
    desk.write("b.txt", "Spring")
    text = visit.upload("file,access\na.txt,secret\nb.txt,public\nc.txt,", "..\\../list.csv")
    assert "b.txt Internal Public More open a.txt Internal Internal; restricted" in text
    assert "Records3 Match a file2 Records with no scan1" in text
    assert (stored(desk), desk.rule("b.txt"), uploaded(desk)) == ({}, "internal", ["list.csv"])
    assert "list.csv is imported" in visit.confirm()
    assert (stored(desk), desk.rule("b.txt"), uploaded(desk)) == ({"list.csv": 3}, "public", [])
    assert {one.who for one in events(desk.store) if one.action == "access"} == {"local user"}


def test_choices_that_were_not_previewed_are_not_imported(desk, visit):
    visit.upload(REPORTS)
    seen = visit.page
    assert "nothing is imported yet" in visit.confirm(**{"rule-0": "public"})
    visit.page = seen
    assert "out of date" in visit.confirm()
    assert stored(desk) == {}


def test_a_file_that_came_after_the_preview_is_not_opened_unseen(desk, visit):
    desk.write("old/a.txt", "Karst")
    visit.upload("file,access\na.txt,public")
    visit.send(open_joined="on")
    desk.write("old/a.txt", "The lawsuit")
    assert "The archive has changed" in visit.confirm()
    assert (stored(desk), desk.rule("old/a.txt")) == ({}, "internal")
    visit.confirm()
    assert desk.rule("old/a.txt") == "public"


def test_a_file_that_came_after_the_preview_is_closed(desk, visit):
    visit.upload("file,access\na.txt,secret")
    desk.write("a.txt", "Karst")
    assert "is imported" in visit.confirm()
    assert "restricted" in desk.rule("a.txt")


def test_unknown_columns_are_asked_for(desk, visit):
    text = visit.upload("Archiv Nord\nBenennung;Ablage;;Ablage\nKarst;a.pdf;x;7")
    assert "What do the columns hold?" in text
    assert "--" not in text
    assert "holds this already" in visit.send({"column-0": "title", "column-1": "title"})
    assert visit.chosen() == ["title", "title", "", ""]
    assert "a point needs both" in visit.send({"column-1": "file", "column-3": "x"})
    visit.send({"column-2": "title"})
    assert visit.chosen() == ["", "file", "title", "x"]
    visit.confirm()
    assert desk.titled("x").records[0].data["columns"]["Benennung"] == "Karst"


def test_each_sheet_may_have_its_own_column_for_a_field(desk, visit):
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "Benennung"), (book.create_sheet(), "Objekt")):
        sheet.append(["id", "Jahr", name])
        sheet.append([name[0], 1974, f"{name} 1"])
    book.save(saved := io.BytesIO())
    visit.upload(saved.getvalue(), "list.xlsx")
    visit.send({"column-2": "title", "column-3": "title"})
    visit.confirm()
    assert desk.seen_by(READER) == ["Benennung 1", "Objekt 1"]


def test_one_more_column_of_rules_silences_no_other():
    assert map_columns(["title", "access", "Stufe"], {}, {"Stufe": "access"})["access"] == [1, 2]


@given(
    st.lists(st.sampled_from(["", "title", "X", "Y", "east", "access", "N", "a"]), min_size=1),
    st.data(),
)
def test_a_column_that_is_kept_as_text_gets_no_field(header, data):
    place = data.draw(st.integers(0, len(header) - 1))
    columns = map_columns(header, {}, {labels_of(header)[place]: ""})
    assert all(place not in places for places in columns.values())


def test_a_wrong_choice_is_kept_with_its_message(desk, visit):
    visit.upload("title,access\nKarst,B")
    visit.send({"rule-0": "other", "other-0": "ask Rita"}, crs="Swiss?!")
    wrong = {one.name: one.value for one in visit.page.xpath("//*[@aria-invalid]")}
    assert wrong == {"other-0": "ask Rita", "crs": "Swiss?!"}
    visit.send({"other-0": "groups: legal"}, crs="")
    visit.confirm()
    assert desk.titled("Karst").rule == "internal; groups: legal"


def test_a_shapefile_in_parts_is_asked_for_its_system(desk, visit, tmp_path):
    frame = geopandas.GeoDataFrame(
        {"title": ["Bern"]}, geometry=[shapely.Point(2.6e6, 1.2e6)], crs=2056
    )
    frame.to_file(tmp_path / "sites.shp")
    parts = [((tmp_path / f"sites.{e}").read_bytes(), f"sites.{e}") for e in ("dbf", "shp", "shx")]
    assert "In which coordinate system" in visit.upload(*parts[0], more=parts[1:])
    assert "46.9511, 7.4386" in visit.send(crs="2056")


def test_iso_records_of_one_name_are_all_read(visit):
    more = [(ISO.format("B"), "iso.xml"), ("<broken", "{0}.xml")]
    text = visit.upload(ISO.format("A"), "iso.xml", more)
    assert "Import 2 records" in text
    assert "{0}.xml it is no well-formed XML" in text


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("", "")], "No file is chosen"),
        ([("a", "a.csv"), ("b", "b.csv")], "one catalogue at a time"),
        ([("", "a.csv")], "a.csv is empty"),
        ([("junk", "a.xlsx")], "a.xlsx cannot be read"),
        ([("[1]", "a.json")], "it must hold an object"),
    ],
)
def test_what_is_no_catalogue_is_explained(visit, files, message):
    assert message in visit.upload(*files[0], more=files[1:])


def test_another_catalogue_of_the_same_name_is_asked_about(desk, visit):
    desk.catalogue(REPORTS)
    assert "Keep both" in visit.upload("id,title\n1,Tunnel\n2,Quarry\n3,Dam")
    visit.send(use_name=visit.page.xpath("//button[@name='use_name']/@value")[0])
    visit.confirm()
    assert stored(desk) == {"list.csv": 3, "list.csv (2)": 3}


def test_a_new_export_removes_missing_records_only_if_asked(desk, visit):
    desk.write("1.txt", "Caves")
    desk.catalogue(REPORTS)
    export = (io.BytesIO(b"id,title\n2,Landslide"), "new.csv")
    text = visit.open("/catalogue", method="POST", data={"file": export, "name": "list.csv"})
    assert "Stored records that this file lacks 2" in text
    assert "Removed records" not in text
    assert "Removed records2" in visit.send(remove_missing="on")
    visit.confirm()
    assert (stored(desk), desk.rule("1.txt")) == ({"list.csv": 1}, "internal; restricted")


def test_pages_do_not_grow_with_the_catalogue(visit):
    visit.upload("id,date,access\n" + "".join(f"R{n},soon,shelf {n}\n" for n in range(450)))
    assert len(visit.page.xpath("//tr")) < 140
    (address,) = visit.page.xpath("//*[@id='problems']//a/@href")
    assert re.findall(r"line (\d+)", visit.open(f"{address}?offset=400")) == list(
        map(str, range(402, 452))
    )


def test_interrupted_work_can_be_started_again(desk, visit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "run", lambda command, **options: None)
        assert "interrupted" in visit.upload(REPORTS)
    assert "Import 3 records" in visit.confirm()
    assert stored(desk) == {}


def test_an_upload_is_discarded_by_hand_or_after_a_day(desk, visit):
    for name in ("old.csv", "new.csv"):
        visit.upload(REPORTS, name)
    new, old = shelf.drafts(desk.settings)
    os.utime(old.folder, (0, time.time() - 25 * 3600))
    shelf.sweep(desk.settings)
    assert uploaded(desk) == ["new.csv"]
    assert "Choose its file again" in visit.open(f"/catalogue/uploads/{old.id}")
    visit.open(f"/catalogue/uploads/{new.id}/discard", method="POST")
    assert uploaded(desk) == []


def test_the_command_names_its_options_where_the_page_asks(desk):
    def dry_run(content):
        (file := desk.root / "list.csv").write_text(content)
        arguments = ["--data", desk.settings.data, "catalogue", "import", file, "--dry-run"]
        done = CliRunner().invoke(outcrop, list(map(str, arguments)))
        return f"{done.output}{done.exception}"

    desk.catalogue(REPORTS)
    assert "--column title=" in dry_run("Benennung\nKarst")
    assert "--crs EPSG" in dry_run("title,x,y\nBern,2600000,1200000")
    assert "give --day-first" in dry_run("title,date\nBern,03/04/1975")
    assert "--name list.csv" in dry_run("id,title\n1,Tunnel\n2,Quarry\n3,Dam")
