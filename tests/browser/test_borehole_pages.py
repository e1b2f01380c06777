"""From the map and the list to a layer on the scan, its correction, and holes side by side."""

import re

from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.setups import LIGHT, PLUGINS
from support.tables import typed_pdf

from benchmarks.site import wait_for, without

LOGS = """Hole KB-1 7.45 46.95 540
0-2 peat
2-8 sand~
8-15 marl
Hole KB-2 7.46 46.95 536
0-12 gravel
12-14 peat"""


def test_a_borehole_is_found_checked_corrected_and_compared(browser, site):
    site.configure(f'plugins = ["{PLUGINS / "typed_logs.py"}"]\n{LIGHT}{without("layout")}')
    site.write("site.pdf", typed_pdf(LOGS))
    site.serve()
    wait_for(lambda: site.get("/api/boreholes").json().get("total"))
    page, errors = browser.new_page(base_url=site.address), []
    page.on("pageerror", errors.append)
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto("/boreholes")
    expect(page.locator("#map-status")).to_have_text("2 of the matches on the map.")
    assert_is_accessible_and_fits(page)
    for name in ("KB-1", "KB-2"):
        page.get_by_label(f"Choose {name}").check()
    page.get_by_role("button", name="Draw side by side").click()
    expect(page.locator(".distance")).to_have_text("← 759 m →")
    assert_is_accessible_and_fits(page)

    page.set_viewport_size({"width": 1400, "height": 900})
    page.goto("/boreholes?q=peat+above+10+m")
    expect(page.get_by_role("heading", name="1 borehole")).to_be_visible()
    page.locator(".pin").click()
    page.locator(".leaflet-popup a", has_text="KB-1").click()
    page.locator("[data-band=layers-1]").click()
    expect(page.locator(".word-box")).to_have_attribute("style", re.compile(r"top: 8\.75"))
    layer = page.locator("#layers-1")
    expect(layer.get_by_text("Read from the scale.")).to_be_visible()
    layer.get_by_text("Correct").click()
    assert_is_accessible_and_fits(page)
    layer.get_by_label("Description").fill("Kies, sandig")
    layer.get_by_role("button", name="Save").click()
    expect(page.locator("[data-band=layers-1] text")).to_have_text("gravel")

    page.goto("/review/borehole_logs")
    for name in ("KB-1", "KB-2"):
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)
        page.get_by_role("button", name="Confirm the log").click()
    expect(page.get_by_text("Nothing is left to review")).to_be_visible()
    page.close()
    assert errors == []
