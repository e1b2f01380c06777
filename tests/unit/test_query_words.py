"""What the words of a query stand for: small words, symbols, spellings and synonyms."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.query.clauses import clause
from search.query.spellings import MOST, spellings
from search.query.syntax import parse_query
from search.query.thesaurus import Thesaurus, fold
from search.tuning.comparing import read_queries


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("In which borehole was peat found?", "borehole peat found"),
        ("At what depth didn't they reach rock?", "depth reach rock"),
        ("What's the dip? Which way?", "dip way"), ("WHAT IS THE DEPTH", "DEPTH"),
        ("What Is The Depth In Basel", "Depth Basel"),
        ("Wo liegt die Quelle, und woraus besteht sie?", "liegt Quelle besteht"),
        ("À quelle profondeur a-t-il atteint l'eau ?", "profondeur atteint eau"),
        ("Qu'est-ce qu'une doline ?", "doline"), ("Y a-t-il de l’or à l'est ?", "or est"),
        ("Où trouve-t-on du gypse, et jusqu'à quand ?", "trouve gypse"),
        ("Au nord de Berne", "nord Berne"), ("La nappe est-elle au-dessus ?", "nappe"),
        ("Qual è stata la portata dell'acquifero?", "portata acquifero"),
        ("Dov'è la frana?", "frana"), ("Mesozoic era", "Mesozoic era"),
        ("May 1987 flood", "May 1987 flood"), ("quarry near La Chaux", "quarry La Chaux"),
        ("DES dating", "DES dating"), ("age of 5 Ma", "age 5 Ma"), ("As of 1990", "1990"),
        ("Ton in Ins", "Ton Ins"), ("well in till", "well till"),
    ],
)  # fmt: skip
def test_small_words_are_dropped(question, words):
    assert " ".join(term.text for term in parse_query(question).words) == words


@pytest.mark.parametrize(
    ("typed", "symbols"),
    [
        ("As in groundwater", "As"), ("Au in quartz", "Au"), ("Au dans les filons", "Au"),
        ("What is the As content?", "As"), ("In", "In"), ("In Ge Ga", "In Ge Ga"), ("zn PB", "Zn Pb"),
        ("In which well", ""), ("near La Chaux", ""), ("as in mg", ""), ("Meier AG", ""),
    ],
)  # fmt: skip
def test_symbols(typed, symbols):
    assert [term.symbol for term in parse_query(typed).words if term.symbol] == symbols.split()


def test_an_ordinary_word_has_one_spelling():
    for word in ("sandstone", "Grundwasserspiegel", "literature", "otherwise", "four", "1987"):
        assert spellings(word) == (word,)


def test_a_word_that_is_ruled_out_is_not_joined_to_the_next():
    assert "sandstone" not in str(clause(parse_query("-sand stone").clauses[0]))


@given(st.lists(st.sampled_from([*"-'. ²", "grey", "sulphide", "KB", "1250", "İ"])).map("".join))
def test_spellings_are_few_and_begin_with_what_was_typed(text):
    assert spellings(text)[0] == text
    assert len(spellings(text)) <= MOST


def test_fold_knows_ligatures():
    assert fold("Cœur") == fold("coeur")


def test_synonyms_have_digits_and_come_from_skos_xl(settings):
    (folder := settings.data / "thesauri").mkdir(parents=True)
    (folder / "own.csv").write_text(
        "BH-004;Rigi well\nZone S2;engere Schutzzone\ngrey-blue;livid\n"
    )
    (folder / "own.ttl").write_text(
        "@prefix x: <http://www.w3.org/2008/05/skos-xl#> .\n"
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:a> x:prefLabel <urn:b> ; x:altLabel [x:literalForm "14C"] ; s:altLabel "C14" .\n'
        '<urn:b> x:literalForm "radiocarbon"@en .'
    )

    def synonyms(typed):
        Thesaurus.of(settings).expand(query := parse_query(typed))
        return [synonym.text for synonym in query.words[0].synonyms]

    assert synonyms("BH4") == ["BH-004", "Rigi well"]
    assert synonyms("BH40") == []
    assert synonyms("Zone S2") == ["engere Schutzzone"]
    assert synonyms("grayblue") == ["grey-blue", "livid"]
    assert synonyms("radiocarbon") == ["14C", "C14"]
    assert synonyms("¹⁴C") == ["C14", "radiocarbon"]


def test_saved_queries_keep_their_quotes(tmp_path):
    (path := tmp_path / "queries.tsv").write_text(
        '"pumping test"\ta.pdf\n"gold quartz"~5 -coal\n"stray\n\nmarl, clay\n'
        '"""rock fall"" Rigi"\t"b, c.pdf"\n'
    )
    assert [(query.text, query.relevant) for query in read_queries(path)] == [
        ('"pumping test"', ["a.pdf"]), ('"gold quartz"~5 -coal', []), ('"stray', []),
        ("marl, clay", []), ('"rock fall" Rigi', ["b, c.pdf"]),
    ]  # fmt: skip
