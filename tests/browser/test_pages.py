"""The pages in Chromium."""

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import tab

from search_ui.languages import COOKIE


@pytest.fixture
def page(browser, samples):
    with tab(browser, samples.address) as page:
        yield page


def test_from_a_search_to_an_area_to_the_page_to_an_export(page):
    page.goto("/")
    expect(page.locator("#map-status")).to_contain_text("4 of the matches")
    page.keyboard.press("/")
    page.keyboard.type("Gleitfläche OR gold\n")
    expect(page.locator("#map-status")).to_contain_text("2 of the matches")
    pin = min((pin.bounding_box() for pin in page.locator(".pin").all()), key=lambda box: box["x"])
    page.get_by_role("button", name="Draw a box").click()
    page.mouse.move(pin["x"] - 12, pin["y"] - 12)
    page.mouse.down()
    page.mouse.move(pin["x"] + 40, pin["y"] + 40, steps=3)
    page.mouse.up()
    expect(page.locator("#total")).to_have_text("1 document")
    assert "bbox=" in page.url

    page.locator(".snippet a").first.click()
    second = page.get_by_role("group", name="Page 2")
    expect(second.locator(".word-box")).to_be_in_viewport()
    expect(second.locator(".figure-box")).to_have_count(1)
    expect(second.locator(".sheet > img")).to_have_js_property("naturalWidth", 1400)

    page.go_back()
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert len(rows) == 2
    assert "Rutschung oberhalb von Brienz" in rows[1]


def test_suggestions_by_keyboard_and_an_offered_filter(page):
    page.goto("/")
    box, options = (
        page.get_by_role("combobox", name="Search the archive"),
        page.locator("#suggestions li"),
    )
    box.fill("Mergel Gleitf")
    expect(options.first).to_have_text("Mergel Gleitfläche")
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    box.press("ArrowDown")
    expect(options.first).to_be_visible()
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", options.first.get_attribute("id"))
    assert_is_accessible_and_fits(page)
    box.press("Enter")
    page.get_by_role("link", name="Names marl").click()
    expect(page.get_by_role("link", name="Remove the filter Names marl")).to_be_visible()
    expect(box).to_have_value("Mergel Gleitfläche")


@pytest.mark.parametrize(("width", "language"), [(1400, "en"), (375, "de")])
def test_every_page_is_accessible_and_fits(page, samples, width, language):
    page.context.add_cookies([{"name": COOKIE, "value": language, "url": samples.address}])
    page.set_viewport_size({"width": width, "height": 800})
    document = f"/documents/{samples.hit('Gleitfläche')['id']}?q=Mergel"
    paths = "/?q=marl /?view=table /?q=zzzz /figures /status /help /admin /corrections /catalogue /sign-in /nowhere"
    for path in [*paths.split(), "/review/topics", "/review/figures", document]:
        page.goto(path)
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert_is_accessible_and_fits(page)
