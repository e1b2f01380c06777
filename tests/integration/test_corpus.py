"""Corpora, word vectors and language models, for real at a small size."""

import io
import json
import random

import matplotlib.figure
import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import BernoulliNB
from support.labelled import VOCABULARY, labelled, write_lines

from benchmarks.site import Site
from outcrop.runtime.networks import hub_model
from training.language.glove import cooccurrences
from training.language.word_table import WordTable
from training.language.word_tests import left_out_recall


@pytest.fixture
def alone(tmp_path):
    return Site(tmp_path)


def entries(folder, part):
    return {
        e["paths"][0]: e["text"]
        for e in map(json.loads, (folder / part / "corpus.jsonl").read_text().splitlines())
    }


def test_export_drops_tables_and_other_languages(samples, tmp_path):
    report = json.loads(
        samples.run(
            "corpus", "export", tmp_path / "all", "--languages", "en", "--with", "lower"
        ).stdout
    )
    raw, processed = entries(tmp_path / "all", "raw"), entries(tmp_path / "all", "processed")
    (name,) = processed
    assert len(raw) == 4
    assert "R105" in raw[name]
    assert "r105" not in processed[name]
    assert "quartz veins" in processed[name]
    assert report["words_dropped"]["tables"] > 50
    assert (
        report["raw"]["words"] - sum(report["words_dropped"].values())
        == report["processed"]["words"]
    )


def test_export_of_a_search_leaves_restricted_documents_out(site):
    for name in ("open/a.txt", "secret/b.txt"):
        site.write(name, f"The grey marl in {name[:4]} ground is weathered")
    site.write("open/c.txt", "The granite here is quite fresh")
    site.run("access", "folder", "secret", "restricted")
    site.ingest()
    site.run("corpus", "export", "one", "--search", "+marl")
    site.run("corpus", "export", "two", "--search", "+marl", "--restricted", "--format", "text")
    assert list(entries(site.root / "one", "raw")) == ["open/a.txt"]
    assert len(list(site.root.glob("two/processed/*.txt"))) == 2


def egu_pdf():
    figure = matplotlib.figure.Figure((8.27, 11.69))
    parts = [
        (0.95, 8, "Geophysical Research Abstracts\nVol. 17, EGU2015-150, 2015\n© Author(s) 2014."),
        (0.85, 14, "Scaling of soil erosion\nin steep catchments"),
        (0.79, 10, "First Author (1) and Second Author (2)"),
        (0.775, 8, "(1) Institute of Soils, Vienna, (2) Survey, Bern"),
        (0.72, 10, "We measured erosion on plots.\nIt scales with slope."),
    ]  # fmt: skip
    for top, size, text in parts:
        figure.text(0.1, top, text, size=size, va="top")
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(data := io.BytesIO(), format="pdf")
    return data.getvalue()


def test_egu_abstracts_are_joined_with_their_sessions(alone):
    alone.write("one.pdf", egu_pdf())
    abstract = (
        "<abstract><id>EGU23-{}</id><title>Floods</title><text>Rivers rise.</text></abstract>"
    )
    alone.write("more.xml", f"<abstracts>{abstract.format(7)}{abstract.format(8)}</abstracts>")
    alone.write(
        "old.html",
        "<title>EGU2015 Session NP3.2/SSS2.1</title><td>EGU2015-150</td><td>EGU2015-9</td>",
    )
    alone.write(
        "new.html",
        '<div id="sessiondetails"><h1>HS7.2</h1><p>Co-organized by AS1/NH3, co-sponsored by WMO</p>EGU23-7</div>',
    )
    report = json.loads(alone.run("corpus", "egu", alone.folder, alone.folder, "set.jsonl").stdout)
    first, second = map(json.loads, (alone.root / "set.jsonl").read_text().splitlines())
    assert first == {
        "id": "EGU2015-150", "year": 2015, "title": "Scaling of soil erosion in steep catchments",
        "authors": ["First Author", "Second Author"], "affiliations": ["Institute of Soils, Vienna", "Survey, Bern"],
        "text": "We measured erosion on plots. It scales with slope.", "labels": ["NP", "SSS"],
        "groups": "NP/SSS", "session": "NP3.2",
    }  # fmt: skip
    assert second["groups"] == "HS/AS/NH"
    assert (report["by_year"], report["in_no_session"]) == ({"2015": 1, "2023": 1}, ["EGU2023-8"])
    assert report["listed_without_abstract"] == 1


def test_cooccurrences_weigh_by_distance_and_stop_between_texts():
    counts = cooccurrences(np.array([0, 1, 2, -1, -1, 0]), 3, window=2).toarray()
    assert counts.tolist() == [[0, 1, 0.5], [1, 0, 1], [0.5, 1, 0]]


