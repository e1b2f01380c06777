"""A drawn PDF goes through the built-in enricher, by the command and by the server."""

import io
import json

import openpyxl
import pandas
from fpdf import FPDF

from outcrop.store import FILE_NAME

HEADER = ("Formation", "Top (m)", "Base (m)", "Porosity")
NAMES = [
    f"{place} {rock}"
    for place in ("Berkel", "Lier", "Holland", "Rijn", "Texel", "Vlie", "Zee", "Delft")
    for rock in ("Marl", "Chalk", "Claystone", "Limestone", "Sandstone")
]
TOPS = [1000.5 + 25 * place for place in range(len(NAMES))]


def report():
    """One table, which runs on to a second page under its repeated header."""
    pdf = FPDF()
    pdf.set_font("Helvetica", size=10)
    pdf.add_page()
    pdf.cell(text="Table 1: Formation tops", h=8, new_x="LMARGIN", new_y="NEXT")
    with pdf.table(line_height=9) as table:
        table.row(HEADER)
        for name, top in zip(NAMES, TOPS):
            table.row((name, f"{top:,}", f"{top + 25:,}", f"0.{len(name)}0"))
    return bytes(pdf.output())


def test_a_table_over_two_pages_becomes_data(site):
    path, book = site.write("well.pdf", report()), site.root / "well.xlsx"
    damaged = site.root / "empty.pdf"
    damaged.touch()
    done = site.run("tables", path, damaged, "--output", book, code=1)
    assert "empty.pdf: The file is empty." in done.stderr
    (sheet,) = openpyxl.load_workbook(book)
    assert [cell.value for cell in sheet["B"][3:]] == ["Top (m)", *TOPS]
    assert "original" in site.run("tables", book, "-o", book, code=2).stderr
    (table,) = json.loads(site.run("tables", path, "--format", "json").stdout)
    assert (table["pages"], table["rows"][1][1]) == ([1, 2], "1,000.5")
    assert not (site.data / FILE_NAME).exists()

    site.serve()
    site.hit("Delft")
    site.await_enrichers()
    hit = site.hit("top Delft Sandstone")
    first = hit["pages"][0]
    assert (first["number"], first["table"]["rows"][0][1]) == (2, "1,975.5")
    frame = pandas.read_csv(
        io.BytesIO(site.get(f"/api/documents/{hit['id']}/tables/1.csv").content)
    )
    assert (tuple(frame), list(frame["Top (m)"])) == (HEADER, TOPS)
