"""Filters only take matches away, and no match is lost to the depth of a search."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.setups import PLUGINS, QUICK

from benchmarks.site import MODELS, Site, wait_for, without
from outcrop.access.viewers import OWNER
from search.query.request import SearchRequest
from search.ranking import matching, meaning, scope, words
from search.searcher import Searcher

SETTINGS = f"plugins = {[str(PLUGINS / f'{n}.py') for n in ('labelled', 'stated', 'angles')]}\n"
SETTINGS += QUICK + without(*(name for name in MODELS if name != "embeddings"))
SHALLOW, LONG_PAGES = 6, 30
"""A search goes only so deep at first, so that one report fills it as it does in a large archive."""


def seeded(number):
    chance = random.Random(number)
    return {
        "angle": 3 + 2 * number,
        "year": chance.choice([1955, 1965, 1975]),
        "topic": chance.choice(["Karst", "Hydrogeology"]),
        "lon": chance.randrange(10),
        "rock": chance.choice(["gravel", "marl", "tuff"]),
    }


FACTS = {f"{n}.txt": seeded(n) for n in range(40)}
FACTS["long.txt"] = seeded(0) | {"angle": 0, "year": 2001}


def text(name):
    fact = FACTS[name]
    page = f"The beds of {fact['rock']} in the valley dip at {fact['angle']}° to the north."
    head = f"Year: {fact['year']}\nTopic: {fact['topic']}\nSite: A {fact['lon']} 45 1 name\n"
    return head + "\f".join([page] * (LONG_PAGES if name == "long.txt" else 1))


@pytest.fixture(scope="module")
def dipping(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("dipping"), SETTINGS, services) as site:
        for name in FACTS:
            site.write(name, text(name))
        site.serve()
        wait_for(lambda: len(site.paths()) == len(FACTS))
        site.await_enrichers()
        searcher = Searcher(site.settings, site.store, site.engine())
        with pytest.MonkeyPatch.context() as patch:
            for module, name in [(meaning, "DEPTH"), (words, "DOCUMENTS"), (matching, "ORDERED")]:
                patch.setattr(module, name, SHALLOW)
            yield lambda **asked: searcher.search(SearchRequest(size=50, **asked), OWNER)


def names(result):
    assert result["total"] == len(result["hits"])
    return {hit["paths"][0] for hit in result["hits"]}


FILTERS = [
    ({"year": "1965"}, lambda fact: fact["year"] == 1965),
    ({"topic": ["Karst"]}, lambda fact: fact["topic"] == "Karst"),
    ({"bbox": "-0.5,44,2.5,46"}, lambda fact: fact["lon"] <= 2),
    ({"lithology": ["marl"]}, lambda fact: fact["rock"] == "marl"),
]
QUERIES = st.builds(
    "{} at {}°".format,
    st.sampled_from(["slope", "gravel", "Mergel", '"beds of tuff" slope', "-marl slope"]),
    st.integers(0, 130),
)


@given(
    QUERIES,
    st.sampled_from(["hybrid", "semantic", "keyword"]),
    st.sets(st.sampled_from(range(len(FILTERS))), min_size=1, max_size=2),
)
def test_the_results_are_the_matches_that_pass_the_filters(dipping, query, mode, chosen):
    parameters = {name: one for place in chosen for name, one in FILTERS[place][0].items()}
    whole = names(dipping(q=query, mode=mode))
    passing = {name for name in whole if all(FILTERS[place][1](FACTS[name]) for place in chosen)}
    assert names(dipping(q=query, mode=mode, **parameters)) == passing


@pytest.mark.parametrize("angle", [0, 40, 80])
def test_every_near_document_matches_however_many_there_are(dipping, angle):
    def cosine(name):
        return math.cos(math.radians(FACTS[name]["angle"] - angle))

    found = names(dipping(q=f"slope at {angle}°", mode="semantic"))
    assert found == {name for name in FACTS if cosine(name) >= 0.85}
    assert len(found) > 2 * SHALLOW


def test_a_year_in_the_query_is_the_same_filter(dipping):
    typed, chosen = dipping(q="slope at 0° year:1965"), dipping(q="slope at 0°", year="1965")
    assert names(typed) == names(chosen) != set()


def test_a_count_is_what_its_filter_gives(dipping):
    for entry in dipping(q="slope at 20°")["facets"]["year"]:
        assert dipping(q="slope at 20°", year=str(entry["value"]))["total"] == entry["count"]


def test_a_broad_scope_gives_what_a_narrow_one_does(dipping, monkeypatch):
    narrow = names(dipping(q='"beds of tuff" slope at 10°'))
    monkeypatch.setattr(scope, "NARROW", 1)
    assert names(dipping(q='"beds of tuff" slope at 10°')) == narrow != set()
