"""Hyphens, cleaning, and the syntax of queries."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichers.cleaning import clean_pages
from enrichers.hyphens import join_hyphens
from search.query.syntax import parse_query
from training.corpus.steps import TEXT_STEPS


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("Kalk-\nstein", "Kalkstein"),
        ("Nord-\nSüd", "Nord-Süd"),
        ("Sand-\nund Kies", "Sand- und Kies"),
        ("fine-\ngrained", "fine-grained"),
    ],
)
def test_line_end_hyphens(text, joined):
    assert join_hyphens(text) == joined


def test_cleaning_drops_running_heads_stutter_and_debris():
    pages = [
        f"Annual Report {n}\n{body}"
        for n, body in enumerate(["marl marl marl marl", "clay ;~|", "sand"])
    ]
    assert clean_pages(pages) == ["Annual Report 0\nmarl marl", "clay", "sand"]


@given(st.text(max_size=60))
def test_any_text_parses(text):
    assert all(term.text for term in parse_query(text).terms())


@pytest.mark.parametrize(
    ("step", "text", "left"),
    [
        ("dois", "see doi:10.1000/a.b-1 here", "see here"), ("urls", "see www.example.org/a here", "see here"),
        ("emails", "ask a.b@example.org now", "ask now"),
        ("phones", "Tel. +41 31 910 01 01 at 1200 m", "at 1200 m"),
        ("phones", "from 1950 - 1960 at 615 790", "from 1950 - 1960 at 615 790"), ("ascii", "Moräne", "Morane"),
        ("letters", "Él 12 m de Grès!", "el de gres"),
    ],
)  # fmt: skip
def test_text_steps(step, text, left):
    assert TEXT_STEPS[step](text).split() == left.split()
