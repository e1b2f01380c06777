"""Queries as geologists type them, on the real engine and the real text model."""

import csv
import io
import json
import re

import geopandas
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.setups import QUICK

from benchmarks.site import Site, wait_for, without
from outcrop.store.archive.corrections import history
from outcrop.text.concepts import concepts
from search.showing.links import snippet_path

WATER = "The water table stands 17.4 m below the floor."
HEAD = "Hollow Oak quarry, report on the Hollow Oak quarry\n"
FILLER = "The faces are kept low, and the benches are swept weekly. " * 6
QUARRY = [
    f"{HEAD}This report describes the Hollow Oak quarry.",
    f"{HEAD}It was opened in 1923 for basalt or dolerite. {FILLER}"
    "It was closed because of dust and noise from explosions, after complaints by residents.",
    f"{HEAD}{FILLER}{WATER} {FILLER}",
]
TEXTS = {
    "quarry.txt": "\f".join(QUARRY),
    "bed.txt": "Sapropel here. Beds " + " ".join(map(str, range(100, 145))) + ". Sapropel again.",
    "zurich.txt": "Sondierbohrungen in Zürich\nDie Sondierbohrung KB-12/87 traf in der Tiefe auf Mergel.",
    "decoy.txt": "Lists of samples\nKB 87 gave 12 samples of sandstone, and the ratio 86Sr/87Sr is unknown.",
    "marne.txt": "Les marnes du Jura\nLes couches de marne sont imperméables et glissent sur le calcaire.",
    "permit.txt": "Gold in quartz veins\nPermit EPM 4757 covers gold in quartz. The 87Sr/86Sr ratio is high.",
    "apart.txt": "Notes from the field\nWe saw gypsum near the road.\fLater there was anhydrite too.",
    "together.txt": "Notes from the field\nWe saw gypsum and anhydrite.\fLater there was a road near.",
    "hostile.txt": '=HYPERLINK("x") <script>alert(1)</script> here\nObsidian <b>flows</b> & ash',
} | {
    f"bulk/{n}.txt": f"Drilling record {n}\nHole {n} met {'clay ' * (n % 5)}and tuff."
    for n in range(23)
}
CATALOGUE = """file,author,year,west,south,east,north
zurich.txt,"Meier, Hans",1987,8.5,47.3,8.6,47.4
marne.txt,"Favre, A.",1965,5.9,45.8,10.5,47.8
permit.txt,Mount Mines,1991,179,-18,-179,-16
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory, services):
    with Site(
        tmp_path_factory.mktemp("library"), QUICK + without("ocr", "figures", "places"), services
    ) as site:
        for name, text in TEXTS.items():
            site.write(name, text)
        (site.root / "catalogue.csv").write_text(CATALOGUE)
        site.run("catalogue", "import", "catalogue.csv")
        site.serve()
        wait_for(lambda: len(site.paths()) == len(TEXTS))
        site.await_enrichers()
        yield site


def ranking(site, query, **parameters):
    return [hit["paths"][0] for hit in site.search(query, **parameters)["hits"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Zurich", "zurich"), ("Zuerich", "zurich"), ("ZÜRICH", "zurich"), ("Bohrung Tiefe", "zurich"),
        ("imperméable couche", "marne"), ("vein", "permit"), ("marl", "marne zurich"),
        ('"quartz veins"', "permit"), ('"veins quartz"', ""), ('"permit gold"~4', "permit"),
        ("gold AND (ratio OR gypsum)", "permit"), ("ratio NOT gold", "decoy"), ("ratio -gold", "decoy"),
        ("sondier*", "zurich"), ("anhidrite~", "apart together"), ("KB-12/87", "zurich"),
        ("EPM 4757", "permit"), ("EPM4757", "permit"), ("87Sr/86Sr", "permit"),
        ("author:Meier", "zurich"), ('author:"Hans Meier"', "zurich"), ("title:gold", "permit"),
        ("year:1960..1990", "marne zurich"), ("gold (", "permit"), ('"gold', "permit"),
    ],
)  # fmt: skip
def test_keywords(library, query, expected):
    assert library.paths(query) == [f"{name}.txt" for name in expected.split()]


def test_clauses_bind_in_hybrid_mode_and_an_identifier_comes_first(library):
    assert "permit.txt" not in ranking(library, "precious metal in veins NOT gold")
    assert ranking(library, "layers of marl year:1965") == ["marne.txt"]
    assert ranking(library, "samples of sandstone KB-12/87")[0] == "zurich.txt"


def test_words_on_one_page_rank_above_words_on_two(library):
    assert ranking(library, "gypsum anhydrite", mode="keyword") == ["together.txt", "apart.txt"]


def test_the_thesaurus_shows_what_it_adds_and_takes_the_admins_files(library):
    assert "Mergel" in library.search("marl")["synonyms"]["marl"]
    assert library.paths("marl", thesaurus="false") == []
    (library.data / "thesauri").mkdir()
    (library.data / "thesauri/own.csv").write_text("Obsidian;Vulkanglas\n")
    (library.data / "thesauri/own.ttl").write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:a> s:prefLabel "obsidian"@en ; s:altLabel "Lavaglas"@de .'
    )
    assert library.paths("Vulkanglas") == library.paths("Lavaglas") == ["hostile.txt"]


def test_a_misspelling_gets_a_suggestion(library):
    assert library.search("anhydirte")["suggestion"] == "anhydrite"


def test_areas_rank_a_site_above_a_national_map_and_cross_the_date_line(library):
    assert ranking(library, "", bbox="8.4,47.2,8.7,47.5") == ["zurich.txt", "marne.txt"]
    assert (
        library.paths(bbox="-179.5,-17.5,-179.2,-17")
        == library.paths(bbox="178,-20,-178,-10")
        == ["permit.txt"]
    )
    assert library.paths(bbox="0,-18,10,-16") == []
    polygon = {"type": "Polygon", "coordinates": [[[6, 46], [7, 46], [7, 47], [6, 46]]]}
    page = library.web.post(
        f"{library.address}/area", files={"file": ("a.geojson", json.dumps(polygon))}
    )
    assert library.paths(area=page.url.partition("area=")[2]) == ["marne.txt"]


@pytest.mark.parametrize("mode", ["hybrid", "keyword", "semantic"])
def test_pages_facets_and_exports_agree(library, mode):
    asked = {"q": "a drilling record of a hole that met clay and tuff", "mode": mode}
    whole = library.get("/api/search", **asked, size=200).json()
    ids = [hit["id"] for hit in whole["hits"]]
    pages = (
        library.get("/api/search", **asked, size=7, offset=n).json()
        for n in range(0, len(ids) + 7, 7)
    )
    assert [hit["id"] for page in pages for hit in page["hits"]] == ids
    assert len(set(ids)) == whole["total"] > 14
    assert [match["id"] for match in library.get("/api/export.json", **asked).json()] == ids
    for facet in ("folder", "language", "topic"):
        for entry in whole["facets"][facet]:
            assert (
                library.get("/api/search", **asked, **{facet: entry["value"]}).json()["total"]
                == entry["count"]
            )


def answer(site, question):
    hit = site.search(question)["hits"][0]
    assert hit["paths"] == ["quarry.txt"]
    return hit["pages"][0]


@pytest.mark.parametrize(
    ("question", "page", "shown"),
    [
        ("How deep is the water table at the Hollow Oak quarry?", 3, "17.4 m"),
        ("Wie tief liegt der Grundwasserspiegel im Steinbruch Hollow Oak?", 3, "17.4 m"),
        ("Pourquoi la carrière de Hollow Oak a-t-elle été fermée ?", 2, "dust"),
        ("Quando è stata aperta la cava di Hollow Oak?", 2, "1923"),
    ],
)
def test_the_snippet_is_the_sentence_that_answers(library, question, page, shown):
    best = answer(library, question)
    start, end = best["span"]
    assert best["number"] == page
    assert shown in best["snippet"]
    assert shown in QUARRY[page - 1][start:end]


def test_a_hit_opens_with_its_sentence_marked_and_exports_carry_it(library):
    question = "Wie tief liegt der Grundwasserspiegel im Steinbruch Hollow Oak?"
    results = lxml.html.fromstring(library.get("/", q=question).text)
    address = results.xpath("//li[@data-hit]//h2/a/@href")[0]
    opened = lxml.html.fromstring(library.get(address).text)
    assert [mark.text.strip() for mark in opened.xpath("//pre/mark")] == [WATER]
    row = next(csv.DictReader(io.StringIO(library.get("/api/export.csv", q=question).text)))
    assert (row["page"], row["page_url"]) == ("3", library.address + address)
    assert WATER in row["snippet"]


def test_a_hit_by_meaning_alone_opens_at_its_passage(library):
    (hit, *_) = library.search(
        "a stone pit that was shut when blasting annoyed the neighbours", mode="semantic"
    )["hits"]
    page = library.get(snippet_path(hit["id"], hit["pages"][0], q="qqzz")).text
    assert "<mark>" in page
    assert "No page has these words" not in page


def test_two_sentences_of_one_page_repeat_no_words(library):
    snippet = library.hit("sapropel")["pages"][0]["snippet"]
    numbers = re.findall(r"\d+", snippet)
    assert snippet.count("<mark>") == 2
    assert len(numbers) == len(set(numbers))
    assert library.hit("record 21")["pages"][0]["snippet"].count("tuff") == 1


@pytest.mark.parametrize("count", [12, 24, 48, 100])
def test_a_long_query_of_words_with_many_synonyms_is_answered(library, count):
    rich = sorted(concepts(), key=lambda concept: -len(concept.forms))
    words = [concept.term for concept in rich if concept.term.isalpha()][:count]
    assert library.get("/api/search", q=" ".join(words)).status_code == 200


def test_small_words_are_never_marked(library):
    (hit,) = library.search("title:quarry foré OR l'or OR basalt", mode="keyword")["hits"]
    page = library.get(f"/documents/{hit['id']}", page=2, q="foré OR l'or OR basalt").text
    marks = re.findall("<mark>(.*?)</mark>", page + str(hit["pages"]))
    assert {mark.lower() for mark in marks} == {"basalt"}


@pytest.mark.parametrize("query", ["anhyd*", "anhidrite~", '"gypsum anhydrite"~2'])
def test_a_snippet_marks_what_only_the_engine_can_find(library, query):
    assert "anhydrite</mark>" in library.hit(query)["pages"][0]["snippet"]


@pytest.mark.parametrize(
    "question", ["Who won the tennis final in Paris?", "Rezept für Apfelkuchen"]
)
def test_another_subject_finds_nothing(library, question):
    assert library.search(question)["total"] == 0


def test_exports_open_in_other_programs(library, tmp_path):
    for ending in ("geojson", "gpkg"):
        (tmp_path / f"all.{ending}").write_bytes(library.get(f"/api/export.{ending}").content)
        frame = geopandas.read_file(tmp_path / f"all.{ending}")
        assert (len(frame), frame.geometry.notna().sum()) == (len(TEXTS), 3)
    assert "author = {Meier, Hans}" in library.get("/api/export.bib", q="author:Meier").text


def test_text_from_files_stays_text(library):
    for path in ("/", f"/documents/{library.hit('obsidian')['id']}"):
        page = library.get(path, q="obsidian").text
        assert "<script>alert" not in page
        assert "<b>flows" not in page
    library.post(f"/documents/{library.hit('obsidian')['id']}/corrections", title="=1+1")
    rows = csv.DictReader(
        io.StringIO(library.get("/api/export.csv", q="obsidian", mode="keyword").text)
    )
    assert next(rows)["title"] == "'=1+1"


def test_bad_parameters_name_their_cause(library):
    for parameters in (
        {"bbox": "1,2,3"},
        {"size": "-1"},
        {"year": "x"},
        {"age": "Tuesday"},
        {"near": "Qqzz"},
    ):
        response = library.get("/api/search", **parameters)
        assert (response.status_code, set(response.json())) == (400, {"cause", "remedy"})


PIECES = st.sampled_from(
    [*'()"*~-+:\\/[]{}^!', " ", "AND", "OR", "NOT", "title:", "year:", "gold", "12", "é"]
)


@given(st.lists(PIECES, max_size=12).map("".join))
def test_no_query_is_an_error(library, query):
    assert library.get("/api/search", q=query, mode="keyword").status_code == 200


def test_correcting_all_matches_and_undoing_it(library):
    page = library.get("/corrections", folder="bulk").text
    seal = page.partition('name="seal" value="')[2].partition('"')[0]
    assert library.post("/corrections?folder=bulk", seal="stale", date="1950").status_code == 400
    form = {"seal": seal, "date": "3 mai 1950", "place": "Bern", "authors": "Rig crew"}
    page = library.post("/corrections?folder=bulk", **form).text
    confirmed = page.partition('name="confirmed" value="')[2].partition('"')[0]
    library.post("/corrections?folder=bulk", confirmed=confirmed, **form)
    assert len(library.paths("year:1950 author:crew", near="Bern")) == 23
    library.post(f"/corrections/{history(library.store)[0].key}/undo")
    assert library.paths("year:1950") == []


def test_evaluate_search_scores_a_set_through_the_index(library, tmp_path):
    def lines(entries):
        return "".join(
            json.dumps({"_id": key, "text": text}) + "\n" for key, text in entries.items()
        )

    (tmp_path / "corpus.jsonl").write_text(
        lines({key: TEXTS[key] for key in ("marne.txt", "permit.txt")})
    )
    (tmp_path / "queries.jsonl").write_text(
        lines({"right": "Gold in Quarzadern", "wrong": '"quartz veins"'})
    )
    (tmp_path / "qrels.tsv").write_text(
        "query-id\tcorpus-id\tscore\nright\tpermit.txt\t1\nwrong\tmarne.txt\t1\n"
    )
    assert library.json("evaluate", "search", tmp_path)["by_query"] == {"right": 1.0, "wrong": 0.0}
