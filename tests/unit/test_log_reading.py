"""Borehole logs in many layouts and languages, read from drawn PDFs without any model."""

import random
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.drawn_logs import LANGUAGES, Paper, Sheet, Style, hole, random_style
from support.log_forms import FORMS, water_sign

from enrichers.borehole_logs import BoreholeLogs, LogSheets
from enrichers.borehole_logs.drawn.ordering import paired
from enrichers.borehole_logs.heading.names import name_in
from enrichers.borehole_logs.holes.grouping import holes_of
from enrichers.borehole_logs.holes.voting import voted
from enrichers.borehole_logs.sheet import Heading, LogSheet, Printed, Strata
from enrichers.borehole_logs.tabled import read_table
from enrichers.borehole_logs.tabled.columns import number_in
from enrichers.layout import Layout
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import WHOLE_PAGE, Document, Layer, Options, Page, Table
from outcrop.settings import load_settings


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    settings = load_settings(folder / "data")
    chain = Chain.load(settings, ["layer"])
    layout, sheets, logs = (kind(Options(), settings) for kind in (Layout, LogSheets, BoreholeLogs))
    sheets.providers = {"layout": layout}

    def logs_of(paper):
        with closing(OpenFile(paper.saved(folder / "log.pdf"), chain.readers)) as file:
            pages = []
            for number in range(1, file.page_count + 1):
                pages.append(page := Page(number, sheet=file.sheet(number)))
                for enricher in (chain.enrichers["layer"], layout, sheets):
                    page.values.update(enricher.enrich(page))
        found = logs.enrich(Document(pages))["borehole_logs"]
        logs.provides["borehole_logs"].check(found)
        return found

    return logs_of


def blank(orientation="P"):
    paper = Paper(orientation)
    paper.add_page()
    return paper


def assert_is(log, truth):
    assert (log.name, log.elevation_m) == (truth.name, truth.ground)
    assert [layer.to_m for layer in log.layers] == pytest.approx(truth.bottoms, abs=0.1)
    assert [layer.description for layer in log.layers] == truth.descriptions
    assert log.layers[0].from_m == 0


STYLES = {
    "printed beside a scale": Style(),
    "only drawn": Style(printed=()),
    "dashed, in feet": Style("feet", (), "dashed", "below"),
    "only in the column of patterns": Style(printed=(), lines=None, sheet_m=15),
    "negative, without a scale": Style(None, ("negative",), heading="beside", lift=0),
    "elevations": Style("levels", ("levels",), lift=-1.6),
    "depths and levels, without lines": Style(None, ("depths", "levels"), None),
    "words on the left": Style(mirrored=True, walls=False),
    "over several sheets": Style(sheet_m=5),
}


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_a_log_to_scale(read, seed, style):
    truth = hole(seed, list(LANGUAGES)[seed % 5], thinnest=0.3 if STYLES[style].lines else 1.2)
    (log,) = read(Paper().log(truth, STYLES[style]))
    assert_is(log, truth)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("heading", ["inline", "below", "beside"])
def test_the_heading_with_a_box_for_each_value(read, language, heading):
    truth = hole(3, language, count=4)
    (log,) = read(Paper().log(truth, Style(heading=heading)))
    assert (log.name, log.elevation_m) == (truth.name, truth.ground)
    assert (log.depth_m, log.date) == (truth.bottoms[-1], "1987-04-23")
    assert (log.lon, log.lat) == pytest.approx(truth.language.lon_lat, abs=0.001)
    assert [reading.depth_m for reading in log.groundwater] == [truth.water]
    assert set(log.spots) == {"name", "position", "elevation_m", "depth_m", "date"}
    assert all(spot.box[3] < 0.17 and not spot.doubt for spot in log.spots.values())


def test_a_bent_line_is_followed_to_its_depth_which_is_marked_as_measured(read):
    truth = replace(hole(1, "de"), bottoms=[0.3, 0.7, 1.2, 1.5, 6.0, 6.3, 12.0])
    (log,) = read(Paper().log(truth, Style(printed=())))
    assert_is(log, truth)
    assert all("scale" in layer.doubt for layer in log.layers[:-1])


@pytest.mark.parametrize("seed", range(100, 112))
def test_depths_rise_and_layers_meet_in_any_layout(read, seed):
    truth = hole(seed, list(LANGUAGES)[seed % 5])
    (log,) = read(Paper().log(truth, random_style(seed)))
    assert all(layer.from_m < layer.to_m for layer in log.layers)
    assert all(above.to_m == below.from_m for above, below in pairwise(log.layers))
    assert all(layer.page in log.pages and layer.box for layer in log.layers)
    assert log.layers[-1].to_m == pytest.approx(truth.bottoms[-1], abs=0.1)


