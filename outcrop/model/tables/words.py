"""What is searched of a table. It is derived from the rows, so that it follows a correction."""

from outcrop.enricher import Table
from outcrop.model.tables.grid import filled_rows, one_line
from outcrop.model.tables.joining import Part


def table_words(part: Part) -> str:
    """A line for the caption, one for the columns' names and one for each row, with tabs.

    A part that goes on from another page has the caption and names of the first.
    """
    caption = one_line(part.head.table.caption or part.table.caption)
    rows = filled_rows(part.table)[part.first_body_row :]
    return "\n".join(map("\t".join, [[caption], part.column_names, *rows]))


def missing_cells(table: Table, page_text: str) -> str:
    """The caption and the cells that have a word which the page's text lacks."""
    known = set(page_text.split())
    texts = (table.caption, *(text for row in table.rows for text in row))
    return " ".join(dict.fromkeys(text for text in texts if not known.issuperset(text.split())))
