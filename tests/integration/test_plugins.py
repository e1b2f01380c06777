import csv
import io
import shutil
import subprocess
import sys

from support.setups import LIGHT, PLUGINS

from benchmarks.site import wait_for
from ingest.samples import write_scan

PACKAGE = """
[project]
name = "boreholes"
version = "1"
entry-points."outcrop.enrichers".boreholes = "boreholes:Boreholes"
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
"""


def test_outside_plugins_work_with_no_other_change_and_can_be_uninstalled(site):
    (source := site.root / "package").mkdir()
    shutil.copy(PLUGINS / "boreholes.py", source)
    (source / "pyproject.toml").write_text(PACKAGE)
    installed = site.root / "installed"
    install = ["pip", "install", "-q", "--python", sys.executable, "--target", installed, source]
    subprocess.run([sys.executable, "-m", "uv", *install], check=True)
    site.environment["PYTHONPATH"] = str(installed)
    site.configure(
        f'plugins = ["{PLUGINS / "outside.py"}"]\n'
        + LIGHT.replace("language]\nenabled = false", "language]")
    )
    site.write("log.txt", "KB-1 and KB-2 lie within the licence.")
    site.write("coded.rev", "REV:" + "Serpentinite in KB-2"[::-1])
    write_scan(site.folder / "scan.png", ["Any page"])
    site.serve()
    wait_for(lambda: len(site.paths()) == 3)

    assert site.search()["facets"]["boreholes"] == [
        {"value": "KB-2", "count": 2},
        {"value": "KB-1", "count": 1},
    ]
    assert site.paths(field="boreholes:KB-1") == ["log.txt"]
    assert 'data-facet="boreholes"' in site.get("/").text
    rows = list(
        csv.DictReader(io.StringIO(site.get("/api/export.csv", q="licence", mode="keyword").text))
    )
    assert rows[0]["boreholes"] == "KB-1; KB-2"
    assert site.paths(bbox="10.1,50.9,10.3,51.1") == ["log.txt"]
    assert site.hit("serpentinite")["language"] == "la"
    assert 0.03 < site.hit("scan")["fields"]["darkness"][0] < 0.3
    assert len(site.get(f"/api/documents/{site.hit('licence')['id']}").json()["letter_counts"]) == 3

    site.stop()
    shutil.rmtree(installed)
    site.configure(LIGHT)
    site.serve()
    wait_for(lambda: "boreholes" not in site.search().get("facets", ["boreholes"]))
    assert site.paths("licence") == ["log.txt"]
