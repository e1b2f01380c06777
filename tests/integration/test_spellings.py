"""Either spelling finds the other, on the real engine and with no model."""

import json
import re
import secrets
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.setups import LIGHT, ROOT, SUPPORT

from benchmarks.site import Site
from mappings.definition import packaged_settings
from outcrop.access.viewers import OWNER
from search.query.clauses import all_of, item_clause
from search.query.request import SearchRequest
from search.query.syntax import parse_query
from search.query.thesaurus import Thesaurus
from search.searcher import Searcher
from search.showing.snippets import highlighting

CASES = {
    "search_hyphens.txt": "sandstone, crossbedded, KB 7/12, BH4, BH-4, overconsolidated",
    "search_apostrophes.txt": "coeur, OBrien",
    "search_german.txt": "1250, 35000, CO2, CaCO3, δ18O, 63 μm, m3, Schifffahrt, Kalksteine",
    "search_british.txt": "Paleozoic, gray, hematite, dike",
    "BerichtSteinbruchNord2003-v2.txt": "Steinbruch, Nord 2003",
}
FIELDS = {"passages": "text", "items": "words"}
DECOMPOSED = unicodedata.normalize("NFD", "Zürich_Geländebegehung.txt")
ALIKE = [
    ("sand-stone", "sandstone"), ("cross-bedded", "crossbedded"), ("co-ordinates", "coordinates"),
    ("Grundwasser-Schutzgebiet", "Grundwasserschutzgebiet"), ("Schie\xadfer", "Schiefer"),
    ("BH4", "BH-004", "BH 04", "B.H.4"), ("KB 07/12", "KB-7/12"), ("U.S.G.S", "USGS"),
    ("1'250", "1250", "1’250", "1,250", "1.250", "1 250", "1\u202f250"), ("35 000", "35000"),
    ("2 500 000", "2500000"), ("1:25'000", "1:25000", "1:25 000"), ("03.05.1987", "3.5.1987"),
    ("m³", "m3"), ("km²", "km2"), ("H₂SO₄", "H2SO4"), ("δ¹⁸O", "δ18O", "d18O"), ("10⁻⁵", "10-5"),
    ("⁸⁷Sr/⁸⁶Sr", "87Sr/86Sr"), ("63 µm", "63 μm", "63µm"), ("cœur", "coeur"), ("Œuvre", "oeuvre"),
    ("O’Brien", "O'Brien", "OBrien"), ("Johns", "John’s"), ("D'Arcy", "Darcy"),
    ("Palaeozoic", "Paleozoic"), ("palaeochannel", "paleochannel"), ("greyish", "grayish"),
    ("haematite", "hematite"), ("dykes", "dikes"), ("Archaean", "Archean"), ("aeolian", "eolian"),
    ("sulphidisation", "sulfidization", "sulfidisation"), ("coloured", "colored"),
    ("kilometres", "kilometers"), ("centred", "centered"), ("modelling", "modeling"),
    ("sericitised", "sericitized"), ("analysed", "analyzed"), ("Stratigraphie", "Stratigrafie"),
    ("Schifffahrt", "Schiffahrt"), ("Flußsand", "Flusssand"), ("GeoPackage", "geopackage"),
    ("Zürich", "Zuerich", "Zu\u0308rich"), ("aérien", "aerien", "ae\u0301rien"),
]  # fmt: skip
UNLIKE = [
    ("KB-12/87", "KB 87 gave 12"), ("KB-12/87", "KB 1287"), ("0.5", "0.05"), ("1275", "12,75"),
    ("2003", "2 3"), ("2'003", "2 3"), ("105", "10⁵"), ("250", "0.0250"), ("BH4", "BH-40"),
    ("dune", "près d'une source"), ("four", "for"), ("Co", "CO₂ by Meier & Co."),
    ("As", "As the river rose, so as to flood"), ("arsenic", "As a rule. Gravel As Fill"),
    ("In", "In 1987 in Basel"), ("indium", "In 5 m Tiefe, in Kies. In which"), ("Ag", "Meier AG"),
    ("gold", "Au nord, au sud. Au-dessus. Au 31 décembre"), ("magnesium", "5 mg/l"),
    ("calcium", "Ca. 5 m, ca. 7 m"), ("tungsten", "W. Smith went W"), ("lanthanum", "à La Chaux"),
    ("gallium", "an age of 2.5 Ga"), ("indium", "Period. In: Smith, 1998, In search of it"),
    ("beryllium", "der Be-\nvölkerung"),
]  # fmt: skip
MARKED = [
    ("As", "As shown, 40 ppm As was found, as before", "As"), ("As", "Arsen im Boden", "Arsen"),
    ("arsenic", "As shown, it has high As in places", "As"), ("arsenic", "Nr\tAs\tPb", "As"),
    ("Au", "gold in quartz", "gold"), ("gold", "3 g/t Au over 2 m", "Au"), ("Gold", "AU (ppm)", "AU"),
    ("cu", "Kupfer", "Kupfer"), ("cuivre", "a Cu-Mo porphyry", "Cu"), ("uranium", "0.1% U₃O₈", "U"),
    ("tungsten", "Sn-W veins", "W"), ("CO2", "carbon dioxide", "carbon dioxide"),
    ("Kohlendioxid", "viel CO₂", "CO ₂"), ("stone", "grey sand-stone", "stone"),
    ("sandstone", "a sand-\nstone bed", "sand-\nstone"), ("gold mine", "a goldmine", "goldmine"),
    ("Bohrung 3 150", "Bohrung 3 ist 150 m tief", "Bohrung 3 150"), ("paleo*", "Palaeogene", "Palaeogene"),
    ('"Mergel und"', "Mergel¹² und", "Mergel und"), ("Nord", "BerichtNord.pdf", "BerichtNord"),
    ("2.5 Ga", "is 2.5 Ga old", "2 5 Ga"), ("Meier & Co", "by Meier & Co.", "Meier Co"),
    ("Ost", "Zu\u0308rich-Ost", "Ost"), ("éboulement", "près de l’éboulement", "éboulement"),
]  # fmt: skip


