"""All documents get their words before any gets the enrichers that may wait."""

import pytest
from support.desk import SETTINGS, Desk
from support.setups import PLUGINS

from mappings.tuning import Tuning
from outcrop.store.work import queue
from search.ranking.evidence import Candidates, Evidence, RowHit
from search.ranking.fusion import fuse

PATIENT = SETTINGS.replace("plugins = [", f'plugins = ["{PLUGINS / "patient.py"}", ')


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path, PATIENT)


def totals(desk):
    return {one.paths[0]: one.load(["total"])["total"] for one in desk.documents()}


def test_words_come_first_also_those_of_a_later_file_and_no_step_runs_twice(desk):
    for name in "abc":
        desk.put(name, "\f".join(f"{name} {page}" for page in range(5)))
    desk.work(until=lambda: not queue.count_new(desk.store))
    assert totals(desk) == dict.fromkeys("abc")
    assert desk.document("a").plain_text().startswith("a 0")

    desk, seen = Desk(desk.root, PATIENT), []  # as after a restart
    desk.put("d", "late")
    desk.work(on_published=lambda key: seen.append(totals(desk)))
    assert seen[0] == dict.fromkeys("abcd")
    assert seen[-1] == {"a": 15, "b": 15, "c": 15, "d": 4}
    steps = {name: one["steps"] for name, one in desk.status()["enrichers"].items()}
    assert (steps["layer"], steps["letters"], steps["total"]) == (16, 16, 4)


def test_a_page_that_is_read_again_takes_nothing_from_what_is_served(desk):
    seen = []
    queue.reread(desk.store, desk.write("a", "Marl").key, 1, {})
    desk.work(on_published=lambda key: seen.append(totals(desk)))
    assert seen == [{"a": 4}]


def test_a_document_without_its_vectors_ranks_by_its_words_among_the_others():
    def embedded(words, cosine):
        return Evidence(words, passage=RowHit(1, 0, cosine, True))

    found = {"best": embedded(9, 0.74), "fair": embedded(6, 0.7), "far": embedded(0, 0.5)}
    found |= {"new": Evidence(8, awaits_vectors=True), "stray": Evidence(0.5, awaits_vectors=True)}
    ranked = fuse(Candidates(found, Tuning(), attainable=10, farthest=0.5))
    assert [one.id for one in ranked] == ["best", "new", "fair", "stray", "far"]
