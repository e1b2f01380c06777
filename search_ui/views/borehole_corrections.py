"""An archivist corrects a log's header, a layer or a water reading, confirms it, or removes it."""

import secrets
from typing import Any

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.enricher import BoreholeLog
from outcrop.errors import BadInput
from outcrop.model.boreholes.edits import ENTRIES, Hole, LogEdit, Part
from outcrop.model.items import item_change
from outcrop.store.archive.corrections import correct
from search_ui.archive import archive, document_or_404, viewer
from search_ui.display.boreholes import LABELS, log_edit_in_words, metres, seal_of
from search_ui.display.links import link
from search_ui.guard import needs
from search_ui.views.boreholes import hole_or_404
from search_ui.views.corrections import typed_date
from search_ui.views.item_form import check_position, typed_number, typed_text
from search_ui.views.review import changed_meanwhile

routes = Blueprint("borehole_corrections", __name__)
DEEPEST_M = 20_000


@routes.post("/documents/<document_id>/<field>/<int:number>")
@needs("archivist")
def correct_log(document_id: str, field: str, number: int) -> ResponseReturnValue:
    stored = document_or_404(document_id)
    hole = hole_or_404(stored, field, number)
    if request.form.get("seal", seal_of(hole.now)) != seal_of(hole.now):
        raise changed_meanwhile()
    if edit := _edit(hole):
        correct(stored.store, viewer(), [stored.id], item_change(field, hole.found, edit))
        archive().index_changes()
        flash(f"Saved. {log_edit_in_words(edit)}. The history has an Undo button.")
    if "is_log" in edit and "review" in request.args:
        review = url_for("review.items", field=field, skip=request.args.get("skip"))
        return redirect(review, 303)
    if edit.get("is_log") is False:
        return redirect(
            url_for("documents.document", document_id=stored.id, page=hole.now.page), 303
        )
    return redirect(link(), 303)


def _edit(hole: Hole) -> LogEdit:
    form, name = request.form, hole.now.name or "Unnamed borehole"
    if "is_log" in form:
        return LogEdit(about=name, is_log=form["is_log"] != "no")
    part = next((one for one in ENTRIES if one == form.get("part", "header")), None)
    if part is None:
        raise changed_meanwhile()
    if part == "header":
        values = _changed(hole.now, part)
        _check(part, hole.now.model_dump(include=set(ENTRIES[part])) | values)
        return LogEdit(about=name, part=part, action="change", values=values) if values else {}
    return _row_edit(hole, part, name)


def _row_edit(hole: Hole, part: Part, name: str) -> LogEdit:
    """A row that is sent as it was is confirmed. Without a `key`, the row is a new one."""
    noun = "layer" if part == "layers" else "groundwater"
    if not (key := request.form.get("key")):
        values = {entry: _typed(entry) for entry in ENTRIES[part]}
        if None in (values.get("from_m", 0), values.get("to_m", 0)):
            raise BadInput("The new layer lacks a depth.", "Go back, and give both in metres.")
        _check(part, values)
        key = f"new-{secrets.token_hex(4)}"
        return LogEdit(about=f"{name}, {noun}", part=part, key=key, action="add", values=values)
    if not (row := dict(zip(hole.keys_of(part), getattr(hole.now, part))).get(key)):
        raise changed_meanwhile()
    depth = metres(row.from_m if part == "layers" else row.depth_m)
    edit = LogEdit(about=f"{name}, {noun} at {depth} m", part=part, key=key)
    if "remove" in request.form:
        return edit | LogEdit(action="remove", values={})
    values = _changed(row, part)
    _check(part, row.model_dump() | values)
    if part == "layers":
        _check_neighbours(hole.now, row, values)
    return edit | LogEdit(action="change", values=values) if values or row.doubt else {}


def _changed(old: object, part: Part) -> dict[str, Any]:
    """What the form leaves out or sends as it was stays as it is."""
    sent = (name for name in ENTRIES[part] if name in request.form)
    typed = {n: _typed(n) for n in sent if request.form[n] != str(getattr(old, n))}
    return {name: value for name, value in typed.items() if value != getattr(old, name)}


def _typed(name: str) -> str | float | None:
    text = typed_text(request.form.get(name, ""))
    if name == "description":
        return text
    if not text or name == "name":
        return text or None
    if name == "date":
        return typed_date(text)
    number = typed_number(name, text.removesuffix("m").strip(), LABELS[name].lower())
    if abs(number) > DEEPEST_M:
        raise BadInput(f"{text} is too far from the ground.", "Go back, and give it in metres.")
    return number


def _check(part: Part, values: dict[str, Any]) -> None:
    if part == "header":
        check_position(values)
    if part == "groundwater" and values["depth_m"] is None:
        raise BadInput("The reading lacks a depth.", "Go back, and give it or remove the reading.")
    top, bottom = values.get("from_m"), values.get("to_m")
    if part != "groundwater" and min(top or 0, bottom or 0, values.get("depth_m") or 0) < 0:
        raise BadInput("A depth is negative.", "Go back, and give it in metres below the ground.")
    if top is not None and bottom is not None and bottom <= top:
        raise BadInput("A layer must end below its top.", "Go back, and check its two depths.")


def _check_neighbours(log: BoreholeLog, layer: Any, values: dict[str, Any]) -> None:
    """A shared boundary moves for both layers, and must not pass the neighbour's other one."""
    top, bottom = values.get("from_m"), values.get("to_m")
    for other in (one for one in log.layers if one is not layer):
        if other.from_m is None or other.to_m is None or other.to_m <= other.from_m:
            continue
        passes_top = other.to_m == layer.from_m and top is not None and top <= other.from_m
        passes_end = other.from_m == layer.to_m and bottom is not None and bottom >= other.to_m
        if passes_top or passes_end:
            raise BadInput(
                f"This would leave nothing of the layer from {metres(other.from_m)} to "
                f"{metres(other.to_m)} m.",
                "Go back, and correct or remove that layer first.",
            )
