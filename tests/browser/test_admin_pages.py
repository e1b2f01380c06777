"""An admin manages accounts, folder rules and the index, and reads the access log."""

import json

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.desk import prose
from support.setups import LIGHT

from benchmarks.site import Site, wait_for
from ingest.indexing.projector import Projector
from mappings.definition import generation_as
from outcrop.access.viewers import OWNER, Viewer
from outcrop.store.access import accounts
from outcrop.store.access.audit import audit
from outcrop.store.access.folders import folder_rules, set_rule
from outcrop.store.archive.documents import handle_of

PASSWORD, SLOW = "correct horse", 60_000


@pytest.fixture(scope="module")
def office(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("office"), LIGHT, services) as site:
        names = "lawsuits/claim", "reports/well", "reports/sealed/tender"
        for seed, name in enumerate(names):
            site.write(f"{name}.txt", prose(seed))
        set_rule(site.store, OWNER, "lawsuits", "groups: legal")
        set_rule(site.store, OWNER, "reports/sealed", "restricted")
        site.serve()
        wait_for(lambda: len(site.paths()) == len(names))
        yield site


@pytest.fixture
def page(browser, office):
    """The owner's, since each test starts with no accounts."""
    with tab(browser, office.address, viewport=PHONE) as page:
        yield page
    store = office.store
    for account in accounts.all_accounts(store):
        accounts.remove(store, OWNER, account.name)
    accounts.end_sign_in(store, OWNER)


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"main input[name={name}]:visible").fill(value)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sees(page, words):
    expect(page.locator("main")).to_contain_text(words, timeout=SLOW)


def test_the_owner_adds_the_first_account_and_then_manages_others(page, office):
    page.goto("/admin/accounts")
    sees(page, "Everyone must sign in, you too")
    fill(page, name="Chief", password=PASSWORD, repeated=PASSWORD)
    press(page, "Add it and sign in")
    sees(page, "You are signed in as chief.")

    fill(page, name="counsel", groups="legal board", password=PASSWORD, repeated="another one")
    press(page, "Add the account")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    assert_is_accessible_and_fits(page)
    fill(page, groups="legal, board", password=PASSWORD, repeated=PASSWORD)
    press(page, "Add the account")
    page.get_by_role("link", name="counsel").click()
    press(page, "Make a token")
    token = page.get_by_label("New token").input_value()
    assert_is_accessible_and_fits(page)
    page.reload()
    assert token not in page.content()
    page.get_by_label("Archivist").check()
    press(page, "Save")
    sees(page, "The account counsel is changed.")
    expected = Viewer("counsel", "archivist", frozenset({"legal", "board"}))
    assert accounts.by_key(office.store, token) == expected

    page.goto("/admin/accounts/counsel")
    fill(page, password="a second password", repeated="a second password")
    press(page, "Set the password")
    sees(page, "The password of counsel is changed.")
    assert not accounts.by_key(office.store, token)
    page.goto("/admin/accounts/counsel")
    page.get_by_text("Remove this account").click()
    press(page, "Remove counsel")
    sees(page, "The account counsel is removed.")

    page.goto("/admin/accounts/chief")
    page.get_by_label("Reader").check()
    press(page, "Save")
    sees(page, "chief is the only admin.")
    assert accounts.all_accounts(office.store) == [Viewer("chief", "admin")]


