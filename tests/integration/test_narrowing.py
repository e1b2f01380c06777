"""Counts, offered filters, suggestions and figures, on an archive of seeded labels."""

import random
from urllib.parse import parse_qsl, urlsplit

import lxml.html
import pytest
from support.setups import PLUGINS, QUICK

from benchmarks.site import MODELS, Site, wait_for, without
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts

SETTINGS = f'plugins = ["{PLUGINS / "labelled.py"}", "{PLUGINS / "stated.py"}"]\n{QUICK}' + without(
    *(name for name in MODELS if name != "ages")
)
TOPICS = ["Hydrogeology", "Karst", "karst", "own/Karst", "own/Caves & <pits>"]
AGES = ["Oxfordian", "Jurassic", "Cretaceous", "Aptian", "Triassic", "Miocene"]
ROCKS = ["gravel", "Kies", "ghiaia", "loess", "a loss", "marl"]
TEXTS = {
    "thun.txt": "Title: Moraines above Thun\nAuthor: Morand, A.\nSite: Morges 6.5 46.5 1 name\n"
    "moraine morphology",
    "isa.txt": "Title: Copper\nSite: Isa 139.5 -20.7 1 name\nmoraine Mörtel\n"
    + "Figure: map 10 \n" * 150,
    "far.txt": "Title: Far\nFigure: geological_profile 12 \nFigure: table 90 A cross-section's data\n"
    "Figure: geological_profile 22 \nFigure: map 80 ",
}
HIDDEN = " ".join(f"mora{a}{b}" for a in "abcdefgh" for b in "abcdefgh") + " morphology"


def seeded_text(number):
    chance = random.Random(number)
    lines = [f"Topic: {topic}" for topic in chance.sample(TOPICS, 2)]
    lines += [
        f"Author: {chance.choice(['Meier', 'MEIER'])}",
        f"Year: {chance.randrange(1930, 2000)}",
    ]
    lines += [f"Rig: R{number}-{rig}" for rig in range(3)]
    ages = " and in the ".join(chance.sample(AGES, 2))
    return "\n".join([*lines, f"We found {ROCKS[number % 6]} in the {ages} of this valley."])


@pytest.fixture(scope="module")
def labelled(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("labelled"), SETTINGS, services) as site:
        texts = TEXTS | {f"seeded/{n}.txt": seeded_text(n) for n in range(12)}
        for n in range(3):
            names = f"Title: Mora {n}\nAuthor: Morab\nSite: Morat 7 47 1 name"
            texts[f"secret/{n}.txt"] = f"{names}\n{HIDDEN}\nFigure: map 0 "
        for name, text in texts.items():
            site.write(name, text)
        site.run("access", "folder", "secret", "restricted")
        site.tokens = {}
        for role in ("admin", "reader"):
            accounts.add(site.store, OWNER, role, role, [], "correct horse")
            site.tokens[role] = f"Bearer {accounts.new_token(site.store, OWNER, role)}"
        site.web.headers["Authorization"] = site.tokens["reader"]
        site.serve()
        site.await_search()
        wait_for(lambda: len(site.paths()) == len(texts) - 3)
        site.await_enrichers()
        yield site


def counted_links(site, address):
    """Each link that shows a count, with that count."""
    page = lxml.html.fromstring(site.get(address).text)
    links = {
        a.get("href"): a.find_class("count")[0].text
        for a in page.xpath("//a[@href][*[@class='count']]")
    }
    for bar in page.xpath("//ol[@class='columns']//a"):
        links[bar.get("href")] = bar.get("title").split()[-2]
    return {link: int(count) for link, count in links.items()}


@pytest.mark.parametrize("start", ["/?age=Jura+supérieur", "/?year=1943..1987&topic=hydrogeology"])
def test_each_count_is_what_its_link_gives(labelled, start):
    address, chance, followed = start, random.Random(0), set()
    for _ in range(2):
        links = counted_links(labelled, address)
        for link, count in links.items():
            assert labelled.get(f"/api/search{link[1:]}&size=0").json()["total"] == count, link
            followed.add(parse_qsl(urlsplit(link).query)[-1][0])
        address = chance.choice([link for link, count in links.items() if count > 1])
    assert followed >= {"topic", "age", "year", "author", "field"}


def test_a_chosen_filter_shows_no_count_and_its_link_removes_it(labelled):
    page = lxml.html.fromstring(labelled.get("/", age="Jurassique").text)
    (chosen,) = page.xpath("//section[@data-facet='age']//a[@aria-current]")
    assert (chosen.get("href"), chosen.find_class("count")) == ("/", [])