class Shelf:
    """An index of texts, in which a query is tried on one of them."""

    def __init__(self, client, kind, field, thesaurus):
        self.client, self.field, self.thesaurus = client, field, thesaurus
        self.name = f"spellings-{secrets.token_hex(4)}"
        column = json.loads((ROOT / f"mappings/{kind}.json").read_text())["properties"][field]
        body = {"settings": packaged_settings(), "mappings": {"properties": {field: column}}}
        client.indices.create(index=self.name, body=body)

    def add(self, texts):
        lines = [line for t in texts for line in ({"index": {"_id": t}}, {self.field: t})]
        assert not self.client.bulk(body=lines, index=self.name, refresh=True)["errors"]

    def marks(self, typed, text, *, synonyms=False):
        """None if the text does not match."""
        query = parse_query(typed)
        if synonyms:
            self.thesaurus.expand(query)
        words = all_of([item_clause(n, self.field) for n in (*query.words, *query.clauses)])
        marking = highlighting(words, self.field) | {"pre_tags": ["<"], "post_tags": [">"]}
        body = {"query": all_of([words], filter={"ids": {"values": [text]}}), "highlight": marking}
        for hit in self.client.search(index=self.name, body=body)["hits"]["hits"]:
            return " ".join(re.findall("<([^>]*)>", hit["highlight"][self.field][0]))
        return None


def sentence(word):
    return f"see {word} here"


def letters(text):
    return text and "".join(filter(str.isalnum, text))


@pytest.fixture(scope="module")
def archive(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("spellings"), LIGHT, services) as site:
        yield site


@pytest.fixture(scope="module")
def shelves(archive):
    with archive.engine().client() as client:
        thesaurus = Thesaurus.of(archive.settings)
        both = {kind: Shelf(client, kind, field, thesaurus) for kind, field in FIELDS.items()}
        for shelf in both.values():
            shelf.add([sentence(word) for group in ALIKE for word in group])
            shelf.add([case[1] for case in UNLIKE + MARKED])
        yield both
        client.indices.delete(index=[shelf.name for shelf in both.values()])


@pytest.fixture(scope="module")
def shelf(shelves):
    return shelves["passages"]


def test_documents_are_found_by_their_words_and_their_file_names(archive):
    for name in CASES:
        archive.write(name, (SUPPORT / "cases" / name).read_bytes())
    archive.write(DECOMPOSED, "Es war nichts zu sehen.")
    archive.ingest()
    searcher = Searcher(archive.settings, archive.store, archive.engine())

    def found(typed):
        request = SearchRequest(q=typed, mode="keyword", thesaurus=False)
        return [path for hit in searcher.matches(request, OWNER) for path in hit["paths"]]

    wanted = {typed: [name] for name, queries in CASES.items() for typed in queries.split(", ")}
    wanted |= {"Zürich": [DECOMPOSED], "Gelände": [DECOMPOSED], "KB 12/7": []}
    wanted |= {"title:Steinbruch": ["BerichtSteinbruchNord2003-v2.txt"]}
    assert {typed: found(typed) for typed in wanted} == wanted


def test_each_spelling_finds_and_marks_the_others_alone_and_in_a_phrase(shelf):
    missed = []
    for group in ALIKE:
        for typed, printed in ((a, b) for a in group for b in group if a != b):
            text = sentence(printed)
            for query, marked in ((typed, printed), (f'"{sentence(typed)}"', text)):
                if letters(marks := shelf.marks(query, text)) != letters(marked):
                    missed.append((query, printed, marks))
    assert not missed, "\n".join(map(repr, missed))


def test_what_only_looks_alike_is_not_found(shelf):
    assert [case for case in UNLIKE if shelf.marks(*case, synonyms=True) is not None] == []


@pytest.mark.parametrize("kind", FIELDS)
def test_the_found_word_alone_is_marked(shelves, kind):
    """Pages are marked from stored offsets, and items by reading them again."""
    shelf = shelves[kind]
    found = [(typed, text, shelf.marks(typed, text, synonyms=True)) for typed, text, _ in MARKED]
    assert not set(found) - set(MARKED)


PIECES = st.sampled_from(
    ["Sand", "stein", "KB", "As", "0", "12", "250", "³", "₂", "ß", "s", "œ", *"-'’., \n\xad\u0308"]
)


@given(st.lists(st.lists(PIECES, min_size=1, max_size=12).map("".join), min_size=20, max_size=20))
def test_the_engine_takes_any_mixture_of_joints(shelf, texts):
    lines = [line for text in texts for line in ({"index": {}}, {shelf.field: [text, text]})]
    assert not shelf.client.bulk(body=lines, index=shelf.name)["errors"]


def test_the_engine_takes_endless_words(shelf):
    texts = [piece * 33_000 for piece in ("a", "7", "a-", "A.", " 000", "aB", "\u0308", "As ")]
    lines = [line for text in texts for line in ({"index": {}}, {shelf.field: text})]
    assert not shelf.client.bulk(body=lines, index=shelf.name)["errors"]
