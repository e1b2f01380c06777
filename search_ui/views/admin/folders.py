"""What `outcrop access folder` and `outcrop access list` do."""

from functools import partial
from pathlib import Path

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.access.rules import checked_rule, groups_of
from outcrop.errors import BadInput
from outcrop.store import state
from outcrop.store.access import accounts, effects, folders
from outcrop.store.access.audit import document_name
from outcrop.store.access.visibility import rule_counts
from outcrop.store.work.indexing import has_changes
from search_ui.archive import archive, viewer
from search_ui.field_problems import FieldProblems
from search_ui.guard import needs

routes = Blueprint("folder_rules", __name__, url_prefix="/admin/folders")
FOLDERS_OFFERED = 500


@routes.route("", methods=["GET", "POST"])
@needs("admin")
def overview() -> ResponseReturnValue:
    """A change is posted twice: first to be shown, and then with the fingerprint of what was."""
    store, form, problems = archive().store, request.form, FieldProblems()
    if request.method == "POST":
        with problems.at("folder"):
            folder = _folder(form.get("folder", "").strip())
        with problems.at("rule"):
            typed = form.get("rule", "").strip()
            rule = None if typed == "none" else checked_rule(typed)
        if not problems:
            return _change(folder, rule)
    sizes = folders.folder_sizes(store)
    highest = sorted(filter(None, sizes), key=lambda name: (name.count("/"), name))
    page = render_template(
        "admin/folders.html",
        rules=folders.folder_rules(store),
        sizes=sizes,
        offered=highest[:FOLDERS_OFFERED],
        counts=rule_counts(store),
        has_accounts=accounts.has_accounts(store),
        is_open_to_all=archive().settings.web.anonymous,
        problems=problems,
    )
    return page, problems.status


def _folder(typed: str) -> str:
    if not typed:
        raise BadInput("No folder is named.", "Give its path, or a dot for the whole archive.")
    return folders.relative_folder(archive().store, typed)


def _change(folder: str, rule: str | None) -> ResponseReturnValue:
    store, problems = archive().store, FieldProblems()
    if shown := request.form.get("shown"):
        with problems.at("shown"):
            effects.set_as_foreseen(store, viewer(), folder, rule, shown)
        if not problems:
            if has_changes(store):
                archive().index_changes()
            flash(gettext("The rule is saved.") if rule else gettext("The rule is withdrawn."))
            return redirect(url_for(".overview"), 303)
    effect, root = effects.foresee(store, folder, rule), state.FOLDER.get(store)
    joined = {group for one in accounts.all_accounts(store) for group in one.groups}
    page = render_template(
        "admin/folder_change.html",
        effect=effect,
        is_missing=root and not effect.documents and not Path(root, effect.folder).is_dir(),
        empty_groups=sorted(groups_of(rule or "") - joined),
        is_open_to_all=archive().settings.web.anonymous,
        name_of=partial(document_name, store),
        problems=problems,
    )
    return page, problems.status
