"""Makes `made.tar.gz`: a watched folder, a data folder and a backup of store format 1.

Run it with the Python of a checkout of commit 4d27f1c, in which `scripts/outcrop` has been run:

    CHECKOUT/.venv/bin/python recipe.py CHECKOUT

`answers.json` in it holds what that release served, which later ones are compared with.
"""

import json
import os
import shutil
import sys
import tarfile
from pathlib import Path

CHECKOUT = Path(sys.argv[1])
sys.path.insert(0, str(CHECKOUT))

from benchmarks.site import Site, wait_for  # noqa: E402
from ingest.samples import DPI, REPORTS, typed_page  # noqa: E402

ROOT = Path("/tmp/outcrop-format-1")
PASSWORD = "correct horse"
SETTINGS = 'plugins = ["boreholes.py", "renamed.py"]\n[web]\nanonymous = true\n'
RENAMED = """from outcrop import DocumentEnricher, Number


class CountsPages(DocumentEnricher):
    name, version = "length", 1
    requires = {"text"}
    provides = {"length": Number()}

    def enrich(self, document):
        return {"length": len(document.pages)}
"""
CATALOGUE = """id,file,title,author,access,shelf
A-1,Published/broye.tif,Nappe de la Broye,"Favre, A.",public,7
A-2,,Karst springs of the Jura,,confidential,8
A-3,,Gravel pits of the plain,,public,9
101,,Bulletin on erratic blocks,,public,9
A-5,tender.txt,Tender for a tunnel,,embargo: 31.12.45,9
"""
TOPICS = {
    "water": ["groundwater in a gravel aquifer", "pumping test of a well", "springs and captage"],
    "ore": ["gold in quartz veins", "assays of copper ore", "drilling a mineralised zone"],
}
QUERIES = ["Gleitfläche", "drinking water from a gravel aquifer", "gold", "KB-12", "karst", ""]


def scan(site, name, report):
    first, *rest = (typed_page(text).point(lambda v: 255 * (v > 128), "1") for text in report.pages)
    path = site.write(name, b"")
    first.save(path, dpi=(DPI, DPI), compression="group4", save_all=True, append_images=rest)


def fill(site):
    names = ["brienz.tif", "Published/broye.tif", "lawsuits/coolon.tif", "bellinzona.tif"]
    for name, report in zip(names, REPORTS):
        scan(site, name, report)
    site.write("bellinzona.tif.json", '{"authors": ["Geotest AG"], "access": "restricted"}')
    site.write("lawsuits/summary.txt", "Summary of the dispute about the quarry")
    site.write("lawsuits/overwritten.txt", "A short note on the ten claims of the quarry owner")
    site.write("hr/101_dismissal_letter.txt", "Letter of dismissal")
    site.write("tender.txt", "Prices for driving a tunnel")
    site.write("deleted.txt", "Notes on a peat bog")
    site.write("damaged.pdf", b"%PDF-1.7\n1 0 obj")
    shutil.copy(CHECKOUT / "tests/plugins/boreholes.py", site.data)
    (site.data / "renamed.py").write_text(RENAMED)
    (ROOT / "list.csv").write_text(CATALOGUE)
    rows = [f"{text} {n},{label}" for label in TOPICS for text in TOPICS[label] for n in range(6)]
    (ROOT / "topics.csv").write_text("\n".join(["text,label", *rows]))
    site.run("train", "topics", "topics.csv", "--taxonomy", "projects")
    site.run("catalogue", "import", "list.csv")
    site.run("access", "folder", "Published", "public")
    site.run("access", "folder", "lawsuits", "groups: legal")
    site.ingest(code=1)


def correct(site):
    def save(words, **changes):
        assert site.post(f"/documents/{site.hit(words)['id']}/corrections", **changes).ok

    save("Gleitfläche", title="Brienz landslide", place="Interlaken")
    save("Gleitfläche", date="1874")
    site.post(f"/corrections/{site.store.value('SELECT max(key) FROM edits')}/undo")
    save("dispute", access="public")
    save("claims", access="public")
    save("peat", title="The bog")
    save("karst", authors="Cave club")
    slide = site.hit("Gleitfläche")["id"]
    topics = {"taxonomy": "survey", "labels:survey": "Natural hazards"}
    assert site.post("/review/topics", document=slide, **topics).ok
    assert site.post("/review/figures", document=slide, page=2, type=["map", ""]).ok
    (site.folder / "deleted.txt").unlink()
    site.write(
        "lawsuits/overwritten.txt",
        "A short note on the ten claims of the quarry owner\fand all the witnesses",
    )
    site.hit("witnesses")
    wait_for(lambda: not site.paths("peat") and not site.status()["queue"])


def answers(site):
    hits = site.search(size=200)["hits"]
    return {
        "documents": {hit["id"]: site.get(f"/api/documents/{hit['id']}").json() for hit in hits},
        "searches": {query: site.search(query) for query in QUERIES},
        "figures": site.get("/api/figures").json(),
        "steps": site.steps(),
    }


shutil.rmtree(ROOT, ignore_errors=True)
with Site(ROOT, SETTINGS) as site:
    fill(site)
    site.serve()
    correct(site)
    served = answers(site)
    site.run("users", "add", "chief", "--role", "admin", typed=f"{PASSWORD}\n")
    site.run("users", "add", "counsel", "--groups", "legal", typed=f"{PASSWORD}\n")
    served["tokens"] = {
        n: site.run("users", "token", n).stdout.strip() for n in ("chief", "counsel")
    }
site.run("backup", "backup")
(ROOT / "answers.json").write_text(json.dumps(served))
site.store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
kept = ["archive", "backup", "answers.json", "data/store.sqlite", "data/outcrop.toml"]
kept += ["data/boreholes.py", "data/renamed.py", "data/models"]
with tarfile.open(Path(__file__).with_name("made.tar.gz"), "w:gz") as bundle:
    os.chdir(ROOT)
    for name in kept:
        bundle.add(name)
