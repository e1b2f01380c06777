"""Tuning the index while it serves."""

import json
import threading

import pytest
from support.setups import QUICK

from benchmarks.site import MODELS, Site, wait_for, without
from ingest.indexing.projector import Projector
from ingest.indexing.switching import Switchboard
from mappings.definition import generation_as
from outcrop.errors import BadInput

SYNONYMS = {
    "analysis": {
        "filter": {"own": {"type": "synonym", "synonyms": ["nagelfluh, gompholith"]}},
        "analyzer": {"stemmed": {"filter": ["lowercase", "own"]}},
    }
}
SETTINGS = QUICK + without(*set(MODELS) - {"embeddings"})


@pytest.fixture(scope="module")
def running(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("index"), SETTINGS, services) as site:
        site.write("rigi.txt", "The Nagelfluh of the Rigi is a coarse conglomerate.")
        site.write("well.txt", "The pumping test gave plenty of drinking water.")
        site.serve()
        wait_for(lambda: len(site.paths()) == 2)
        site.await_enrichers()
        yield site


@pytest.fixture
def tuned(running):
    (running.data / "mappings").mkdir(exist_ok=True)
    yield running
    for file in running.data.glob("mappings/*"):
        file.unlink()


def override(site, **files):
    for name, content in files.items():
        (site.data / f"mappings/{name}.json").write_text(json.dumps(content))


def switchboard(site):
    return Switchboard(site.settings, site.store, site.engine())


def test_compare_apply_and_roll_back_under_steady_searching_and_ingesting(tuned):
    override(tuned, settings=SYNONYMS)
    (tuned.data / "queries.tsv").write_text("+gompholith\trigi.txt\npumping test\n")
    assert tuned.json("index", "plan")["cost"] == "rebuild"
    assert tuned.json("index", "compare")["ndcg@10"] == {"live": 0, "candidate": 1}
    assert "gompholith" in tuned.run("index", "analyze", "Nagelfluh", "--candidate").stdout
    stopping, answers, layers = threading.Event(), [], tuned.steps()["layer"]

    def keep_busy():
        while not stopping.wait(0.1):
            answers.append(tuned.get("/api/search", q="conglomerate Rigi"))
            tuned.write(f"new/{len(answers)}.txt", f"Arrival number {len(answers)}")

    thread = threading.Thread(target=keep_busy)
    thread.start()
    try:
        tuned.run("index", "apply")
        assert tuned.paths("gompholith") == ["rigi.txt"]
    finally:
        stopping.set()
        thread.join()
    assert all(
        answer.ok and answer.json()["hits"][0]["paths"] == ["rigi.txt"] for answer in answers
    )
    wait_for(lambda: tuned.search("arrival", mode="keyword")["total"] == len(answers))
    tuned.run("index", "rollback")
    assert tuned.paths("gompholith") == []
    assert tuned.search("arrival", mode="keyword")["total"] == len(answers)
    assert tuned.steps()["layer"] == layers + len(answers)


def test_a_kill_in_the_middle_leaves_the_old_index_serving(tuned):
    live, board = generation_as(tuned.store, "live").name, switchboard(tuned)
    board.discard()
    command = tuned.start("index", "apply", "--rebuild")
    wait_for(lambda: generation_as(tuned.store, "candidate"))
    with Projector(tuned.store, tuned.engine()).turn():
        command.kill()
    assert generation_as(tuned.store, "live").name == live
    assert tuned.paths("nagelfluh") == ["rigi.txt"]


def test_weights_cost_nothing_and_replicas_change_in_place(tuned):
    override(tuned, search={"word_weight": 0.9})
    board, before = switchboard(tuned), tuned.search("Rigi")["hits"][0]["score"]
    assert board.plan().cost == "nothing"
    override(tuned, settings={"number_of_replicas": 0})
    assert board.plan().cost == "in place"
    tuned.post("/admin/apply", shown=board.plan().fingerprint)
    wait_for(lambda: not tuned.get("/admin/progress").json()["is_running"])
    assert tuned.search("Rigi")["hits"][0]["score"] > before
    board.rollback()
    explained = json.loads(tuned.run("index", "explain", "Rigi marble", "rigi.txt").stdout)
    assert (explained["rank"], explained["bm25_by_word"]["marble"]) == (1, "absent")
    assert "nagelfluh" in tuned.post("/admin", text="Nagelfluh").text


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        (
            "passages",
            {"properties": {"vector": {"method": {"engine": "faiss"}}}},
            "passages.json, vector.*lucene",
        ),
        (
            "figures",
            {"properties": {"own": {"type": "knn_vector", "dimension": 3}}},
            "figures.json, own.*lucene",
        ),
        (
            "documents",
            {"properties": {"title": {"analyzer": "missing"}}},
            "documents.json, title.*missing",
        ),
        ("documents", {"properties": {"rule": {"type": "text"}}}, "documents.json, rule"),
        ("settings", {"number_of_shard": 2}, "settings.json.*number_of_shard"),
        ("search", {"word_wieght": 1}, "search.json, word_wieght"),
        ("search", {"text_model": "some/model"}, "search.json, text_model"),
    ],
)
def test_a_bad_mapping_changes_nothing_and_names_file_and_field(tuned, file, content, message):
    override(tuned, **{file: content})
    with pytest.raises(BadInput, match=message):
        switchboard(tuned).plan()
    assert tuned.paths("nagelfluh") == ["rigi.txt"]


def test_another_text_model_takes_the_same_road(site):
    model = "sentence-transformers/all-MiniLM-L6-v2"
    site.configure(SETTINGS + f'[enrichers.further_embeddings]\nmodels = ["{model}"]\n')
    site.write("well.txt", "The pumping test gave plenty of drinking water.")
    site.serve()
    site.hit("pumping")
    site.await_enrichers()

    def cosine():
        return (
            site.search("The pumping test gave plenty of drinking water.", mode="semantic")["hits"][
                0
            ]["score"]
            - 1
        )

    (site.data / "mappings").mkdir()
    override(site, search={"text_model": model})
    board = switchboard(site)
    board.apply(board.plan())
    assert generation_as(site.store, "live").definition["text_model"] == model
    assert cosine() == pytest.approx(1, abs=0.01)
    board.rollback()
    assert cosine() == pytest.approx(1, abs=0.01)
