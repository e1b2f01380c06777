"""Records and sidecars in search and on the pages."""

from benchmarks.site import wait_for

PLAIN = "id,title\nA-101,Rutschung\nA-102,Quelle"


def test_records_sidecars_and_reports_in_the_browser(site):
    (site.root / "list.csv").write_text(PLAIN)
    site.run("catalogue", "import", "list.csv")
    site.serve()
    assert "without a scan" in site.run("search", "Quelle", "--mode", "keyword").stdout
    for path in ("", "/text", "?q=Quelle"):
        assert site.get(f"/documents/{site.hit('Quelle')['id']}{path}").ok
    record = site.hit("Rutschung")["id"]
    site.post(f"/documents/{record}/corrections", authors="Field party")
    site.write("A-101 text.txt", "Slip surface")
    plates = site.write("A-101 plates.txt", "Cross section")
    site.write("memo.txt.json", '{"title": "Own title", "access": "groups: legal"}')
    site.write("memo.txt", "Lawsuit")
    wait_for(lambda: site.paths("Rutschung") == ["A-101 plates.txt", "A-101 text.txt"])
    assert site.search("Rutschung", mode="keyword")["total"] == 2
    assert site.get("/", q="Rutschung", mode="keyword").text.count("<li data-hit") == 1
    page = site.get(f"/documents/{site.hit('slip')['id']}").text
    assert "A-101 plates.txt" in page
    assert "from list.csv" in page
    assert "Field party" in page.partition("<summary>History")[2]
    assert site.get(f"/api/documents/{record}").json()["paths"] == ["A-101 plates.txt"]
    assert (site.hit("lawsuit")["title"], site.hit("lawsuit")["access"]) == ("Own title", "groups")
    assert "memo.txt.json" not in site.paths()
    plates.rename(site.folder / "renamed.txt")
    wait_for(lambda: site.paths("Rutschung section") == ["renamed.txt"])
