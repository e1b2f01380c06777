"""An archivist answers the questions on Status, corrects a plugin's item and signs out."""

from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.desk import prose
from support.setups import LIGHT, PLUGINS

from benchmarks.site import wait_for


def test_questions_items_and_signing_out(browser, site):
    site.configure(f'plugins = ["{PLUGINS / "samples.py"}"]\n{LIGHT}')
    site.write("log.txt", f"Gabbro {prose(1)}")
    site.write("summary.txt", f"Dispute {prose(2)}\nSample A: marl at 3 m")
    site.serve()
    link = site.hit("gabbro")["id"]
    site.post(f"/documents/{link}/corrections", title="Hole 12")
    site.post(f"/documents/{site.hit('dispute')['id']}/corrections", access="public")
    site.write("log.txt", f"Diorite {prose(3)}")
    site.write("summary.txt", f"Dispute {prose(2)}\nSample A: marl at 3 m\fWitnesses")
    wait_for(lambda: len(site.paths("witnesses OR diorite")) == 2)
    site.run("users", "add", "chief", "--role", "archivist", typed="correct horse\n")

    page = browser.new_page(base_url=site.address, viewport={"width": 375, "height": 800})
    page.goto("/status")
    page.get_by_label("Name").fill("chief")
    page.get_by_label("Password").fill("correct horse")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Corrections without a document")).to_be_visible()
    assert_is_accessible_and_fits(page)
    page.get_by_role("button", name="Attach").click()
    page.get_by_role("button", name="Keep it closed").click()
    expect(page.get_by_text("closed again")).to_have_count(0)
    expect(page.get_by_text("Corrections without a document")).to_have_count(0)

    page.goto("/review/samples")
    assert_is_accessible_and_fits(page)
    page.get_by_label("Type").fill("shale")
    page.keyboard.press("Enter")
    expect(page.get_by_text("To confirm: 0 samples")).to_be_visible()
    page.goto("/items/samples?type=shale")
    expect(page.get_by_role("heading", name="1 sample")).to_be_visible()
    assert_is_accessible_and_fits(page)

    page.goto(f"/documents/{link}")
    expect(page.get_by_role("heading", name="Hole 12")).to_be_visible()
    expect(page.get_by_text("Diorite").first).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Password")).to_be_visible()
    page.evaluate("history.back()")
    page.wait_for_url(lambda address: link in address)
    expect(page.get_by_label("Password")).to_be_visible()
    assert "Diorite" not in page.content()
