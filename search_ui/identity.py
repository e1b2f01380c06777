"""Finds out who is asking: the owner, a session, a token, or someone a proxy vouches for."""

import os
import re
import secrets
from ipaddress import ip_address

from flask import abort, request, session
from flask_babel import gettext

from outcrop.access.viewers import ANONYMOUS, OWNER, Viewer
from outcrop.runtime.peers import user_at
from outcrop.store.access import accounts
from search_ui.archive import archive

LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
PROXY_HEADERS = (
    "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via",
)  # fmt: skip
SESSION_KEY = "key"
FEATURES = "/api/features"


def identify() -> Viewer:
    store, web = archive().store, archive().settings.web
    bearer = request.authorization
    token = (bearer.token or "") if bearer and bearer.type == "bearer" else None
    if token and secrets.compare_digest(token.encode(), archive().owner_key.encode()):
        return OWNER
    if not accounts.needs_sign_in(store):
        return OWNER if _is_owner() else ANONYMOUS
    if token is not None:
        return accounts.by_key(store, token) or abort(
            401, gettext("The token is wrong, or revoked.")
        )
    if web.user_header and (name := request.headers.get(web.user_header)):
        peer = ip_address(request.remote_addr or "0.0.0.0")
        if any(peer in network for network in web.trusted_proxies):
            return accounts.by_name(store, name) or abort(
                403, gettext("%(name)s has no account. Ask an admin.", name=name)
            )
    viewer = accounts.by_key(store, session.get(SESSION_KEY, ""))
    # A GIS asks for a name and a password. On other routes, these are meant for a proxy.
    if not viewer and bearer and bearer.type == "basic" and request.path.startswith(FEATURES):
        return accounts.by_key(store, bearer.password or "") or abort(
            401, "Give an API token as the password, and not the account's own."
        )
    return viewer or ANONYMOUS


def _is_owner() -> bool:
    # Another site can point its own name at this machine, but then it shows in the Host header.
    if not LOCAL_HOST.fullmatch(request.host) or any(h in request.headers for h in PROXY_HEADERS):
        return False
    address, port = archive().address, request.environ.get("REMOTE_PORT")
    if not address or not port or not ip_address(address[0]).is_loopback:
        return False
    return user_at((str(request.remote_addr), int(port)), address) == os.geteuid()
