"""The history of corrections: what each has changed, what undoing it would do, and undoing it."""

from typing import NamedTuple

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from pydantic import Field
from werkzeug import Response

from outcrop.model.paths import display_path
from outcrop.store.archive import edited
from outcrop.store.archive.corrections import Edit, count_edits, find_edit, history, undo
from outcrop.store.archive.documents import StoredDocument, follow_link
from search.query.request import Parameters
from search_ui.archive import archive, document_or_404, viewer
from search_ui.display.links import go_back
from search_ui.guard import needs
from search_ui.views.boreholes import hole_address
from search_ui.views.corrections.attribute_form import CLEARABLE

routes = Blueprint("history", __name__, url_prefix="/corrections")
RECOUNTED = 1000
EDIT = "/<int(max=9007199254740991):key>"


class Paging(Parameters):
    size: int = Field(20, ge=1, le=200)
    offset: int = Field(0, ge=0, le=1_000_000)


class Reached(NamedTuple):
    stored: StoredDocument | None
    """None for one that is gone."""
    path: str


@routes.app_template_global()
def reached_by(edit: Edit, most: int, offset: int = 0) -> list[Reached]:
    """Each document is loaded once, however many edits of a page name it."""
    store, loaded = archive().store, g.setdefault("reached", {})
    found = edited.reached(store, edit.key, offset, most)
    loaded |= {name: follow_link(store, viewer(), name) for name, _ in found if name not in loaded}
    return [Reached(loaded[name], display_path(path or b"")) for name, path in found]


@routes.app_template_global()
def reach_of(edit: Edit) -> int:
    """An edit of one document may have passed to several. Large ones are too dear to recount."""
    is_small = edit.documents <= RECOUNTED
    return edited.count_reached(archive().store, edit.key) if is_small else edit.documents


@routes.get("/history")
@needs("archivist")
def listing() -> str:
    store, asked = archive().store, Paging.parse(request.args.items())
    stored = document_or_404(name) if (name := request.args.get("document")) else None
    keys = stored.corrected_as() if stored else None
    return render_template(
        "corrections/history.html", document=stored, asked=asked, total=count_edits(store, keys),
        edits=history(store, keys, asked.offset, asked.size),
    )  # fmt: skip


@routes.get(EDIT)
@needs("archivist")
def one_edit(key: int) -> str:
    store, asked, edit = archive().store, Paging.parse(request.args.items()), _edit_or_404(key)
    return render_template(
        "corrections/edit.html", edit=edit, asked=asked, total=edited.count_reached(store, key),
        reached=reached_by(edit, asked.size, asked.offset), back=_way_back().location,
        compared=[name for name in CLEARABLE if name in edit.changes],
    )  # fmt: skip


@routes.post(f"{EDIT}/undo")
@needs("archivist")
def undo_edit(key: int) -> ResponseReturnValue:
    store = archive().store
    with store.transaction():
        if not _edit_or_404(key).undone:
            undo(store, viewer(), key)
    archive().index_changes()
    flash(gettext("The correction is undone."))
    return _way_back()


def _edit_or_404(key: int) -> Edit:
    return find_edit(archive().store, key) or abort(404, gettext("There is no such correction."))


def _way_back() -> Response:
    """To the page that had the button. That of a borehole may have gone with the correction."""
    if not (document_id := request.args.get("document")):
        return go_back(request.args.get("next") or url_for(".listing"))
    field, number = request.args.get("items", ""), request.args.get("number", 0, type=int)
    if any(one.number == number for one in document_or_404(document_id).holes(field)):
        return redirect(hole_address(field, document_id, number), 303)
    return redirect(url_for("documents.document", document_id=document_id), 303)
