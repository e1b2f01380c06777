"""Takes files into the watched folder. The Status page tells what becomes of them."""

from flask import Blueprint, abort, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from ingest.watch.uploads import replacing
from ingest.watch.uploads.drafts import Sent
from ingest.watch.uploads.saving import Uploader
from outcrop.errors import BadInput
from outcrop.store.work.uploads import clear_list
from search_ui.archive import archive, viewer
from search_ui.guard import needs
from search_ui.languages import translated
from search_ui.views.status import Fault, page_with

routes = Blueprint("uploads", __name__, url_prefix="/upload")
OFFERED = TypeAdapter(list[tuple[str, NonNegativeInt]])
OFFER_BYTES = 20_000_000


@routes.post("/plan")
@needs("archivist")
def plan() -> ResponseReturnValue:
    """Of the names and sizes of some files. Says which to send, and which of them together."""
    request.max_content_length = OFFER_BYTES
    try:
        families = _uploader().sort_out(OFFERED.validate_json(request.get_data()))
    except ValidationError:
        abort(400)
    except BadInput as error:
        return {"problem": f"{translated(error.cause)} {translated(error.remedy)}"}, 409
    return {"families": [[member.position for member in family] for family in families]}


@routes.post("")
@needs("archivist")
def upload() -> ResponseReturnValue:
    # A file of the largest size may come with its companions.
    request.max_content_length = 2 * current_app.config["MAX_CONTENT_LENGTH"]
    if files := _sent():
        _uploader().save(files)
    else:
        flash(gettext("Choose files or a folder first."))
    if request.accept_mimetypes.best == "application/json":
        return "", 204
    return redirect(url_for("status.overview"), 303)


@routes.post("/replace")
@needs("archivist")
def replace() -> ResponseReturnValue:
    path, own = request.form["path"], archive()
    try:
        if not (files := _sent()):
            raise BadInput("No file was chosen.", "Choose the mended file.")
        replacing.replace(own.settings, own.store, viewer(), path.encode(), files[0])
    except BadInput as error:
        return page_with(Fault(path, error))
    flash(gettext("%(path)s is replaced. Its restriction stays.", path=path))
    return redirect(url_for("status.overview"), 303)


@routes.post("/clear")
@needs("archivist")
def clear() -> ResponseReturnValue:
    clear_list(archive().store, viewer().name)
    return redirect(url_for("status.overview"), 303)


def _uploader() -> Uploader:
    return Uploader(archive().settings, archive().store, viewer())


def _sent() -> list[Sent]:
    return [Sent(one.filename, one.stream) for one in request.files.getlist("file") if one.filename]
