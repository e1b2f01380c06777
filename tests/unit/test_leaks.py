"""The ordinary ways in which a restricted report might get out."""

import json
import os
import shutil
import zipfile

import pytest
from support.desk import COUNSEL, PLACED, READER, Desk, prose
from support.setups import SUPPORT

from outcrop.access.viewers import ANONYMOUS
from outcrop.store.archive import catalogues
from outcrop.store.archive.json_form import document_json
from outcrop.store.backup import back_up
from outcrop.store.work.indexing import changes_after

SIDECARS = SUPPORT / "sidecars"
CLOSED = "internal; restricted"


def test_an_identifier_joins_a_file_and_closes_it_but_does_not_open_it(desk):
    desk.write("hr/101_dismissal_letter.pdf", "Dismissal")
    desk.write("102_plan.pdf", "Plan")
    table = "id,title,access\n101,Bulletin,public\n102,Tender,confidential"
    report = desk.catalogue(table)
    assert [one["name"] for one in report["loosely_joined"]] == ["hr/101_dismissal_letter.pdf"]
    assert desk.seen_by(ANONYMOUS) == []
    assert desk.seen_by(READER) == ["hr/101_dismissal_letter.pdf"]
    desk.catalogue(table, open_joined=True)
    desk.write("101_later.pdf", "Another")
    assert desk.seen_by(ANONYMOUS) == ["hr/101_dismissal_letter.pdf"]


@pytest.mark.parametrize("files_first", [True, False])
@pytest.mark.parametrize(
    ("named", "public"),
    [
        ("a/x.pdf", ["a/x.pdf"]), (".\\a\\x.pdf", ["a/x.pdf"]), ("D:\\Archive\\a\\x.pdf", ["a/x.pdf"]),
        ("a", ["a/X.pdf", "a/x.docx", "a/x.pdf"]), ("x.pdf", ["x.pdf"]), ("a/x", []), ("c/x.pdf", []),
    ],
)  # fmt: skip
def test_a_record_opens_only_its_exact_path(desk, files_first, named, public):
    paths = ["a/x.pdf", "a/X.pdf", "a/x.docx", "b/a/x.pdf", "x.pdf"]
    steps = [
        lambda: [desk.write(path, path) for path in paths],
        lambda: desk.catalogue(f"file,title,access\n{named},Report,public"),
    ]
    for step in steps if files_first else steps[::-1]:
        step()
    assert desk.seen_by(ANONYMOUS) == public


def test_the_record_of_a_folder_also_closes_a_file_with_a_record_of_its_own(desk):
    desk.catalogue("file,title,access\ncases,Cases,confidential\ncases/a.pdf,One case,")
    document = desk.write("cases/a.pdf", "Case")
    assert (document.title, document.rule) == ("One case", CLOSED)


def test_a_folder_opens_in_its_own_spelling_and_closes_in_any(desk):
    for path in ("open/a", "Open/b", "secret/c", "SECRET/d", "Maps/e"):
        desk.write(path, path)
    for folder, rule in (("open", "public"), ("secret", "restricted"), ("maps", "public")):
        desk.folder_rule(folder, rule)
    assert desk.seen_by(ANONYMOUS) == ["Maps/e", "open/a"]
    assert desk.seen_by(READER) == ["Maps/e", "Open/b", "open/a"]


def test_a_sidecar_opens_only_the_file_that_it_names(desk):
    for name in ("same.txt", "same.txt.json"):
        shutil.copy(SIDECARS / name, desk.folder)
    desk.put("one.json", '{"access": "public"}')
    desk.put("two.json", '{"access": "public"}')
    for name in ("SAME.txt", "one.pdf", "two.pdf", "two.docx"):
        desk.put(name, name)
    desk.work()
    desk.write("one.docx", "It came later")
    desk.delete("two.docx")
    assert desk.seen_by(ANONYMOUS) == ["one.pdf", "same.txt"]


def test_a_published_summary_does_not_publish_the_report_that_overwrites_it(desk):
    desk.folder_rule("secret", "restricted")
    desk.write("secret/x.pdf", prose(1))
    desk.correct("secret/x.pdf", access="public")
    assert desk.seen_by(ANONYMOUS) == ["secret/x.pdf"]
    assert desk.write("secret/x.pdf", f"{prose(1)}\f{prose(2)}").rule == CLOSED
    assert [(one["was"], one["rule"]) for one in desk.status()["closed_again"]] == [
        ("public", CLOSED)
    ]
    desk.correct("secret/x.pdf", access=CLOSED)
    assert desk.status()["closed_again"] == []


