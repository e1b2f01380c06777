"""The admin's page: what `outcrop index` does, and the log of access."""

import threading
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mappings.definition import PREVIOUS_DEFINITION, generations
from mappings.overrides import folder
from outcrop.errors import BadInput, OutcropError
from outcrop.store.access.accounts import all_accounts
from outcrop.store.access.audit import events
from outcrop.store.work import notices
from search.tuning.admin import IndexAdmin
from search_ui.archive import archive
from search_ui.guard import needs

routes = Blueprint("admin", __name__, url_prefix="/admin")
WAIT_SECONDS = 20


def _admin() -> IndexAdmin:
    return IndexAdmin(archive().settings, archive().store, archive().engine)


@routes.route("", methods=["GET", "POST"])
@needs("admin")
def overview() -> str:
    """Its questions are posted, since asking about the candidate builds it."""
    admin, form, store = _admin(), request.form, archive().store
    shown: dict[str, Any] = {}
    candidate = "candidate" in form
    try:
        if "text" in form:
            shown["tokens"] = admin.analyze(
                form["text"], form.get("field") or "text", candidate=candidate
            )
        elif "query" in form:
            shown["explanation"] = admin.explain(
                form["query"], form["document"], candidate=candidate
            )
        elif "compare" in form:
            shown["comparison"] = admin.compare(None)
        shown["plan"] = admin.switchboard.plan()
    except BadInput as error:
        shown["fault"] = str(error)
    return render_template(
        "admin.html",
        folder=folder(archive().settings),
        generations=generations(store),
        can_roll_back=bool(PREVIOUS_DEFINITION.get(store)),
        notice=notices.notice(store, "switch"),
        users=all_accounts(store),
        log=events(store, 50),
        **shown,
    )


@routes.post("/<action>")
@needs("admin")
def switch(action: str) -> ResponseReturnValue:
    if action not in ("apply", "rebuild", "rollback"):
        abort(404)
    switchboard, store = _admin().switchboard, archive().store

    def work() -> None:
        try:
            if action == "rollback":
                switchboard.rollback()
            else:
                switchboard.apply(switchboard.plan(), rebuild=action == "rebuild")
        except OutcropError as error:
            notices.notify(store, "switch", error.message)

    notices.notify(store, "switch", None)
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)
    flash("The new index is being built. Reload later." if thread.is_alive() else "Finished.")
    return redirect(url_for(".overview"), 303)