def test_the_closed_form_agrees_with_scikit_learn():
    signs, labels = np.random.default_rng(1).random((25, 12)) > 0.5, np.arange(25) < 10
    predicted = cross_val_predict(BernoulliNB(), signs, labels, cv=LeaveOneOut())
    assert left_out_recall(signs[labels], signs[~labels]) == predicted[labels].mean()


def write_word_tests(site):
    groups = "".join(
        f"{label},{word}\n" for label, words in VOCABULARY.items() for word in words.split()
    )
    site.write("clusters.csv", f"Cluster,Word\n{groups}")
    site.write("analogy.csv", "Task,Theme,a,x,b,y\n,,gold,mine,spring,well\n")
    site.write("relatedness.csv", "a,b,c,d,e,f,g\n,A,,,,gold,copper\n,B,,,,karst,aquifer\n")
    site.write("nearest_neighbours.csv", "ID,Word\n1,Gold\n")


def test_glove_learns_the_groups_and_continues_given_vectors(alone):
    chance, words = random.Random(1), " ".join(VOCABULARY.values()).split()
    texts = [{"text": f"{e['text']} {chance.choice(words)}"} for e in labelled(1, [200] * 4)]
    corpus = write_lines(alone.root / "corpus.jsonl", texts)
    alone.run("train", "words", corpus, "--dimensions", 20, "--passes", 300)
    write_word_tests(alone)
    result = alone.json("evaluate", "words", alone.folder)
    assert min(result["clustering"], result["relatedness"]["outra"]) > 0.95
    assert result["nearest_neighbours"]["gold"][0] in VOCABULARY["ore"]
    neighbours = (alone.data / "words/neighbours.tsv").read_text().splitlines()
    assert (
        next(line for line in neighbours if line.startswith("gold")).split()[1] in VOCABULARY["ore"]
    )

    (alone.root / "given.txt").write_text("gold 1 0 0 0\nunseen 0 1 0 0\n")
    alone.run("train", "words", corpus, "--from", "given.txt", "--out", "more", "--passes", 2)
    vectors = WordTable.load(alone.root / "more/vectors.bin")
    assert (vectors["unseen"].tolist(), "copper" in vectors) == ([0, 1, 0, 0], True)


def first_layers_of_distilbert(site):
    """The real weights, of which a third is enough to learn from."""
    whole = hub_model(site.settings.cache, "distilbert/distilbert-base-uncased")
    (cut := site.root / "base").mkdir()
    for file in whole.glob("[!.]*"):
        (cut / file.name).symlink_to(file)
    (cut / "config.json").unlink()
    config = json.loads((whole / "config.json").read_text())
    (cut / "config.json").write_text(json.dumps(config | {"n_layers": 2}))
    return cut


def test_a_language_model_learns_tokens_and_is_a_base_for_topics(alone):
    corpus = write_lines(alone.root / "corpus.jsonl", labelled(1, [15] * 4))
    options = ["--steps", 6, "--batch", 4, "--tokens", 32, "--out", "bert"]
    options += ["--base", first_layers_of_distilbert(alone)]
    result = json.loads(alone.run("train", "language-model", corpus, *options).stdout)
    assert result["unseen_loss"]["after"] < result["unseen_loss"]["before"]
    assert result["tokens_per_word"]["after"] < result["tokens_per_word"]["before"]
    assert (
        "trilobite"
        in json.loads((alone.root / "bert/tokenizer.json").read_text())["model"]["vocab"]
    )
    card = alone.json(
        "train", "topics", corpus, "--taxonomy", "own", "--base", "bert", "--epochs", 4
    )
    assert card["new"]["accuracy"] > 0.7
    write_word_tests(alone)
    assert alone.json("evaluate", "words", alone.folder, "--model", "bert")["clustering"] > 0.6


def test_training_resumes_to_the_same_weights(tmp_path):
    import torch

    from training.optimising import Batches, optimise

    def trained(stop_at=None):
        torch.manual_seed(0)
        network, calls = torch.nn.Linear(1, 1), []

        def loss(places):
            calls.append(places)
            if len(calls) == stop_at:
                raise KeyboardInterrupt
            return (network(torch.tensor(places, dtype=torch.float32)[:, None]) ** 2).mean()

        optimise(network, loss, Batches(10, 2, 2), 0.1, tmp_path / "checkpoint.pt")
        return network.weight.item(), len(calls)

    whole, _ = trained()
    with pytest.raises(KeyboardInterrupt):
        trained(stop_at=5)
    assert trained() == (whole, 6)