def test_an_offer_narrows_the_search_and_is_then_gone(labelled):
    def offered(address):
        page = lxml.html.fromstring(labelled.get(address).text)
        return {a.text_content(): a.get("href") for a in page.xpath("//div[@class='offers']//a")}

    first = offered("/?q=valley+OR+gravel+OR+Jurassic")
    assert list(first) == ["+ Jurassic", "+ Names gravel"]
    assert list(offered(first["+ Names gravel"])) == ["+ Jurassic"]
    assert labelled.search("Kies")["offers"][0]["value"] == "gravel"
    assert labelled.paths(lithology="gravier") == [f"seeded/{n}.txt" for n in (0, 1, 2, 6, 7, 8)]
    assert labelled.paths(lithology="loess") == ["seeded/3.txt", "seeded/9.txt"]


def test_a_search_by_place(labelled):
    assert (
        labelled.paths(near="Queensland")
        == labelled.paths(near="54K 344000 7710000")
        == ["isa.txt"]
    )
    assert labelled.paths(near="Schweiz") == labelled.paths(near="528000 150000") == ["thun.txt"]
    assert labelled.paths(near="France") == labelled.paths(near="Fiji") == []


def test_the_map_tells_nothing_of_a_hidden_document(labelled):
    def ask(role, path, **parameters):
        headers = {"Authorization": labelled.tokens[role]}
        return labelled.web.get(labelled.address + path, params=parameters, headers=headers)

    ids = [point[0] for point in ask("admin", "/api/map").json()["points"]]
    for role, count in (("admin", 5), ("reader", 2)):
        assert len(ask(role, "/api/footprints", id=ids).json()["features"]) == count
        assert sum(ask(role, f"/hits/{one}").ok for one in ids) == count


def test_suggestions_are_those_of_an_archive_without_the_hidden_documents(labelled):
    found = labelled.get("/api/suggest", q="mor").json()["suggestions"]
    assert [(one["kind"], one["text"]) for one in found] == [
        *(("word", word) for word in ("moraine", "Moraines", "Morand", "Morges", "morphology")),
        ("title", "Moraines above Thun"),
        ("author", "Morand, A."),
        ("site", "Morges"),
    ]
    assert labelled.paths(near=found[-1]["value"], radius=1) == ["thun.txt"]
    headers = {"Authorization": labelled.tokens["admin"]}
    assert (
        "Morab" in labelled.web.get(f"{labelled.address}/api/suggest?q=mor", headers=headers).text
    )
    assert (
        labelled.get("/api/suggest", q="marl moert").json()["suggestions"][0]["value"]
        == "marl Mörtel"
    )


@pytest.mark.parametrize("typed", ["", "m", "* OR (", '"mor', "title:mor*", "a " * 900, "½²³ ́x"])
def test_any_text_gets_suggestions_or_none(labelled, typed):
    assert "suggestions" in labelled.get("/api/suggest", q=typed).json()


def figures(site, **parameters):
    return site.get("/api/figures", size=200, **parameters).json()


def test_no_filter_or_cap_changes_which_figures_fit(labelled):
    whole, far = figures(labelled, q="angle 0"), labelled.hit("Far")["id"]
    assert whole["facets"]["type"] == [
        {"value": "map", "count": 150},
        {"value": "geological_profile", "count": 1},
    ]
    own = [hit["id"] for hit in whole["hits"] if hit["document"] == far]
    assert [hit["id"] for hit in figures(labelled, q="angle 0", document=far)["hits"]] == own
    assert figures(labelled, q="a birthday cake")["total"] == 0


def test_a_figure_type_is_found_by_its_names_and_comes_first(labelled):
    types = [hit["type"] for hit in figures(labelled, q="cross-section")["hits"]]
    assert types == ["geological_profile", "geological_profile", "table"]
    assert figures(labelled, q="Karten")["total"] == 151
    assert [hit["type"] for hit in figures(labelled, q="carte 85")["hits"]] == ["map", "table"]


def test_more_like_this_shows_the_figure_it_began_from(labelled):
    first = figures(labelled, type="table")["hits"][0]
    alike = figures(labelled, like=first["id"])
    assert (alike["like"], alike["total"]) == (first, 1)
    assert "A cross-section&#39;s data" in labelled.get("/figures", like=first["id"]).text
