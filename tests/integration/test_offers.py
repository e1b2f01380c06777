"""What a question names, offered as filters."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichers.figures.names import NAMES, types_named
from outcrop.settings import load_settings
from search.offering.named_years import years_in
from search.offering.offers import offered_filters
from search.query.request import SearchRequest
from search.showing.facets import facet_filters


@pytest.fixture(scope="module")
def offers(tmp_path_factory):
    settings = load_settings(tmp_path_factory.mktemp("offers"))

    def offered(q, **in_use):
        found = offered_filters(SearchRequest(q=q, **in_use), settings)
        return [(offer["parameter"], offer["value"]) for offer in found]

    return offered


@pytest.mark.parametrize(
    "question",
    [
        "Which boreholes found gravel and moraine near Thun in the 1970s?",
        "Welche Bohrungen fanden Kies und Moräne bei Thun in den 1970er Jahren?",
        "Quels forages ont trouvé du gravier et de la moraine près de Thun dans les années 70 ?",
        "Quali sondaggi hanno trovato ghiaia e morena vicino a Thun negli anni Settanta?",
    ],
)
def test_a_question_in_each_language(offers, question):
    rocks = [("lithology", "gravel"), ("lithology", "moraine")]
    assert offers(question) == [("near", "Thun"), ("year", "1970..1979"), *rocks]
    assert offers(question, near="thun", year="1970-1979", lithology=["Kies"]) == rocks[1:]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("gold in queensland", [("near", "Queensland")]),
        ("a mine near Paris, Texas", [("near", "Paris, Texas")]),
        ("Rutschungen im Kanton Bern", [("near", "Kanton Bern")]),
        ("Rutschung in Stein am Rhein", [("near", "Stein am Rhein")]),
        ("pits near Reading", [("near", "Reading")]),
        ("upper jurassic reefs", [("age", "Upper Jurassic")]),
        ("Fossilien aus dem Devon", [("age", "Devonian")]),
        ("tin in Devon", [("near", "Devon")]),
        ("London Clay settlement", [("lithology", "clay")]),
        ("sand without clay NOT marl year:1965", [("lithology", "sand")]),
        ("reading of the water level in spring", []),
        ("Grundwasser in Brunnen bei Regen", []),
        ("la falda nella cava", []),
        ("Well Log Union Hope Mine", []),
        ("a ton of fill in a vase", []),
    ],
)
def test_names_are_offered_and_ordinary_words_are_not(offers, query, expected):
    assert offers(query) == expected


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("in 1974", "1974"), ("the 70s", "1970..1979"), ("the seventies", "1970..1979"),
        ("in den Achtzigerjahren", "1980..1989"), ("anni '60", "1960..1969"),
        ("années quatre-vingt-dix", "1990..1999"), ("zwischen 1960 und 1980", "1960..1980"),
        ("dal 1960 al 1980", "1960..1980"), ("de 1960 à 1980", "1960..1980"),
        ("2010–15", "2010..2015"), ("avant 1990", "..1989"), ("bis 1990", "..1990"),
        ("dopo il 1985", "1986.."), ("since 1985", "1985.."), ("EPM 1975", None),
        ("KB-12/1987", None), ("at 2000 m", None), ("vor 2000 Jahren", None), ("1950.5", None),
    ],
)  # fmt: skip
def test_years(text, span):
    assert list(years_in(text)) == [span] * bool(span)


WORDS = (
    'near in bei Thun Bern , Texas 1970s 1960 - bis années 70 NOT marl Löss Perm upper ( " ß İ St.'
)


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=5), max_size=12))
def test_each_offer_is_a_valid_filter_and_is_not_offered_again(offers, words):
    query = " ".join(words)
    for name, value in offers(query):
        request = SearchRequest.parse([(name, value)])
        assert facet_filters(request, None) or name == "near"
        assert (name, value) not in offers(query, **{name: getattr(request, name)})


@pytest.mark.parametrize(
    ("text", "one_type", "rest"),
    [
        ("Cross-sections", "geological_profile", ""), ("Bohrprofile", "drilling_profile", ""),
        ("sezioni sismiche", "seismic_profile", ""), ("tableaux", "table", ""),
        ("Karten", "map", ""), ("photos of drill core", "photo", "of drill core"),
        ("coupes géologiques", "geological_profile", ""), ("water table map", "map", "water table"),
    ],
)  # fmt: skip
def test_the_names_of_figure_types(text, one_type, rest):
    types, other_words = types_named(text)
    assert one_type in types
    assert ("table" in types, other_words) == (one_type == "table", rest)


def test_no_name_of_a_figure_type_hides_another():
    for types, names in NAMES.items():
        for name in names.split(","):
            assert types_named(name)[0] == set(types.split()), name