def test_holes_side_by_side(read):
    paper, truths = blank("L"), [hole(n, "de", name=f"BS {n}") for n in (1, 2, 3)]
    for place, truth in enumerate(truths):
        paper.leaders(truth, 12 + 92 * place)
    for log, truth in zip(read(paper), truths, strict=True):
        assert_is(log, truth)


@pytest.mark.parametrize("form", ["{0} - {1} m", "de {0} à {1} m", "bis {1} m"])
def test_lists_of_ranges_below_each_other(read, form):
    paper, truths = blank(), [hole(n, "fr", name=f"SC{n}") for n in (1, 2)]
    paper.ranges(truths[0], 14, form)
    paper.ranges(truths[1], 150, form)
    for log, truth in zip(read(paper), truths, strict=True):
        assert_is(log, truth)


@pytest.mark.parametrize("language", LANGUAGES)
def test_ruled_rows_that_are_not_to_scale(read, language):
    paper, truth = blank(), hole(4, language)
    names = truth.language.columns
    rows = [(truth.number(top), truth.number(base), words) for top, base, words in truth.layers]
    paper.head(truth)
    paper.grid([(names[5], f"{names[6]} (m)", names[3]), *rows], (20, 20, 70))
    (log,) = read(paper)
    assert_is(log, truth)


@pytest.mark.parametrize("beside", [0, -1])
def test_typed_rows_with_thicknesses_and_the_words_first(read, beside):
    paper, truth, y = blank(), hole(5, "en"), 66
    paper.head(truth)
    for x, text in ((20, "Nature of strata"), (100, "Thickness"), (125, "Depth")):
        paper.put(x, 60, text)
    for top, bottom, description in truth.layers:
        rows = [(y + 4 * n, text) for n, text in enumerate(paper.wrapped(description, 45))]
        for y, text in rows:
            paper.put(20, y, text)
        paper.put(102, rows[beside][0], truth.number(bottom - top))
        paper.put(126, rows[beside][0], truth.number(bottom))
        y += 6
    (log,) = read(paper)
    assert_is(log, truth)


def test_a_report_holds_several_holes_over_sheets(read):
    paper, truths = Paper(), [hole(n, "en", name=f"BH{n}") for n in (1, 2)]
    for truth in truths:
        paper.log(truth, Style(sheet_m=8))
    logs = read(paper)
    assert [log.pages for log in logs] == [[1, 2], [3, 4]]
    for log, truth in zip(logs, truths, strict=True):
        assert_is(log, truth)


SIGNED = {"bare_profile", "thickness_in_brackets", "feet_in_the_corners", "title_block_at_the_foot"}


@pytest.mark.parametrize("draw", [draw for draw in FORMS if draw.__name__ != "thicknesses_alone"])
def test_a_form_in_wide_use(read, draw):
    paper, truth = blank(), hole(1, FORMS[draw], thinnest=0.9)
    draw(paper, truth)
    (log,) = read(paper)
    assert (log.name, log.elevation_m) == (truth.name, pytest.approx(truth.ground, abs=0.03))
    assert [layer.to_m for layer in log.layers] == pytest.approx(truth.bottoms, abs=0.03)
    assert [layer.description for layer in log.layers] == truth.descriptions
    if draw.__name__ in SIGNED:
        assert [one.depth_m for one in log.groundwater] == pytest.approx([truth.water], abs=0.12)


def test_a_triangle_that_nothing_calls_water_is_no_reading(read):
    paper = Paper().log(replace(hole(2, "en"), water=0), Style())
    paper.set_fill_color(0)
    water_sign(paper, 55, 150, "DF")
    (log,) = read(paper)
    assert not [one for one in log.groundwater if one.depth_m]


def test_a_layer_has_no_bottom_if_its_sheet_is_missing(read):
    paper, truth = blank(), replace(hole(2, "en"), bottoms=[2.0, 5.0, 14.0])
    paper.put(15, 20, "Borehole No. BH1", 13)
    paper.put(150, 20, "Sheet 1 of 2")
    Sheet(paper, truth, Style(sheet_m=10), 0).draw()
    (log,) = read(paper)
    assert ([layer.to_m for layer in log.layers], log.depth_m) == ([2, 5, None], None)


def test_a_title_block_at_right_angles_to_the_log(read):
    paper, truth = blank(), hole(2, "de")
    Sheet(paper, truth, Style(ruler=None), 0).draw()
    with paper.rotation(90, 165, 260):
        paper.head(truth, left=165, top=260)
        paper.put(290, 260, "Aufgenommen im Auftrag der Gemeinde für den Neubau der Schule")
    (log,) = read(paper)
    assert_is(log, truth)


def test_loading_the_chain_does_not_load_the_readers_of_logs():
    code = "import sys, enrichers.borehole_logs; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "enrichers.borehole_logs" in loaded
    assert not [name for name in loaded if name.startswith("enrichers.borehole_logs.")]


