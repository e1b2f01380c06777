"""The viewer, on a long report with a sideways page, a large map and a text."""

import io
import re

import pytest
from fpdf import FPDF
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.setups import LIGHT

from benchmarks.site import Site, wait_for, without
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts, folders

PAGES, SIDEWAYS = 110, 3
GNEISS = {2: 2, 105: 1}
MAP = 6000, 4000
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def report():
    pdf = FPDF()
    pdf.set_font("Helvetica", size=14)
    for number in range(1, PAGES + 1):
        pdf.add_page()
        with pdf.rotation(90 * (number == SIDEWAYS), 105, 148):
            pdf.text(30, 60, f"Marl and sandstone of sheet {number}")
            pdf.text(30, 70, "lie under the moraine")
            for place in range(GNEISS.get(number, 0)):
                pdf.text(30, 100 + 180 * place, "Some gneiss follows")
    return bytes(pdf.output())


def large_map():
    sheet = Image.new("RGB", MAP, "white")
    ImageDraw.Draw(sheet).rectangle((4500, 1000, 4800, 1300), "red")
    sheet.save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


@pytest.fixture(scope="module")
def shelf(tmp_path_factory, services):
    settings = f"{LIGHT}{without('layout', 'tables')}[web]\nanonymous = true\n"
    with Site(tmp_path_factory.mktemp("shelf"), settings, services) as site:
        site.write("open/report.pdf", report())
        site.write("open/sheet.jpg", large_map())
        site.write("open/notes.txt", "Basalt first\fnothing\fBasalt <b>last</b>")
        site.write("office.txt", "For the office\fonly")
        folders.set_rule(site.store, OWNER, "open", "public")
        site.serve()
        wait_for(lambda: len(site.paths()) == 4)
        site.ids = {hit["paths"][0].split("/")[-1]: hit["id"] for hit in site.search()["hits"]}
        accounts.add(site.store, OWNER, "reader", "reader", [], "correct horse")
        yield site


@pytest.fixture
def page(browser, shelf):
    with tab(browser, shelf.address, permissions=CLIPBOARD, has_touch=True) as page:
        yield page


def leaf(page, number):
    return page.get_by_role("group", name=f"Page {number}", exact=True)


