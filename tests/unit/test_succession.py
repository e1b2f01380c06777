"""Corrections and links outlive a new version of a file, or Status asks."""

import pytest
from support.desk import prose

from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.store.archive import catalogues, corrections, ledger, succession

REPORT, REVISED, OTHER = prose(1), prose(1) + " Revised.", prose(2)
SAMPLES = "Sample A: marl at 3 m"
LABEL = [{"box": [0.1, 0, 0.9, 0.08], "type": "shale"}]


def corrected(desk, name, content=REPORT):
    document = desk.write(name, content)
    desk.correct(name, title="Kept")
    return document.id


def is_kept(desk, link, path):
    document = desk.link(link)
    assert desk.status()["stray_corrections"] == []
    return (document.paths, document.title, len(document.history())) == ([path], "Kept", 1)


def labels(document):
    return [(item.page, item.type) for item in document.items("samples") if item.annotated]


@pytest.mark.parametrize(
    "versions",
    [
        [REPORT, REVISED], ["DAMAGED", REPORT], [REPORT, "DAMAGED", REVISED],
        ["DAMAGED", "DAMAGED too", REPORT], [REPORT, REVISED, REPORT], [REPORT, OTHER, REVISED],
    ],
    ids=["revised", "mended", "damaged between", "mended twice", "reverted", "another between"],
)  # fmt: skip
def test_a_new_version_keeps_id_and_corrections(desk, versions):
    link = corrected(desk, "x.pdf", versions[0])
    for content in versions[1:]:
        desk.write("x.pdf", content)
    assert is_kept(desk, link, "x.pdf")
    assert desk.document("x.pdf").id == link


@pytest.mark.parametrize("order", ["old first", "new first", "at once"])
def test_another_ending(desk, order):
    link, meanwhile = corrected(desk, "x.tif"), None
    if order == "old first":
        desk.delete("x.tif")
    desk.put("x.pdf", REVISED)
    if order == "new first":
        meanwhile = desk.write("x.pdf", REVISED).id
    desk.delete(*["x.tif"] * (order != "old first"))
    ledger.purge(desk.store)
    assert is_kept(desk, link, "x.pdf")
    assert desk.link(meanwhile or link).id == link


def test_updating_a_file_that_has_a_duplicate(desk):
    link = corrected(desk, "x.pdf")
    desk.write("copy.pdf", REPORT)
    assert desk.write("x.pdf", REVISED).title == "Kept"
    assert is_kept(desk, link, "copy.pdf")
    desk.delete("copy.pdf")
    assert is_kept(desk, link, "x.pdf")


def test_two_files_of_one_report_that_go_and_return_together_keep_their_own(desk):
    links = [
        desk.write(name, text).id for name, text in (("a/x.pdf", REPORT), ("a/x.txt", REVISED))
    ]
    desk.write("other", OTHER)
    desk.move("a", "../away")
    desk.move("../away", "a")
    assert [desk.document(name).id for name in ("a/x.pdf", "a/x.txt")] == links


def test_the_old_version_is_served_until_the_new_one_is_read(desk):
    link = corrected(desk, "x.pdf")
    for content in (OTHER, REVISED):
        desk.put("x.pdf", content)
        desk.scanner.scan()
        assert desk.link(link).plain_text().strip() == REPORT
        assert is_kept(desk, link, "x.pdf")
    desk.work()
    assert [one.plain_text().strip() for one in desk.documents()] == [REVISED]


def test_a_purge_spares_the_predecessor_of_a_file_that_is_not_read_yet(desk):
    link = corrected(desk, "x.pdf")
    desk.delete("x.pdf")
    desk.put("x.pdf", REVISED)
    desk.scanner.scan()
    assert ledger.purge(desk.store).documents == 0
    desk.work()
    assert is_kept(desk, link, "x.pdf")


def test_two_logs_on_one_form_are_not_the_same_and_status_asks(desk):
    link = corrected(desk, "x.pdf", f"{REPORT} KB 12 at 645790 179500 to 14 m")
    assert desk.write("x.pdf", f"{REPORT} KB 13 at 645100 179920 to 31 m").title == "x"
    (stray,) = desk.status()["stray_corrections"]
    assert (stray["id"], stray["changes"], stray["successor_path"]) == (
        link,
        {"title": "Kept"},
        "x.pdf",
    )
    succession.attach(desk.store, OWNER, link, desk.write("anywhere/y.pdf", OTHER).key)
    assert is_kept(desk, link, "anywhere/y.pdf")
    with pytest.raises(BadInput, match="No corrections without a document"):
        succession.attach(desk.store, OWNER, link, desk.document("x.pdf").key)


def test_dismissed_corrections_still_wait_for_their_file_and_a_purge_counts_its_losses(desk):
    link = corrected(desk, "x.pdf")
    desk.delete("x.pdf")
    succession.dismiss(desk.store, link)
    assert desk.status()["stray_corrections"] == []
    assert desk.write("y.pdf", REPORT).title == "Kept"
    desk.delete("y.pdf")
    assert ledger.purge(desk.store) == (1, 1)


def test_an_undo_holds_for_every_version(desk):
    corrected(desk, "x.pdf")
    corrections.undo(desk.store, OWNER, desk.write("x.pdf", REVISED).history()[0].key)
    assert [desk.write("x.pdf", text).title for text in (REVISED, REPORT)] == ["x", "x"]


def test_a_label_follows_its_page(desk):
    pages = [REPORT, f"{SAMPLES} {OTHER}", "Map", prose(3)]
    desk.write("x.pdf", "\f".join(pages))
    desk.correct("x.pdf", **{"samples:2": LABEL, "samples:3": LABEL})
    for covers in (1, 3, 0):
        document = desk.write("x.pdf", "\f".join(["Cover sheet"] * covers + pages))
        assert labels(document) == [(2 + covers, "shale"), (3 + covers, "shale")]
        assert document.items("samples")[0].depth_m == 3


def test_a_label_whose_page_is_gone_is_asked_about(desk):
    desk.write("x.pdf", f"{prose(1, 300)}\f{SAMPLES} {OTHER}")
    edit = desk.correct("x.pdf", **{"samples:2": LABEL})
    document = desk.write("x.pdf", f"{prose(1, 300)}\f{prose(3, 5)}\f{prose(4, 5)}")
    assert labels(document) == []
    assert [(one["edit"], one["page"]) for one in desk.status()["unplaced_corrections"]] == [
        (edit, 2)
    ]
    corrections.place(desk.store, document.key, edit, 2, 3)
    assert labels(desk.document("x.pdf")) == [(3, "shale")]
    assert desk.status()["unplaced_corrections"] == []


def test_a_records_link_and_history_pass_to_its_scan_and_outlast_the_catalogue(desk):
    desk.catalogue("id,title\nA-101,Karst\nA-102,Springs")
    link = desk.titled("Karst").id
    desk.correct(link, title="Kept")
    desk.correct(desk.titled("Springs").id, authors=["Cave club"])
    desk.write("A-101.pdf", REPORT)
    assert is_kept(desk, link, "A-101.pdf")
    catalogues.remove(desk.store, "list.csv")
    assert [one["changes"] for one in desk.status()["stray_corrections"]] == [
        {"authors": ["Cave club"]}
    ]
    assert (desk.link(link).title, len(desk.link(link).history())) == ("Kept", 1)
