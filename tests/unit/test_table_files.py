"""Printed numbers, tables that run over pages, and the files that they become."""

import io
import zipfile
from decimal import Decimal

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tables import TOPS, sheet, table

from outcrop import Table
from outcrop.errors import BadInput
from outcrop.model.tables.joining import as_parts
from outcrop.model.tables.words import table_words
from outcrop.text.numbers import document_sign, read_number
from search.tables import workbook
from search.tables.files import TABLE_FORMATS, tab_text

ASSAYS = "Sample | Au ppm | Zn ppm\n=\nS1 | 0.5 | 120"
GRID = TOPS.partition("\n")[2]


def written(ending, *sheets):
    TABLE_FORMATS[ending].write(sheets, file := io.BytesIO())
    return io.BytesIO(file.getvalue())


@given(
    st.integers(-(10**12), 10**12), st.integers(0, 3),
    st.sampled_from([".", ".,", ".'", ".’", ". ", ",", ",.", ",'", ",\u202f"]), st.sampled_from("-−–"),
)  # fmt: skip
def test_a_printed_number_keeps_its_value_and_decimals(digits, decimals, signs, minus):
    value = Decimal(digits).scaleb(-decimals)
    printed = f"{value:,f}".translate(str.maketrans({".": signs[0], ",": signs[1:], "-": minus}))
    number = read_number(printed, signs[0])
    assert number.plain == f"{value:f}"
    assert number.form.partition(".")[2] == "0" * decimals


@pytest.mark.parametrize(
    "text",
    "<5|007|00.5|=1+1|1E5|12%|5.|-||1.2.1998|10-12|1,25|12,34,567|0,125|1'250,000|٣|1234567890123456".split("|"),
)  # fmt: skip
def test_what_is_no_plain_number_stays_text(text):
    assert read_number(text, ".") is None


def test_the_decimal_sign_is_the_documents():
    assert document_sign(["1.250", "12,5"], "") == ","
    assert document_sign(["1,250", "1,704.5"], "") == "."
    assert document_sign(["1.250"], "3.1 Bohrung vom 12.5.1974, 3.2 Kies bis 4,5 m") == ","
    assert document_sign(["1,250"], "The well was drilled to the base of the chalk. " * 3) == "."
    assert document_sign(["1.250"], "Die Bohrung wurde bis in den Fels abgeteuft. " * 3) is None
    assert [read_number(text, None) for text in ("1.250", "1,250")] == [None, None]
    assert [read_number(text, None).plain for text in ("1'250", "1,2E-05")] == ["1250", "1.2E-05"]


@pytest.mark.parametrize(
    ("second", "entries", "rows"),
    [
        ("SAMPLE | Au (ppm) | Zn ppm\n=\nS2 | 1 | 2", {}, 3),
        ("Samp1e | Au ppm | Zu ppm~\n=\nS2 | 1 | 2", {}, 3),
        ("Sample | Au ppm | Zn ppm\nS2 | 1 | 2", {}, 3),
        ("S2 | 1 | 2", {}, 3),
        ("S2 | 1 | 2\n=\nS3 | 1 | 2", {}, 4),
        *(
            ("S2 | 1 | 2", {"caption": caption}, 3)
            for caption in (
                "Table 3 (continued)", "Tab. 3, Fortsetzung", "Tableau 3 (suite)", "segue",
                "Table 3. Cont.", "Continued from page 12", "Table 3: Assays",
            )
        ),
        ("S2 | 1 | 2", {"caption": "Table 3 cont’d", "opens_page": False}, 3),
        ("Sample | Ag ppm | Zn ppm\n=\nS2 | 1 | 2", {}, None),
        ("Sample | Ag ppm | Zn ppm\n=\nS2 | 1 | 2", {"caption": "continued"}, None),
        (ASSAYS, {"caption": "Table 4 (continued)"}, None),
        (ASSAYS, {"caption": "Assays of the intrusive suite"}, None),
        (ASSAYS, {"opens_page": False}, None),
        (ASSAYS, {"page": 3}, None),
        ("S2 | 1", {}, None),
    ],
)  # fmt: skip
def test_which_tables_run_on(second, entries, rows):
    first = table(ASSAYS, caption="Table 3: Assays", closes_page=True)
    joined = sheet(first, table(second, **{"page": 2, "opens_page": True} | entries))
    assert (len(list(joined.rows())) if joined.parts[1:] else None) == rows


