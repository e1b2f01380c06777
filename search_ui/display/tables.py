"""A page's tables as the document page draws them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask_babel import gettext

from outcrop.chain import digest
from outcrop.enricher import Table
from outcrop.model.kinds import table_fields
from outcrop.model.tables.grid import Place, places_of
from outcrop.model.tables.joining import FIGURE, Part
from outcrop.store.archive.documents import StoredDocument
from search.showing.snippets import MarkedText
from search_ui.display.marks import TOKEN, marked_pieces


class ShownCell(NamedTuple):
    place: Place
    is_figure: bool
    pieces: list[tuple[str, bool]]
    """Its text in runs, each with whether the search has found it."""


class ShownTable(NamedTuple):
    field: str
    part: Part
    head: list[list[ShownCell]]
    """The header, unless a cell spans from it into the body, which HTML could not show."""
    body: list[list[ShownCell]]
    unsure: int
    seal: str


def shown_tables(stored: StoredDocument, page: int, marked: list[str]) -> list[ShownTable]:
    found = {word for text in marked for word in TOKEN.findall(text.casefold())}
    return [
        _shown(field, part, found)
        for field in table_fields(stored.kinds)
        for part in stored.tables(field)
        if part.page == page
    ]


def seal_of(table: Table) -> str:
    """Tells whether a form was filled in for this very table."""
    return digest([table.page, table.box, table.rows])


def edit_in_words(edit: Mapping[str, Any]) -> str:
    said = [_cell_in_words(edit["cell"])] if edit.get("cell") else []
    if "caption" in edit:
        said.append(gettext("caption “%(caption)s”", caption=edit["caption"]))
    if "header_rows" in edit:
        said.append(gettext("header rows: %(count)s", count=edit["header_rows"]))
    if "is_table" in edit:
        said.append(gettext("all cells confirmed") if edit["is_table"] else gettext("not a table"))
    return ", ".join(said)


def _cell_in_words(cell: Mapping[str, Any]) -> str:
    values = {**cell, "row": cell["row"] + 1, "column": cell["column"] + 1}
    if cell["text"] == cell["was"]:
        return gettext("row %(row)s, column %(column)s: “%(text)s” confirmed", **values)
    return gettext("row %(row)s, column %(column)s: “%(text)s” for “%(was)s”", **values)


def _shown(field: str, part: Part, found: set[str]) -> ShownTable:
    def cell(place: Place) -> ShownCell:
        spans = [word.span() for word in TOKEN.finditer(place.text) if word[0].casefold() in found]
        pieces = list(marked_pieces(MarkedText(place.text, spans)))
        return ShownCell(place, bool(FIGURE.fullmatch(place.text)), pieces)

    rows = [list(map(cell, row)) for row in places_of(part.table)]
    unsure = sum(one.place.is_unsure for row in rows for one in row)
    top = part.first_body_row
    if any(one.place.row + one.place.row_span > top for row in rows[:top] for one in row):
        top = 0
    return ShownTable(field, part, rows[:top], rows[top:], unsure, seal_of(part.table))
