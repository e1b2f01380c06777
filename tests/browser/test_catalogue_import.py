"""A catalogue from its file to the search, and out again."""

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.setups import LIGHT

from benchmarks.site import Site

LISTED = """Nr;Benennung;Datum;Datei;X;Y;Zugang
A-101;Rutschung <b>Brienz</b>;03/04/1975;slide.txt;2'600'000;1'200'000;A
A-102;Quellfassung;bald;spring.pdf;;;vertraulich
"""
SLOW = 60_000


@pytest.fixture(scope="module")
def served(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("catalogue"), LIGHT, services) as site:
        site.write("slide.txt", "Slip surface")
        site.serve()
        site.hit("slip")
        yield site


def test_a_catalogue_is_previewed_imported_and_removed(browser, served):
    with tab(browser, served.address, viewport=PHONE) as page:

        def press(name, until):
            page.get_by_role("button", name=name).click()
            expect(page.get_by_role("heading", name=until)).to_be_visible(timeout=SLOW)

        page.goto("/catalogue")
        file = {"name": "list.csv", "mimeType": "text/csv", "buffer": LISTED.encode("cp1252")}
        page.get_by_label("Catalogue file").set_input_files(file)
        press("Show the preview", until="In which coordinate system")
        expect(page.get_by_label("Datei", exact=True)).to_have_value("file")
        expect(page.get_by_role("row", name="Benennung")).to_contain_text("Rutschung <b>Brienz</b>")
        page.get_by_label("Benennung").select_option(label="Title")
        page.locator("#crs").fill("2056")
        press("Preview with this answer", until="Does the day or the month come first?")
        expect(page.locator("main")).not_to_contain_text("--")
        expect(page.locator("#access tbody")).to_contain_text("restricted")
        assert_is_accessible_and_fits(page)

        page.get_by_label("Day first").check()
        page.get_by_label("Meaning of A").select_option("public")
        expect(page.get_by_role("button", name="Import 2 records")).to_be_hidden()
        page.get_by_role("button", name="Preview again").click()
        expect(page.get_by_text("More people will be able to see 1 document")).to_be_visible(
            timeout=SLOW
        )
        expect(page.locator("#examples")).to_contain_text("1975-04-03")
        expect(page.locator(".tiles dd")).to_have_text(["2", "1", "1", "1", "1"])
        assert served.hit("slip")["access"] == "internal"

        press("Import 2 records", until="list.csv is imported")
        expect(page.locator("#problems")).to_contain_text("'bald' is no date")
        assert_is_accessible_and_fits(page)
        found = served.hit("Rutschung")
        assert (found["paths"], found["access"]) == (["slide.txt"], "public")

        page.get_by_role("link", name="← Catalogues").click()
        assert_is_accessible_and_fits(page)
        page.get_by_role("link", name="Remove list.csv").click()
        press("Remove 2 records", until="Imported catalogues")
        expect(page.get_by_text("No catalogue has been imported yet")).to_be_visible()
