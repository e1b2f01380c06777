"""Which rows and columns of a table are shown for a query."""

from hypothesis import given
from hypothesis import strategies as st

from search.query.syntax import parse_query
from search.showing.snippets import CLOSE, OPEN, MarkedText
from search.tables.previews import match_rows


def preview(query, *lines):
    """Takes the engine's marks in brackets. Like the engine, it trims the marked text."""
    text = "\n".join(["", *lines, ""]).replace("|", "\t")
    source = {"words": text.replace("[", "").replace("]", ""), "entries": {"number": 1}}
    marked = text.strip().replace("[", OPEN).replace("]", CLOSE)
    hit = {"_source": source, "highlight": {"words": [marked]}}
    return match_rows(hit, "tables", parse_query(query))


def test_other_forms_of_one_word_make_no_row_fit_better():
    rows = "Texel [Greensand]|[Sandstone]", "[Delft] [Sand]|2546", "Berkel [Sands]|2170"
    assert preview("Delft sand", "|Depth", *rows)["rows"] == [["<mark>Delft Sand</mark>", "2546"]]
    assert preview("sand", "|Depth", *rows, *rows)["more"] == 3


def test_a_wide_table_keeps_the_columns_that_were_asked_for():
    names = "|".join(["Era", "Sample", *(f"Element {n}" for n in range(30)), "[Zinc]"])
    shown = preview("zinc S7", names, "|[S7]|" + "1|" * 30 + "99")
    assert (shown["header"][0], shown["rows"][0][-1]) == ("Sample", "99")
    assert len(shown["header"]) == len(shown["rows"][0]) < 12


@given(st.text("ab\t", max_size=20), st.sets(st.integers(0, 20)))
def test_marks_stay_on_their_letters_when_a_row_is_split(text, edges):
    edges = sorted(edge for edge in edges if edge <= len(text))
    whole = MarkedText(text, list(zip(edges[::2], edges[1::2])))
    marked = [mark for cell in whole.split("\t") for mark in cell.marked]
    assert marked == [piece for mark in whole.marked for piece in mark.split()]
