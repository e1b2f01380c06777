"""A person's own password and tokens."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.runtime.logs import log
from outcrop.store.access import accounts
from search_ui.archive import archive, viewer
from search_ui.field_problems import FieldProblems
from search_ui.guard import needs
from search_ui.identity import SESSION_KEY
from search_ui.views.accounts import forms, sessions

routes = Blueprint("own_account", __name__, url_prefix="/account")


@routes.route("", methods=["GET", "POST"])
@needs("reader")
def overview() -> ResponseReturnValue:
    if viewer() == OWNER:
        return redirect(url_for("all_accounts.overview"), 303)
    problems = FieldProblems()
    if request.method == "POST":
        password = forms.new_password(problems)
        if not problems:
            with problems.at("old"):
                _change_password(request.form.get("old", ""), password)
                return redirect(url_for(".overview"), 303)
    page = render_template(
        "accounts/own.html",
        shortest=accounts.SHORTEST_PASSWORD,
        problems=problems,
        **forms.tokens_shown(viewer().name),
    )
    is_locked = isinstance(problems.get("old"), sessions.TooManyAttempts)
    return page, 429 if is_locked else problems.status


@routes.post("/tokens")
@needs("reader")
def tokens() -> ResponseReturnValue:
    forms.change_tokens(viewer().name)
    return redirect(url_for(".overview"), 303)


def _change_password(old: str, new: str) -> None:
    store, name = archive().store, viewer().name
    sessions.count_attempt(name)
    if not accounts.has_password(store, name, old):
        log("password_change_failed", address=request.remote_addr)
        raise BadInput("This is not your present password.", "Try again, or ask an admin.")
    sessions.forget_attempts(name)
    accounts.set_password(store, viewer(), name, new)
    if SESSION_KEY in session:
        sessions.start_session(name, new)
    flash(gettext("Your password is changed. Your other sessions and your tokens have ended."))
