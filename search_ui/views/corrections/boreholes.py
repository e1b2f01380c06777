"""An archivist corrects a log's header, a layer or a water reading, confirms it, or removes it."""

import secrets
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from outcrop.enricher import BoreholeLog
from outcrop.errors import BadInput
from outcrop.model.boreholes.edits import ENTRIES, Hole, LogEdit, Part
from outcrop.model.items import item_change
from search_ui.archive import document_or_404
from search_ui.display.boreholes import log_edit_in_words, seal_of
from search_ui.display.links import link
from search_ui.guard import needs
from search_ui.languages.formats import metres
from search_ui.views.boreholes import hole_or_404
from search_ui.views.corrections.saving import changed_meanwhile, save, saves_once, say_saved
from search_ui.views.corrections.typed import (
    Refused,
    check_position,
    in_field,
    typed_date,
    typed_number,
    typed_text,
)

routes = Blueprint("borehole_corrections", __name__)
DEEPEST_M = 20_000


@routes.post("/documents/<document_id>/<field>/<int:number>")
@needs("archivist")
@saves_once
def correct_log(document_id: str, field: str, number: int) -> ResponseReturnValue:
    stored = document_or_404(document_id)
    hole = hole_or_404(stored, field, number)
    if request.form.get("seal", seal_of(hole.now)) != seal_of(hole.now):
        raise changed_meanwhile()
    try:
        edit = _edit(hole)
    except Refused as refusal:
        return render_template(
            "corrections/borehole.html", document=stored, log=hole.now, problems=refusal.problems,
            names=ENTRIES[_part()],
        ), 400  # fmt: skip
    if edit:
        save([stored.id], item_change(field, hole.found, edit))
        say_saved(log_edit_in_words(edit))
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
    if (part := _part()) == "header":
        values = _changed(hole.now, part)
        _check(part, hole.now.model_dump(include=set(ENTRIES[part])) | values)
        return LogEdit(about=name, part=part, action="change", values=values) if values else {}
    return _row_edit(hole, part, name)


def _part() -> Part:
    part = next((one for one in ENTRIES if one == request.form.get("part", "header")), None)
    if part is None:
        raise changed_meanwhile()
    return part


def _row_edit(hole: Hole, part: Part, name: str) -> LogEdit:
    """A row that is sent as it was is confirmed. Without a `key`, the row is a new one."""
    noun = "layer" if part == "layers" else "groundwater"
    if not (key := request.form.get("key")):
        values = {entry: _typed(entry) for entry in ENTRIES[part]}
        if lacking := [one for one in ("from_m", "to_m") if values.get(one, 0) is None]:
            problem = BadInput("The new layer lacks a depth.", "Give both in metres.")
            raise Refused(dict.fromkeys(lacking, problem))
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
    with in_field(name):
        return _value(name, typed_text(request.form.get(name, "")))


def _value(name: str, text: str) -> str | float | None:
    if name == "description":
        return text
    if not text or name == "name":
        return text or None
    if name == "date":
        return typed_date(text)
    number = typed_number(name, text.removesuffix("m").strip())
    if abs(number) > DEEPEST_M:
        raise BadInput(t"{text} is too far from the ground.", "Give it in metres.")
    return number


def _check(part: Part, values: dict[str, Any]) -> None:
    if part == "header":
        check_position(values)
    if part == "groundwater" and values["depth_m"] is None:
        problem = BadInput("The reading lacks a depth.", "Give it, or remove the reading.")
        raise Refused({"depth_m": problem})
    negative = [name for name in ("from_m", "to_m", "depth_m") if (values.get(name) or 0) < 0]
    if negative and part != "groundwater":
        problem = BadInput("The depth is negative.", "Give it in metres below the ground.")
        raise Refused(dict.fromkeys(negative, problem))
    top, bottom = values.get("from_m"), values.get("to_m")
    if top is not None and bottom is not None and bottom <= top:
        problem = BadInput("A layer must end below its top.", "Check its two depths.")
        raise Refused({"to_m": problem})


def _check_neighbours(log: BoreholeLog, layer: Any, values: dict[str, Any]) -> None:
    """A shared boundary moves for both layers, and must not pass the neighbour's other one."""
    top, bottom = values.get("from_m"), values.get("to_m")
    for other in (one for one in log.layers if one is not layer):
        if other.from_m is None or other.to_m is None or other.to_m <= other.from_m:
            continue
        passes_top = other.to_m == layer.from_m and top is not None and top <= other.from_m
        passes_end = other.from_m == layer.to_m and bottom is not None and bottom >= other.to_m
        if passes_top or passes_end:
            start, end = metres(other.from_m), metres(other.to_m)
            problem = BadInput(
                t"This would leave nothing of the layer from {start} to {end} m.",
                "Correct or remove that layer first.",
            )
            raise Refused({"from_m" if passes_top else "to_m": problem})
