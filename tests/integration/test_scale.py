"""A Dask cluster, and the commands of the compose file."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.setups import LIGHT, PLUGINS

from benchmarks.site import Site, wait_for
from outcrop.runtime.services.service import free_port

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
SETTINGS = f'plugins = ["{PLUGINS / "faults.py"}"]\n{LIGHT}'


@pytest.fixture
def scheduler():
    port = free_port()
    own = {"0.0.0.0": "127.0.0.1", "8786": str(port)}
    arguments = [own.get(word, word) for word in COMPOSE["scheduler"]["command"]]
    process = subprocess.Popen(
        [sys.executable, "-m", "dask", *arguments, "--dashboard-address=127.0.0.1:0"]
    )
    yield f"tcp://127.0.0.1:{port}"
    process.kill()
    process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_index(site, scheduler, services):
    site.configure(f"{SETTINGS}[dask]\nscheduler = '{scheduler}'\n")
    for number in range(6):
        site.write(
            f"{number}.txt", "\f".join(f"SLOW page {page} of {number}" for page in range(20))
        )
    workers = [site.start("worker", scheduler) for _ in range(2)]
    ingest = site.start("ingest", site.folder)
    wait_for(lambda: site.steps().get("faults", 0) > 20)
    workers[0].kill()
    assert ingest.wait(200) == 0, site.output().read_text()
    local = Site(site.root / "local", SETTINGS, services)
    local.folder = site.folder
    local.ingest()
    assert site.index_rows() == local.index_rows()


def test_the_compose_services_run_with_their_variables(site):
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["ui"]
    assert COMPOSE["ui"]["ports"] == ["127.0.0.1:8000:8000"]
    for name, value in COMPOSE["ui"]["environment"].items():
        site.environment.setdefault(name, "first password" if "ADMIN_PASSWORD" in value else "")
    site.write("a.txt", "Travertine")
    site.start(
        *(word.replace("/archive", str(site.folder)) for word in COMPOSE["ingest"]["command"])
    )
    site.serve(*(word.replace("0.0.0.0", "127.0.0.1") for word in COMPOSE["ui"]["command"]))
    assert site.get("/api/search").status_code == 401
    site.post("/sign-in", name="admin", password="first password")
    site.await_search()
    assert site.hit("travertine")["paths"] == ["a.txt"]
    assert '"running": true' in site.run("status", "--json").stdout
