"""Titles, authors and dates, read from a document's own pages."""

import datetime
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.described import KINDS
from support.front_pages import plain, prose, random_cover, typeset
from support.misleading import MISLEADING
from support.setups import SUPPORT

from benchmarks.descriptions import score
from enrichers.description import Description
from enrichers.description.names import body_in, people_in
from enrichers.layer import Layer
from enrichers.layout import Layout
from ingest.readers.pdf import PdfReader
from outcrop.enricher import Document, Options, Page
from outcrop.text.dates import ROMAN_MONTHS, find_dates, parse_date

describe = Description(Options(), None).enrich
CASES = {
    "date_apostrophe_year.pdf": "1990-10-03",
    "date_earlier_report_cited.pdf": "1974-02-08",
    "date_earlier_report_cited_english.pdf": "1974-02-08",
    "date_earlier_report_cited_numeric.pdf": "1974-02-08",
    "date_in_vertical_margin.pdf": "2019-07-29",
    "date_month_two_digit_year.pdf": "1974-10-03",
    "date_roman_month.pdf": "1952-03-14",
    "date_roman_month_french.pdf": "1952-07-14",
    "date_roman_month_spaced.pdf": "1948-11-14",
}


def test_the_date_of_a_pdf_is_its_own(settings):
    plugins = {kind: kind(Options(), settings) for kind in (PdfReader, Layer, Layout)}
    dates = {}
    for name in CASES:
        source = plugins[PdfReader].open(SUPPORT / "cases" / name)
        page = Page(1, sheet=source.sheet(1))
        for kind in (Layer, Layout):
            page.values.update(plugins[kind].enrich(page))
        source.close()
        values = {"metadata": source.metadata, "language": None, "clean_text": []}
        dates[name] = describe(Document([page], values))["date"]
    assert dates == CASES


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_document(kind):
    document, *expected = KINDS[kind]
    found = describe(document)
    assert [found["title"], (found["authors"] or [None])[0], found["date"]] == expected


@pytest.mark.parametrize("kind", MISLEADING)
def test_what_only_looks_like_a_title_or_an_author(kind):
    document, *expected = MISLEADING[kind]
    found = describe(document)
    assert [found["title"], (found["authors"] or [None])[0]] == expected


