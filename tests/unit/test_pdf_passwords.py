"""A password works at once and everywhere, and is never shown."""

import io
import json
import zipfile
from contextlib import closing

import pikepdf
import pytest
from support.desk import SETTINGS, Desk
from support.locked import locked_pdf

from ingest.pipeline.unlocking import is_locked
from ingest.readers.opening import OpenFile
from ingest.readers.passwords import known_passwords
from ingest.searchable import write_searchable_pdf
from ingest.watch.settings_file import SettingsFile
from outcrop.chain import Chain
from outcrop.settings import load_settings
from outcrop.store.backup import back_up, restore
from outcrop.store.work import notices, passwords


@pytest.mark.parametrize("revision", [4, 6])
def test_an_entered_password_reaches_a_chain_that_is_loaded_already(desk, revision):
    chain = Chain.load(desk.settings)
    password = f"Bözberg {revision}"
    assert desk.write("a.pdf", locked_pdf("Gabbro", password, revision)).status == "failed"
    assert passwords.add(desk.store, password) == 1
    desk.work()
    assert "Gabbro" in desk.document("a.pdf").plain_text()
    with closing(OpenFile(desk.folder / "a.pdf", chain.readers)) as file:
        assert file.sheet(1).render(0.1).width > 0
    write_searchable_pdf(chain, desk.folder / "a.pdf", desk.document("a.pdf"), desk.root / "out")
    with pikepdf.open(desk.root / "out") as searchable:
        assert not searchable.is_encrypted
    assert "zberg" not in json.dumps(desk.status())


def test_it_opens_a_pdf_within_another_file_and_retries_nothing_else(desk):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("inner.pdf", locked_pdf("Gabbro", "inner"))
    desk.write("damaged.txt", "DAMAGED")
    assert is_locked(desk.write("a.zip", packed.getvalue()).problems[0].message)
    assert passwords.add(desk.store, "inner") == 1
    desk.work()
    assert "Gabbro" in desk.document("a.zip").plain_text()


def test_a_backup_holds_it(desk):
    passwords.add(desk.store, "saved")
    back_up(desk.settings, desk.root / "backup")
    restore(elsewhere := load_settings(desk.root / "other"), desk.root / "backup")
    assert known_passwords(elsewhere) == ("saved",)


def test_a_password_in_the_settings_needs_no_restart_and_other_changes_ask_for_one(tmp_path):
    desk = Desk(tmp_path)
    followed = SettingsFile(desk.settings, desk.store)

    def codes_after(first_lines):
        (desk.settings.data / "outcrop.toml").write_text(first_lines + SETTINGS)
        followed.look()
        desk.work()
        return [notice.code for notice in notices.notices(desk.store)]

    desk.write("a.pdf", locked_pdf("Gabbro", "marl"))
    assert codes_after('passwords = ["marl"\n') == ["settings_unreadable"]
    assert codes_after('passwords = ["marl"]\nworkers = 99\n') == ["settings_changed"]
    assert desk.document("a.pdf").status == "ok"
    assert codes_after('passwords = ["marl"]\n') == []
