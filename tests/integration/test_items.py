"""A plugin's items, and a plugin's own text vectors, with no other code touched."""

import csv
import io
import re

import pytest
from support.setups import LIGHT, PLUGINS

from benchmarks.site import Site, wait_for
from outcrop.access.viewers import OWNER
from outcrop.store.access import accounts
from outcrop.store.state import NAME

SETTINGS = f'plugins = ["{PLUGINS / "samples.py"}", "{PLUGINS / "rocks.py"}"]\n' + LIGHT.replace(
    "embeddings]\nenabled = false", "embeddings]"
)


@pytest.fixture(scope="module")
def sampled(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("sampled"), SETTINGS, services) as site:
        site.write("rigi.txt", "Sample A: marl at 3 m near 8.5/47.0\fSample B: clay at 7.5 m")
        site.write("secret/x.txt", "The site was dug twice.\nSample C: sand at 1 m near 7.0/46.0")
        site.write("pit.txt", "The pit has yielded clay for bricks since the war.")
        site.run("access", "folder", "secret", "restricted")
        site.tokens = {}
        for role in ("reader", "admin"):
            accounts.add(site.store, OWNER, role, role, [], "correct horse")
            site.tokens[role] = f"Bearer {accounts.new_token(site.store, OWNER, role)}"
        site.web.headers["Authorization"] = site.tokens["admin"]
        site.serve()
        wait_for(lambda: len(site.paths()) == 3)
        site.await_enrichers()
        yield site


def found(site, **parameters):
    return site.get("/api/items/samples", **parameters).json()["hits"]


def names(site, **parameters):
    return "".join(sorted(hit["name"] for hit in found(site, **parameters)))


def test_items_are_found_by_words_vector_type_and_area(sampled):
    assert names(sampled) == "ABC"
    assert names(sampled, q="sample 7.5") == names(sampled, q="loam") == "B"
    assert names(sampled, type="sand") == "C"
    assert names(sampled, bbox="8,46.5,9,47.5") == "A"
    assert sampled.paths(field="samples:marl") == ["rigi.txt"]
    gallery = sampled.get("/items/samples").text
    assert "3 samples" in gallery
    assert ".jpg" not in gallery
    document = sampled.get(f"/api/documents/{sampled.hit('marl')['id']}").json()
    assert [(one["page"], one["depth_m"]) for one in document["samples"]] == [(1, 3), (2, 7.5)]


def test_items_are_exported_under_their_documents_rule(sampled):
    def exported(role, ending):
        address = f"{sampled.address}/api/items/samples/export.{ending}"
        return sampled.web.get(address, headers={"Authorization": sampled.tokens[role]})

    rows = csv.DictReader(io.StringIO(exported("reader", "csv").content.decode("utf-8-sig")))
    assert sorted((row["name"], row["depth_m"]) for row in rows) == [("A", "3.0"), ("B", "7.5")]
    features = exported("admin", "geojson").json()["features"]
    places = {one["properties"]["name"]: one["geometry"] for one in features}
    assert (places["B"], places["C"]["coordinates"]) == (None, [7, 46])


def test_an_item_is_corrected_and_the_correction_undone(sampled):
    document = sampled.hit("marl")["id"]
    changes = {"0:type": "shale", "0:depth_m": "3,5"}
    assert sampled.post("/review/samples", document=document, page=1, **changes).ok
    (item,) = found(sampled, type="shale")
    assert (item["name"], item["depth_m"], item["has_vector"]) == ("A", 3.5, True)
    undo = re.search(r'action="([^"]*/undo[^"]*)"', sampled.get(f"/documents/{document}").text)
    assert sampled.post(undo[1]).ok
    assert names(sampled, type="marl") == "A"


def test_a_plugin_in_place_of_embeddings_encodes_the_queries(sampled):
    assert sampled.paths("loam") == []
    assert sampled.paths("loam", mode="semantic") == ["pit.txt"]


def test_a_rename_or_a_new_rule_writes_no_vector_again(sampled):
    def writes():
        with sampled.engine().client() as client:
            indices = client.indices.stats(index=f"outcrop-{NAME.get(sampled.store)}-*")["indices"]
        return {
            name.rpartition("-")[2]: stats["primaries"]["indexing"]["index_total"]
            for name, stats in indices.items()
        }

    before = writes()
    (sampled.folder / "secret/x.txt").rename(sampled.folder / "secret/y.txt")
    wait_for(lambda: sampled.paths("dug") == ["secret/y.txt"])
    sampled.run("access", "folder", "secret", "groups: legal")
    wait_for(lambda: sampled.hit("dug")["access"] == "groups")
    after = writes()
    assert all(before[kind] for kind in ("passages", "summaries", "samples"))
    assert [kind for kind in after if after[kind] != before[kind]] == ["documents"]
