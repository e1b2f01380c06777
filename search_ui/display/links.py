"""Links that change one part of a search. The URL holds its whole state."""

import re
from typing import Any
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug import Response


def go_back(wanted: str) -> Response:
    """To an address that a form gave, if it is one of Outcrop's own."""
    return redirect(wanted if re.fullmatch(r"/(?![/\\])[^\x00-\x20]*", wanted) else "/", 303)


def state(*without: str) -> list[tuple[str, str]]:
    """The present parameters, back at the first page of hits."""
    dropped = ("offset", *without)
    return [(n, v) for n, v in request.args.items(multi=True) if v and n not in dropped]


def link(
    path: str | None = None,
    add: tuple[str, Any] | None = None,
    remove: tuple[str, Any] | None = None,
    **replaced: Any,
) -> str:
    """A replaced parameter that is None is left out."""
    pairs = [pair for pair in state(*replaced) if not remove or pair != (remove[0], str(remove[1]))]
    pairs += [(name, value) for name, value in replaced.items() if value is not None]
    query = urlencode([*pairs, add] if add else pairs)
    return f"{path or request.path}{'?' * bool(query)}{query}"
