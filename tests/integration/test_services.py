"""The bundled engine: its key, its end, and the index's return after it is lost."""

import shutil
import signal

import requests
from support.setups import LIGHT, TWO_WORKERS

from benchmarks.chaos import chaos
from benchmarks.site import Site, wait_for


def test_the_bundled_services_through_a_whole_life(tmp_path):
    with Site(tmp_path, LIGHT) as site:
        site.write("first.html", "Dolomite at the quarry")
        main = site.serve()
        site.hit("dolomite")
        address = (site.data / "run/opensearch/address").read_text()
        assert requests.get(f"{address}/_search", proxies={"http": ""}).status_code == 401
        assert site.data.stat().st_mode & 0o077 == 0

        for name in ("bootstrap.OpenSearch", "tika-server"):
            site.processes(name)[0].kill()
        site.write("second.html", "Anhydrite in the tunnel")
        wait_for(lambda: site.status()["documents"]["indexing"])
        site.await_search()
        site.hit("anhydrite", 200)

        main.kill()
        wait_for(lambda: not site.processes(), 40)
        steps = site.steps()
        shutil.rmtree(site.data / "engine")
        main = site.serve()
        site.await_search()
        wait_for(lambda: site.paths() == ["first.html", "second.html"])
        assert site.steps() == steps

        main.send_signal(signal.SIGINT)
        assert main.wait(40) == 0
        assert site.processes() == []


def test_chaos_ends_with_the_index_of_a_clean_run(site, tmp_path, services):
    site.environment |= TWO_WORKERS
    clean = Site(tmp_path / "clean", LIGHT, services)
    result = chaos(site, clean, 50, ["worker", "daemon", "worker", "daemon"], seed=3, scans=False)
    assert result["equal"]
    assert result["rows"]["documents"] > 4


def test_an_external_engine_is_checked_at_start(site):
    site.environment["OUTCROP_OPENSEARCH_PASSWORD"] = "not-the-secret"
    message = site.ingest(code=2).stderr
    assert "refuses the credentials" in message
    assert "not-the-secret" not in message
