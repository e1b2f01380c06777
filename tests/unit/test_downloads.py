"""The cache of programs and models."""

import threading

import pytest

from outcrop.errors import DownloadFailed
from outcrop.runtime.cache import cached
from outcrop.runtime.services.programs import MavenArtifact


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
