"""Finds out who is asking: the local user, a session, a token, or someone a proxy vouches for."""

import re
import secrets
from dataclasses import dataclass
from ipaddress import ip_address

from flask import Flask, abort, request
from flask_login import LoginManager, UserMixin, current_user

from outcrop.access import ANONYMOUS, OWNER, Viewer
from outcrop.store.users import has_accounts, user_by
from search_ui.archive import archive

LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
PROXY_HEADERS = (
    "Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via",
)  # fmt: skip


@dataclass
class Session(UserMixin):
    id: str


def keep_sessions(app: Flask) -> None:
    LoginManager(app).user_loader(Session)


def identify() -> Viewer:
    store, web = archive().store, archive().settings.web
    if not has_accounts(store):
        # Another site can point its own name at this machine, but then it shows in the Host header.
        is_local = archive().is_loopback and LOCAL_HOST.fullmatch(request.host)
        if not is_local or any(header in request.headers for header in PROXY_HEADERS):
            abort(403, "With no accounts, Outcrop serves only localhost. See `outcrop users add`.")
        return OWNER
    if request.authorization and request.authorization.type == "bearer":
        token = request.authorization.token or ""
        if secrets.compare_digest(token.encode(), archive().owner_key.encode()):
            return OWNER
        return user_by(store, token=token) or abort(401, "The token is wrong, or revoked.")
    if web.user_header and (name := request.headers.get(web.user_header)):
        peer = ip_address(request.remote_addr or "0.0.0.0")
        if any(peer in network for network in web.trusted_proxies):
            return user_by(store, name=name) or abort(403, f"{name} has no account. Ask an admin.")
    return user_by(store, session=current_user.get_id() or "") or ANONYMOUS
