"""Corrections of tables through undo, another reading and a new version of the report."""

from hypothesis import given
from hypothesis import strategies as st
from support.desk import SETTINGS, Desk, prose
from support.tables import TOPS, table

from outcrop.access.viewers import OWNER
from outcrop.model.tables.edits import revised_tables, table_change
from outcrop.store.archive import corrections
from outcrop.store.archive.json_form import document_json

UPPER, LOWER = (0.1, 0.1, 0.9, 0.4), (0.1, 0.5, 0.9, 0.9)
GRID = "Hole | Depth\n=\nB1 | 1O~\nB2 | 2O~\nB3 | 30"


def cell(row, column, text):
    return {"cell": {"row": row, "column": column, "text": text, "was": ""}}


def edited(found, edits, number, edit):
    (change,) = table_change("tables", revised_tables(found, edits)[number], edit).values()
    return [*edits, (1, change)]


def now(found, edits):
    return [one.now for one in revised_tables(found, edits)]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 1), st.booleans()), max_size=6),
    st.sampled_from([GRID, f"a | b\n{GRID}", "Hole Depth | x | y", "=\nB1 | 1O\nB2 | 2O\nB3 | 30\nB4 | 4"]),
)  # fmt: skip
def test_each_edit_that_stands_keeps_its_cell_whatever_is_read_later(changes, reading):
    found, edits = [table(GRID, box=UPPER), table("a | b", box=LOWER)], []
    expected = [list(row) for row in found[0].rows]
    for count, (row, column, stands) in enumerate(changes):
        edits = edited(found, edits, 0, cell(row, column, f"text {count}"))
        expected[row][column] = f"text {count}" if stands else expected[row][column]
    standing = [edit for edit, (_, _, stands) in zip(edits, changes) if stands]
    again = [table(reading, box=UPPER), table("a | b | c", box=LOWER)]
    first, second = now(again, standing)
    assert first.rows == (expected if standing else again[0].rows)
    assert second == again[1]


def test_a_better_reading_of_the_same_grid_shows_unless_the_table_was_confirmed():
    found, better = [table(GRID)], [table(GRID.replace("2O~", "20"))]
    edits = edited(found, [], 0, cell(1, 1, "10"))
    assert [one.confidence for one in now(found, edits)[0].cells[3:6:2]] == [1, 0.5]
    assert [row[1] for row in now(better, edits)[0].rows] == ["Depth", "10", "20", "30"]
    (confirmed,) = now(better, edited(found, edits, 0, {"is_table": True}))
    assert [row[1] for row in confirmed.rows] == ["Depth", "10", "2O", "30"]
    assert confirmed.annotated


def test_what_is_no_table_stays_away_and_a_corrected_one_stays_there():
    found = [table(GRID, box=UPPER), table("a | b", box=LOWER)]
    edits = edited(found, edited(found, [], 1, {"caption": "Legend"}), 0, {"is_table": False})
    halves = [table("x | y", box=(0.1, top, 0.9, top + 0.1)) for top in (0.1, 0.3)]
    assert [one.caption for one in now(halves, edits)] == ["Legend"]


def test_a_correction_follows_its_page_into_a_new_version(tmp_path):
    desk = Desk(tmp_path, SETTINGS.replace("samples.py", "grids.py"))
    text = f"{prose(1, 200)}\f{prose(2)}\n{TOPS}\n\na | b"
    stored = desk.write("well.txt", text)
    change = table_change("tables", stored.revised_tables("tables")[0], cell(3, 1, "2,016.5"))
    edit = corrections.correct(desk.store, OWNER, [stored.id], change)
    first, second = document_json(desk.write("well.txt", f"Cover\f{text}"))["tables"]
    assert (first["page"], first["rows"][3][1], second["number"]) == (3, "2,016.5", 2)
    corrections.undo(desk.store, OWNER, edit)
    assert desk.document("well.txt").items("tables")[0].rows[3][1] == "2,010.5"
