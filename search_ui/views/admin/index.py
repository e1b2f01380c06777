"""What `outcrop index` does."""

import json
from functools import partial
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mappings.definition import generations
from mappings.overrides import folder
from outcrop.errors import OutcropError
from search.tuning.admin import IndexAdmin
from search.tuning.jobs import ACTIONS, Jobs
from search_ui.archive import archive
from search_ui.field_problems import FieldProblems
from search_ui.guard import needs

routes = Blueprint("admin", __name__, url_prefix="/admin")
routes.record_once(lambda state: state.app.extensions.update(index_jobs=Jobs()))
WAIT_SECONDS = 2
"""A small change has ended by then, and needs no page about its progress."""


@routes.route("", methods=["GET", "POST"])
@needs("admin")
def overview() -> str:
    """Its questions are posted, since asking about the candidate builds it."""
    if job := _jobs().running:
        return render_template("admin/working.html", job=job)
    ended, problems = _jobs().take_ended(), FieldProblems(OutcropError)
    shown: dict[str, Any] = {}
    if is_up := archive().engine.is_up():
        with problems.at("page"):
            admin = _admin()
            with problems.at("question"):
                shown |= _answer(admin)
            with problems.at("plan"):
                shown["plan"] = admin.switchboard.plan()
            with problems.at("way_back"):
                shown["way_back"] = admin.switchboard.way_back()
            shown["is_kept"] = admin.switchboard.reusable
    return render_template(
        "admin/index.html",
        is_up=is_up,
        ended=ended,
        json_text=partial(json.dumps, ensure_ascii=False),
        problems=problems,
        folder=folder(archive().settings),
        generations=generations(archive().store),
        **shown,
    )


@routes.post("/<action>")
@needs("admin")
def switch(action: str) -> ResponseReturnValue:
    if action not in ACTIONS:
        abort(404)
    job = _jobs().start(_admin().switchboard, action, request.form.get("shown", ""))
    job.ended.wait(WAIT_SECONDS)
    return redirect(url_for(".overview"), 303)


@routes.get("/progress")
@needs("admin")
def progress() -> dict[str, Any]:
    job = _jobs().running
    return {"is_running": bool(job), "documents_left": job and job.documents_left}


def _answer(admin: IndexAdmin) -> dict[str, Any]:
    form, candidate = request.form, "candidate" in request.form
    if "text" in form:
        field = form.get("field") or "text"
        return {"tokens": admin.analyze(form["text"], field, candidate=candidate)}
    if "query" in form:
        return {"explanation": admin.explain(form["query"], form["document"], candidate=candidate)}
    return {"comparison": admin.compare(None)} if "compare" in form else {}


def _admin() -> IndexAdmin:
    return IndexAdmin(archive().settings, archive().store, archive().engine)


def _jobs() -> Jobs:
    return current_app.extensions["index_jobs"]