def prose(paper, chance):
    for row in range(30):
        depth = 2 * row + chance.random()
        paper.put(
            20, 20 + 5 * row, f"In borehole BH1 sand and clay were met at a depth of {depth:.1f} m."
        )


def numbered_sections(paper, chance):
    paper.put(20, 14, "Hole No. 2")
    for row, number in enumerate(["8.5", "9.0", "9.1", "9.2"]):
        paper.put(20, 30 + 30 * row, number)
        for line in range(chance.randint(2, 5)):
            paper.put(
                35, 30 + 30 * row + 4 * line, f"The soil and the rock of grid {row} were sampled."
            )


def assays(paper, chance):
    paper.put(20, 50, "Borehole No. BH1", 12)
    rows = [
        (f"{n}.00", f"{n + 1}.00", f"{chance.random():.2f}", str(chance.randint(5, 900)))
        for n in range(15)
    ]
    paper.grid([("Depth from", "Depth to", "Au g/t", "Cu ppm"), *rows], (25,) * 4)


def laboratory(paper, chance):
    paper.put(20, 50, "Borehole No. BH1", 12)
    for row in range(8):
        top = 3 * row + chance.randint(0, 2)
        paper.put(20, 60 + 6 * row, f"{top}.00 - {top}.45 m")
        paper.put(60, 60 + 6 * row, chance.choice(["Silty sand", "Clay", "Gravel"]))


def samples(paper, chance):
    paper.put(20, 50, "Borehole No. BH1", 12)
    tops = [3 * row + chance.randint(0, 2) for row in range(8)]
    rows = [(f"{top}.00", f"{top}.45", chance.choice(["Silty sand", "Clay"])) for top in tops]
    paper.grid([("From", "To", "Description"), *rows], (20, 20, 50))


def chart(paper, chance):
    paper.put(20, 30, "Depth (m)")
    for row in range(11):
        paper.put(22, 40 + 15 * row, str(2 * row))
        paper.line(30, 40 + 15 * row, 150, 40 + 15 * row)
    paper.polyline([(chance.uniform(40, 140), 40 + 5 * row) for row in range(31)])
    paper.put(100, 47, "Cone resistance in sand")
    paper.put(100, 52, "Cone resistance in clay")


def section(paper, chance):
    paper.put(20, 20, "Geological cross section A-A", 12)
    for row, soil in enumerate(["Fill", "Gravel", "Clay", "Sand", "Marl", "Limestone"]):
        paper.put(15, 40 + 20 * row, str(450 - 10 * row))
        paper.polyline([(x, 50 + 20 * row + chance.uniform(-4, 4)) for x in range(25, 200, 25)])
        paper.put(90, 40 + 20 * row, soil)
    for place in range(3):
        paper.put(45 + 55 * place, 28, f"BH{place + 1}")
        paper.line(48 + 55 * place, 31, 48 + 55 * place, 120)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    "draw", [prose, numbered_sections, assays, laboratory, samples, chart, section]
)
def test_a_page_that_is_no_log_gives_nothing(read, draw, seed):
    paper = blank()
    draw(paper, random.Random(seed))
    assert read(paper) == []


SCRAPS = (
    "Depth (m)|Tiefe|Level|Description|Lithology|Bohrung KB 1|Hole No. 7|Sand, grey|Clay|From|To|0|1|2|3|5|10"
    "|-4|0.50|1,20|2.75|10 000|Ground level 1,234.5|Total depth: 12'|0.0 - 1.5 m Silt|as sheet 1"
    "|Coordinates 600'100 / 200'100|Water level 2.1 m 31.02.1999|End of hole at 3 m"
    "|Feet|Inches|3'6\"|a) Sand|- 2.5 m Clay|Thickness|X: 155100|Y: 463200|Water|Sheet 1 of 2|Well: Ash"
).split("|")


@pytest.mark.parametrize("seed", range(15))
def test_scraps_of_a_form_give_at_most_a_consistent_log(read, seed):
    paper, chance = blank(), random.Random(seed)
    for _ in range(chance.randint(5, 120)):
        x, y = 10 + 30 * chance.randrange(chance.randint(1, 6)), 10 + 6 * chance.randrange(45)
        paper.put(x, y, chance.choice(SCRAPS))
        if chance.random() < 0.3:
            paper.rect(x - 1, y - 3, chance.choice([30, 90]), chance.choice([6, 60, 200]))
    for log in read(paper):
        bottoms = [layer.to_m for layer in log.layers if layer.to_m is not None]
        assert bottoms == sorted(bottoms)


@pytest.mark.parametrize(
    ("cell", "depth"),
    [("10 000", 10_000), ("1,058", 1058), ("0,125", 0.125), ("2,010.5", 2010.5), ("7,5 m", 7.5)],
)
def test_a_depth_in_a_cell(cell, depth):
    assert number_in(cell) == depth


