"""A data folder of store format 1 under today's Outcrop, with the whole chain."""

from support.released import as_released, unpack

from benchmarks.site import Site, wait_for
from ingest.samples import write_scan
from mappings.definition import generation_as
from outcrop.model.items import overlap

TEXT_PAGES = 5
"""Those of its text files, which have a new reader and so pass every step again."""


def essentials(hits):
    """Without scores and snippets, which follow today's ranking."""
    return {
        hit["id"]: (heading(hit), [page["number"] for page in hit["pages"][:1]], of_plugins(hit))
        for hit in hits
    }


def are_due(hits):
    """The first, and those with the words. Of those that were merely near, fewer match today."""
    return hits[:1] + [hit for hit in hits if not hit["pages"] or "<mark>" in str(hit["pages"])]


def heading(hit):
    """Titles are found anew, and now keep their subtitle."""
    return hit["title"].partition(", ")[0]


def of_plugins(hit):
    return {
        name: own for name, own in hit["fields"].items() if name not in ("commodities", "permits")
    }


def test_it_serves_the_same_reads_no_scan_again_and_goes_on(tmp_path, services):
    with Site(tmp_path, "", services) as site:
        served = unpack(tmp_path)
        plugin = site.data / "renamed.py"
        assert "--moved" in site.ingest(code=2).stderr
        site.run("ingest", site.folder, "--moved", code=1)  # one of its files is damaged
        plugin.write_text(plugin.read_text().replace("CountsPages", "Length"))
        site.web.headers["Authorization"] = f"Bearer {served['tokens']['chief']}"
        site.serve()
        site.await_search()
        read = site.steps()["ocr"]
        assert (read, site.status()["queue"]) == (served["steps"]["ocr"] + TEXT_PAGES, 0)
        assert "summaries" in generation_as(site.store, "live").kinds

        for query, then in served["searches"].items():
            now = essentials(site.search(query)["hits"])
            due = essentials(are_due(then["hits"]))
            assert {key: now.get(key) for key in due} == due, query
        figures = as_released(site.get("/api/figures").json(), served["figures"])
        for now, then in zip(figures["hits"], served["figures"]["hits"]):
            now["title"] = heading(now)
            if then["type"] == "table":  # its cells now give its box
                assert overlap(now.pop("box"), then.pop("box")) > 0.8
        assert figures == served["figures"]

        write_scan(site.folder / "new.png", ["Gold in quartz veins\nAssays of copper ore in KB-77"])
        site.hit("KB-77", 200)
        site.await_enrichers()
        hit = site.hit("KB-77")
        assert hit["fields"]["boreholes"] == ["KB-77"]
        assert "projects:ore" in hit["other_topics"]
        wait_for(lambda: site.steps()["ocr"] == read + 1)
