"""An archivist corrects documents, one or many, reviews them, and undoes it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, tab
from support.desk import prose
from support.setups import LIGHT, PLUGINS

from benchmarks.site import Site, wait_for
from outcrop.access.viewers import OWNER
from outcrop.store.archive.corrections import correct, count_edits, history

LOGS = 12
QUARRY = "Title: Quarry report\nSite: Thun 7.6 46.7 2 name\nYear: 1974\nAuthor: Meier\nGabbro"


@pytest.fixture(scope="module")
def archive(tmp_path_factory, services):
    plugins = [str(PLUGINS / name) for name in ("stated.py", "labelled.py", "samples.py")]
    with Site(tmp_path_factory.mktemp("desk"), f"plugins = {plugins}\n{LIGHT}", services) as site:
        for number in range(LOGS):
            site.write(f"logs/{number}.txt", f"Title: Log {number}\nDrilling {prose(number)}")
        site.write("quarry.txt", QUARRY)
        site.write("slide.txt", "Topic: Geoenergy\nTopic: egu/GM\nSlide\nSample A: marl at 3 m")
        site.serve()
        wait_for(lambda: len(site.paths()) == LOGS + 2)
        site.await_enrichers()
        yield site


@pytest.fixture(scope="module")
def page(browser, archive):
    with tab(browser, archive.address, viewport=PHONE, permissions=["clipboard-read"]) as page:
        page.clock.install()
        yield page


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_a_large_change_is_confirmed_and_its_undo_keeps_the_search(page, archive):
    page.goto("/corrections?folder=logs")
    field(page, "Date").fill("3 mai 1950")
    press(page, "Save for 12 documents")
    expect(page.get_by_text("1950-05-03")).to_be_visible()
    assert archive.paths("year:1950") == []
    assert_is_accessible_and_fits(page)

    archive.write("logs/late.txt", "Latecomer")
    archive.hit("latecomer")
    press(page, "Change 12 documents")
    wait_for(lambda: len(archive.paths("year:1950")) == LOGS)
    assert archive.paths("latecomer year:1950") == []
    expect(page.locator(".history .reached").first).to_contain_text(re.compile(r"Log[\s\S]*9 more"))
    assert_is_accessible_and_fits(page)

    page.get_by_role("link", name="Undo for 12 documents…").click()
    expect(page.locator(".effects").get_by_text("there is none")).to_have_count(LOGS)
    assert_is_accessible_and_fits(page)
    press(page, "Undo for 12 documents")
    assert page.url.endswith("/corrections?folder=logs")
    expect(page.get_by_role("heading", name="Correct 13 documents")).to_be_visible()
    wait_for(lambda: archive.paths("year:1950") == [])


def test_a_form_for_other_matches_or_for_all_saves_nothing_unasked(page, archive):
    before = count_edits(archive.store)
    page.goto("/corrections")
    expect(page.get_by_text("would change every document")).to_be_visible()
    field(page, "Authors").fill("Rig crew")
    page.locator("[name=seal]").evaluate("seal => seal.value = 'of earlier matches'")
    for notice in ("other matches by now", "every document in the archive"):
        page.get_by_role("button", name="Save for").click()
        expect(page.get_by_text(notice)).to_be_visible()
    press(page, "Back to the form")
    expect(field(page, "Authors")).to_have_value("Rig crew")
    assert count_edits(archive.store) == before


def test_an_impossible_date_is_refused_and_wrong_values_are_cleared(page, archive):
    address = f"/documents/{archive.hit('gabbro')['id']}"
    assert archive.paths("year:1974 author:meier", bbox="7,46,8,47") == ["quarry.txt"]
    page.goto(f"{address}/corrections")
    field(page, "Authors").fill("")
    field(page, "Date").fill("30 February 1974")
    page.locator("[name=none][value=place]").check()
    press(page, "Save")
    expect(field(page, "Date")).to_have_accessible_description(re.compile("calendar has no 30"))
    expect(field(page, "Date")).to_have_value("30 February 1974")
    expect(field(page, "Date")).to_be_focused()
    assert_is_accessible_and_fits(page)
    field(page, "Date").fill("")
    press(page, "Save")
    assert history(archive.store)[0].changes == {"authors": [], "date": [], "place": []}
    wait_for(lambda: not archive.paths("year:1974 OR author:meier"))
    assert archive.paths(bbox="7,46,8,47") == []

    page.goto("/corrections?q=gabbro&mode=keyword")
    page.locator("[name=as_found][value=date]").check()
    press(page, "Save for 1 document")
    wait_for(lambda: archive.paths("year:1974") == ["quarry.txt"])
    press(page, "Undo")
    assert page.url.endswith("/corrections?q=gabbro&mode=keyword")
    wait_for(lambda: not archive.paths("year:1974"))


def test_a_form_that_comes_twice_makes_one_entry(archive):
    address, before = f"/documents/{archive.hit('gabbro')['id']}", count_edits(archive.store)
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(archive.post, f"{address}/corrections", title="Once") for _ in "abc"]
    assert {one.result().url for one in sent} == {archive.address + address}
    assert count_edits(archive.store) == before + 1


def test_a_double_click_sends_once_and_leaves_no_button_dead(page):
    sent = []

    def answer_without_a_page(route):
        sent.append(route.request.post_data)
        route.fulfill(status=204)

    page.goto("/review/topics")
    page.route("**/review/topics", answer_without_a_page)
    confirm = page.get_by_role("button", name="Confirm")
    with page.expect_response("**/review/topics"):
        confirm.dblclick(delay=20)
    page.clock.fast_forward(5000)
    with page.expect_response("**/review/topics"):
        confirm.click()
    page.unroute("**/review/topics")
    assert len(sent) == 2

    tries = """button => {
        const passed = [];
        addEventListener("submit", (e) => { passed.push(!e.defaultPrevented); e.preventDefault() });
        for (const _ of [1, 2]) {
            dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
            button.click();
            button.click();
        }
        return passed;
    }"""
    assert confirm.evaluate(tries) == [True, False, True, False]


def test_history_has_pages_and_names_documents(page, archive):
    key, store = archive.hit("slide")["id"], archive.store
    for number in range(21):
        correct(store, OWNER, [key], {"authors": [f"Author {number}"]})
    page.goto("/corrections/history")
    expect(page.locator(".history > li").get_by_role("link", name="slide")).to_have_count(20)
    assert_is_accessible_and_fits(page)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".history > li").first).to_contain_text("Author 0")
    press(page, "Undo")
    assert page.url.endswith("offset=20")
    expect(page.locator(".history > li").first).to_contain_text("Undone on")


def test_review_saves_changed_egu_labels_and_leaves_untouched_ones(page, archive):
    review = f"/review/topics?document={archive.hit('slide')['id']}"
    page.goto(review)
    press(page, "Confirm")
    assert history(archive.store)[0].changes == {"topics:survey": ["Geoenergy"]}
    page.goto(review)
    page.get_by_text("EGU group").click()
    page.locator("[name='labels:egu'][value=GM]").uncheck()
    page.locator("[name='labels:egu'][value=NH]").check()
    assert_is_accessible_and_fits(page)
    press(page, "Confirm")
    assert history(archive.store)[0].changes["topics:egu"] == ["NH"]


def test_review_goes_on_while_the_index_is_behind(archive):
    def next_up():
        return re.search(r'name="document" value="(\w+)"', archive.get("/review/topics").text)[1]

    first = next_up()
    correct(archive.store, OWNER, [first], {"topics:survey": ["Drilling"]})
    assert next_up() != first


def test_review_keeps_a_refused_entry_and_can_undo_a_confirmation(page):
    page.goto("/review/samples")
    field(page, "Depth m").fill("deep")
    press(page, "Confirm")
    expect(field(page, "Depth m")).to_have_accessible_description(re.compile("deep.*no number"))
    field(page, "Depth m").fill("3,5")
    press(page, "Confirm")
    expect(page.get_by_text("Confirmed: slide")).to_be_visible()
    press(page, "Undo")
    expect(field(page, "Depth m")).to_have_value("3.0")


def test_a_link_is_copied_without_the_clipboards_interface_and_gets_its_label_back(page):
    page.goto("/corrections/history")
    link = page.locator(".history a").first
    label = link.inner_text()
    link.evaluate("""link => {
        window.board = navigator.clipboard;
        delete Navigator.prototype.clipboard;
        link.dataset.copy = "Link copied";
        link.search = "page=7";
    }""")
    link.click()
    expect(link).to_have_text("Link copied")
    assert page.evaluate("board.readText()").endswith("?page=7")
    page.clock.fast_forward(4000)
    expect(link).to_have_text(label)