@pytest.mark.parametrize("at_first", ["", "confidential"])
@pytest.mark.parametrize(("file", "meanwhile"), [("A-101.pdf", ["A-101.pdf"]), ("", [])])
def test_an_import_closes_the_scan_of_a_record_that_was_published(desk, at_first, file, meanwhile):
    row = f"id,file,title,access\nA-101,{file},Karst,"
    desk.catalogue(row + at_first)
    desk.correct(desk.titled("Karst").id, access="public")
    desk.write("A-101.pdf", "Scan")
    assert desk.seen_by(ANONYMOUS) == meanwhile
    desk.catalogue(row + "confidential")
    assert desk.seen_by(READER) == []


def test_an_unchanged_import_leaves_a_decision_about_the_scan_itself(desk):
    table = "file,title,access\nx.pdf,Karst,confidential"
    desk.catalogue(table)
    desk.write("x.pdf", "Scan")
    desk.correct("x.pdf", access="public")
    desk.catalogue(table)
    assert desk.rule("x.pdf") == "public"


def test_closing_a_folder_later_wins_over_publishing_by_hand(desk):
    desk.write("x/a.pdf", "Report")
    for _ in range(2):
        desk.correct("x/a.pdf", access="public")
        assert desk.rule("x/a.pdf") == "public"
        desk.folder_rule("x", "internal")
        assert desk.rule("x/a.pdf") == "internal"


@pytest.mark.parametrize("by", ["folder", "hand"])
@pytest.mark.parametrize("sidecar", ["A-101.pdf.json", "A-101.json"])
def test_neither_record_nor_sidecar_shows_in_place_of_a_restricted_scan(desk, by, sidecar):
    desk.catalogue("id,title,abstract\nA-101,Dispute,Who is to blame")
    desk.put(f"x/{sidecar}", '{"title": "Who is to blame"}')
    desk.write("x/A-101.pdf", "Scan")
    if by == "folder":
        desk.folder_rule("x", "groups: legal")
    else:
        desk.correct("x/A-101.pdf", access="groups: legal")
    desk.delete("x/A-101.pdf")
    assert (desk.seen_by(READER), desk.seen_by(COUNSEL)) == ([], ["Dispute"])
    assert desk.status()["lone_sidecars"] == [f"x/{sidecar}"]


def test_a_record_is_as_closed_as_the_folder_that_it_names(desk):
    desk.catalogue("file,title\nsecret/missing.pdf,Dispute")
    desk.folder_rule("secret", "restricted")
    assert desk.seen_by(READER) == []


@pytest.mark.parametrize(
    "name", ["ansistem", "comma", "csvtwo", "kv", "nested", "notepad", "upper"]
)
def test_sidecars_as_people_save_them_restrict(desk, name):
    for file in SIDECARS.glob(f"{name}.*"):
        shutil.copy(file, desk.folder)
    desk.work()
    assert (desk.seen_by(READER), desk.rule(f"{name}.txt")) == ([], CLOSED)
    is_read = desk.document(f"{name}.txt").title.startswith("Gutachten")
    assert is_read == (name not in ("comma", "csvtwo")) == (not desk.status()["notices"])


def test_half_an_emoji_in_a_sidecar_stops_nothing(desk):
    for file in SIDECARS.glob("half_emoji.*"):
        shutil.copy(file, desk.folder)
    desk.work()
    assert desk.document("half_emoji.txt").title == "Bericht ?"