def word(page, number, text):
    return leaf(page, number).locator(".text-layer span", has_text=text).first


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_pages_scroll_on_keep_their_zoom_and_stand_upright(page, shelf):
    page.goto(f"/documents/{shelf.ids['report.pdf']}")
    page.evaluate("window.isNotReloaded = true")
    number = page.get_by_role("spinbutton", name="Page")
    page.keyboard.press("Shift+ArrowRight")
    expect(number).to_have_value("1")
    page.keyboard.press("+")
    first = leaf(page, 1).bounding_box()
    page.mouse.move(*middle(page.locator(".stage")))
    page.mouse.wheel(0, first["height"])
    expect(number).to_have_value("2")
    assert leaf(page, 2).bounding_box()["width"] == first["width"]
    expect(page.get_by_text("Text of page 2")).to_be_visible()
    expect(page).to_have_url(re.compile("page=2"))

    page.keyboard.press("ArrowRight")
    sideways = word(page, SIDEWAYS, "sandstone")
    expect(sideways).to_be_attached()
    assert sideways.bounding_box()["width"] > 3 * sideways.bounding_box()["height"]
    assert middle(word(page, SIDEWAYS, "Marl"))[0] < middle(sideways)[0]
    page.get_by_role("button", name="Turn the page").click()
    assert sideways.bounding_box()["height"] > 3 * sideways.bounding_box()["width"]
    small = shelf.get(f"/documents/{shelf.ids['report.pdf']}/pages/3.jpg", width=100, upright=1)
    assert Image.open(io.BytesIO(small.content)).height == 100

    page.get_by_role("button", name="Fit the page").click()
    expect(leaf(page, SIDEWAYS)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Full screen").click()
    assert page.locator(".stage").bounding_box()["width"] > 1200
    assert page.evaluate("window.isNotReloaded")


def test_words_are_selected_and_copied_on_the_scan(page, shelf):
    page.goto(f"/documents/{shelf.ids['report.pdf']}?page=4")
    drag(page, middle(word(page, 4, "sandstone")), middle(word(page, 4, "under")))
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == "sandstone of sheet 4\nlie under"


def test_find_steps_through_all_pages_and_stays_in_view_on_a_phone(page, shelf):
    page.set_viewport_size(PHONE)
    page.goto(f"/documents/{shelf.ids['report.pdf']}")
    box, counter = page.get_by_label("Search in this document"), page.locator(".find output")
    box.fill("gneiss")
    steps = [("Enter", 1, 2), ("Enter", 2, 2), ("Enter", 1, 105), ("Shift+Enter", 2, 2)]
    for key, match, number in steps:
        box.press(key)
        expect(counter).to_have_text(f"{match} of {GNEISS[number]} on p. {number}")
        expect(page.locator(".is-current")).to_be_in_viewport()
        expect(box).to_be_in_viewport()
    box.blur()
    page.keyboard.press("n")
    expect(counter).to_contain_text("p. 105")
    assert_is_accessible_and_fits(page)
    box.fill("moraine")
    box.press("Enter")
    expect(page.locator("#matches")).to_contain_text(f"Found on {PAGES} pages")
    page.get_by_role("button", name="Next match").click()
    expect(counter).to_have_text("1 of 1 on p. 106")

    page.goto(f"/documents/{shelf.ids['notes.txt']}?q=basalt")
    page.keyboard.press("n")
    expect(leaf(page, 3).locator("mark.is-current")).to_be_in_viewport()
    expect(leaf(page, 3)).to_have_text("Basalt <b>last</b>")


def test_a_map_zooms_to_its_own_pixels_by_wheel_and_pinch_and_is_dragged(page, shelf):
    def red_square():
        box = leaf(page, 1).bounding_box()
        return box["x"] + box["width"] * 4650 / MAP[0], box["y"] + box["height"] * 1150 / MAP[1]

    page.goto(f"/documents/{shelf.ids['sheet.jpg']}")
    page.mouse.move(*(spot := red_square()))
    for _ in range(8):
        page.mouse.wheel(0, -100)
    finest = page.locator(".tile-layer img[src*='/4608,1024,512,512/512,512/']")
    expect(finest).to_have_js_property("naturalWidth", 512, timeout=30_000)
    assert page.locator(".tile-layer img").count() < 40
    x, y = red_square()
    assert (x, y) == pytest.approx(spot, abs=30)
    red, green, _ = Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((x, y))
    assert red > 240 > 15 > green

    drag(page, (500, 500), (400, 560))
    assert red_square() == pytest.approx((x - 100, y + 60), abs=2)
    width, touch = leaf(page, 1).bounding_box()["width"], page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 200), ("touchMove", 150), ("touchMove", 100)):
        fingers = [{"x": 500 + side * spread, "y": 500} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    wait_for(
        lambda: leaf(page, 1).bounding_box()["width"] == pytest.approx(width / 2, rel=0.01), 10
    )


def test_a_link_is_copied_under_any_host_name_and_leads_through_signing_in(browser, shelf):
    address = shelf.address.replace("localhost", "archive.test")
    with tab(browser, address) as page:
        asked = []
        for key in ("unknown", shelf.ids["office.txt"]):
            page.goto(f"/documents/{key}?page=2")
            asked.append(page.content().replace(key, ""))
        assert asked[0] == asked[1]
        page.get_by_label("Name").fill("reader")
        page.get_by_label("Password").fill("correct horse")
        page.keyboard.press("Enter")
        expect(leaf(page, 2)).to_have_text("only")
        expect(page.get_by_role("spinbutton", name="Page")).to_have_value("2")
        assert not page.evaluate("isSecureContext")
        page.get_by_role("link", name="Link to this page").click()
        expect(page.get_by_role("link", name="Link copied")).to_be_visible()
        page.get_by_label("Search in this document").press("Control+v")
        expect(page.get_by_label("Search in this document")).to_have_value(page.url)


def test_another_site_reads_only_what_is_public_by_iiif(shelf):
    token = accounts.new_token(shelf.store, OWNER, "reader")
    own = {"Authorization": f"Bearer {token}"}
    foreign = own | {"Origin": "https://viewer.test", "Sec-Fetch-Site": "cross-site"}

    def ask(path, headers=foreign):
        return shelf.web.get(shelf.address + path.removeprefix(shelf.address), headers=headers)

    manifest = ask(f"/iiif/{shelf.ids['sheet.jpg']}/manifest.json")
    assert manifest.headers["Access-Control-Allow-Origin"] == "*"
    (canvas,) = manifest.json()["items"]
    service = canvas["items"][0]["items"][0]["body"]["service"][0]["id"]
    assert (canvas["width"], canvas["height"]) == MAP
    assert ask(service).json()["tiles"] == [{"width": 512, "scaleFactors": [1, 2, 4, 8, 16]}]
    assert Image.open(io.BytesIO(ask(f"{service}/full/,40/90/gray.png").content)).size == (40, 60)
    assert ask(canvas["thumbnail"][0]["id"]).ok
    office = f"/iiif/{shelf.ids['office.txt']}/manifest.json"
    assert [ask(office, headers).status_code for headers in (own, foreign)] == [200, 404]
    assert ask("/api/search").status_code == 403
