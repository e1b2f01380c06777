"""Accounts, the effects of folder rules and the access log, with no engine."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.desk import COUNSEL, prose

from outcrop.access.rules import admits_no_more, rule_text
from outcrop.access.viewers import ANONYMOUS, OWNER, Viewer
from outcrop.errors import BadInput
from outcrop.store.access import accounts, audit, effects, folders
from outcrop.store.archive import catalogues, ledger
from search.tuning.jobs import Jobs
from search_ui.access_log import log_reading
from search_ui.app import create_app
from search_ui.archive import Archive

PASSWORD = "correct horse"
CONDITIONS = ("internal", "restricted", "groups: a", "groups: b", "groups: a, b", "groups: b, c")
RULES = st.sets(st.sampled_from(CONDITIONS), max_size=3).map(rule_text)
READERS = [
    ANONYMOUS,
    *(
        Viewer("x", "reader", frozenset(own))
        for own in ("", "a", "b", "c", "ab", "ac", "bc", "abc")
    ),
]


@pytest.fixture
def app(desk):
    return create_app(Archive.open(desk.settings))


def client_of(app, store, name, role):
    accounts.add(store, OWNER, name, role, [], PASSWORD)
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {accounts.new_token(store, OWNER, name)}"
    return client


@given(RULES, RULES)
def test_a_rule_admits_no_more_exactly_if_no_reader_gains(rule, other):
    gains = any(one.may_see(rule) and not one.may_see(other) for one in READERS)
    assert admits_no_more(rule, other) != gains


def test_a_shorter_embargo_opens():
    assert admits_no_more("embargo: 2041-01-01", "embargo: 2040-12-31")
    assert not admits_no_more("embargo: 2040-12-31", "embargo: 2041-01-01")


def test_no_account_takes_the_last_admin_away(store):
    first, second = Viewer("a", "admin"), Viewer("b", "admin")
    for name in "ab":
        accounts.add(store, OWNER, name, "admin", [], PASSWORD)
    accounts.change(store, first, "b", "reader", None)
    with pytest.raises(BadInput, match="only admin"):
        accounts.change(store, second, "A", "archivist", None)
    with pytest.raises(BadInput, match="only admin"):
        accounts.remove(store, first, "A")
    accounts.remove(store, OWNER, "a")
    assert accounts.all_accounts(store) == [Viewer("b", "reader")]


def test_guessing_the_old_password_counts_like_signing_in(app, desk):
    client = client_of(app, desk.store, "clerk", "reader")
    form = {"old": "a guess", "password": "a second one", "repeated": "a second one"}
    assert [client.post("/account", data=form).status_code for _ in range(6)] == [400] * 5 + [429]
    locked = app.test_client().post("/sign-in", data={"name": "Clerk", "password": PASSWORD})
    assert (locked.status_code, 'value="Clerk"' in locked.text) == (429, True)


def test_the_admin_pages_open_without_the_engine(app, desk):
    client = client_of(app, desk.store, "chief", "admin")
    assert "does not answer" in client.get("/admin").text
    for page in ("accounts", "accounts/chief", "folders", "log", f"log?offset={10**30}"):
        assert client.get(f"/admin/{page}").status_code == 200, page
    assert "is no day" in client.get("/admin/log?from=2030-02-30").text
    for folder in ("../elsewhere", "a\0b", " "):
        refused = client.post("/admin/folders", data={"folder": folder, "rule": "public"})
        assert refused.status_code == 400, folder


def test_foreseeing_a_rule_changes_nothing_and_tells_what_happens(desk):
    free, held = (desk.write(f"a/{name}.txt", prose(name)).id for name in ("free", "b/held"))
    desk.write("other.txt", prose(3))
    desk.correct("a/b/held.txt", access="restricted")
    logged = audit.events(desk.store)
    effect = effects.foresee(desk.store, "A", "public")
    assert (effect.folder, effect.documents) == ("a", 2)
    assert effect.shifts == [("internal", "public", [free])]
    assert effect.exceptions == {"internal; restricted": [held]}
    assert (desk.seen_by(ANONYMOUS), audit.events(desk.store)) == ([], logged)
    effects.set_as_foreseen(desk.store, OWNER, "A", "public", effect.fingerprint)
    assert desk.seen_by(ANONYMOUS) == ["a/free.txt"]


def test_a_rule_that_would_do_more_than_was_shown_is_refused(desk):
    desk.write("a/claim.txt", prose(1))
    shown = effects.foresee(desk.store, "a", "public").fingerprint
    desk.folder_rule("a", "groups: legal")
    with pytest.raises(BadInput, match="nothing was saved"):
        effects.set_as_foreseen(desk.store, OWNER, "a", "public", shown)
    assert [one.rule for one in folders.folder_rules(desk.store)] == ["groups: legal"]
    assert desk.seen_by(ANONYMOUS) == []


def test_reading_is_logged_once_for_a_person_and_page(desk, monkeypatch):
    monkeypatch.setattr("search_ui.access_log.viewer", lambda: COUNSEL)
    desk.folder_rule("a", "groups: legal")
    claim, notes = desk.write("a/claim.txt", prose(1)), desk.write("notes.txt", prose(2))
    for page in (1, 1, 2, None, 1, 2):
        log_reading(claim, page)
        log_reading(notes, page)
    audit.audit_reading(desk.store, COUNSEL, claim.id, 1)
    read = audit.events(desk.store, selection=audit.Selection(action="read"))
    assert [one[1:] for one in read] == [
        ("counsel", "read", claim.id, detail) for detail in ("", "page 2", "page 1")
    ]


def test_the_log_names_and_finds_documents_that_are_gone(desk):
    def names():
        for key, piece in ((scan, "claim.TXT"), (record, "the tender")):
            found = audit.events(desk.store, selection=audit.Selection("counsel", about=piece))
            assert [one.subject for one in found] == [key]
        return [audit.document_name(desk.store, key) for key in (scan, record)]

    scan = desk.write("a/Claim.txt", prose(1)).id
    desk.catalogue("id,title\n7,The tender\n")
    record = desk.titled("The tender").id
    for key in (scan, record):
        audit.audit_reading(desk.store, COUNSEL, key, None)
    desk.delete("a/Claim.txt")
    assert names() == ["a/Claim.txt", "The tender"]
    catalogues.remove(desk.store, desk.link(record).records[0].catalogue)
    assert ledger.purge(desk.store)[0] == 1
    assert names() == ["a/Claim.txt", "The tender"]


def test_changes_of_the_index_run_one_at_a_time_and_a_crash_is_told():
    class Stuck:
        def discard(self):
            released.wait()
            raise OSError("disk full")

    jobs, released = Jobs(), threading.Event()
    job = jobs.start(Stuck(), "discard", "")
    assert jobs.start(Stuck(), "discard", "") is job
    with pytest.raises(BadInput, match="under way"):
        jobs.start(Stuck(), "rebuild", "")
    assert jobs.take_ended() is None
    released.set()
    job.ended.wait()
    assert "disk full" in jobs.take_ended().error.cause
    assert jobs.take_ended() is None
