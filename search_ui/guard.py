"""Keeps other machines, and other web pages in the user's browser, away from the archive."""

import re
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from search_ui.archive import archive

LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


def guard(app: Flask) -> None:
    app.before_request(_check_origin)
    app.after_request(_restrict_page)


def _check_origin() -> None:
    # Another site can point its own name at this machine, but then it shows in the Host header.
    if not LOCAL_HOST.fullmatch(request.host) or any(h in request.headers for h in PROXY_HEADERS):
        abort(403, "Outcrop serves only this machine. Open it as localhost, with no proxy.")
    own = request.host_url.rstrip("/")
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if is_foreign or request.headers.get("Origin", own) != own:
        # A cited link must open; anything else could change the archive or probe what it holds.
        is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if not is_link:
            abort(403, "Another web page may not use Outcrop. Open Outcrop itself.")


def _restrict_page(response: Response) -> Response:
    tiles = urlsplit((archive().settings.map.tile_url or "").replace("{s}", "*"))
    tile_host = f" {tiles.scheme}://{tiles.netloc}" if tiles.netloc else ""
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
    return response