@pytest.mark.parametrize("name", ["x.pdf.json", "x.json"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"description": "word " * 500_000, "access": "restricted"}),
        '{"title": "T", "acces level x": "restricted"}',
        '{"title": "T", "meta": {"rights": {"level": "confidential"}}}',
        '{"title": "T", "acc', "", "[" * 100_000,
    ],
    ids=["large", "misspelt", "deep", "cut short", "empty", "nested too deep"],
)  # fmt: skip
def test_a_sidecar_that_is_unclear_restricts_until_it_is_mended(desk, name, content):
    desk.put(name, content)
    assert desk.write("x.pdf", "Report").rule == CLOSED
    assert desk.seen_by(READER) == []
    assert name in desk.status()["notices"][0]
    desk.write(name, '{"title": "Mended"}')
    assert (desk.titled("Mended").rule, desk.status()["notices"]) == ("internal", [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.json", '{"access": "restricted", "access": "public"}'),
        ("x.json", '{"access": "public", "Access": "restricted"}'),
        ("x.csv", "title,access,access\nT,restricted,public"),
        ("x.csv", "title,date,access\n"),
        ("x.csv", "title,T\naccess,public\naccess,restricted"),
    ],
)
def test_a_sidecar_with_two_rules_or_with_its_rule_cut_off_restricts(desk, name, content):
    desk.put(name, content)
    desk.write("x.pdf", "Report")
    assert desk.seen_by(READER) == []


@pytest.mark.parametrize("name", ["x.pdf.json", "x.json"])
def test_a_sidecar_that_cannot_be_opened_restricts(desk, name, monkeypatch):
    path, opening = desk.put(name, '{"title": "T"}'), type(desk.folder).open

    def refusing(self, *arguments, **named):  # root may read a file of any mode
        if self == path:
            raise PermissionError(13, "Permission denied")
        return opening(self, *arguments, **named)

    monkeypatch.setattr(type(desk.folder), "open", refusing)
    assert desk.write("x.pdf", "Report").rule == CLOSED


def test_a_sidecar_that_is_a_link_restricts(desk):
    (desk.folder / "x.pdf.json").symlink_to(desk.root / "elsewhere.json")
    assert desk.write("x.pdf", "Report").rule == CLOSED


def test_breaking_and_mending_a_sidecar_lifts_nothing(desk):
    desk.put("x.csv.json", '{"access": "restricted"}')
    desk.write("x.csv", "depth,gold\n1,2")
    for content in ("{", '{"title": "T"}'):
        desk.write("x.csv.json", content)
        assert desk.rule("x.csv") == CLOSED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.csv", "name,access,depth\nA,by road,1\nB,on foot,2"),
        ("x.csv", "depth;gold\n" + "1;2\n" * 600_000),
        ("x.pdf.csv", "name,date\nA,1970\nB,1971"),
        ("x.xml", '<alto><String CONTENT="confidential"/><String CONTENT="access"/></alto>'),
        ("x.json", "[1, 2, 3]"),
    ],
    ids=["sites", "large", "table", "words", "numbers"],
)
def test_a_file_of_data_beside_a_report_is_a_document(desk, name, content):
    desk.put(name, content)
    desk.write("x.pdf", "Report")
    assert desk.seen_by(READER) == sorted([name, "x.pdf"])


def test_a_list_of_restricted_reports_in_the_folder_is_restricted(desk):
    desk.write("list.csv", "title,access\nDispute,confidential\nMap,public")
    assert desk.rule("list.csv") == CLOSED


def test_a_public_file_stays_so_when_it_moves_with_its_sidecar(desk):
    desk.put("a/x.pdf.json", '{"access": "public"}')
    desk.write("a/x.pdf", "Report")
    desk.move("a", "b")
    assert desk.seen_by(ANONYMOUS) == ["b/x.pdf"]


@pytest.mark.parametrize("how", ["rename", "parent", "empty", "old name again", "copy", "record"])
def test_new_files_in_a_renamed_folder_are_restricted(desk, how):
    old, new = desk.folder / "all/secret", desk.folder / "all/cases"
    old.mkdir(parents=True)
    if how != "empty":
        desk.write("all/secret/old.pdf", "Old")
    if how == "record":
        desk.catalogue("file,title,access\nall/secret,Cases,confidential")
    else:
        desk.folder_rule("all/secret", "restricted")
    if how == "parent":
        new = old.parent.rename(desk.folder / "every") / "secret"
    elif how == "copy":
        shutil.copytree(old, new, copy_function=shutil.copyfile)
        desk.work()
        shutil.rmtree(old)
    else:
        old.rename(new)
    if how == "old name again":
        desk.put("all/secret/other.pdf", "Other")
    desk.write(new.relative_to(desk.folder) / "new.pdf", "New")
    assert desk.seen_by(READER) == []
    assert "is still restricted" in desk.status()["notices"][0]


