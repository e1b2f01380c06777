"""Checks each request: where it comes from, and whether its viewer's role may use the route."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.access.viewers import ANONYMOUS
from outcrop.store.access.accounts import needs_sign_in
from search_ui.archive import archive, sign_in_first, site_url
from search_ui.identity import identify

ANYONE = "anyone"
"""Even someone who may read nothing, so the route must tell nothing of the archive."""
OPEN_TO_THE_MACHINE = ("static", "monitoring.health")


def needs[View: Callable[..., Any]](role: str) -> Callable[[View], View]:
    """Every route says this. One that does not is closed."""

    def mark(view: View) -> View:
        view.role = role  # type: ignore[attr-defined]
        return view

    return mark


def shared_with_other_sites[View: Callable[..., Any]](view: View) -> View:
    """Another site's page may read this route, but only ever as someone who is signed out."""
    view.is_shared = True  # type: ignore[attr-defined]
    return view


def role_for(app: Flask, endpoint: str) -> str | None:
    is_file = endpoint.rpartition(".")[2] == "static"
    return ANYONE if is_file else getattr(app.view_functions[endpoint], "role", None)


def guard(app: Flask) -> None:
    app.before_request(_check_origin)
    app.before_request(_check_role)
    app.after_request(_restrict_page)


def _check_origin() -> None:
    g.viewer = ANONYMOUS
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    own = (request.host, urlsplit(site_url()).netloc)
    is_foreign = (
        site not in ("same-origin", "none")
        if site
        else origin and urlsplit(origin).netloc not in own
    )
    # A cited link must open; anything else could change the archive or probe what it holds.
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if is_foreign and not is_link:
        view = current_app.view_functions.get(request.endpoint or "")
        g.is_shared = hasattr(view, "is_shared") and archive().settings.web.anonymous
        if not g.is_shared:
            abort(403, gettext("Another web page may not use Outcrop. Open Outcrop itself."))


def _check_role() -> ResponseReturnValue | None:
    g.viewer = ANONYMOUS if g.get("is_shared") else identify()
    role = role_for(current_app, request.endpoint) if request.endpoint else ANYONE
    if g.viewer == ANONYMOUS and not needs_sign_in(archive().store):
        if request.endpoint in OPEN_TO_THE_MACHINE:
            return None
        abort(
            403,
            gettext(
                "With no accounts, Outcrop serves only the user who runs it, on localhost. "
                "That user can add accounts with `outcrop users add`."
            ),
        )
    may_read = g.viewer != ANONYMOUS or archive().settings.web.anonymous
    if role == ANYONE or (role and may_read and g.viewer.is_at_least(role)):
        return None
    if g.viewer != ANONYMOUS:
        abort(403, gettext("This needs the role `%(role)s`. Ask an admin.", role=role))
    if request.method != "GET" or request.path.startswith(("/api/", "/metrics")):
        abort(401, gettext("Sign in, or send an API token as `Authorization: Bearer`."))
    return sign_in_first()


def _restrict_page(response: Response) -> Response:
    tiles = urlsplit((archive().settings.map.tile_url or "").replace("{s}", "*"))
    tile_host = f" {tiles.scheme}://{tiles.netloc}" if tiles.netloc else ""
    # What is stored would show again with the Back button, after its reader has signed out.
    if not g.get("may_be_kept") and (request.endpoint or "").rpartition(".")[2] != "static":
        response.headers["Cache-Control"] = "no-store"
    response.headers.update(
        {
            "Content-Security-Policy": f"default-src 'self'; img-src 'self' data:{tile_host}; "
            "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "strict-origin-when-cross-origin",
        }
    )
    if g.get("is_shared"):
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    return response
