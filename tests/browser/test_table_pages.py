"""From a search to a table's cell on the scan, its correction and the clipboard."""

import re

from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.setups import LIGHT
from support.tables import GRIDS, TOPS, typed_pdf

from benchmarks.site import without


def test_a_table_is_found_checked_corrected_and_copied(browser, site):
    site.configure(GRIDS + LIGHT + without("layout"))
    site.write("well.pdf", typed_pdf(TOPS))
    site.serve()
    site.hit("Delft")
    site.await_enrichers()
    page, errors = (
        browser.new_page(base_url=site.address, permissions=["clipboard-read", "clipboard-write"]),
        [],
    )
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 375, "height": 800})
    for path in ("/tables", "/?q=top+Delft+Sandstone"):
        page.goto(path)
        assert_is_accessible_and_fits(page)
    expect(page.locator(".preview tbody tr")).to_have_text(["Delft Sandstone2,010.52,115.0"])
    page.get_by_role("link", name="p. 1").click()
    expect(page.get_by_role("grid")).to_be_visible()  # once its script has run

    page.get_by_role("columnheader", name="Formation").click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("gridcell", name="1,704.5")).to_be_focused()
    page.get_by_role("button", name="Next unsure cell").click()
    expect(page.get_by_role("gridcell", name="2,010.5 (unsure)")).to_be_focused()
    expect(page.locator(".cell-box")).to_have_attribute("style", re.compile("top: 54%"))
    expect(page.get_by_role("img", name="The chosen cell")).to_be_visible()
    assert_is_accessible_and_fits(page)

    page.set_viewport_size({"width": 1400, "height": 900})
    page.keyboard.press("Enter")
    page.keyboard.type("2,016.5\n")
    expect(page.get_by_role("gridcell", name="2,016.5", exact=True)).to_be_focused()
    assert_is_accessible_and_fits(page)
    page.get_by_role("link", name="Copy", exact=True).click()
    expect(page.get_by_role("link", name="Copied")).to_be_visible()
    assert "Delft Sandstone\t2,016.5\t2,115.0" in page.evaluate("navigator.clipboard.readText()")

    page.goto("/review/tables")
    page.get_by_role("button", name="Confirm all cells").click()
    expect(page.get_by_text("Nothing is left to review")).to_be_visible()
    page.close()
    assert errors == []
