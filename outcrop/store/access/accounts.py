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
from outcrop.access.viewers import OWNER, ROLES, Viewer
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.access.audit import audit

SHORTEST_PASSWORD, LONGEST_PASSWORD, LONGEST_NAME = 10, 500, 200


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


def token_counts(store: Store) -> dict[str, int]:
    return store.mapping("SELECT account, count(*) FROM keys WHERE ends IS NULL GROUP BY account")


def is_last_admin(store: Store, name: str) -> bool:
    return store.column("SELECT name FROM accounts WHERE role = 'admin'") == [name]


def free_name(store: Store, name: str) -> str:
    if by_name(store, name := _checked(name)):
        raise BadInput(t"{name} exists already.", "Choose another name, or change that account.")
    return name


def listed_groups(text: str) -> list[str]:
    return [_checked(name.strip()) for name in text.split(",") if name.strip()]


def check_new_password(password: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise BadInput("The password is too short.", t"Use {SHORTEST_PASSWORD} characters or more.")
    if len(password) > LONGEST_PASSWORD:
        raise BadInput("The password is too long.", t"Use {LONGEST_PASSWORD} characters or fewer.")


def add(
    store: Store, who: Viewer, name: str, role: str, groups: Collection[str], password: str
) -> None:
    with store.transaction():
        name = free_name(store, name)
        store.execute("INSERT INTO accounts VALUES (?, 'reader', '[]', ?)", name, _hashed(password))
        change(store, who, name, role, groups)
        store.sign_in_flag.touch()


def change(
    store: Store, who: Viewer, name: str, role: str | None, groups: Collection[str] | None
) -> None:
    with store.transaction():
        old = _viewer(_row(store, name))
        names = sorted(old.groups if groups is None else set(map(_checked, groups)))
        if (role := role or old.role) not in ROLES[1:]:
            raise BadInput(t"There is no role {role}.", "Choose reader, archivist or admin.")
        if role != "admin":
            _keep_an_admin(store, who, old.name)
        update = "UPDATE accounts SET role = ?, groups = ? WHERE name = ?"
        store.execute(update, role, json.dumps(names), old.name)
        audit(store, who, "account", old.name, " ".join([role, *names]))


def set_password(store: Store, who: Viewer, name: str, password: str) -> None:
    """Also ends the account's sessions and tokens."""
    with store.transaction():
        name = _row(store, name)["name"]
        store.execute("UPDATE accounts SET password = ? WHERE name = ?", _hashed(password), name)
        store.execute("DELETE FROM keys WHERE account = ?", name)
        audit(store, who, "account", name, "new password")


def remove(store: Store, who: Viewer, name: str) -> None:
    with store.transaction():
        _keep_an_admin(store, who, name := _row(store, name)["name"])
        store.sign_in_flag.touch()
        store.execute("DELETE FROM accounts WHERE name = ?", name)
        audit(store, who, "account", name, "removed")


def new_token(store: Store, who: Viewer, name: str) -> str:
    token = _new_key(store, name := _row(store, name)["name"], None)
    audit(store, who, "account", name, "new token")
    return token


def revoke_tokens(store: Store, who: Viewer, name: str) -> None:
    name = _row(store, name)["name"]
    store.execute("DELETE FROM keys WHERE account = ? AND ends IS NULL", name)
    audit(store, who, "account", name, "tokens revoked")


def has_password(store: Store, name: str, password: str) -> bool:
    """Takes as long for an unknown name as for a wrong password."""
    hashed = store.value("SELECT password FROM accounts WHERE name = ?", name.strip().casefold())
    return check_password_hash(hashed or _nobody(), password) and bool(hashed)


def start_session(store: Store, name: str, password: str, seconds: float) -> str | None:
    if not has_password(store, name, password):
        return None
    store.execute("DELETE FROM keys WHERE ends < ?", time.time())
    return _new_key(store, name.strip().casefold(), time.time() + seconds)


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


def _keep_an_admin(store: Store, who: Viewer, leaving: str) -> None:
    """The owner of the data folder is exempt, since a command can always add another."""
    if who != OWNER and is_last_admin(store, leaving):
        raise BadInput(t"{leaving} is the only admin.", "Make another account an admin first.")


def _new_key(store: Store, name: str, ends: float | None) -> str:
    key = secrets.token_urlsafe(32)
    store.execute("INSERT INTO keys VALUES (?, ?, ?)", _digest(key), name, ends)
    return key


def _row(store: Store, name: str) -> Any:
    if not (row := store.row("SELECT * FROM accounts WHERE name = ?", name.casefold())):
        raise BadInput(t"There is no user {name}.", "See `outcrop users list`.")
    return row


def _viewer(row: Any) -> Viewer:
    return Viewer(row["name"], row["role"], frozenset(json.loads(row["groups"])))


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME or not re.fullmatch(GROUP, name):
        raise BadInput(
            t"{name!r} cannot be a name.",
            "Use letters, digits and . @ - _ alone, and commas between groups.",
        )
    return name.casefold()


def _hashed(password: str) -> str:
    check_new_password(password)
    return generate_password_hash(password)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@cache
def _nobody() -> str:
    return generate_password_hash(secrets.token_urlsafe())
