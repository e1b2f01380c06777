"""Signing in and out."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from outcrop.runtime.logs import log
from search_ui.display.links import go_back
from search_ui.guard import ANYONE, needs
from search_ui.views.accounts import sessions

routes = Blueprint("accounts", __name__)


@routes.route("/sign-in", methods=["GET", "POST"])
@needs(ANYONE)
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("accounts/sign_in.html", name="")
    request.max_content_length = 10_000
    name = request.form.get("name", "")
    try:
        sessions.count_attempt(name)
    except sessions.TooManyAttempts as error:
        return render_template("accounts/sign_in.html", name=name, refusal=error), 429
    if not sessions.start_session(name, request.form.get("password", "")):
        log("sign_in_failed", address=request.remote_addr)
        return render_template("accounts/sign_in.html", name=name, failed=True), 401
    sessions.forget_attempts(name)
    return go_back(request.args.get("next", ""))


@routes.post("/sign-out")
@needs(ANYONE)
def sign_out() -> ResponseReturnValue:
    sessions.end_session()
    response = redirect("/", 303)
    response.headers["Clear-Site-Data"] = '"cache"'
    return response
