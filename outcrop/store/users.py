"""Accounts and their API tokens. Only hashes of passwords and tokens are kept."""

import hashlib
import json
import re
import secrets
from collections.abc import Collection
from functools import cache
from typing import Any

from werkzeug.security import check_password_hash, generate_password_hash

from outcrop.access import GROUP, Viewer
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.restrictions import audit

SHORTEST_PASSWORD = 10


def has_accounts(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM users"))


def all_users(store: Store) -> list[Viewer]:
    return list(map(_viewer, store.rows("SELECT * FROM users ORDER BY name")))


def add_user(
    store: Store, who: Viewer, name: str, role: str, groups: Collection[str], password: str
) -> None:
    with store.transaction():
        if store.value("SELECT 1 FROM users WHERE name = ?", _checked(name)):
            raise BadInput(f"{name} exists already.", "Use `users change` or `users passwd`.")
        store.execute(
            "INSERT INTO users VALUES (?, 'reader', '[]', ?, ?)",
            _checked(name), _hashed(password), secrets.token_urlsafe(),
        )  # fmt: skip
        change_user(store, who, name, role, groups)


def change_user(
    store: Store, who: Viewer, name: str, role: str | None, groups: Collection[str] | None
) -> None:
    user = _viewer(_row(store, name))
    names = sorted(user.groups if groups is None else set(map(_checked, groups)))
    role = role or user.role
    store.execute(
        "UPDATE users SET role = ?, groups = ? WHERE name = ?", role, json.dumps(names), user.name
    )
    audit(store, who, "account", user.name, " ".join([role, *names]))


def set_password(store: Store, who: Viewer, name: str, password: str) -> None:
    """Also signs the user out everywhere."""
    store.execute(
        "UPDATE users SET password = ?, session = ? WHERE name = ?",
        _hashed(password), secrets.token_urlsafe(), _row(store, name)["name"],
    )  # fmt: skip
    audit(store, who, "account", name, "new password")


def remove_user(store: Store, who: Viewer, name: str) -> None:
    store.execute("DELETE FROM users WHERE name = ?", _row(store, name)["name"])
    audit(store, who, "account", name, "removed")


def new_token(store: Store, who: Viewer, name: str) -> str:
    token = secrets.token_urlsafe(32)
    store.execute("INSERT INTO tokens VALUES (?, ?)", _digest(token), _row(store, name)["name"])
    audit(store, who, "account", name, "new token")
    return token


def revoke_tokens(store: Store, who: Viewer, name: str) -> None:
    store.execute("DELETE FROM tokens WHERE user = ?", _row(store, name)["name"])
    audit(store, who, "account", name, "tokens revoked")


def session_for(store: Store, name: str, password: str) -> str | None:
    """Takes as long for an unknown name as for a wrong password."""
    row = store.row("SELECT * FROM users WHERE name = ?", name.strip().casefold())
    is_right = check_password_hash(row["password"] if row else _nobody(), password)
    return row["session"] if row and is_right else None


def user_by(store: Store, *, session: str = "", token: str = "", name: str = "") -> Viewer | None:
    row = store.row(
        "SELECT * FROM users WHERE session = ? OR name = ? "
        "OR name = (SELECT user FROM tokens WHERE digest = ?)",
        session, name.casefold(), _digest(token),
    )  # fmt: skip
    return _viewer(row) if row else None


def _row(store: Store, name: str) -> Any:
    if not (row := store.row("SELECT * FROM users WHERE name = ?", name.casefold())):
        raise BadInput(f"There is no user {name}.", "See `outcrop users list`.")
    return row


def _viewer(row: Any) -> Viewer:
    return Viewer(row["name"], row["role"], frozenset(json.loads(row["groups"])))


def _checked(name: str) -> str:
    if not re.fullmatch(GROUP, name):
        raise BadInput(f"{name!r} cannot be a name.", "Use letters, digits and . @ - _ alone.")
    return name.casefold()


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise BadInput("The password is too short.", f"Use {SHORTEST_PASSWORD} characters or more.")
    return generate_password_hash(password)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@cache
def _nobody() -> str:
    return generate_password_hash(secrets.token_urlsafe())