def test_without_a_header_other_columns_are_another_table():
    second = table("S2 | 1 | 2", 2, opens_page=True)
    second.cells[0].box = (0.1, 0.1, 0.75, 0.5)
    assert not as_parts([table(ASSAYS, closes_page=True), second])[1].continues


@given(st.lists(st.tuples(st.integers(1, 4), st.booleans()), min_size=1, max_size=5))
def test_however_a_table_is_cut_into_pages_it_is_exported_whole(cuts):
    header, parts, whole = "Hole | Depth | <\n^ | from | to\n=\n", [], []
    for page, (count, repeats) in enumerate(cuts, 1):
        rows = [f"B{page} | {page}{row} | {row}.5" for row in range(count)]
        whole += rows
        text = header * (repeats or page == 1) + "\n".join(rows)
        parts.append(table(text, page, opens_page=True, closes_page=True))
    uncut = sheet(table(header + "\n".join(whole)))
    assert written("csv", sheet(*parts)).read() == written("csv", uncut).read()
    assert [place[:5] for place in sheet(*parts).places()] == [one[:5] for one in uncut.places()]
    assert table_words(as_parts(parts)[-1]).split("\n")[1] == "Hole\tDepth from\tDepth to"


def test_csv_opens_in_pandas_with_numbers_and_runs_no_formula():
    frame = pandas.read_csv(written("csv", sheet(table(GRID + "\n=cmd() | +3 | -"))))
    assert list(frame) == ["Formation", "Depth (m) Top", "Depth (m) Base"]
    assert list(frame["Depth (m) Top"]) == [1704.5, 2010.5, -12.5, 3]
    assert list(frame.iloc[-1]) == ["'=cmd()", 3, "-"]


def test_a_copy_is_as_printed():
    assert tab_text(sheet(table("a | @b\n−1,5 | 1.250"), sign=",")) == "a\t'@b\r\n-1,5\t1.250\r\n"


def test_a_workbook_has_numbers_spans_and_its_source():
    tops = table(GRID + "\n=1+1 | 007 | <r>&</r>", 4, caption="=Tops")
    book = openpyxl.load_workbook(written("xlsx", sheet(tops), sheet(tops)))
    assert book.sheetnames == ["1 delft p4", "2 delft p4"]
    page = book.active
    assert (page["A1"].value, page["A1"].data_type) == ("=Tops", "s")
    assert page["A2"].value.startswith("Well report (wells/delft.pdf), page 4")
    assert sorted(map(str, page.merged_cells.ranges)) == ["A4:A5", "B4:C4"]
    assert [(page[at].value, page[at].number_format) for at in ("B6", "B8", "C8")] == [
        (1704.5, "#,##0.0"), (-12.5, "0.00"), ("<5", "@"),
    ]  # fmt: skip
    assert [page[at].font.italic for at in ("B6", "B7")] == [False, True]
    assert [(one.value, one.data_type) for one in page[9]] == [(t, "s") for t in tops.rows[-1]]


@given(st.text(max_size=40), st.text(max_size=8))
def test_any_name_and_any_text_give_files_that_open(path, text):
    one = sheet(Table(page=1, box=(0, 0, 1, 1), rows=[[text, "1"]], caption=text))
    one.path = path
    assert openpyxl.load_workbook(written("xlsx", one)).active["B4"].value == 1
    name, contents = zipfile.ZipFile(written("zip", one)).namelist()
    assert ("/" in name, contents) == (False, "contents.csv")


def test_too_many_sheets_are_refused_with_a_remedy(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_SHEETS", 1)
    with pytest.raises(BadInput, match="ZIP"):
        written("xlsx", *[sheet(table(ASSAYS))] * 2)


@pytest.mark.parametrize(
    "entries",
    [
        {"rows": []},
        {"rows": [["a"], ["b", "c"]]},
        {"header_rows": 2},
        {"cells": [{"row": 0, "column": 0, "row_span": 2, "box": (0, 0, 1, 1)}]},
    ],
)
def test_a_plugins_table_must_be_a_grid(entries):
    with pytest.raises(ValueError, match="rows"):
        Table(**{"box": (0, 0, 1, 1), "rows": [["a"]]} | entries)
