"""Catalogues as people save them, and how their records join files."""

import datetime
import gzip
import itertools
import json

import geopandas
import openpyxl
import pytest
import shapely
from shapely.geometry import shape
from support.desk import Desk

from ingest.catalogue.importing import import_catalogue
from ingest.catalogue.rows import Choices
from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.store.archive.documents import find_document
from outcrop.store.work.indexing import changes_after

HEADER = ["id", "title", "author", "date", "lon", "lat", "restriction", "shelf"]
ROWS = [
    ["A-101", "Rutschung, Süd", "Meier, H.", "1974-05-23", "8.25", "46.5", "public", "7"],
    ["A-102", "Quelle", "Favre", "1982-03-04", "6.5", "46.75", "confidential", "9"],
]
ISO = """<MD_Metadata xmlns="http://www.isotc211.org/2005/gmd"><fileIdentifier><s>X1</s></fileIdentifier>
<identificationInfo><I><citation><C><title><s>Karst</s></title></C></citation>
<resourceConstraints><L><accessConstraints><c codeListValue="restricted"/></accessConstraints></L></resourceConstraints>
<extent><E><geographicElement><EX_GeographicBoundingBox>
<westBoundLongitude><d>170</d></westBoundLongitude><eastBoundLongitude><d>-170</d></eastBoundLongitude>
<southBoundLatitude><d>-20</d></southBoundLatitude><northBoundLatitude><d>-10</d></northBoundLatitude>
</EX_GeographicBoundingBox></geographicElement></E></extent></I></identificationInfo></MD_Metadata>"""


@pytest.fixture
def imported(store, tmp_path):
    def run(content, name="catalogue.csv", dry_run=False, **choices):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_catalogue(store, OWNER, tmp_path / name, Choices(**choices), dry_run=dry_run)

    return run


def records(store):
    shown = (find_document(store, OWNER, change.id) for change in changes_after(store, 0, -1))
    ordered = sorted(filter(None, shown), key=lambda document: document.key)
    return [one.records[0].data | {"rule": one.rule.removeprefix("internal; ")} for one in ordered]


def essentials(store):
    return [
        (r["title"], r["authors"], r["date"], r["footprint"]["coordinates"], r["rule"])
        for r in records(store)
    ]


EXPECTED = [
    ("Rutschung, Süd", ["Meier, H."], "1974-05-23", [8.25, 46.5], "public"),
    ("Quelle", ["Favre"], "1982-03-04", [6.5, 46.75], "restricted"),
]
PLAIN = "\n".join(",".join(f'"{cell}"' for cell in row) for row in [HEADER, *ROWS])
GERMAN = """Archivliste 2024;;;;;;

Nr;TITEL;Autor;Datum;Länge;Breite;Vertraulich
A-101;Rutschung, Süd;Meier, H.;23.05.1974;8,25;46,5;nein
;;;;;;
A-102;Quelle;Favre;4. März 1982;6,5;46,75;ja
Summe;;;;14,75;93,25;
"""


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        GERMAN.encode("cp1252"),
        GERMAN.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("1974-05-23", "5/23/1974")
        .replace("1982-03-04", "3/4/1982")
        .encode("utf-8-sig"),
        PLAIN.replace("8.25", "8°15'E").replace("46.5", "46°30'00'' N"),
    ],
    ids=["plain", "german", "unicode text", "american", "minutes"],
)
def test_every_way_of_saving_gives_the_same_records(imported, store, content):
    assert imported(content)["problems"] == []
    assert essentials(store) == EXPECTED


def test_excel_with_a_title_and_a_sheet_of_notes(imported, store, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["Our reports"], [], HEADER]:
        sheet.append(row)
    for row in ROWS:
        sheet.append(
            [*row[:3], datetime.date.fromisoformat(row[3]), *map(float, row[4:6]), row[6], 7]
        )
    sheet.merge_cells("H4:H5")
    book.save(tmp_path / "list.xlsx")
    imported(None, "list.xlsx")
    assert essentials(store) == EXPECTED
    assert [record["columns"]["shelf"] for record in records(store)] == ["7", "7"]


@pytest.mark.parametrize("name", ["sites.gpkg", "sites.shp", "sites.geojson"])
def test_gis_files_in_a_national_grid(imported, store, tmp_path, name):
    frame = geopandas.GeoDataFrame(
        {"title": ["Bern"]}, geometry=[shapely.Point(2600000, 1200000)], crs=2056
    )
    frame.to_file(tmp_path / name)
    if name.endswith("json"):
        imported(gzip.compress((tmp_path / name).read_bytes()), f"{name}.gz")
    else:
        imported(None, name)
    assert records(store)[0]["footprint"]["coordinates"] == pytest.approx(
        [7.4386, 46.9511], abs=1e-3
    )


