"""Values that a person has cleared, and forms that come twice."""

import pytest
from support.desk import PLACED, Desk, prose

from outcrop.access.viewers import OWNER
from outcrop.model.attributes import AS_FOUND, NONE
from outcrop.store.archive import corrections, edited
from outcrop.store.archive.json_form import document_json

REPORT = f"Title: Quarry report\nSite: Thun 7.6 46.7 2 name\n{prose(1)}"


@pytest.fixture
def placed(tmp_path):
    return Desk(tmp_path, PLACED)


def test_a_cleared_value_is_gone_also_from_json_and_after_a_new_version(placed):
    placed.write("quarry.txt", REPORT)
    edit = placed.correct("quarry.txt", title=NONE, place=NONE)
    stored = placed.write("quarry.txt", f"{REPORT} appendix")
    shown = document_json(stored)
    assert (shown["title"], shown["places"], "footprint" in shown) == ("quarry", [], False)
    assert stored.without_edit(edit).title == "Quarry report"
    assert edited.reached(placed.store, edit, 0, 9) == [(stored.id, b"quarry.txt")]


def test_a_plate_without_a_place_takes_none_from_its_report(placed):
    placed.write("quarry.txt", REPORT)
    assert placed.write("quarry_plate_1.txt", prose(2)).value("places")
    placed.correct("quarry_plate_1.txt", place=NONE, title=NONE)
    plate = placed.document("quarry_plate_1.txt")
    assert (plate.value("places"), plate.value("footprint")) == (None, None)
    assert plate.title == "quarry plate 1"


def test_going_back_withdraws_all_earlier_corrections_even_those_of_the_record(desk):
    desk.catalogue("id,title,date,file\nA1,Listed,1974,a.txt\n")
    corrections.correct(desk.store, OWNER, [desk.titled("Listed").id], {"date": "1950"})
    desk.write("a.txt", prose(1))
    desk.correct("a.txt", date=NONE)
    assert desk.document("a.txt").year is None
    edit = desk.correct("a.txt", date=AS_FOUND)
    assert desk.document("a.txt").year == 1974
    corrections.undo(desk.store, OWNER, edit)
    assert desk.document("a.txt").year is None


def test_an_edit_of_a_record_reaches_all_its_scans(desk):
    desk.catalogue("id,title,file\nA1,Listed,a.txt;b.txt\n")
    record = desk.titled("Listed").id
    edit = corrections.correct(desk.store, OWNER, [record], {"date": "1950"})
    assert edited.reached(desk.store, edit, 0, 9) == [(record, None)]
    scans = {(desk.write(f"{name}.txt", prose(name)).id, f"{name}.txt".encode()) for name in "ab"}
    assert set(edited.reached(desk.store, edit, 0, 9)) == scans
    assert edited.count_reached(desk.store, edit) == 2


def test_a_form_counts_as_saved_only_while_saving_it_again_would_change_nothing(desk):
    for name in "ab":
        desk.write(f"{name}.txt", prose(name))
    edit = desk.correct("a.txt", title="First")
    edited.note_form(desk.store, "form", edit, "/there")
    desk.correct("a.txt", date="1974")
    desk.correct("b.txt", title="Another's")
    assert edited.answer_to(desk.store, "form") == "/there"
    assert edited.answer_to(desk.store, "another form") is None
    later = desk.correct("a.txt", title="Second")
    assert edited.answer_to(desk.store, "form") is None
    for one in (later, edit):
        corrections.undo(desk.store, OWNER, one)
    assert edited.answer_to(desk.store, "form") is None


def test_opening_again_what_has_been_closed_since_is_no_repetition(desk):
    desk.write("legal/a.txt", prose(1))
    edited.note_form(desk.store, "form", desk.correct("legal/a.txt", access="public"), "/")
    assert edited.answer_to(desk.store, "form") == "/"
    desk.folder_rule("legal", "restricted")
    assert edited.answer_to(desk.store, "form") is None


def test_a_key_does_not_pass_to_a_version_that_nobody_has_seen(desk):
    ids = [desk.write(f"{name}.txt", prose(name)).id for name in "ab"]
    keys = edited.keys_of(desk.store, ids)
    assert desk.write("a.txt", f"{prose('a')} witnesses").id == ids[0]
    assert edited.ids_of(desk.store, keys) == ids[1:]