def tabled(text, caption=""):
    rows = [[cell.strip() for cell in line.split("|")] for line in text.splitlines()]
    table = Table(box=WHOLE_PAGE, rows=rows, header_rows=1, caption=caption)
    return holes_of(list(read_table(table, 1, "")))


def test_formation_tops_leave_out_the_seams_within_them():
    (well,) = tabled(
        "Formation | Depth (ft) | Thickness\nAlluvium | Surface | 100\nCoal Measures | 100 | 900\n"
        "Upper seam | 250 | 8\nGranite | 1,000 | 500+\nTotal depth | 1,500 |",
        "Table 2: Formation tops of well Alpha 1",
    )
    assert voted(well.sheets).text("name") == "Alpha 1"
    assert [layer.to_m for layer in well.layers] == [30.48, 304.8, 457.2]


def test_one_table_holds_several_holes():
    holes = tabled(
        "Hole | From | To | Lithology\nA1 | 0 | 2 | Soil\n | 2 | 9 | Shale\n"
        "A2 | 0 | 3 | Clay\nA2 | 3 | 7 | Basalt"
    )
    assert [[layer.to_m for layer in one.layers] for one in holes] == [[2, 9], [3, 7]]


def test_a_member_without_a_bottom_lies_within_its_formation():
    (well,) = tabled(
        "Formation | From | To\nAlluvium | 0 | 9\nShale | 9 | 50\nCoal Measures | 50 | 90\nTuff | 62 |",
        "Well Alpha 1",
    )
    assert [layer.to_m for layer in well.layers] == [9, 50, 90]


def test_two_headings_that_were_read_as_one():
    (well,) = tabled(
        "Formation | Depth Elev. (m) |\nAlluvium | 0 | 320\nShale | 6 | 314\nGranite | 57 | 263",
        "Well Alpha 1",
    )
    assert [layer.from_m for layer in well.layers] == [0, 6, 57]
    assert voted(well.sheets).number("elevation_m") == 320


@pytest.mark.parametrize(("caption", "bottoms"), [("Bohrung 4", [[2, 5, 9]]), ("Profil 4", [])])
def test_thicknesses_alone_are_summed_only_for_a_hole(caption, bottoms):
    holes = tabled("Mächtigkeit | Beschreibung\n2 | Kies\n3 | Sand\n4 | Mergel", caption)
    assert [[layer.to_m for layer in one.layers] for one in holes] == bottoms


@given(st.integers(0, 3000), st.integers(0, 11), st.sampled_from(["{}'{}\"", "{} ft {} in"]))
def test_feet_and_inches_in_a_cell(feet, inches, form):
    assert number_in(form.format(feet, inches)) == pytest.approx(feet + inches / 12, abs=0.01)


def test_a_table_of_design_values_is_no_hole():
    assert not tabled(
        "Soil | Depth (m) | Friction\nSand | 0 - 4 | 30\nClay | 4 - 9 | 22\nSand | 9 - 12 | 33"
    )


@pytest.mark.parametrize(
    ("caption", "name"),
    [("Table 3: Stratigraphy of Glen 1S", "Glen 1S"), ("Table 4. Bohrung KB 2/91", "KB 2/91"),
     ("Figure 12 of March 2006", None)],
)  # fmt: skip
def test_the_name_in_a_caption(caption, name):
    assert name_in(caption) == name


def test_one_misread_sheet_makes_no_ghost_hole():
    def sheet(page, name, position):
        values = {"name": name, "coordinates": position, "elevation_m": 4.5}
        heading = Heading(values={k: Printed(page=page, value=v) for k, v in values.items()})
        bottom = 10 * page - 5
        layers = [
            Layer(page=page, from_m=0 if page == 1 else None, to_m=bottom, description="Sand"),
            Layer(page=page, from_m=bottom, to_m=None, description="Sand"),
        ]
        strata = Strata(layers=layers, form="drawn", is_to_scale=True, end_m=10 * page)
        return LogSheet(page=page, box=WHOLE_PAGE, heading=heading, strata=strata)

    right, wrong = ("B8", "E 839907 N 816554"), ("83", "E 889907 N 816554")
    (one,) = holes_of([sheet(1, *wrong), sheet(2, *right), sheet(3, *right)])
    assert (voted(one.sheets).text("name"), voted(one.sheets).text("coordinates")) == right


@given(st.sets(st.integers(0, 300), max_size=150), st.sets(st.integers(0, 300), max_size=20))
def test_pairing_finds_all_that_two_sorted_lists_share(first, extra):
    first, second = sorted(first), sorted(first | extra)
    pairs = paired(len(first), len(second), lambda i, j: first[i] == second[j])
    assert [second[j] for _, j in pairs] == first
