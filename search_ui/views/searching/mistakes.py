"""A wrong value does not end a search. The page is shown without it, and says what was wrong."""

from collections.abc import Callable
from typing import NamedTuple

from flask import redirect, request, session
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict

from outcrop.errors import BadInput
from search.query.mistakes import BadParameter
from search_ui.languages import translated

CARRIED = "search-mistake"


class Mistake(NamedTuple):
    typed: str
    message: str


Mistakes = dict[str, Mistake]
"""By the name of their field."""


def leniently[Found](search: Callable[[], Found]) -> tuple[Found, Mistakes]:
    """Takes wrong values out of the request, so that no link of the page repeats them."""
    mistakes, words = {}, request.args.get("q", "")
    if CARRIED in session:
        name, message = session.pop(CARRIED)
        mistakes[name] = Mistake("", message)
    while True:
        try:
            found = search()
            break
        except BadParameter as error:
            if error.name not in request.args:
                raise
            mistakes[error.name] = Mistake(error.value, _message(error))
            _replace(error.name, _others(request.args.getlist(error.name), error.value))
    if "q" in mistakes:
        _replace("q", [words])  # the search box keeps them
    return found, mistakes


def back_with(error: BadInput, field: str, address: str) -> Response:
    """For a form that is sent to another address than that of its page."""
    session[CARRIED] = field, _message(error)
    return redirect(address, 303)


def status_of(mistakes: Mistakes) -> int:
    return 400 if mistakes else 200


def _message(error: BadInput) -> str:
    return f"{translated(error.cause)} {translated(error.remedy)}"


def _others(values: list[str], wrong: str) -> list[str]:
    """None of them if the fault lies with all together."""
    return [value for value in values if value != wrong] if wrong in values else []


def _replace(name: str, values: list[str]) -> None:
    arguments = request.args.copy()
    arguments.setlist(name, values)
    request.args = ImmutableMultiDict(list(arguments.items(multi=True)))
