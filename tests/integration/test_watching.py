"""What happens in a watched folder, with real processes and files."""

import fcntl
import os
import shutil
import time

import pytest
from support.setups import LIGHT, PLUGINS, TWO_WORKERS

from benchmarks.site import Site, wait_for
from outcrop.store.state import NAME

FAULTY = f'plugins = ["{PLUGINS / "faults.py"}"]\n'
REPORT = "Report 1874 on the {} quarry. The beds dip at 35 degrees and carry water below 12 m."


@pytest.fixture(scope="module")
def watched(tmp_path_factory, services):
    """It gets no events, as on a network share."""
    limits = (
        "[limits]\nstep_seconds = 5\nworker_megabytes = 700\npages = 3000\nfile_megabytes = 1\n"
    )
    settings = FAULTY + LIGHT.replace("[watch]\n", "[watch]\nevents = false\n") + limits
    with Site(tmp_path_factory.mktemp("watched"), settings, services | TWO_WORKERS) as site:
        site.write("anchor.txt", "This one stays.")
        site.serve()
        site.hit("stays")
        yield site


def document(site, query):
    return site.get(f"/api/documents/{site.hit(query)['id']}").json()


def waiting(site):
    return {entry["path"]: entry["reason"] for entry in site.status()["waiting"]}


def test_an_empty_growing_and_locked_file_ends_with_its_final_content(watched):
    path = watched.write("growing.txt", "")
    wait_for(lambda: waiting(watched).get("growing.txt") == "empty")
    path.write_text(REPORT.format("andesite"))
    first = watched.hit("andesite")["id"]
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        print("\fA second page on rhyolite.", file=file, flush=True)
        wait_for(lambda: "locked" in waiting(watched).get("growing.txt", ""))
        assert not watched.paths("rhyolite")
    assert watched.hit("rhyolite")["id"] == first


def test_moves_and_copies_need_no_new_enrichment(watched):
    path = watched.write("old/basalt.txt", "Basalt columns")
    first, steps = watched.hit("basalt")["id"], watched.steps()
    path.parent.rename(watched.folder / "new")
    shutil.copy2(watched.folder / "new/basalt.txt", watched.folder / "copy.txt")
    wait_for(lambda: watched.paths("columns") == ["copy.txt", "new/basalt.txt"])
    assert {"id": first, "paths": ["copy.txt", "new/basalt.txt"]} in watched.status()["duplicates"]
    (watched.folder / "new/basalt.txt").unlink()
    wait_for(lambda: watched.paths("columns") == ["copy.txt"])
    assert (watched.hit("columns")["id"], watched.steps()) == (first, steps)


def test_a_replaced_file_keeps_its_id_only_if_it_is_the_same_report(watched):
    path = watched.write("scan001.txt", REPORT.format("gabbro") + "\fAn appendix on zeolite.")
    first = watched.hit("zeolite")["id"]
    watched.post(f"/documents/{first}/corrections", title="Gabbro report", access="restricted")
    path.write_text(REPORT.format("gabbro") + " Revised.")
    again = document(watched, "gabbro revised")
    assert (again["id"], again["title"], len(again["pages"])) == (first, "Gabbro report", 1)
    assert not watched.paths("zeolite")
    path.write_text("Minutes of the meeting about the new canteen and its kitchen.")
    other = document(watched, "canteen")
    assert other["id"] != first
    assert (other["title"], other["access"]) == ("scan001", "internal; restricted")
    wait_for(lambda: not watched.paths("gabbro"))


def test_corrections_wait_for_a_deleted_file_until_a_purge(watched):
    def delete_and_return(purge):
        path.unlink()
        wait_for(lambda: not watched.paths("syenite"))
        if purge:
            watched.run("purge")
        path.write_text("Syenite")
        return watched.hit("syenite")["title"]

    path = watched.write("gone.txt", "Syenite")
    watched.post(f"/documents/{watched.hit('syenite')['id']}/corrections", title="Kept")
    assert delete_and_return(purge=False) == "Kept"
    assert delete_and_return(purge=True) == "gone"


def test_litter_and_links_are_ignored_and_odd_names_are_read(watched, tmp_path):
    (tmp_path / "outside.txt").write_text("Tonalite from outside")
    odd = watched.folder / "odd"
    for name in ("Thumbs.db", "~$x.docx", "x.pdf.part", "._x"):
        watched.write(f"odd/{name}", f"Tonalite litter {name}")
    names = ["A.TXT", "no extension", "Zürich\nzwei.txt", os.fsdecode(b"bad\xff.txt")]
    for number, name in enumerate(names):
        watched.write(f"odd/{name}", f"Tonalite sample number {number}")
    (odd / "loop").symlink_to(odd)
    (odd / "out").symlink_to(tmp_path)
    (odd / "out.txt").symlink_to(tmp_path / "outside.txt")
    expected = ["odd/A.TXT", "odd/Zürich\nzwei.txt", "odd/bad\\xff.txt", "odd/no extension"]
    wait_for(lambda: watched.paths("tonalite") == expected)
    for hit in watched.search("tonalite", mode="keyword")["hits"]:
        assert watched.get(f"/documents/{hit['id']}/original").text.startswith("Tonalite sample")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("truncated.pdf", b"%PDF-1.7\n1 0 obj", "cut short"),
        ("unknown.xyz", bytes(range(256)) * 4, "kind of file"),
        ("huge.txt", b"word " * 300_000, "limits.file_megabytes"),
        ("endless.txt", b"word\f" * 3001, "limits.pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_found_by_name_and_read_when_it_changes(
    watched, name, content, cause
):
    path = watched.write(name, content)
    hit = watched.hit(path.stem)
    assert hit["status"] == "failed"
    assert cause in hit["problems"][0]["cause"] + hit["problems"][0]["remedy"]
    path.write_text(f"Mended {path.stem} text\n")
    path.rename(path.with_suffix(".txt"))
    assert watched.hit(f"mended {path.stem}")["status"] == "ok"


