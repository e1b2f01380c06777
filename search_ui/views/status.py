"""The archivist's page: the state of the work, the means to steer it, and uploads."""

from pathlib import Path

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from enrichers.ocr.tesseract import reading_hints
from ingest.pipeline import rerun
from ingest.watch.status import status
from ingest.watch.uploads import is_writable, save_upload
from outcrop.errors import BadInput
from outcrop.store.state import FOLDER, PAUSED
from outcrop.store.work import queue
from search_ui.archive import archive, document_or_404, viewer
from search_ui.display.labels import counted
from search_ui.guard import needs

routes = Blueprint("status", __name__)


@routes.get("/status")
@needs("archivist")
def overview() -> str:
    state = status(archive().settings, archive().store, viewer())
    writable = state["folder"] is not None and is_writable(Path(state["folder"]))
    return render_template("status.html", now=state, writable=writable)


@routes.post("/status/<action>")
@needs("archivist")
def steer(action: str) -> ResponseReturnValue:
    store = archive().store
    if action in ("pause", "resume"):
        PAUSED.set(store, action == "pause")
    elif action == "rerun":
        rerun.agree(store)
    elif action == "retry":
        keys = [document_or_404(chosen).key for chosen in request.form.getlist("id")]
        flash(f"Queued {counted(queue.retry(store, keys or None), 'document')}.")
    else:
        abort(404)
    return redirect(url_for(".overview"), 303)


@routes.post("/documents/<document_id>/pages/<int:number>/reread")
@needs("archivist")
def reread(document_id: str, number: int) -> ResponseReturnValue:
    stored, form = document_or_404(document_id), request.form
    hints = reading_hints(archive().settings, form.get("rotation"), form.get("language"))
    queue.reread(stored.store, stored.key, number, hints)
    flash(f"Page {number} is queued to be read again. Reload in a moment.")
    return redirect(url_for("documents.document", document_id=document_id, page=number), 303)


@routes.post("/upload")
@needs("archivist")
def upload() -> ResponseReturnValue:
    folder = FOLDER.get(archive().store)
    files = [file for file in request.files.getlist("file") if file.filename]
    if not folder or not files:
        raise BadInput("There is no file, or no watched folder.", "Choose files while `up` runs.")
    saved = [save_upload(Path(folder), str(file.filename), file.stream) for file in files]
    flash(f"Saved {saved[0] if len(saved) == 1 else counted(len(saved), 'file')} in the folder.")
    return redirect(url_for(".overview"), 303)
