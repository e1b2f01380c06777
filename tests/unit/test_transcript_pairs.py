"""A transcript beside a scan in the watched folder: its words, and who may see them."""

import sqlite3
from contextlib import closing

import pytest
from support.desk import READER, Desk
from support.released import unpack
from support.transcripts import alto, blank_scan, hocr, page_xml

from ingest.watch import scanner
from outcrop.access.viewers import ANONYMOUS, OWNER
from outcrop.store.archive import corrections, ledger
from outcrop.store.work import queue

SCAN, CLOSED = blank_scan(), "internal; restricted"


def texts(desk, viewer=OWNER):
    return {" ".join(one.paths): one.plain_text().strip() for one in desk.documents(viewer)}


def pages_read(desk):
    return desk.status()["enrichers"]["layer"]["steps"]


def pair(desk, folder=""):
    desk.put(f"{folder}x.hocr", hocr("Grey marl"))
    return desk.write(f"{folder}x.tif", SCAN)


def test_adding_changing_and_removing_one_has_the_scan_read_again(desk):
    scan = desk.write("x.tif", SCAN)
    desk.correct("x.tif", title="By hand")
    for words in ("Grey marl", "Red clay", "Grey marl"):
        desk.write("X.alto.xml", alto(words))
        assert texts(desk) == {"x.tif": words}
        assert ledger.purge(desk.store).corrected == 0
    desk.delete("X.alto.xml")
    assert texts(desk) == {"x.tif": ""}
    assert (desk.titled("By hand").id, pages_read(desk)) == (scan.id, 5)


def test_a_pair_is_read_once_also_through_moves_and_restarts(desk):
    assert pair(desk, "a/").page(1).lines[0].words[1] == ("marl", (0.2, 0.1, 0.28, 0.2))
    desk.move("a", "b")
    desk.move("b/x.hocr", "b/x.ocr.html")
    desk.move("b/x.tif", "b/x.tiff")
    desk = Desk(desk.root)
    desk.work()
    assert (texts(desk), pages_read(desk)) == ({"b/x.tiff": "Grey marl"}, 1)
    assert sum(desk.status()["documents"].values()) == 1


@pytest.mark.parametrize("slow", ["y.tif", "y.hocr"])
def test_a_pair_that_moves_stays_one_while_either_file_settles(desk, monkeypatch, slow):
    pair(desk)
    content_of = scanner.content_of
    with monkeypatch.context() as patch:
        patch.setattr(
            scanner, "content_of", lambda *a: None if a[0].name == slow else content_of(*a)
        )
        (desk.folder / "x.hocr").rename(desk.folder / "y.hocr")
        desk.move("x.tif", "y.tif")
        assert texts(desk) == {"x.tif": "Grey marl"}
    desk.work()
    assert (texts(desk), pages_read(desk)) == ({"y.tif": "Grey marl"}, 1)


def test_one_without_a_scan_is_a_document_of_its_words_and_its_link_leads_to_the_scan(desk):
    alone = desk.write("x.xml", page_xml("Grey marl"))
    assert texts(desk) == {"x.xml": "Grey marl"}
    desk.write("x.tif", SCAN)
    assert (texts(desk), desk.link(alone.id).paths) == ({"x.tif": "Grey marl"}, ["x.tif"])
    desk.delete("x.tif")
    assert (texts(desk), desk.link(alone.id).paths) == ({"x.xml": "Grey marl"}, ["x.xml"])


def test_of_several_the_first_by_name_that_fits_is_used_and_a_misfit_is_a_problem(desk):
    desk.put("x.a.xml", alto("One page"))
    desk.put("x.b.hocr", hocr("Cut", "short")[:-30])
    scan = desk.write("x.tif", blank_scan(pages=2))
    assert (scan.status, texts(desk)) == ("partial", {"x.tif": ""})
    assert [problem.message.cause for problem in scan.problems] == [
        "The transcript x.a.xml and its scan differ in pages (1 and 2), so OCR read it.",
        "The transcript x.b.hocr is damaged or cut short, so the scan was read by OCR.",
    ]
    desk.write("x.D.hocr", hocr("Sand", "Silt"))
    desk.write("x.c.xml", alto("Marl", "Clay"))
    assert (desk.document("x.tif").status, texts(desk)) == ("ok", {"x.tif": "Marl\n\fClay"})


