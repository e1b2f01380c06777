"""Saves a form as one correction, however often it is sent."""

import threading
from collections.abc import Callable, Collection
from functools import wraps

from flask import flash, g, make_response, redirect, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.chain import digest
from outcrop.errors import BadInput
from outcrop.store.archive import edited
from outcrop.store.archive.corrections import Changes, correct
from search_ui.archive import archive, viewer

FORM_BYTES = 20_000_000
"""The confirmation of a large change lists all its documents."""
LONGEST_NOTICE = 300
"""A notice travels in a cookie."""
_one_at_a_time = threading.Lock()


def saves_once[**Route](
    view: Callable[Route, ResponseReturnValue],
) -> Callable[Route, ResponseReturnValue]:
    """For a view that calls `save` and redirects. A resent form leads where the first one led."""

    @wraps(view)
    def answer(*arguments: Route.args, **named: Route.kwargs) -> ResponseReturnValue:
        if request.method != "POST":
            return view(*arguments, **named)
        request.max_form_memory_size, store = FORM_BYTES, archive().store
        form = digest([viewer().name, request.full_path, list(request.form.items(multi=True))])
        with _one_at_a_time:
            if address := edited.answer_to(store, form):
                flash(gettext("The correction is saved."))
                response = redirect(address, 303)
            else:
                response = make_response(view(*arguments, **named))
                if "edit" not in g:
                    return response
                edited.note_form(store, form, g.edit, response.location)
        archive().index_changes()
        return response

    return answer


def save(ids: Collection[str], changes: Changes) -> int:
    g.edit = correct(archive().store, viewer(), ids, changes)
    return g.edit


def say_saved(change: str) -> None:
    shown = change if len(change) <= LONGEST_NOTICE else f"{change[:LONGEST_NOTICE]}…"
    flash(gettext("Saved: %(change)s. The history has an Undo button.", change=shown))


def changed_meanwhile() -> BadInput:
    return BadInput("What is on the page has changed meanwhile.", "Go back and reload.")