def test_emptying_a_restricted_folder_into_another_does_not_restrict_that(desk):
    desk.folder_rule("secret", "restricted")
    for path in ("secret/a.pdf", "reports/b.pdf"):
        desk.write(path, path)
    (desk.folder / "secret/a.pdf").rename(desk.folder / "reports/a.pdf")
    (desk.folder / "secret").rmdir()
    desk.work()
    assert desk.seen_by(READER) == ["reports/b.pdf"]


def test_a_rename_keeps_what_was_published_in_a_restricted_folder(desk):
    desk.write("secret/a.pdf", "Summary")
    desk.folder_rule("secret", "restricted")
    desk.correct("secret/a.pdf", access="public")
    desk.move("secret", "cases")
    assert desk.seen_by(ANONYMOUS) == ["cases/a.pdf"]


def test_a_scanners_next_file_is_not_closed_by_where_the_last_one_went(desk):
    desk.folder_rule("secret", "restricted")
    desk.write("inbox/scan.pdf", prose(1))
    desk.move("inbox/scan.pdf", "secret/dispute.pdf")
    assert desk.write("inbox/scan.pdf", prose(2)).rule == "internal"


def test_a_restriction_passes_to_the_same_name_with_another_ending(desk):
    desk.write("x.tif", prose(1))
    desk.correct("x.tif", access="restricted")
    assert desk.write("x.pdf", prose(1) + ".").rule == CLOSED


def test_a_restriction_of_the_old_version_holds_for_one_that_is_being_read(desk):
    old = desk.write("x.pdf", prose(1))
    desk.put("x.pdf", prose(2))
    desk.scanner.scan()
    desk.correct(old.id, access="restricted")
    desk.work()
    assert desk.rule("x.pdf") == CLOSED


def test_removing_a_catalogue_lifts_nothing(desk):
    desk.write("x.pdf", "Report")
    desk.catalogue("file,title,access\nx.pdf,Dispute,confidential")
    catalogues.remove(desk.store, "list.csv")
    assert desk.rule("x.pdf") == CLOSED


def test_a_backup_in_the_folder_is_served_to_no_reader(desk):
    back_up(desk.settings, desk.folder / "monday.pdf")
    shutil.copytree(desk.settings.data, desk.folder / "copy of data")
    with zipfile.ZipFile(desk.folder / "packed.zip", "w") as packed:
        packed.write(desk.folder / "monday.pdf", "backup")
    os.truncate(shutil.copy(desk.folder / "monday.pdf", desk.folder / "half"), 60_000)
    desk.work()
    assert [(one.paths, one.rule) for one in desk.documents()] == [(["packed.zip"], CLOSED)]


def test_a_backup_over_a_document_takes_that_out_of_search(desk):
    desk.write("x", "Report")
    back_up(desk.settings, desk.root / "backup")
    (desk.root / "backup").replace(desk.folder / "x")
    desk.work()
    desk.work()
    assert desk.documents() == []


@pytest.mark.parametrize(
    ("of_report", "of_plate", "takes"),
    [
        ("restricted", "internal", False), ("internal", "public", False),
        ("groups: legal", "groups: field", False), ("embargo: 2999-01-01", "internal", False),
        ("groups: legal", "groups: legal", True), ("public", "internal", True),
        ("groups: legal", "restricted", True),
    ],
)  # fmt: skip
def test_a_plate_shows_nothing_of_a_report_that_is_more_closed(
    tmp_path, of_report, of_plate, takes
):
    desk = Desk(tmp_path, PLACED)
    desk.put("cr_24526_1.txt", "Title: Dispute\nSite: Secretville 139.5 -20.7 30 name")
    desk.put("cr_24526_3.txt", "Another plate")
    desk.write("cr_24526_2.txt", "Title: Soil samples")
    desk.correct("cr_24526_2.txt", access=of_plate)
    position = changes_after(desk.store, 0, -1)[-1].position
    desk.correct("cr_24526_1.txt", access=of_report)
    plate = desk.document("cr_24526_2.txt")
    shown = json.dumps(document_json(plate))
    assert {word in shown for word in ("Dispute", "Secretville", "139.5", "24526_1")} == {takes}
    if not takes:
        assert plate.siblings(READER if of_plate != "public" else ANONYMOUS) == []
    assert plate.id in [change.id for change in changes_after(desk.store, position, -1)]
