"""Corrects one document or all matches of a search, and settles corrections that are adrift."""

import re
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from outcrop.chain import digest
from outcrop.errors import BadInput
from outcrop.store.archive import edited, succession
from outcrop.store.archive.corrections import Changes, history, place
from outcrop.store.archive.documents import handle_of
from search.query.request import SearchRequest
from search_ui.archive import archive, document_or_404, searcher, viewer
from search_ui.display.links import go_back, link
from search_ui.guard import needs
from search_ui.languages import formats
from search_ui.views.corrections.attribute_form import asked_changes, present_texts
from search_ui.views.corrections.saving import changed_meanwhile, save, saves_once
from search_ui.views.corrections.typed import Refused
from search_ui.views.searches import search_request

routes = Blueprint("corrections", __name__)
routes.add_app_template_global(present_texts)
LISTED = 10
"""A change to more documents than the form lists must be confirmed."""
NOT_NARROWING = {"q", "mode", "thesaurus", "radius", "sort", "size", "offset"}


@routes.route("/documents/<document_id>/corrections", methods=["GET", "POST"])
@needs("archivist")
@saves_once
def correct_one(document_id: str) -> ResponseReturnValue:
    stored = document_or_404(document_id)
    page = url_for("documents.document", document_id=stored.id)
    if request.method != "POST":
        return render_template("corrections/one.html", document=stored, back=page)
    back = url_for("status.overview") if "from_status" in request.form else page
    back = request.form.get("next") or back
    try:
        save([stored.id], asked_changes(request.form))
    except Refused as refusal:
        return render_template(
            "corrections/one.html", document=stored, back=go_back(back).location,
            filled=request.form, problems=refusal.problems,
        ), 400  # fmt: skip
    flash(gettext("The correction is saved."))
    return go_back(back)


@routes.route("/corrections", methods=["GET", "POST"])
@needs("archivist")
@saves_once
def for_matches() -> ResponseReturnValue:
    asked = search_request()
    if request.method != "POST":
        return _page("matches", asked, _matching(asked))
    if "revise" in request.form:
        return _page("matches", asked, _matching(asked), filled=request.form)
    try:
        changes = asked_changes(request.form)
    except Refused as refusal:
        shown = {"filled": request.form, "problems": refusal.problems}
        return _page("matches", asked, _matching(asked), **shown), 400
    if "confirmed" in request.form:
        return _saved(_confirmed(), changes)
    keys = _matching(asked)
    if not keys or request.form.get("seal") != digest(keys):
        return _page("matches", asked, keys, filled=request.form, has_changed=True), 400
    if len(keys) > LISTED or (keys[1:] and (_is_everything(asked) or "access" in changes)):
        return _page("confirm", asked, keys, changes=changes)
    return _saved(keys, changes)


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
        flash(gettext("The corrections are attached."))
    return redirect(url_for("status.overview"), 303)


@routes.post("/documents/<document_id>/corrections/<int:key>/pages/<int:number>")
@needs("archivist")
def place_edit(document_id: str, key: int, number: int) -> ResponseReturnValue:
    """Says which page of a report's new version a correction belongs on."""
    stored, page = document_or_404(document_id), request.form.get("page", 0, type=int)
    if "dismiss" not in request.form and not 1 <= page <= stored.page_count:
        raise BadInput("There is no such page.", t"The last one is page {stored.page_count}.")
    place(stored.store, stored.key, key, number, None if "dismiss" in request.form else page)
    archive().index_changes()
    return redirect(url_for("status.overview"), 303)


def _matching(asked: SearchRequest) -> list[int]:
    return edited.keys_of(archive().store, searcher().matching_ids(asked, viewer()))


def _confirmed() -> list[int]:
    """The documents that the confirmation has counted, whatever the search finds by now."""
    try:
        return list(set(map(int, request.form["confirmed"].split())))
    except ValueError:
        raise changed_meanwhile() from None


def _is_everything(asked: SearchRequest) -> bool:
    filters = asked.model_dump(exclude=NOT_NARROWING, exclude_defaults=True)
    return not asked.q.strip() and not filters


def _page(name: str, asked: SearchRequest, keys: list[int], **shown: Any) -> str:
    first = asked.model_copy(update={"size": LISTED, "offset": 0})
    return render_template(
        f"corrections/{name}.html", keys=keys, seal=digest(keys), query=asked.q,
        hits=searcher().search(first, viewer())["hits"], is_everything=_is_everything(asked),
        history=history(archive().store), **shown,
    )  # fmt: skip


def _saved(keys: list[int], changes: Changes) -> ResponseReturnValue:
    with archive().store.transaction():
        if not (ids := edited.ids_of(archive().store, keys)):
            raise BadInput("These documents are gone or replaced by now.", "Search again.")
        save(ids, changes)
    count = len(ids)
    flash(
        ngettext(
            "Corrected %(count)s document.", "Corrected %(count)s documents.",
            count, count=formats.number(count),
        )
    )  # fmt: skip
    if left := len(keys) - count:
        flash(
            ngettext(
                "%(count)s document was removed or replaced meanwhile, and is not changed.",
                "%(count)s documents were removed or replaced meanwhile, and are not changed.",
                left, count=formats.number(left),
            )
        )  # fmt: skip
    return redirect(link(), 303)