def test_iso_19139_across_the_date_line(imported, store):
    imported(ISO, "karst.xml")
    (record,) = records(store)
    assert (record["title"], record["rule"], shape(record["footprint"]).area) == (
        "Karst",
        "restricted",
        200,
    )


def test_grid_numbers_need_their_system(imported, store):
    content = "title;X;Y\nBern;200'000;600'000"
    with pytest.raises(BadInput, match=r"line 2.*Name their system"):
        imported(content)
    imported(content, crs="EPSG:21781")
    assert records(store)[0]["footprint"]["coordinates"] == pytest.approx(
        [7.4386, 46.9511], abs=1e-3
    )


def test_doubtful_values_are_reported_by_line_and_cost_no_record(imported, store):
    report = imported(
        "title,date,lat,lon,access\nA,03/04/1975,95,8,ask Rita\nB,soon,46,8,\n,1990,,,"
    )
    assert [(p["where"], p["cause"].split()[-1]) for p in report["problems"]] == [
        ("line 2", "taken"), ("line 2", "empty"), ("line 3", "date"),
    ]  # fmt: skip
    assert [entry["where"] for entry in report["skipped"]] == ["line 4"]
    assert [(r.get("date"), r["rule"]) for r in records(store)] == [
        ("1975", "restricted"),
        (None, "internal"),
    ]


def test_a_dry_run_lists_restrictions_and_an_import_can_be_repeated(imported, store):
    assert [entry["value"] for entry in imported(PLAIN, dry_run=True)["restrictions"]] == [
        "public",
        "confidential",
    ]
    assert records(store) == []
    imported(PLAIN)
    assert imported(PLAIN)["unchanged"] == 2
    assert imported("id,title\nA-102,Quelle", "later export.csv")["changed"] == 1
    assert [record["rule"] for record in records(store)] == ["public", "restricted"]


@pytest.mark.parametrize("files_first", [True, False])
@pytest.mark.parametrize(
    ("column", "value", "joined"),
    [
        ("file", "D:\\Archiv\\1974\\Bericht.PDF", ["1974/bericht.pdf"]),
        ("file", "bericht", ["1974/bericht.pdf", "1975/bericht.pdf"]),
        ("file", "1975/bericht.tif; cr_24526_1.tif", ["1975/bericht.pdf", "cr_24526_1.tif"]),
        ("id", "CR 24526", ["CR24526/plate.png", "cr_24526_1.tif", "cr_24526_2.tif"]),
        ("id", "1974", []),
        ("id", "1", []),
    ],
)
def test_records_join_files_in_either_order(desk, files_first, column, value, joined):
    paths = [
        "1974/bericht.pdf",
        "1975/bericht.pdf",
        "cr_24526_1.tif",
        "cr_24526_2.tif",
        "CR24526/plate.png",
        "cr_245261.tif",
    ]
    steps = [
        lambda: [desk.write(path, path) for path in paths],
        lambda: desk.catalogue(f"title,{column},access\nReport,{value},secret"),
    ]
    for step in steps if files_first else steps[::-1]:
        step()
    files = [one for one in desk.documents() if one.paths]
    assert sorted(one.paths[0] for one in files if "restricted" in one.rule) == joined
    assert len(desk.documents()) - len(files) == (not joined)


@pytest.mark.parametrize("by", ["catalogue", "sidecars"])
def test_joining_is_linear_when_all_files_have_one_name(tmp_path, by):
    def work(count):
        """In steps of SQLite's machine, which unlike seconds are the same on every run."""
        (root := tmp_path / str(count)).mkdir()
        desk, steps = Desk(root), itertools.count()
        for number in range(count):
            desk.put(f"{number}/report.pdf", str(number))
            if by == "sidecars":
                desk.put(f"{number}/report.pdf.json", json.dumps({"title": f"No. {number}"}))
        desk.store.connection.set_progress_handler(lambda: next(steps) < 0, 100)
        desk.scanner.scan()
        rows = "".join(f"{number}/report.pdf,No. {number}\n" for number in range(count))
        desk.catalogue(f"file,title\n{rows}") if by == "catalogue" else desk.work()
        used = next(steps)
        assert desk.document("7/report.pdf").title == "No. 7"
        return used

    assert work(100) < 6 * work(20)
