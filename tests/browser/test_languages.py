"""The switch and the scripts' words. These pages need no engine, so the server is a thread."""

import threading

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.desk import Desk
from werkzeug.serving import make_server

from search_ui.app import create_app
from search_ui.archive import Archive
from search_ui.languages.catalogues import catalogue

SUGGESTED = {"suggestions": [{"text": "Meier", "kind": "author"}, {"text": "Kies", "kind": "word"}]}


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):
    archive = Archive.open(Desk(tmp_path_factory.mktemp("desk")).settings)
    server = make_server("127.0.0.1", 0, create_app(archive), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    owner = {"Authorization": f"Bearer {archive.owner_key}"}
    yield lambda **options: tab(
        browser, f"http://127.0.0.1:{server.port}", extra_http_headers=owner, **options
    )
    server.shutdown()


def said(language, english):
    words = catalogue(language)[english].string
    assert words and words != english
    return words


def test_the_page_follows_the_browser_and_then_the_switch(visit):
    with visit(locale="de-CH", viewport=PHONE) as page:
        page.goto("/help?q=Kies")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(page.get_by_label(said("de", "Search the archive"))).to_be_visible()
        page.locator(".languages summary").click()
        credit = "German, French and Italian were translated by a language model."
        expect(page.get_by_text(said("de", credit))).to_be_visible()
        expect(page.locator(".languages form")).to_be_in_viewport(ratio=1)
        assert_is_accessible_and_fits(page)
        page.get_by_role("button", name="Français").click()
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        assert page.url.endswith("/help?q=Kies")
        page.wait_for_load_state()
        assert_is_accessible_and_fits(page)


def test_a_script_speaks_the_pages_language(visit):
    with visit(locale="it-CH") as page:
        page.route("**/api/suggest?*", lambda route: route.fulfill(json=SUGGESTED))
        page.goto("/help")
        page.locator("[data-suggest]").fill("Mei")
        expect(page.get_by_role("option").first).to_contain_text(said("it", "Author"))
        plural = said("it", "%(num)s suggestion")[1] % {"num": 2}
        expect(page.locator("form.query [role=status]")).to_have_text(plural)
        assert page.evaluate("gettext('%(n)s', {n: 1234.5})") == "1\u202f234.5"
