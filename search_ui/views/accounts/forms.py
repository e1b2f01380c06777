"""What a person's own page shares with the admin's page about that person."""

from flask import flash, request, session
from flask_babel import gettext

from outcrop.errors import BadInput
from outcrop.store.access import accounts
from search_ui.archive import archive, viewer
from search_ui.field_problems import FieldProblems

NEW_TOKEN = "new_token"


def new_password(problems: FieldProblems) -> str:
    password = request.form.get("password", "")
    with problems.at("password"):
        accounts.check_new_password(password)
    if password != request.form.get("repeated"):
        problems["repeated"] = BadInput("The two passwords differ.", "Type both again.")
    return password


def change_tokens(name: str) -> None:
    if "revoke" in request.form:
        accounts.revoke_tokens(archive().store, viewer(), name)
        flash(gettext("The tokens are revoked."))
    else:
        # It is shown after a redirect, so that reloading the page makes no second one.
        session[NEW_TOKEN] = name, accounts.new_token(archive().store, viewer(), name)


def tokens_shown(name: str) -> dict[str, object]:
    """A new token is shown this once."""
    holder, token = session.pop(NEW_TOKEN, (None, None))
    count = accounts.token_counts(archive().store).get(name, 0)
    return {"new_token": token if holder == name else None, "token_count": count}
