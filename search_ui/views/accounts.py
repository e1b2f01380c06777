"""Signing in and out."""

from flask import Blueprint, abort, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from limits import parse, storage, strategies

from outcrop.runtime.logs import log
from outcrop.store.access.accounts import end_session, start_session
from search_ui.archive import archive
from search_ui.display.links import go_back
from search_ui.guard import ANYONE, needs
from search_ui.identity import SESSION_KEY

routes = Blueprint("accounts", __name__)
FOR_A_NAME, FROM_AN_ADDRESS = parse("5 per 5 minutes"), parse("100 per 5 minutes")
_attempts = strategies.MovingWindowRateLimiter(storage.MemoryStorage())


@routes.route("/sign-in", methods=["GET", "POST"])
@needs(ANYONE)
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("sign_in.html")
    request.max_content_length = 10_000
    name, store = request.form.get("name", "").strip().casefold(), archive().store
    account = str(store.path), name
    if not (
        _attempts.hit(FROM_AN_ADDRESS, str(request.remote_addr))
        and _attempts.hit(FOR_A_NAME, *account)
    ):
        abort(429, "There were too many attempts. Wait five minutes.")
    seconds = 3600 * archive().settings.web.session_hours
    if not (key := start_session(store, name, request.form.get("password", ""), seconds)):
        log("sign_in_failed", address=request.remote_addr)
        return render_template("sign_in.html", failed=True), 401
    _attempts.clear(FOR_A_NAME, *account)
    _end_session()
    session[SESSION_KEY] = key
    return go_back(request.args.get("next", ""))


@routes.post("/sign-out")
@needs(ANYONE)
def sign_out() -> ResponseReturnValue:
    _end_session()
    response = redirect("/", 303)
    response.headers["Clear-Site-Data"] = '"cache"'
    return response


def _end_session() -> None:
    end_session(archive().store, session.get(SESSION_KEY, ""))
    session.clear()
