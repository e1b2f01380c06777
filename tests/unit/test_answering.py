"""Words are spotted in any form, and the sentence that has them is cut out whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.answering.expecting import Expectation
from search.answering.sentences import Sentences, locate
from search.answering.spotting import Spotter
from search.query.cues import cues_of
from search.query.glossary import equivalents
from search.query.syntax import parse_query
from search.showing.links import snippet_path, span_at
from search.showing.snippets import LENGTH


def spotted(query, text, language):
    spots = Spotter(cues_of(parse_query(query)), language).spots(text)
    return list(dict.fromkeys(text[spot.start : spot.end] for spot in spots))


@pytest.mark.parametrize(
    ("query", "text", "language", "expected"),
    [
        ("cored beds", "Coring of a bed, and corn", "en", ["Coring", "bed"]),
        ("BH4 EPM 12", "BH-004 in EPM12, not BH41", "en", ["BH-004", "EPM12"]),
        ("Quelle est la profondeur du puits ?", "The well is deep", "en", ["well", "deep"]),
        ("How thick is the gravel?", "Mächtigkeit im Terrassenkies", "de", ["Mächtigkeit", "Terrassenkies"]),
        ("Wo liegen die Bodenproben?", "soil samples", "en", ["soil", "samples"]),
        ("Dove si trova il Darriwiliano?", "the Darriwilian Stage", "en", ["Darriwilian"]),
        ("Qui a foré pour de l'or ?", "gold or silver, for sale", "en", ["gold"]),
        ("Where is the well at Green Point?", "grüner Punkt", "de", []),
        ('"top of rock"', "of the top of rock", "en", ["top of rock"]),
        ("ppm As", "As a rule. As seen, 4 ppm", "en", ["ppm"]),
        ("ppm As", "It has As in traces", "en", ["As"]),
        ("25 2,5", "25.29 and 2.5 and 025", "en", ["2.5", "025"]),
    ],
)  # fmt: skip
def test_what_is_spotted(query, text, language, expected):
    assert spotted(query, text, language) == expected


def test_the_glossary_knows_inflected_words_and_entries_of_several():
    assert "sample" in equivalents("échantillons", "fr")["en"]
    assert "Grundwasserspiegel" in equivalents("water table", "en")["de"]
    assert equivalents("Qqzz", "en") == equivalents("12", "en") == {}


@pytest.mark.parametrize(
    ("question", "answer", "other"),
    [
        ("How deep is hole 12?", "It ends at 31.5 m.", "Hole 12 was cased."),
        ("Wann wurde gebohrt?", "am 3.5.1987", "bis 40 m"),
        ("Pourquoi a-t-on arrêté ?", "It stopped because of gas.", "It stopped in 1990."),
    ],
)
def test_a_question_expects_its_kind_of_answer(question, answer, other):
    expectation = Expectation(question, cues_of(parse_query(question)))
    assert (expectation.met_by(answer), expectation.met_by(other)) == (1, 0)


def test_sentences_run_over_lines_and_end_at_rows():
    prose = "The gravel of the lower terrace (Fig. 3) was drilled by the\nCanton in 1987."
    text = f"4 Results\n{prose} It is dry.\nKB1 12.5\nKB2 14.0"
    found = [Sentences(text).around(text.index(word)) for word in ("Canton", "dry", "KB1")]
    assert [text[a:b].strip() for a, b in found] == [prose, "It is dry.", "KB1 12.5"]


PIECES = st.sampled_from(["Marl", "and", ". ", " ", "\n", "12", "x" * 90, "y" * 400, "Fig. "])


@given(st.lists(PIECES, min_size=1, max_size=60).map("".join), st.integers(0, 10_000))
def test_a_snippet_holds_its_place_and_is_never_long(text, place):
    place %= len(text)
    sentences = Sentences(text)
    start, end = sentences.around(place)
    first, last = sentences.widened((start, end))
    assert 0 <= first <= start <= place < end <= last <= len(text)
    assert last - first <= LENGTH


def test_a_passage_is_located_despite_line_ends():
    text = "Head 7\nThe marl lies on\nlimestone of the Malm, and dips north.\nFoot"
    start, end = locate("The marl lies on limestone of the Malm, and dips north.", text)
    assert (text[:start], text[end:]) == ("Head 7\n", "\nFoot")
    assert locate("Something else", text) is None


def test_a_link_marks_only_its_own_page():
    path = snippet_path("a1", {"number": 3, "snippet": "", "span": (2, 6)}, q="a&b")
    assert path == "/documents/a1?page=3&at=3:2-6&q=a%26b"
    assert span_at("3:2-6", 3, "a marl") == (2, 6)
    assert [span_at(at, 4, "a marl") for at in ("3:2-6", "4:2-7", "4:6-2", "x")] == [None] * 4
