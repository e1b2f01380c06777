"""What `outcrop users` does."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.access.viewers import Viewer
from outcrop.store.access import accounts
from search_ui.archive import archive, viewer
from search_ui.field_problems import FieldProblems
from search_ui.guard import needs
from search_ui.views.accounts import forms, sessions

routes = Blueprint("all_accounts", __name__, url_prefix="/admin/accounts")


@routes.route("", methods=["GET", "POST"])
@needs("admin")
def overview() -> ResponseReturnValue:
    store, form, problems = archive().store, request.form, FieldProblems()
    if request.method == "POST":
        with problems.at("name"):
            name = accounts.free_name(store, form.get("name", "").strip())
        with problems.at("groups"):
            groups = accounts.listed_groups(form.get("groups", ""))
        password = forms.new_password(problems)
        if not problems:
            _add(name, groups, password)
            return redirect(url_for(".overview"), 303)
    page = render_template(
        "accounts/all.html",
        accounts=accounts.all_accounts(store),
        token_counts=accounts.token_counts(store),
        shortest=accounts.SHORTEST_PASSWORD,
        problems=problems,
    )
    return page, problems.status


@routes.route("/<name>", methods=["GET", "POST"])
@needs("admin")
def one(name: str) -> ResponseReturnValue:
    account, problems = _account_or_404(name), FieldProblems()
    if request.method == "POST":
        changes = {"rights": _change_rights, "password": _reset_password, "remove": _remove}
        change = changes.get(request.form.get("change", "")) or abort(400)
        if address := change(account.name, problems):
            return redirect(address, 303)
    page = render_template(
        "accounts/one.html",
        account=account,
        is_last_admin=accounts.is_last_admin(archive().store, account.name),
        shortest=accounts.SHORTEST_PASSWORD,
        problems=problems,
        **forms.tokens_shown(account.name),
    )
    return page, problems.status


@routes.post("/<name>/tokens")
@needs("admin")
def tokens(name: str) -> ResponseReturnValue:
    forms.change_tokens(_account_or_404(name).name)
    return redirect(url_for(".one", name=name), 303)


def _account_or_404(name: str) -> Viewer:
    found = accounts.by_name(archive().store, name)
    return found or abort(404, gettext("There is no such account."))


def _add(name: str, groups: list[str], password: str) -> None:
    """The first account ends the owner's way in, so it is an admin's, and the owner gets it."""
    store = archive().store
    if accounts.has_accounts(store):
        accounts.add(store, viewer(), name, request.form.get("role", "reader"), groups, password)
        flash(gettext("The account %(name)s is added.", name=name))
    else:
        accounts.add(store, viewer(), name, "admin", groups, password)
        sessions.start_session(name, password)
        flash(gettext("You are signed in as %(name)s. From now on everyone signs in.", name=name))


def _change_rights(name: str, problems: FieldProblems) -> str | None:
    """Like the other changes, gives where to go on to, or None if it was refused."""
    role = request.form.get("role")
    with problems.at("groups"):
        groups = accounts.listed_groups(request.form.get("groups", ""))
        with problems.at("role"):
            accounts.change(archive().store, viewer(), name, role, groups)
    if problems:
        return None
    flash(gettext("The account %(name)s is changed.", name=name))
    has_stepped_down = name == viewer().name and role != "admin"
    return url_for("own_account.overview" if has_stepped_down else ".overview")


def _reset_password(name: str, problems: FieldProblems) -> str | None:
    if name == viewer().name:
        return url_for("own_account.overview")  # which asks for the old one
    password = forms.new_password(problems)
    if problems:
        return None
    accounts.set_password(archive().store, viewer(), name, password)
    sessions.forget_attempts(name)
    flash(gettext("The password of %(name)s is changed.", name=name))
    return url_for(".overview")


def _remove(name: str, problems: FieldProblems) -> str | None:
    with problems.at("remove"):
        accounts.remove(archive().store, viewer(), name)
    if problems:
        return None
    if is_own := name == viewer().name:
        sessions.end_session()
    flash(gettext("The account %(name)s is removed.", name=name))
    return url_for("accounts.sign_in" if is_own else ".overview")
