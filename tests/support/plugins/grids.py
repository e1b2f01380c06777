"""Tables from lines with bars, in place of the built-in ones. It imports only `outcrop`.

The line above a table is its caption if it starts with `Table`, and a line of `=` ends the header.
A cell `<` or `^` belongs to the one to its left or above, and one that ends in `~` is unsure.
"""

import re

from outcrop import Cell, Items, PageEnricher, Table

TABLE = re.compile(r"^(?:(Table[^|\n]*)\n)?((?:(?:.*\|.*|=+)(?:\n|\Z))+)", re.MULTILINE)


def table_of(lines, box=(0.1, 0.1, 0.9, 0.5), **entries):
    header_rows = next((place for place, line in enumerate(lines) if set(line) == {"="}), 0)
    rows = [[text.strip() for text in line.split("|")] for line in lines if "|" in line]
    x0, y0, x1, y1 = box
    width, height, cells = (x1 - x0) / len(rows[0]), (y1 - y0) / len(rows), []
    for r, row in enumerate(rows):
        for c, text in ((c, text) for c, text in enumerate(row) if text not in ("<", "^")):
            across = next(n for n, one in enumerate([*row[c + 1 :], ""], 1) if one != "<")
            down = next(n for n in range(1, 99) if r + n == len(rows) or rows[r + n][c] != "^")
            left, top = x0 + c * width, y0 + r * height
            cells.append(
                Cell(
                    row=r, column=c, row_span=down, column_span=across,
                    box=(left, top, left + across * width, top + down * height),
                    confidence=0.5 if text.endswith("~") else 0.95,
                )
            )  # fmt: skip
    rows = [["" if text in ("<", "^") else text.rstrip("~") for text in row] for row in rows]
    certainty = min(cell.confidence for cell in cells)
    return Table(
        box=box, header_rows=header_rows, rows=rows, cells=cells, certainty=certainty, **entries
    )


class Grids(PageEnricher):
    name, version = "grids", 1
    requires = {"text"}
    provides = {"tables": Items(Table)}

    def enrich(self, page):
        text = page.text.strip()
        found = list(TABLE.finditer(text))
        return {
            "tables": [
                table_of(
                    one[2].splitlines(), (0.1, place / len(found), 0.9, (place + 0.9) / len(found)),
                    caption=one[1] or "", score=0.5 + 0.4 * place / len(found),
                    opens_page=one.start() == 0, closes_page=one.end() == len(text),
                )
                for place, one in enumerate(found)
            ]
        }  # fmt: skip
