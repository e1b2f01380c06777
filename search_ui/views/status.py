"""The archivist's page: the state of the work, and the means to steer it."""

from typing import Any, NamedTuple

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from enrichers.ocr.tesseract import reading_hints
from ingest.pipeline import rerun, unlocking
from ingest.watch import conditions
from ingest.watch.status import status
from ingest.watch.uploads.drafts import watched_folder
from ingest.watch.uploads.outcomes import outcomes
from outcrop.errors import BadInput, OutcropError
from outcrop.model.messages import Message
from outcrop.model.paths import display_path
from outcrop.store.archive import sidecars
from outcrop.store.state import PAUSED
from outcrop.store.work import queue, uploads
from outcrop.store.work.overview import LISTED
from search_ui.archive import archive, document_or_404, viewer
from search_ui.guard import needs

routes = Blueprint("status", __name__)


class Fault(NamedTuple):
    """What is wrong with a password or a replacement, to be shown beside its field."""

    subject: str
    """The id of the locked document, or the path of the upload."""
    error: OutcropError


@routes.get("/status")
@needs("archivist")
def overview() -> str:
    return render_template("status.html", **_shown())


@routes.get("/status/live")
@needs("archivist")
def live() -> str:
    """The parts that change. A whole page would use up the flashes that are meant for another tab."""
    return render_template("status/live.html", **_shown())


@routes.post("/status/<action>")
@needs("archivist")
def steer(action: str) -> ResponseReturnValue:
    store = archive().store
    if action in ("pause", "resume"):
        PAUSED.set(store, action == "pause")
    elif action == "rerun":
        rerun.agree(store)
    elif action == "dismiss":
        conditions.dismiss(store, request.form["id"])
    elif action == "retry":
        keys = [document_or_404(chosen).key for chosen in request.form.getlist("id")]
        count = queue.retry(store, keys or None)
        flash(
            ngettext(
                "%(num)s document is tried again.", "%(num)s documents are tried again.", count
            )
        )
    else:
        abort(404)
    return redirect(url_for(".overview"), 303)


@routes.post("/documents/<document_id>/password")
@needs("archivist")
def unlock(document_id: str) -> ResponseReturnValue:
    stored = document_or_404(document_id)
    try:
        others = unlocking.unlock(archive().settings, stored, request.form.get("password", "")) - 1
    except OutcropError as error:
        return page_with(Fault(stored.id, error))
    flash(gettext("The password is right, and the file is read again."))
    if others > 0:
        flash(ngettext(
            "It is also tried on %(num)s other locked file.",
            "It is also tried on %(num)s other locked files.", others,
        ))  # fmt: skip
    return redirect(url_for(".overview"), 303)


@routes.post("/documents/<document_id>/pages/<int:number>/reread")
@needs("archivist")
def reread(document_id: str, number: int) -> ResponseReturnValue:
    stored, form = document_or_404(document_id), request.form
    hints = reading_hints(archive().settings, form.get("rotation"), form.get("language"))
    queue.reread(stored.store, stored.key, number, hints)
    flash(gettext("Page %(page)s is queued to be read again. Reload in a moment.", page=number))
    return redirect(url_for("documents.document", document_id=document_id, page=number), 303)


def page_with(fault: Fault) -> ResponseReturnValue:
    shown = _shown()
    if fault.subject not in (*shown["locked"], *shown["replaceable"]):
        raise fault.error  # its field is no longer there
    return render_template("status.html", **shown | {"fault": fault}), 400


def _shown() -> dict[str, Any]:
    store = archive().store
    first = {name: _first_row(name) for name in ("failures", "uploads")}
    now = status(archive().settings, store, viewer(), first_failure=first["failures"])
    try:
        watched_folder(store)
        barred = None
    except BadInput as error:
        barred = error
    locked = [
        failure["id"]
        for failure in now["failures"]
        if any(unlocking.is_locked(Message.from_json(one)) for one in failure["problems"])
    ]
    return {
        "now": now, "first": first, "page_size": LISTED, "barred": barred, "locked": locked,
        "replaceable": [] if barred else set(map(display_path, uploads.paths_of_faulty(store))),
        "uploads": outcomes(store, viewer()), "faulty_sidecars": sidecars.problems(store, LISTED),
        "notices": conditions.standing_notices(store, running=now["running"]),
        "is_news": conditions.is_news, "fault": None,
    }  # fmt: skip


def _first_row(name: str) -> int:
    return min(max(request.args.get(name, 0, type=int), 0), 10**9)
