"""Accounts, their tokens and their sessions. Of every secret, only a hash is kept."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Collection
from functools import cache
from typing import Any

from werkzeug.security import check_password_hash, generate_password_hash

from outcrop.access.rules import GROUP
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.access.audit import audit

SHORTEST_PASSWORD = 10


def has_accounts(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM accounts"))


def needs_sign_in(store: Store) -> bool:
    """From the first account on, also when the accounts or the store are gone."""
    return store.sign_in_flag.exists() or has_accounts(store)


def end_sign_in(store: Store, who: Viewer) -> None:
    if has_accounts(store):
        raise BadInput("There are accounts.", "Remove them first, with `outcrop users remove`.")
    store.sign_in_flag.unlink(missing_ok=True)
    audit(store, who, "accounts", "", "switched off")


def all_accounts(store: Store) -> list[Viewer]:
    return list(map(_viewer, store.rows("SELECT * FROM accounts ORDER BY name")))


def add(
    store: Store, who: Viewer, name: str, role: str, groups: Collection[str], password: str
) -> None:
    with store.transaction():
        if store.value("SELECT 1 FROM accounts WHERE name = ?", _checked(name)):
            raise BadInput(f"{name} exists already.", "Use `users change` or `users passwd`.")
        store.execute(
            "INSERT INTO accounts VALUES (?, 'reader', '[]', ?)", _checked(name), _hashed(password)
        )
        change(store, who, name, role, groups)
        store.sign_in_flag.touch()


def change(
    store: Store, who: Viewer, name: str, role: str | None, groups: Collection[str] | None
) -> None:
    old = _viewer(_row(store, name))
    names = sorted(old.groups if groups is None else set(map(_checked, groups)))
    role = role or old.role
    store.execute(
        "UPDATE accounts SET role = ?, groups = ? WHERE name = ?", role, json.dumps(names), old.name
    )
    audit(store, who, "account", old.name, " ".join([role, *names]))


def set_password(store: Store, who: Viewer, name: str, password: str) -> None:
    """Also ends the account's sessions and tokens."""
    with store.transaction():
        name = _row(store, name)["name"]
        store.execute("UPDATE accounts SET password = ? WHERE name = ?", _hashed(password), name)
        store.execute("DELETE FROM keys WHERE account = ?", name)
        audit(store, who, "account", name, "new password")


def remove(store: Store, who: Viewer, name: str) -> None:
    store.sign_in_flag.touch()
    store.execute("DELETE FROM accounts WHERE name = ?", _row(store, name)["name"])
    audit(store, who, "account", name, "removed")


def new_token(store: Store, who: Viewer, name: str) -> str:
    token = _new_key(store, _row(store, name)["name"], None)
    audit(store, who, "account", name, "new token")
    return token


def revoke_tokens(store: Store, who: Viewer, name: str) -> None:
    store.execute("DELETE FROM keys WHERE account = ? AND ends IS NULL", _row(store, name)["name"])
    audit(store, who, "account", name, "tokens revoked")


def start_session(store: Store, name: str, password: str, seconds: float) -> str | None:
    """Takes as long for an unknown name as for a wrong password."""
    row = store.row("SELECT * FROM accounts WHERE name = ?", name.strip().casefold())
    if not check_password_hash(row["password"] if row else _nobody(), password) or not row:
        return None
    store.execute("DELETE FROM keys WHERE ends < ?", time.time())
    return _new_key(store, row["name"], time.time() + seconds)


def end_session(store: Store, key: str) -> None:
    store.execute("DELETE FROM keys WHERE digest = ?", _digest(key))


def by_key(store: Store, key: str) -> Viewer | None:
    """Whoever has this token or session."""
    row = store.row(
        "SELECT * FROM accounts JOIN keys ON account = name "
        "WHERE digest = ? AND (ends IS NULL OR ends > ?)",
        _digest(key), time.time(),
    )  # fmt: skip
    return _viewer(row) if row else None


def by_name(store: Store, name: str) -> Viewer | None:
    row = store.row("SELECT * FROM accounts WHERE name = ?", name.casefold())
    return _viewer(row) if row else None


def _new_key(store: Store, name: str, ends: float | None) -> str:
    key = secrets.token_urlsafe(32)
    store.execute("INSERT INTO keys VALUES (?, ?, ?)", _digest(key), name, ends)
    return key


def _row(store: Store, name: str) -> Any:
    if not (row := store.row("SELECT * FROM accounts WHERE name = ?", name.casefold())):
        raise BadInput(f"There is no user {name}.", "See `outcrop users list`.")
    return row


def _viewer(row: Any) -> Viewer:
    return Viewer(row["name"], row["role"], frozenset(json.loads(row["groups"])))


def _checked(name: str) -> str:
    if not re.fullmatch(GROUP, name):
        raise BadInput(
            f"{name!r} cannot be a name.",
            "Use letters, digits and . @ - _ alone, and commas between groups.",
        )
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
