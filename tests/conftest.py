import os

import pytest
from hypothesis import settings as hypothesis_settings
from support.desk import Desk
from support.setups import LIGHT, QUICK, TWO_WORKERS

from benchmarks.site import Site, wait_for
from ingest.samples import REPORTS, write_samples
from outcrop.runtime.services.engine import BundledEngine
from outcrop.runtime.services.tika import BundledTika
from outcrop.settings import load_settings
from outcrop.store import Store

# Each process of the tests has one core, and threads that wait for each other there only spin.
os.environ["OMP_NUM_THREADS"] = "1"

hypothesis_settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None
)
hypothesis_settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, and so do all files that need the samples read."""
    with_samples = {item.path for item in items if "samples" in item.fixturenames}
    for item in items:
        group = "samples" if item.path in with_samples else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    # One process converts the models while the other runs tests that need none. The short unit
    # tests come last, so that both end together.
    items.sort(key=lambda item: (item.path not in with_samples, item.path.parent.name))


@pytest.fixture(scope="session")
def services(tmp_path_factory):
    """One real OpenSearch and one real Tika, which each test's data folder uses as external."""
    settings = load_settings(tmp_path_factory.mktemp("services"))
    engine, tika = BundledEngine(settings), BundledTika(settings)
    engine.install()
    tika.install()
    with pytest.MonkeyPatch.context() as patch:
        # For so little data, the optimising compiler costs more than it saves.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        engine.start()
        tika.start()
    yield {
        "OUTCROP_OPENSEARCH_URL": engine.address(),
        "OUTCROP_OPENSEARCH_USER": "outcrop",
        "OUTCROP_OPENSEARCH_PASSWORD": settings.secret("engine"),
        "OUTCROP_TIKA_URL": tika.address(),
        # Starting a worker takes longer than most tests' files do.
        "OUTCROP_WORKERS": "1",
    }
    engine.release()
    tika.release()


@pytest.fixture
def site(tmp_path, services):
    """With a chain that loads no model."""
    with Site(tmp_path, LIGHT, services) as site:
        yield site


@pytest.fixture(scope="session")
def samples(tmp_path_factory, services):
    """`up` on the demo's scans, with the whole chain. Tests leave it as they found it."""
    with Site(tmp_path_factory.mktemp("samples"), QUICK, services | TWO_WORKERS) as site:
        write_samples(site.folder)
        site.serve()
        wait_for(lambda: site.status()["documents"]["ok"] == len(REPORTS), 400)
        yield site


@pytest.fixture
def settings(tmp_path):
    return load_settings(tmp_path / "data")


@pytest.fixture
def store(settings):
    return Store.of(settings)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
