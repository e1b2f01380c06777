"""Drawn pages, born digital and scanned, through the real finder and the real OCR."""

import pypdfium2 as pdfium
import pytest
from fpdf import FPDF

from enrichers.figures.confirming import with_confirmed_tables
from ingest.readers.pdf_text import read_layer
from ingest.samples import scanned
from outcrop.chain import Chain
from outcrop.settings import load_settings
from training.tables.pages import read_page

PROSE = (
    "The holes were drilled in the dry season along the northern edge of the lease, where the "
    "granite comes close to the surface. Samples were taken at every metre and sent to the "
    "laboratory, which reported the results given below. "
)
ASSAYS = [
    ["Sample", "Rock", "Cu", "Zn", "Au"],
    ["DW101", "tuff", "12", "140", "-0.02"],
    ["DW102", "andesite", "", "55", "0.31"],
    ["DW103", "quartz vein", "7", "-", "<0.01"],
    ["DW104", "tuff", "310", "8", "1.20"],
    ["DW105", "black shale", "45", "", "-0.02"],
    ["DW106", "granite", "9", "61", "0.07"],
]


def report(borders, font="Helvetica"):
    pdf = FPDF()
    pdf.set_font(font, size=10)
    pdf.add_page()
    pdf.multi_cell(0, 5, PROSE * 2, new_x="LMARGIN", new_y="NEXT")
    pdf.ln(6)
    pdf.cell(0, 8, "Table 2: Assays of rock chips", new_x="LMARGIN", new_y="NEXT")
    options = {"borders_layout": borders, "line_height": 6, "text_align": "LEFT", "padding": (0, 2)}
    with pdf.table(**options) as table:
        for row in ASSAYS:
            table.row(row)
    pdf.ln(8)
    pdf.multi_cell(0, 5, PROSE * 3)
    return bytes(pdf.output())


@pytest.fixture(scope="module")
def tables_in(tmp_path_factory):
    chain = Chain.load(load_settings(tmp_path_factory.mktemp("data")), ["tables"])
    chain.prepare()
    return lambda path: read_page(chain, path, 1).values["tables"]


@pytest.mark.parametrize(
    ("borders", "font", "turn"),
    [("ALL", "Times", None), ("NONE", "Helvetica", None), ("ALL", "Helvetica", 0), ("NONE", "Courier", 90)],
)  # fmt: skip
def test_a_table_among_prose(tables_in, tmp_path, borders, font, turn):
    (path := tmp_path / "report.pdf").write_bytes(report(borders, font))
    if turn is not None:
        image = pdfium.PdfDocument(path)[0].render(scale=200 / 72, grayscale=True).to_pil()
        scanned(image).rotate(-turn, expand=True).save(
            path := tmp_path / "scan.png", dpi=(200, 200)
        )
    (table,) = tables_in(path)
    assert (table.rows, table.header_rows, table.turn) == (ASSAYS, 1, turn or 0)
    assert table.caption.replace(" ", "") == "Table2:Assaysofrockchips"
    assert not table.closes_page
    x0, y0, x1, y1 = table.box
    assert all(
        x0 <= c.box[0] < c.box[2] <= x1 and y0 <= c.box[1] < c.box[3] <= y1 for c in table.cells
    )


def test_prose_and_a_list_are_no_table(tables_in, tmp_path):
    pdf = FPDF()
    pdf.set_font("Times", size=11)
    pdf.add_page()
    pdf.multi_cell(0, 5, PROSE * 2, new_x="LMARGIN", new_y="NEXT")
    for number in range(1, 6):
        pdf.cell(10, 5, f"{number}.")
        pdf.multi_cell(0, 5, PROSE[: 40 * number], new_x="LMARGIN", new_y="NEXT")
    pdf.output(tmp_path / "list.pdf")
    assert tables_in(tmp_path / "list.pdf") == []


def test_a_raised_note_makes_no_other_number():
    pdf = FPDF()
    pdf.set_font("Helvetica", size=10)
    pdf.add_page()
    end = 30 + pdf.get_string_width("Depth 12.5")
    for text, x, y, size in [
        ("Depth 12.5", 30, 40, 10),
        ("1", end, 39, 6.5),
        ("m", end + 5, 40, 10),
    ]:
        pdf.set_font_size(size)
        pdf.text(x, y, text)
    assert read_layer(pdfium.PdfDocument(bytes(pdf.output()))[0]).text == "Depth 12.5¹ m"


def test_text_that_is_turned_over_twice_is_upright():
    pdf = FPDF()
    pdf.set_font("Helvetica")
    pdf.add_page()
    pdf.text(30, 40, "Log")  # embeds the font
    pdf._out("BT /F1 -10 Tf -1 0 0 -1 90 600 Tm (Stiff brown clay) Tj ET")
    lines = read_layer(pdfium.PdfDocument(bytes(pdf.output()))[0]).lines
    assert [(line.text, line.turn) for line in lines] == [("Log", 0), ("Stiff brown clay", 0)]


def test_only_a_table_with_cells_is_a_figure_of_that_type():
    formula, loose, log = (
        {"type": kind, "box": (0.1, top, 0.9, top + 0.2), "score": 0.5}
        for kind, top in [("table", 0.0), ("table", 0.3), ("well_log", 0.6)]
    )
    tables = [{"box": (0.2, top, 0.8, top + 0.1), "score": 0.9} for top in (0.35, 0.65)]
    assert with_confirmed_tables([formula, loose, log], tables) == [
        log,
        loose | {"box": tables[0]["box"]},
    ]
