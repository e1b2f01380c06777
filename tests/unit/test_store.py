"""The store's formats, its backups, and that its SQL stays within it."""

import ast
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support.released import CLOSED_BY_THE_UPGRADE, PASSWORD, as_released, unpack
from support.setups import ROOT

from outcrop.access.viewers import OWNER
from outcrop.errors import AlreadyRunning, BadInput
from outcrop.model.wording import WORDING
from outcrop.store import FORMAT, Store, migrations
from outcrop.store.access import accounts, folders
from outcrop.store.archive import succession
from outcrop.store.archive.documents import find_document
from outcrop.store.archive.json_form import document_json
from outcrop.store.backup import back_up, restore
from outcrop.store.work.notices import notices

SOURCES = [
    path
    for package in "outcrop ingest enrichers mappings search search_ui training benchmarks".split()
    for path in (ROOT / package).rglob("*.py")
]
SQL = re.compile(
    r"\b(SELECT\b.*\bFROM|(INSERT|REPLACE)\b.*\bINTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b", re.S
)
KILLED = """
import os, signal, sys
from pathlib import Path
from outcrop.store import Store
from outcrop.store.migrations import format_2
format_2.finish = lambda store: os.kill(os.getpid(), signal.SIGKILL)
Store.open(Path(sys.argv[1]))
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [connection.execute("PRAGMA user_version").fetchone(), *connection.iterdump()]


def assert_is_whole(store, served):
    for document_id, then in served["documents"].items():
        now = document_json(find_document(store, OWNER, document_id))
        if rule := CLOSED_BY_THE_UPGRADE.get(next(iter(then["paths"]), None)):
            then = then | {
                "access": rule,
                "sources": then["sources"] | {"access": now["sources"]["access"]},
            }
        assert as_released(now, then) == then
    assert accounts.by_key(store, served["tokens"]["counsel"]).groups == {"legal"}
    assert accounts.start_session(store, "chief", PASSWORD, 60)
    assert [one[:2] for one in folders.folder_rules(store)] == [
        ("Published", "public"), ("lawsuits", "groups: legal"),
    ]  # fmt: skip
    assert [(one.path, one.changes) for one in succession.strays(store, 9)] == [
        ("deleted.txt", {"title": "The bog"})
    ]
    assert store.sign_in_flag.exists()


def test_format_1_opens_whole_and_a_copy_is_kept(tmp_path, settings):
    served, before = unpack(tmp_path), dump(settings.data / "store.sqlite")
    store = Store.of(settings)
    assert_is_whole(store, served)
    assert dump(settings.data / "store-format-1.sqlite") == before
    assert "closed 3 documents" in str(notices(store)[0])
    assert store.rows("PRAGMA foreign_key_check") == []


def test_a_backup_of_format_1_restores(tmp_path, settings):
    served = unpack(tmp_path / "elsewhere")
    restore(settings, tmp_path / "elsewhere/backup")
    assert_is_whole(Store.of(settings), served)
    assert "boreholes.py" in (settings.data / "outcrop.toml").read_text()


def test_a_migration_survives_a_kill(tmp_path, settings):
    served, path = unpack(tmp_path), settings.data / "store.sqlite"
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -signal.SIGKILL
    assert dump(path) == before
    assert_is_whole(Store.of(settings), served)


def test_a_store_that_the_old_release_has_open_is_left_alone(tmp_path, settings, monkeypatch):
    unpack(tmp_path)
    monkeypatch.setattr(migrations, "PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(settings.data / "store.sqlite")) as old:
        old.execute("SELECT * FROM meta").fetchall()
        with pytest.raises(AlreadyRunning, match="Stop that one"):
            Store.of(settings)
    assert Store.of(settings).format() == FORMAT


def test_a_newer_format_is_refused_as_a_store_and_as_a_backup(settings, store, tmp_path):
    back_up(settings, tmp_path / "backup")
    for path in (store.path, tmp_path / "backup"):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {FORMAT + 1}")
    for attempt in (lambda: Store.of(settings), lambda: restore(settings, tmp_path / "backup")):
        with pytest.raises(BadInput, match="Upgrade Outcrop"):
            attempt()


@pytest.mark.parametrize("damage", [lambda path: os.truncate(path, 0), os.unlink])
def test_a_lost_store_is_not_taken_for_a_new_one(settings, store, tmp_path, damage):
    accounts.add(store, OWNER, "chief", "admin", [], PASSWORD)
    back_up(settings, tmp_path / "backup")
    damage(store.path)  # while it is open, as it is in a running Outcrop
    with pytest.raises(BadInput, match="outcrop restore"):
        Store.of(settings)
    restore(settings, tmp_path / "backup")
    assert accounts.has_accounts(Store.of(settings))


def test_a_restore_revives_no_session_token_or_password(settings, store, tmp_path):
    accounts.add(store, OWNER, "a", "admin", [], PASSWORD)
    accounts.add(store, OWNER, "b", "reader", [], PASSWORD)
    session = accounts.start_session(store, "b", PASSWORD, 60)
    ended, kept = (accounts.new_token(store, OWNER, name) for name in "ab")
    back_up(settings, tmp_path / "backup")
    accounts.end_session(store, session)
    accounts.set_password(store, OWNER, "a", "another password")
    assert not accounts.by_key(store, ended)
    restore(settings, tmp_path / "backup")
    assert [bool(accounts.by_key(store, key)) for key in (session, ended, kept)] == [
        False,
        False,
        True,
    ]
    assert not accounts.start_session(store, "a", PASSWORD, 60)


def test_no_sql_stands_outside_the_store():
    found = []
    for path in (path for path in SOURCES if not path.is_relative_to(ROOT / "outcrop/store")):
        text = path.read_text()
        strings = (n.value for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Constant))
        found += [(path.name, s) for s in strings if isinstance(s, str) and SQL.search(s)]
        calls = r"sqlite3\b(?!\")|store\.(?:execute|rows?|value|column|mapping|connection)\b"
        found += [(path.name, call) for call in re.findall(calls, text)]
    assert found == []


def test_every_code_has_words():
    pattern = r'(?:\.coded|Message\.of|broken)\(\s*"(\w+)"'
    used = {code for path in SOURCES for code in re.findall(pattern, path.read_text())}
    assert "pdf_damaged" in used
    assert used <= WORDING.keys()
