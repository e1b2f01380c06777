"""Plates and maps, through the commands and the index."""

import json

import pytest
from support.geofiles import BERN, LV95, image, world_file
from support.setups import LIGHT, PLUGINS

from ingest.indexing.projector import Projector
from outcrop.access.viewers import OWNER, Viewer
from outcrop.store.archive.corrections import correct
from search.query.request import SearchRequest
from search.searcher import Searcher

READER = Viewer("reader", "reader")


@pytest.fixture
def site(site):
    site.configure(f'plugins = ["{PLUGINS / "stated.py"}"]\n{LIGHT}')
    site.write("R7.txt", "Title: Dispute\nSite: Isa 139.5 -20.7 30 name")
    site.write("R7 Plate 1.txt", "Title: Soil samples")
    return site


def test_enrich_joins_plates_and_world_files(site):
    for name, content in {"png": image(), "pgw": world_file(), "prj": LV95}.items():
        site.write(f"R7 Plate 2.{name}", content)
    lines = site.run("enrich", site.folder, "--only", "stated").stdout.splitlines()
    plate, scan, report = map(json.loads, lines)
    assert (plate["title"], scan["title"]) == ("Dispute – Soil samples", "Dispute")
    assert plate["sources"]["places"] == "from its report R7.txt"
    assert plate["places"][0]["lon"] == report["places"][0]["lon"] == 139.5
    assert scan["places"][0]["basis"] == "file"
    assert scan["places"][0]["lon"] == pytest.approx(BERN[0], abs=1e-4)


def test_a_report_that_closes_leaves_no_trace_in_its_plate_while_the_index_is_behind(site):
    site.ingest()
    store, engine = site.store, site.engine()

    def seen(query=""):
        searcher, asked = (
            Searcher(site.settings, store, engine),
            SearchRequest(q=query, mode="keyword"),
        )
        hits = list(searcher.matches(asked, READER))
        assert searcher.locations(asked, READER)["precision_km"] == [
            hit["precision_km"] for hit in hits if hit["location"]
        ]
        return hits

    assert [(hit["site"], hit["basis"]) for hit in seen("dispute")] == [("Isa", "name")] * 2
    (report,) = (hit["part_of"] for hit in seen("soil"))
    correct(store, OWNER, [report], {"access": "restricted"})
    assert seen() == []
    Projector(store, engine).catch_up()
    assert [(hit["title"], hit["location"]) for hit in seen()] == [("Soil samples", None)]
    assert seen("dispute") == []
    assert "part_of" not in seen()[0]
