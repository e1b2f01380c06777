"""The bundled engine: its key, its end, and the index's return after it is lost."""

import shutil
import signal
import threading

import pytest
import requests
from support.setups import LIGHT

from benchmarks.chaos import chaos
from benchmarks.site import Site, wait_for
from outcrop.errors import DownloadFailed
from outcrop.runtime.cache import cached
from outcrop.runtime.services.programs import MavenArtifact


def test_the_bundled_services_through_a_whole_life(tmp_path):
    with Site(tmp_path, LIGHT) as site:
        site.write("first.txt", "Dolomite at the quarry")
        main = site.serve()
        site.hit("dolomite")
        address = (site.data / "run/opensearch/address").read_text()
        assert requests.get(f"{address}/_search", proxies={"http": ""}).status_code == 401
        assert site.data.stat().st_mode & 0o077 == 0

        for name in ("bootstrap.OpenSearch", "tika-server"):
            site.processes(name)[0].kill()
        site.write("second.txt", "Anhydrite in the tunnel")
        wait_for(lambda: site.status()["documents"]["indexing"])
        site.await_search()
        site.hit("anhydrite", 200)

        main.kill()
        wait_for(lambda: not site.processes(), 40)
        steps = site.steps()
        shutil.rmtree(site.data / "engine")
        main = site.serve()
        site.await_search()
        wait_for(lambda: site.paths() == ["first.txt", "second.txt"])
        assert site.steps() == steps

        main.send_signal(signal.SIGINT)
        assert main.wait(40) == 0
        assert site.processes() == []


def test_chaos_ends_with_the_index_of_a_clean_run(site, tmp_path, services):
    clean = Site(tmp_path / "clean", LIGHT, services)
    result = chaos(site, clean, 50, ["worker", "daemon", "worker", "daemon"], seed=3, scans=False)
    assert result["equal"]
    assert result["rows"]["documents"] > 4


def test_an_external_engine_is_checked_at_start(site):
    site.environment["OUTCROP_OPENSEARCH_PASSWORD"] = "not-the-secret"
    message = site.ingest(code=2).stderr
    assert "refuses the credentials" in message
    assert "not-the-secret" not in message


def test_the_cache_builds_an_entry_once_and_again_after_an_interruption(tmp_path):
    builds = []

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached(tmp_path / "entry", "it", interrupted)
    threads = [
        threading.Thread(target=cached, args=(tmp_path / "entry", "it", builds.append))
        for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(builds) == 1
    assert not (tmp_path / "entry/half").exists()


def test_a_file_supplied_by_hand_must_have_the_pinned_hash(tmp_path):
    (tmp_path / "supplied").mkdir()
    (tmp_path / "supplied/tool-1.jar").write_text("something else")
    with pytest.raises(DownloadFailed, match=r"SHA-256.*supplied/tool-1\.jar"):
        MavenArtifact("org.example", "tool", "1", "jar", "0" * 64).install(tmp_path)
