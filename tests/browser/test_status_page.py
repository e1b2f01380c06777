"""An archivist uploads a folder, mends what failed, and is told the truth about the work."""

import json

import pytest
from playwright.sync_api import expect
from support.accessibility import assert_is_accessible_and_fits
from support.browsing import PHONE, WIDE, tab
from support.locked import locked_pdf
from support.setups import LIGHT

from benchmarks.site import Site, wait_for
from ingest.catalogue.importing import import_catalogue
from ingest.catalogue.rows import Choices
from outcrop.access.viewers import OWNER
from outcrop.model.messages import Message
from outcrop.store.work.notices import UPGRADE, notify

PATIENCE_MS = 90_000


@pytest.fixture(scope="module")
def archive(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("status"), LIGHT, services) as site:
        site.write("old.txt", "Basalt")
        site.serve()
        yield site


@pytest.fixture(scope="module")
def shared_tab(browser, archive):
    with tab(browser, archive.address) as page:
        page.set_default_timeout(PATIENCE_MS)
        yield page


@pytest.fixture
def page(shared_tab):
    shared_tab.unroute_all()
    shared_tab.set_viewport_size(WIDE)
    shared_tab.goto("/status")
    return shared_tab


def refresh(page):
    page.evaluate("import('/static/status/live.js').then((live) => live.refresh())")


def comes_to_show(page, selector, words):
    """Without waiting for the page's own timer."""
    wait_for(lambda: refresh(page) or page.locator(selector, has_text=words).count())


def upload(page, **files):
    chosen = [
        {"name": name.replace("_", "."), "mimeType": "application/octet-stream", "buffer": content}
        for name, content in files.items()
    ]
    page.get_by_label("Choose files").set_input_files(chosen)


def test_up_to_date_is_said_only_when_it_is_true(page, archive):
    comes_to_show(page, "h1", "Up to date")
    empty = archive.write("empty.txt", "")
    expect(page.locator("h1")).to_have_text("Files are waiting", timeout=PATIENCE_MS)
    comes_to_show(page, "#waiting", "Copy or scan it again")
    empty.unlink()
    away = archive.folder.rename(archive.root / "away")
    try:
        comes_to_show(page, "h1", "A folder cannot be read")
        expect(page.get_by_text("Nothing was removed")).to_be_visible()
        expect(page.get_by_text("Choose files")).to_be_hidden()
    finally:
        away.rename(archive.folder)
    comes_to_show(page, "h1", "Up to date")
    expect(page.get_by_text("Nothing was removed")).to_have_count(0)
    notify(archive.store, UPGRADE, Message.of("closed_by_upgrade", count=2))
    refresh(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("The upgrade closed")).to_have_count(0)
    page.route("**/status/live*", lambda route: route.abort())
    comes_to_show(page, "h1", "Outcrop does not answer")


def test_a_dropped_folder_is_kept_whole_and_each_file_is_reported_on(page, archive, tmp_path):
    (box := tmp_path / "box/1974").mkdir(parents=True)
    sidecar = json.dumps({"title": "Dispute", "access": "restricted"})
    files = {
        "a.txt": "Gabbro",
        "a.txt.json": sidecar,
        "Thumbs.db": "x",
        "none.txt": "",
        "b.txt": "Basalt",
    }
    for name, text in files.items():
        (box / name).write_text(text)
    assert page.locator("#upload").bounding_box()["y"] < page.locator(".tiles").bounding_box()["y"]
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(box.parent)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 700, "y": 200, "data": data})
    for name, words in {
        "a.txt": "Searchable", "a.txt.json": "It belongs to Uploads/box/1974/a.txt",
        "Thumbs.db": "Skipped", "none.txt": "The file is empty", "b.txt": "same file as old.txt",
    }.items():  # fmt: skip
        comes_to_show(page, f'#upload-rows li:has(:text-is("box/1974/{name}"))', words)
    found = archive.hit("gabbro")
    assert (found["paths"], found["title"]) == (["Uploads/box/1974/a.txt"], "Dispute")
    expect(page.locator("#duplicates")).to_contain_text("delete all but one")


def test_a_lost_connection_stops_no_other_file_and_is_tried_again(page, tmp_path):
    (box := tmp_path / "picked").mkdir()
    for name in ("one", "two"):
        (box / f"{name}.txt").write_text(name)
    held = []
    page.route("**/upload", lambda route: held.append(route), times=1)
    page.get_by_label("Choose a folder").set_input_files(box)
    comes_to_show(page, "#sending", "Files sent: 1 of 2")
    expect(page.get_by_role("progressbar")).to_be_visible()
    held[0].abort()
    comes_to_show(page, "#unsent", "1 file was not sent")
    page.get_by_role("button", name="Send again").click()
    for name in ("one", "two"):
        comes_to_show(page, "#upload-rows li", f"picked/{name}.txt")


def test_a_password_opens_one_failure_and_a_mended_file_replaces_another(page, archive):
    upload(page, locked_pdf=locked_pdf("Diorite", "Bözberg"))
    comes_to_show(page, "#upload-rows", "Enter its password")
    field = page.get_by_label("Password")
    field.fill("wrong")
    field.blur()
    archive.write("original.pdf", "%PDF-1.4 An original")
    upload(page, cut_pdf=b"%PDF-1.4 An upload")
    comes_to_show(page, "#failures", "3 files could not be read")
    expect(field).to_have_value("wrong")
    expect(
        page.locator("#failures li", has_text="original.pdf").locator("[type=file]")
    ).to_have_count(0)
    with page.expect_navigation():
        field.press("Enter")
    refresh(page)
    expect(field).to_have_accessible_description(
        "That is not the file's password. Mind capitals and spaces."
    )
    page.set_viewport_size(PHONE)
    assert_is_accessible_and_fits(page)
    field.fill("Bözberg")
    with page.expect_navigation():
        field.press("Enter")
    cut = page.locator("#failures li", has_text="cut.pdf")
    cut.get_by_label("Mended file").set_input_files(
        {"name": "new.txt", "mimeType": "text/plain", "buffer": b"Syenite"}
    )
    with page.expect_navigation():
        cut.get_by_role("button", name="Replace").click()
    assert archive.hit("diorite")["paths"] == ["Uploads/locked.pdf"]
    assert archive.hit("syenite")["paths"] == ["Uploads/cut.txt"]
    comes_to_show(page, "#failures", "1 file could not be read")
    shown = (
        page.content(),
        archive.output().read_text(),
        (archive.data / "logs/outcrop.jsonl").read_text(),
    )
    assert not any("zberg" in text for text in shown)


def test_records_without_a_scan_are_counted_and_the_import_is_linked(page, archive):
    (listed := archive.root / "list.csv").write_text("id,title\nCR 100,Marl\nCR 200,Clay\n")
    import_catalogue(archive.store, OWNER, listed, Choices())
    comes_to_show(page, "#unscanned", "2 catalogue records have no scan")
    expect(page.get_by_role("link", name="Import a catalogue")).to_have_attribute(
        "href", "/catalogue"
    )