def test_covers_of_any_wording_type_and_order():
    covers = {seed: random_cover(seed) for seed in range(40)}
    marks = {seed: score(label, describe(cover)) for seed, (cover, label) in covers.items()}
    assert {seed: own for seed, own in marks.items() if not all(own.values())} == {}


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_cover_reads_the_same(turn):
    document, _ = random_cover(1)
    upright = describe(document)
    for page in document.pages:
        for _ in range(turn // 90):
            page.values["pixels"] = page["pixels"][::-1]
            page.values["lines"] = [
                ([(text, (1 - y1, x0, 1 - y0, x1)) for text, (x0, y0, x1, y1) in words], own + 90)
                for words, own in page["lines"]
            ]
    assert describe(document) == upright


@pytest.mark.parametrize(
    ("page", "title"),
    [
        ("300 14 c APPENDIX 2\n330 14 c SOIL GEOCHEMISTRY", "APPENDIX 2, SOIL GEOCHEMISTRY"),
        ("300 14 c Beilage 4", None),
        ("300 14 c Geologischer Bericht Oberwil", "Geologischer Bericht Oberwil"),
    ],
)  # fmt: skip
def test_a_parts_bare_number_is_no_title(page, title):
    assert describe(typeset(page))["title"] == title


def test_what_a_file_says_of_itself_must_be_borne_out():
    assert describe(plain("", title="Microsoft Word - doc1"))["title"] is None
    stated = {"title": "Annual Report Template", "author": "Anna Keller", "created": "2020-03-17"}
    found = describe(typeset(prose(70, 30), **stated))
    assert (found["title"], found["authors"], found["date"]) == (None, None, None)


def test_a_firm_follows_its_author_and_a_client_is_none():
    cover = """200 18 c Final Report for EPM 4711
        400 11 c Prepared for Big Holdings Limited
        500 11 c Prepared by
        516 11 c A. Gray and Anna Keller
        532 11 c Spinifex Gold Pty Ltd"""
    assert describe(typeset(cover))["authors"] == [
        "A. Gray",
        "Anna Keller",
        "Spinifex Gold Pty Ltd",
    ]


@pytest.mark.parametrize(
    ("text", "people", "body"),
    [
        ("Gray, A.R., Keller, A.", ["A.R. Gray", "A. Keller"], None),
        ("J,C, WALSH", ["J.C. Walsh"], None),
        ("Peter Vos1* and R. van Dijk'", ["Peter Vos", "R. van Dijk"], None),
        ("M. Eng. Anna Keller", ["Anna Keller"], None),
        ("P W Hewitt", ["P W Hewitt"], None),
        ("MT ISA", [], None),
        ("B HORIZON", [], None),
        ("Gilbert Formation", [], None),
        ("Mary Ann No. 1", [], None),
        ("Stratigraphy of Tabletop Group", [], None),
        ("Neubau Schulhaus Oberwil AG", [], None),
        ("Geological Survey of Victoria", [], "Geological Survey of Victoria"),
        ("property of Deepcore, Inc. and", [], "Deepcore, Inc."),
        ("Dr. U. Wyss AG, Bern", [], "Dr. U. Wyss AG"),
    ],
)
def test_names(text, people, body):
    assert (people_in(text), body_in(text)) == (people, body)


@given(
    st.dates(datetime.date(1940, 1, 1), datetime.date(1999, 12, 31)),
    st.sampled_from(["%d.{}.%Y", "%d. {}. %Y", "%d/{}/%y", "%d. %b. %y", "%d %B '%y", "%d-%b-%y"]),
)
def test_dates_as_typists_write_them(date, form):
    text = date.strftime(form).format(ROMAN_MONTHS[date.month - 1].upper())
    assert str(parse_date(text)) == date.isoformat()


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("12 januari 1999", ["1999-01-12"]), ("Oct 92", ["1992-10"]), ("5 May - 12 June 1994", ["1994-06-12"]),
        ("3 May 12 samples", []), ("3 May 12:30", []), ("mag 45 m", []), ("3 x 15", []),
    ],
)  # fmt: skip
def test_two_digits_are_not_always_a_year(text, dates):
    assert [str(date) for _, date in find_dates(text)] == dates


PIECES = "by for Report Title: Date: 1974 3.V.74 A. Gray , : Ltd of © Appendix 1 _ - İ ( Well and Dear # *"


@given(st.lists(st.tuples(st.integers(0, 830), st.integers(0, 40), st.integers(0, 500),
                          st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=5)),
                min_size=1, max_size=12))  # fmt: skip
def test_any_page_gives_text_or_nothing(rows):
    page = "\n".join(f"{top} {size} {left} {' '.join(words)}" for top, size, left, words in rows)
    for document in (typeset(page), plain("\n".join(" ".join(row[3]) for row in rows))):
        found = describe(document)
        assert all(text.strip() for text in filter(None, [found["title"], found["date"]]))
        assert found["title"] != "" and all(found["authors"] or [])


@pytest.mark.parametrize("piece", ["A. ", "a", "1", "1974 ", "Report of\n", "Aa, ", "by A. Gray\n"])
def test_time_does_not_run_away(piece):
    document = plain(piece * 20_000)
    document.pages *= 8
    document.values["clean_text"] = []
    describe(plain("Warm up"))
    start = time.process_time()
    describe(document)
    assert time.process_time() - start < 3


def test_a_degree_is_no_part_of_a_name():
    assert people_in("A. Keller, MPH, P. Frei, MD") == ["A. Keller", "P. Frei"]


def test_a_borehole_files_first_lines_are_no_title_or_author():
    document = typeset("300 14 c Geologischer Bericht Oberwil\n340 10 c Geotest AG")
    assert describe(document)["authors"]
    document.pages[0].values["filed_logs"] = []
    assert (describe(document)["title"], describe(document)["authors"]) == (None, None)
