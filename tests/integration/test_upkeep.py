"""The commands that mend an archive: retry, doctor, --moved and purge --missing."""

from support.setups import LIGHT, PLUGINS

FLAKY = f'plugins = ["{PLUGINS / "faults.py"}"]\n{LIGHT}'


def test_retry_reads_only_the_pages_that_failed(site):
    site.configure(FLAKY)
    (outage := site.root / "outage").touch()
    for name in "ab":
        site.write(f"{name}.txt", f"Report {name}\fFAIL WHILE {outage}")
    assert "2 partial" in site.ingest(code=1).stdout
    outage.unlink()
    assert "Queued 1 documents" in site.run("retry", "a.txt").stdout
    site.ingest(code=None)
    assert [one["paths"] for one in site.json("status")["failures"]] == [["b.txt"]]
    site.run("retry")
    assert "2 ok" in site.ingest().stdout
    assert site.steps()["faults"] == 6


def test_a_moved_archive_a_doctor_and_a_share_that_is_gone_for_good(site):
    site.write("a.txt", "Marl")
    site.ingest()
    steps, link = site.steps(), site.json("search", "marl", "--mode", "keyword")["hits"][0]["id"]
    assert site.run("doctor").stdout.count("ok      ") == 3

    site.folder = site.folder.rename(site.root / "elsewhere")
    assert "FAILED  store: The watched folder" in site.run("doctor", code=1).stdout
    assert "--moved" in site.ingest(code=2).stderr
    site.run("ingest", site.folder, "--moved")
    assert site.json("search", "marl", "--mode", "keyword")["hits"][0]["id"] == link
    assert site.steps() == steps

    site.folder.rename(site.root / "unmounted")
    site.folder.mkdir()
    site.ingest(code=None)
    assert "Forgot 0 documents" in site.run("purge").stdout
    assert "Forgot 1 documents" in site.run("purge", "--missing").stdout
    site.ingest()
    assert site.json("search", "marl", "--mode", "keyword")["total"] == 0
