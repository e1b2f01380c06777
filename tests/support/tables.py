"""Tables for tests, written as lines with bars. See plugins/grids.py."""

from fpdf import FPDF
from support.plugins.grids import table_of
from support.setups import PLUGINS

from outcrop.model.tables.joining import as_parts
from search.tables.sheets import Sheet

GRIDS = f'plugins = ["{PLUGINS / "grids.py"}"]\n'
TOPS = """Table 1: Formation tops
Formation | Depth (m) | <
^ | Top | Base
=
Rodenrijs Claystone | 1,704.5 | 1,950.0
Delft Sandstone | 2,010.5~ | 2,115.0
Berkel Sandstone | −12.50 | <5"""


def table(text, page=1, **entries):
    return table_of(text.strip().splitlines(), page=page, **entries)


def typed_pdf(*pages):
    pdf = FPDF()
    pdf.set_font("Courier", size=11)
    for text in pages:
        pdf.add_page()
        pdf.multi_cell(0, 8, text.replace("−", "-"))
    return bytes(pdf.output())


def sheet(*tables, sign="."):
    return Sheet(as_parts(tables)[0].whole, "Well report", "wells/delft.pdf", None, sign)