def test_a_reader_signs_in_reads_and_changes_their_password(page, office):
    store = office.store
    accounts.add(store, OWNER, "counsel", "reader", ["legal"], PASSWORD)
    elsewhere = accounts.start_session(store, "counsel", PASSWORD, 600)
    page.goto("/account")
    sees(page, "You need to sign in to go on.")
    fill(page, name="Counsel", password="a wrong one")
    press(page, "Sign in")
    sees(page, "The name or the password is wrong.")
    assert_is_accessible_and_fits(page)
    fill(page, password=PASSWORD)
    press(page, "Sign in")

    new = {"password": "a second password", "repeated": "a second password"}
    fill(page, old="a wrong one", **new)
    press(page, "Change the password")
    sees(page, "This is not your present password.")
    assert_is_accessible_and_fits(page)
    fill(page, old=PASSWORD, **new)
    press(page, "Change the password")
    sees(page, "Your password is changed.")
    assert not accounts.by_key(store, elsewhere)

    press(page, "Make a token")
    token = page.get_by_label("New token").input_value()
    assert accounts.by_key(store, token).name == "counsel"
    press(page, "Revoke all tokens")
    sees(page, "There is no token.")
    assert not accounts.by_key(store, token)


def test_a_folder_rule_shows_what_it_opens_before_it_is_saved(page, office):
    page.goto("/admin/folders")
    fill(page, folder="Reports", rule="embargo: 2001-01-01")
    press(page, "Show what would change")
    sees(page, "which is past")
    assert_is_accessible_and_fits(page)
    fill(page, rule="public")
    press(page, "Show what would change")
    expect(page.locator(".opens").get_by_role("link", name="reports/well.txt")).to_be_visible()
    sees(page, "1 document opens to more readers")
    assert_is_accessible_and_fits(page)
    assert len(folder_rules(office.store)) == 2
    press(page, "Save the rule")
    sees(page, "The rule is saved.")
    wait_for(lambda: office.paths(access="public") == ["reports/well.txt"])

    page.get_by_role("listitem").filter(has_text="Public ·").get_by_text("Withdraw").click()
    sees(page, "1 document is closed further")
    press(page, "Withdraw the rule")
    sees(page, "The rule is withdrawn.")
    assert len(folder_rules(office.store)) == 2


def test_the_log_names_what_was_read_and_has_pages_and_filters(page, office):
    store = office.store
    claim = handle_of(store, "lawsuits/claim.txt").id
    for number in range(55):
        audit(store, Viewer("clerk", "reader"), "read", claim, f"page {number + 1}")
    page.goto(f"/documents/{handle_of(store, 'reports/sealed/tender.txt').id}")
    page.goto("/admin/log")
    assert_is_accessible_and_fits(page)
    page.get_by_label("Who").select_option("clerk")
    press(page, "Filter")
    page.locator("a[rel=next]").click()
    expect(page.locator("tbody tr")).to_contain_text(["lawsuits/claim.txt"] * 5)
    expect(page.locator("tbody tr")).to_have_count(5)
    page.goto("/admin/log?action=read&about=Tender.txt")
    expect(page.locator("tbody tr").first).to_contain_text("reports/sealed/tender.txt")


def test_each_button_of_the_index_does_what_it_shows(page, office):
    def live():
        return generation_as(office.store, "live")

    def want_weight(weight):
        (office.data / "mappings").mkdir(exist_ok=True)
        (office.data / "mappings/search.json").write_text(json.dumps({"word_weight": weight}))

    first = live()
    want_weight(0.5)
    page.goto("/admin")
    want_weight(0.75)
    press(page, "Apply")
    sees(page, "The plan was not applied.")
    assert live().tuning == first.tuning
    expect(page.locator("#plan")).to_contain_text("0.75")
    press(page, "Apply")
    sees(page, "The plan is applied.")

    want_weight(0.9)
    page.reload()
    assert_is_accessible_and_fits(page)
    with Projector(office.store, office.engine()).turn():
        press(page, "Rebuild")
        sees(page, "The index is being rebuilt")
    sees(page, "The index is rebuilt")
    assert live().name != first.name
    assert live().tuning.word_weight == 0.75

    back = ["search.word_weight", "0.75", str(first.tuning.word_weight)]
    expect(page.locator("#way-back td")).to_have_text(back)
    press(page, "Roll back")
    sees(page, "The index is rolled back.")
    assert live().tuning == first.tuning
    press(page, "Delete spare indices")
    sees(page, "The spare indices are deleted.")
    assert not generation_as(office.store, "previous")
