"""Archivists' corrections, for one document or all matches of a search, and undoing them."""

import re
from typing import Any

import shapely
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from shapely.errors import ShapelyError

from enrichers.places.lookup import locate
from outcrop.access.rules import checked_rule
from outcrop.chain import digest
from outcrop.errors import BadInput
from outcrop.geo.geometry import valid_geometry
from outcrop.model.sites import rounded_up
from outcrop.store.archive import succession
from outcrop.store.archive.corrections import correct, history, place, undo
from outcrop.store.archive.documents import handle_of
from outcrop.text.dates import parse_date
from search_ui.archive import archive, document_or_404, searcher, viewer
from search_ui.display.labels import counted
from search_ui.display.links import link
from search_ui.guard import needs
from search_ui.views.boreholes import hole_address
from search_ui.views.searches import search_request

routes = Blueprint("corrections", __name__)


@routes.route("/corrections", methods=["GET", "POST"])
@needs("archivist")
def for_matches() -> ResponseReturnValue:
    asked = search_request()
    ids = searcher().matching_ids(asked, viewer())
    seal = digest(sorted(ids))
    if request.method != "POST":
        asked.size, asked.offset = 5, 0
        result = searcher().search(asked, viewer())
        return render_template(
            "corrections.html", result=result, seal=seal, history=history(archive().store)
        )
    if request.form.get("seal") != seal:
        raise BadInput("The search has other matches by now.", "Go back, reload and check them.")
    _save(ids)
    return redirect(link(), 303)


@routes.post("/documents/<document_id>/corrections")
@needs("archivist")
def correct_one(document_id: str) -> ResponseReturnValue:
    _save([document_or_404(document_id).id])
    if "from_status" in request.form:
        return redirect(url_for("status.overview"), 303)
    return redirect(url_for("documents.document", document_id=document_id), 303)


@routes.post("/corrections/strays/<stray_id>")
@needs("archivist")
def settle_stray(stray_id: str) -> ResponseReturnValue:
    """Attaches corrections whose document is gone to another, or stops listing them."""
    store = archive().store
    if "dismiss" in request.form:
        succession.dismiss(store, stray_id)
    else:
        # A link to the document does as well as its id or its path.
        name = re.sub(r"^https?://\S+/documents/(\w+)\S*$", r"\1", request.form["document"].strip())
        succession.attach(store, viewer(), stray_id, handle_of(store, name).key)
        archive().index_changes()
        flash("The corrections are attached.")
    return redirect(url_for("status.overview"), 303)


@routes.post("/documents/<document_id>/corrections/<int:key>/pages/<int:number>")
@needs("archivist")
def place_edit(document_id: str, key: int, number: int) -> ResponseReturnValue:
    """Says which page of a report's new version a correction belongs on."""
    stored, page = document_or_404(document_id), request.form.get("page", 0, type=int)
    if "dismiss" not in request.form and not 1 <= page <= stored.page_count:
        raise BadInput("There is no such page.", f"The document has {stored.page_count}.")
    place(stored.store, stored.key, key, number, None if "dismiss" in request.form else page)
    archive().index_changes()
    return redirect(url_for("status.overview"), 303)


@routes.post("/corrections/<int:key>/undo")
@needs("archivist")
def undo_edit(key: int) -> ResponseReturnValue:
    undo(archive().store, viewer(), key)
    archive().index_changes()
    flash("The correction is undone.")
    if document_id := request.args.get("document"):
        field, number = request.args.get("items", ""), request.args.get("number", 0, type=int)
        if number and any(
            one.number == number for one in document_or_404(document_id).holes(field)
        ):
            return redirect(hole_address(field, document_id, number), 303)
        return redirect(url_for("documents.document", document_id=document_id), 303)
    return redirect(url_for(".for_matches"), 303)


def _save(ids: list[str]) -> None:
    readers = {
        "title": str,
        "authors": _names,
        "date": typed_date,
        "place": _place,
        "access": checked_rule,
    }
    typed = {name: " ".join(request.form.get(name, "").split()) for name in readers}
    changes = {name: readers[name](text) for name, text in typed.items() if text}  # type: ignore[operator]
    if not changes:
        raise BadInput("Nothing was filled in.", "Go back, and enter what should change.")
    correct(archive().store, viewer(), ids, changes)
    archive().index_changes()
    flash(f"Corrected {counted(len(ids), 'document')}.")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(";") if name.strip()]


def typed_date(text: str) -> str:
    if not (date := parse_date(text)) or date != parse_date(text, day_first=True):
        raise BadInput(f"{text!r} is no date, or may mean two.", "Write it as 1974-05-12, or 1974.")
    return str(date)


def _place(text: str) -> dict[str, Any]:
    if not re.match(r"(?i)(multi)?(point|linestring|polygon) ?\(", text):
        label, found = locate(text, archive().settings)
        reach = {"precision_km": rounded_up(found.radius_km)} if found.spacing_km else {}
        return {"name": label, "geometry": valid_geometry(found.shape), **reach}
    try:
        geometry = shapely.from_wkt(text)
        return {"name": geometry.geom_type, "geometry": valid_geometry(geometry)}
    except (ValueError, ShapelyError) as error:
        raise BadInput(f"The place is no geometry: {error}.", "Write WKT in degrees.") from None
