"""What `outcrop catalogue` does, in the browser.

An archivist may open any document by hand, so that role also suffices for a catalogue's rules.
"""

import threading
import time
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from ingest.catalogue.drafts import jobs, shelf
from ingest.catalogue.drafts.draft import Draft, Plan
from ingest.catalogue.drafts.outcome import LISTS, Outcome
from ingest.catalogue.importing import Options
from outcrop.errors import OutcropError
from outcrop.model.phrases import Phrase
from outcrop.store.archive import catalogue_overview, catalogues
from search_ui.archive import archive, viewer
from search_ui.guard import needs
from search_ui.languages import translated
from search_ui.languages.formats import number
from search_ui.views.catalogue.choices import FIELDS, usual_systems
from search_ui.views.catalogue.form import PlanForm

routes = Blueprint("catalogue", __name__, url_prefix="/catalogue")
WAIT_SECONDS, SWEEP_SECONDS = 3, 3600
MOST_FILES, PAGE_SIZE = 50_000, 200


class Window(NamedTuple):
    offset: int
    size: int


@routes.record_once
def _sweep_while_serving(setup: BlueprintSetupState) -> None:
    settings = setup.app.extensions["outcrop"].settings

    def sweep() -> None:
        while True:
            shelf.sweep(settings)
            time.sleep(SWEEP_SECONDS)

    threading.Thread(target=sweep, daemon=True).start()


@routes.app_template_filter()
def own_words_translated(text: str) -> str:
    """A row's place may be Outcrop's words, or the name of a user's file."""
    return translated(text) if isinstance(text, Phrase) else text


@routes.get("")
@needs("archivist")
def overview(problem: OutcropError | None = None) -> str:
    plans = [(draft, draft.plan()) for draft in shelf.drafts(archive().settings)]
    return render_template(
        "catalogue/overview.html",
        imported=catalogue_overview.imported(archive().store),
        uploads=[(draft, plan, draft.outcome(plan.revision)) for draft, plan in plans],
        replaced=_stored(request.values["name"]) if "name" in request.values else None,
        problem=problem,
    )


@routes.post("")
@needs("archivist")
def upload() -> ResponseReturnValue:
    request.max_form_parts = MOST_FILES
    files = [(one.filename, one.stream) for one in request.files.getlist("file") if one.filename]
    options = Options(name=_stored(request.form["name"]).name if "name" in request.form else None)
    try:
        draft = shelf.receive(archive().settings, viewer().name, files, options)
    except OutcropError as error:
        return overview(error), 400
    return _start(draft, draft.plan())


@routes.get("/uploads/<draft_id>")
@needs("archivist")
def preview(draft_id: str) -> ResponseReturnValue:
    draft = _draft(draft_id)
    is_working, plan = jobs.is_working(draft), draft.plan()
    if is_working:
        return render_template("catalogue/working.html", plan=plan), 202
    outcome = draft.outcome(plan.revision)
    return _shown(draft, plan, outcome, PlanForm(plan, outcome))


@routes.post("/uploads/<draft_id>")
@needs("archivist")
def answer(draft_id: str) -> ResponseReturnValue:
    """Imports only with the very choices that the sender has seen previewed."""
    draft = _draft(draft_id)
    plan = draft.plan()
    outcome = draft.outcome(plan.revision)
    if outcome and outcome["is_imported"]:
        return _to(draft)
    if request.form.get("revision", type=int) != plan.revision:
        if not plan.importer:
            flash(
                gettext(
                    "Your page was out of date, so nothing was done. This is the latest preview."
                )
            )
        return _to(draft)
    form = PlanForm(plan, outcome)
    wanted = form.answered(request.form)
    if form.problems:
        return _shown(draft, plan, outcome, form), 400
    if "import" in request.form:
        if outcome and outcome["summary"] and wanted == replace(plan, importer=None):
            wanted.importer = viewer().name
        else:
            flash(
                gettext(
                    "Your choices have changed, so nothing is imported yet. Check the new preview."
                )
            )
    return _start(draft, wanted)


@routes.post("/uploads/<draft_id>/discard")
@needs("archivist")
def discard(draft_id: str) -> ResponseReturnValue:
    if draft := shelf.find(archive().settings, draft_id):
        if jobs.is_working(draft):
            return _to(draft)
        shelf.discard(draft)
    return redirect(url_for(".overview"), 303)


@routes.get("/uploads/<draft_id>/lists/<name>")
@needs("archivist")
def listing(draft_id: str, name: str) -> ResponseReturnValue:
    draft = _draft(draft_id) if name in LISTS else abort(404)
    plan = draft.plan()
    if not (outcome := draft.outcome(plan.revision)) or not outcome["summary"]:
        return _to(draft)
    total = outcome["summary"]["lists"][name]["count"]
    offset = min(max(0, request.args.get("offset", 0, type=int)), total)
    return render_template(
        "catalogue/listing.html", draft=draft, plan=plan, outcome=outcome, name=name, total=total,
        window=Window(offset, PAGE_SIZE),
        entries=list(draft.entries(name, offset, offset + PAGE_SIZE)),
    )  # fmt: skip


@routes.route("/remove", methods=["GET", "POST"])
@needs("archivist")
def remove() -> ResponseReturnValue:
    stored = _stored(request.values.get("name", ""))
    if request.method != "POST":
        return render_template("catalogue/remove.html", stored=stored)
    count = catalogues.remove(archive().store, stored.name, viewer())
    archive().index_changes()
    flash(
        ngettext(
            "Removed %(count)s record.", "Removed %(count)s records.", count, count=number(count)
        )
    )
    return redirect(url_for(".overview"), 303)


def _stored(name: str) -> catalogue_overview.Catalogue:
    found = (one for one in catalogue_overview.imported(archive().store) if one.name == name)
    return next(found, None) or abort(
        404, gettext("There is no such catalogue. It may have been removed.")
    )


def _draft(draft_id: str) -> Draft:
    return shelf.find(archive().settings, draft_id) or abort(
        404, gettext("This upload was discarded, or it was left for a day. Choose its file again.")
    )


def _start(draft: Draft, plan: Plan) -> ResponseReturnValue:
    if work := jobs.start(archive().store, draft, plan, archive().index_changes):
        work.join(WAIT_SECONDS)
    return _to(draft)


def _to(draft: Draft) -> ResponseReturnValue:
    return redirect(url_for(".preview", draft_id=draft.id), 303)


def _shown(draft: Draft, plan: Plan, outcome: Outcome | None, form: PlanForm) -> str:
    if outcome and outcome["is_imported"]:
        return render_template(
            "catalogue/report.html", draft=draft, plan=plan, outcome=outcome, fields=FIELDS
        )
    names = [one.name for one in catalogue_overview.imported(archive().store)]
    numbered = (f"{plan.source} ({n})" for n in range(2, len(names) + 3))
    return render_template(
        "catalogue/preview.html", draft=draft, plan=plan, outcome=outcome, form=form,
        fields=FIELDS, systems=usual_systems(), names=names,
        free_name=next(name for name in numbered if name not in names),
    )  # fmt: skip
