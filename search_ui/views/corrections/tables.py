"""An archivist corrects a table's cell, caption or header, confirms it, or says that it is none."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.enricher import Table
from outcrop.errors import BadInput
from outcrop.model.phrases import phrase
from outcrop.model.tables.edits import CellEdit, TableEdit, table_change
from outcrop.model.tables.grid import places_of
from search_ui.archive import document_or_404
from search_ui.display.links import link
from search_ui.display.tables import edit_in_words, seal_of
from search_ui.guard import needs
from search_ui.views.corrections.saving import changed_meanwhile, save, saves_once, say_saved
from search_ui.views.corrections.typed import typed_text

routes = Blueprint("table_corrections", __name__)
LACKING = {
    "row": phrase("The table has no such row."),
    "column": phrase("The table has no such column."),
    "header_rows": phrase("The table cannot have that many header rows."),
}


@routes.post("/documents/<document_id>/corrections/<field>/<int:number>")
@needs("archivist")
@saves_once
def correct_table(document_id: str, field: str, number: int) -> ResponseReturnValue:
    stored = document_or_404(document_id)
    tables = stored.revised_tables(field)
    if not 1 <= number <= len(tables):
        raise changed_meanwhile()
    table = tables[number - 1].now
    if request.form.get("seal", seal_of(table)) != seal_of(table):
        raise changed_meanwhile()
    if edit := _edit(table):
        save([stored.id], table_change(field, tables[number - 1], edit))
        say_saved(edit_in_words(edit))
    if "is_table" in edit and "review" in request.args:
        return redirect(link(url_for("review.items", field=field), page=None, review=None), 303)
    page = link(url_for("documents.document", document_id=stored.id), page=table.page)
    cell = "-{row}-{column}".format_map(edit["cell"]) if "cell" in edit else ""
    return redirect(f"{page}#{field}-{number}{cell}", 303)


def _edit(table: Table) -> TableEdit:
    """Only what the form changes. A cell that is sent as it was is confirmed."""
    form, edit = request.form, TableEdit()
    if "is_table" in form:
        return TableEdit(is_table=form["is_table"] != "no")
    if "text" in form:
        edit["cell"] = _cell(table)
    if "caption" in form and (caption := typed_text(form["caption"])) != table.caption:
        edit["caption"] = caption
    if "header_rows" in form:
        count = _count("header_rows", 0, len(table.rows))
        edit |= {"header_rows": count} if count != table.header_rows else {}
    return edit


def _cell(table: Table) -> CellEdit:
    row = _count("row", 1, len(table.rows)) - 1
    column = _count("column", 1, len(table.rows[0])) - 1
    if all(place.column != column for place in places_of(table)[row]):
        raise BadInput("Another cell spans this place.", "Give that cell's first row and column.")
    text = typed_text(request.form["text"])
    return CellEdit(row=row, column=column, text=text, was=table.rows[row][column])


def _count(name: str, least: int, most: int) -> int:
    if not least <= (count := request.form.get(name, -1, type=int)) <= most:
        raise BadInput(LACKING[name], t"Go back, and give a number from {least} to {most}.")
    return count