def test_a_bad_page_or_plugin_fails_alone(watched):
    watched.write(
        "faulty.txt",
        "\f".join(["Peridotite", "HANG", "CRASH", "BLOAT", "RAISE", "SHAPE", "Dunite"]),
    )
    found = document(watched, "peridotite dunite")
    assert found["status"] == "partial"
    causes = {problem["page"]: problem["cause"] for problem in found["problems"]}
    expected = {
        2: "time limit",
        3: "crashed",
        4: "memory limit",
        5: "ZeroDivisionError",
        6: "wrong `marks`",
    }
    assert causes.keys() == expected.keys()
    assert all(expected[page] in causes[page] for page in causes)
    assert "faulty.txt" in watched.get("/status").text


def test_a_short_file_overtakes_a_long_one(watched):
    long = watched.write("long.txt", "\f".join(f"SLOW page {n}" for n in range(2000)))
    before = watched.steps()["faults"]
    wait_for(lambda: watched.steps()["faults"] > before + 10)
    watched.write("short.txt", "Kimberlite")
    watched.hit("kimberlite", 30)
    assert not watched.paths("SLOW")
    long.unlink()


def test_pause_resume_and_upload(watched):
    watched.post("/status/pause")
    time.sleep(1)
    watched.web.post(f"{watched.address}/upload", files={"file": ("../../up.txt", b"Trachyte")})
    wait_for(lambda: watched.status()["documents"]["queued"])
    assert not watched.paths("trachyte")
    watched.run("resume")
    assert watched.hit("trachyte")["paths"] == ["Uploads/up.txt"]


def test_a_second_daemon_is_refused(watched):
    assert "already reading" in watched.ingest(code=5).stderr


def test_backup_and_restore_while_running(watched, tmp_path):
    watched.write("saved.txt", "Phonolite")
    address = f"/documents/{watched.hit('phonolite')['id']}/corrections"
    watched.post(address, title="Before")
    watched.run("backup", tmp_path / "backup")
    watched.post(address, title="After")
    assert watched.hit("phonolite")["title"] == "After"
    watched.run("restore", tmp_path / "backup")
    watched.await_search()
    assert watched.hit("phonolite")["title"] == "Before"


def test_an_unmounted_share_removes_nothing(watched):
    before, away = watched.paths(), watched.root / "away"
    watched.folder.rename(away)
    watched.folder.mkdir()
    try:
        wait_for(
            lambda: any("Nothing was removed" in notice for notice in watched.status()["notices"])
        )
        assert set(before) - set(watched.paths()) <= {"long.txt"}
    finally:
        watched.folder.rmdir()
        away.rename(watched.folder)
    wait_for(lambda: not watched.status()["notices"])


def test_rows_that_the_engine_refuses_are_not_done_until_they_are_in(watched):
    indices = f"outcrop-{NAME.get(watched.store)}-*"
    with watched.engine().client() as client:
        client.indices.put_settings(index=indices, body={"index.blocks.write": True})
        watched.write("blocked.txt", "Carbonatite")
        wait_for(lambda: any("takes no rows" in notice for notice in watched.status()["notices"]))
        wait_for(lambda: watched.status()["documents"]["indexing"] == 1)
        assert not watched.paths("carbonatite")
        client.indices.put_settings(index=indices, body={"index.blocks.write": None})
    watched.hit("carbonatite")


def test_the_data_folder_inside_the_watched_one_and_a_wrong_folder(site):
    site.write("a.txt", "Marl")
    site.write("b.txt", "Clay")
    site.data = site.data.rename(site.folder / "data")
    site.environment["OUTCROP_DATA"] = str(site.data)
    assert "Documents: 2 ok" in site.ingest().stdout
    steps = site.steps()
    (site.root / "other").mkdir()
    assert "holds the documents of" in site.run("ingest", site.root / "other", code=2).stderr
    (site.folder / "b.txt").unlink()
    assert "Documents: 1 ok" in site.ingest().stdout
    assert site.steps() == steps


def test_after_a_kill_finished_pages_are_not_read_again(site):
    site.configure(FAULTY + LIGHT)
    site.write("long.txt", "\f".join(f"SLOW page {n}" for n in range(120)))
    daemon = site.start("watch", site.folder)
    wait_for(lambda: site.steps().get("faults", 0) > 20)
    daemon.kill()
    wait_for(lambda: not site.processes(), 10)
    assert site.steps()["faults"] < 120
    site.ingest()
    assert site.steps()["faults"] == 120


def test_a_long_rerun_waits_for_consent_and_new_files_go_ahead(site):
    site.write("a.txt", "Marl")
    site.ingest()
    site.configure(
        LIGHT.replace("[watch]\n", "[watch]\nask_before_hours = 0\n")
        + "[enrichers.passages]\ncharacters = 500\n"
    )
    site.write("b.txt", "Clay")
    site.serve()
    site.hit("clay")
    assert site.paths("marl") == ["a.txt"]
    assert "Rerunning further_embeddings, passages on 1 documents" in site.status()["notices"][0]
    assert site.steps()["passages"] == 2
    site.run("rerun")
    wait_for(lambda: site.steps()["passages"] == 3)
    assert site.steps()["layer"] == 2