def test_identical_scans_are_one_document_with_the_transcript_of_either(desk):
    desk.write("a/copy.tif", SCAN)
    pair(desk, "b/")
    assert texts(desk) == {"a/copy.tif b/x.tif": "Grey marl"}
    desk.delete("b/x.tif")
    assert texts(desk) == {"a/copy.tif": "", "b/x.hocr": "Grey marl"}


def test_a_metadata_sidecar_is_no_transcript_and_still_opens_its_scan(desk):
    desk.put("x.json", '{"title": "Brienz", "access": "public"}')
    desk.put("x.tif.xml", alto("confidential") + " " * 2_000_000)
    pair(desk)
    assert (texts(desk, ANONYMOUS), desk.titled("Brienz").status) == ({"x.tif": "Grey marl"}, "ok")
    desk.write("x.xml", "<meta><access>restricted</access><!-- <alto xmlns='a'> --></meta>")
    assert texts(desk, READER) == {}


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("how", ["sidecar", "catalogue", "hand", "folder"])
def test_what_closes_a_transcript_closes_its_scan(desk, how, is_first):
    desk.folder_rule("", "public")
    if not is_first:
        desk.write("x.tif", SCAN)
    desk.write("x.ocr.hocr", hocr("Grey marl"))
    if how == "sidecar":
        desk.write("x.ocr.hocr.json", '{"access": "restricted"}')
    elif how == "catalogue":
        desk.catalogue("file,access\nx.ocr.hocr,restricted")
    elif how == "hand":
        desk.correct("x.ocr.hocr", access="restricted")
    else:
        desk.folder_rule("secret", "restricted")
        desk.move("x.ocr.hocr", "secret/x.ocr.hocr")
        desk.move("secret/x.ocr.hocr", "x.ocr.hocr")
    assert "restricted" in desk.write("x.tif", SCAN).rule
    desk.delete("x.ocr.hocr")
    assert "restricted" in desk.rule("x.tif")


def test_what_closes_a_scan_closes_its_transcript_wherever_that_lies(desk):
    desk.folder_rule("", "public")
    pair(desk)
    desk.write("other/copy.hocr", hocr("Grey marl"))
    edit = desk.correct("x.tif", access="restricted")
    assert texts(desk, READER) == {}
    corrections.undo(desk.store, OWNER, edit)
    assert len(texts(desk, ANONYMOUS)) == 2
    desk.correct("x.tif", access="restricted")
    desk.delete("x.tif")
    assert (desk.rule("x.hocr"), texts(desk, READER)) == (CLOSED, {})


def test_a_rule_that_is_lifted_is_lifted_for_both(desk):
    desk.folder_rule("a", "restricted")
    desk.put("a/x.tif.json", '{"access": "groups: legal"}')
    pair(desk, "a/")
    desk.write("a/x.hocr", hocr("Red clay"))
    desk.folder_rule("a", "public")
    assert desk.rule("a/x.tif") == "groups: legal"
    desk.write("a/x.tif.json", '{"access": "public"}')
    assert texts(desk, ANONYMOUS) == {"a/x.tif": "Red clay"}


def test_opening_a_scan_by_hand_holds_only_for_the_transcript_that_was_seen(desk):
    desk.folder_rule("a", "restricted")
    pair(desk, "a/")
    desk.correct("a/x.tif", access="public")
    queue.reread_all(desk.store)
    desk.move("a/x.hocr", "a/x.tif.hocr")
    assert texts(desk, ANONYMOUS) == {"a/x.tif": "Grey marl"}
    desk.write("a/x.tif.hocr", hocr("Other words"))
    assert texts(desk, READER) == {}


def test_a_transcript_from_a_folder_that_nobody_opened_does_not_become_public(desk):
    desk.folder_rule("open", "public")
    pair(desk, "inbox/")
    desk.write("open/y.tif", blank_scan(1))
    desk.move("inbox/x.hocr", "open/y.hocr")
    assert texts(desk, ANONYMOUS) == {}


def test_an_upgrade_keeps_a_transcripts_restriction_and_reads_no_scan_again(tmp_path):
    unpack(tmp_path)
    folder, transcript = tmp_path / "archive", "Published/broye.hocr"
    (folder / "tender.txt").rename(folder / transcript)
    with closing(sqlite3.connect(tmp_path / "data/store.sqlite")) as old, old:
        old.execute(
            "UPDATE files SET path = ? WHERE path = ?", (transcript.encode(), b"tender.txt")
        )
    desk = Desk(tmp_path)
    assert desk.document(transcript) is None
    assert "embargo: 2045-12-31" in desk.rule("Published/broye.tif")
    assert queue.count_new(desk.store) == 0
