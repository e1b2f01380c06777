"""Topics and figures: training, scoring, and the loop through the browser."""

import json
import shutil

import pytest
from lxml import etree
from support.labelled import labelled, write_lines
from support.setups import QUICK

from benchmarks.site import Site, wait_for, without
from enrichers.topics import TopicOptions, Topics
from ingest.samples import write_scan
from outcrop import Document
from training.figures.exports import read_export
from training.figures.scoring import Outcome, scores
from training.topics.examples import read_examples


def topics_of(settings, text, **options):
    from enrichers.embeddings import TextEncoder

    values = {
        "passages": [{"text": text}],
        "passage_vectors": [TextEncoder.of(settings).encode(text)],
    }
    best = {}
    for topic in Topics(TopicOptions(**options), settings).enrich(Document([], values))["topics"]:
        best.setdefault(topic["taxonomy"], topic["label"])
    return best


@pytest.mark.parametrize(
    "text",
    [
        "Pumping tests show how much groundwater the gravel aquifer yields to the wells.",
        "Pumpversuche zeigen, wie viel Grundwasser der Schotter an die Brunnen abgibt.",
        "Les essais de pompage montrent le débit de la nappe phréatique dans les puits.",
        "Le prove di pompaggio mostrano la portata della falda acquifera nei pozzi.",
    ],
)
def test_shipped_and_described_taxonomies_in_four_languages(settings, text):
    own = {"own": {"Water": "Groundwater and wells", "Ore": "Metal deposits and mines"}}
    assert topics_of(settings, text, taxonomies=own) == {
        "survey": "Hydrology",
        "egu": "HS",
        "own": "Water",
    }


def test_a_text_about_something_else_has_no_topic(settings):
    assert (
        topics_of(settings, "Whisk the eggs with sugar, add flour and bake for twenty minutes.")
        == {}
    )


def test_a_spreadsheet_gives_the_same_examples_as_json_lines(settings, tmp_path):
    entries = labelled(1, (2, 2))
    rows = "".join(
        f"{e['text']};{e['labels'][0].upper() if n % 2 else e['labels'][0]}\r\n"
        for n, e in enumerate(entries)
    )
    (tmp_path / "set.csv").write_text(f"Our labels\r\n\r\nText;Label\r\n{rows}", "utf-8-sig")
    read = [
        read_examples(settings, p)
        for p in (tmp_path / "set.csv", write_lines(tmp_path / "set.jsonl", entries))
    ]
    assert [(e.text, e.labels) for e in read[0]] == [(e.text, e.labels) for e in read[1]]


def test_train_search_resume_evaluate_and_roll_back(site):
    train = [
        "train",
        "topics",
        write_lines(site.root / "a.jsonl", labelled(1)),
        "--taxonomy",
        "own",
    ]
    options = ["--two-step", "--augment", "--folds", 2, "--trials"]
    first, second = site.json(*train, *options, 1), site.json(*train, *options, 2)
    assert (first["active"], second["active"]) == (True, False)
    assert second["trials"][:1] == first["trials"]
    assert second["present"]["examples"] == second["new"]["examples"]

    unseen = labelled(2, (5, 5, 5, 5))
    unseen[0]["labels"] = ["ore"]
    unseen[1]["labels"] = ["ore", "water"]
    result = site.json(
        "evaluate", "topics", write_lines(site.root / "b.jsonl", unseen), "--taxonomy", "own"
    )
    assert (result["accuracy"], result["accuracy_any"]) == (0.9, 0.95)
    assert (
        unseen[0]["text"]
        in (site.data / "reports/topics.html").read_text().partition("mislabelled")[2]
    )
    site.run("models", "activate", "own", 2)
    assert "version 1" in site.run("models", "rollback", "own").stdout
    assert {file.suffix for file in site.data.glob("models/own/1/**/*.*")} <= {
        ".json",
        ".safetensors",
        ".gz",
        ".html",
    }


def test_folders_named_by_class(site, settings):
    for number, entry in enumerate(labelled(1, (2, 2))):
        site.write(f"{entry['labels'][0]}/{number}.txt", entry["text"])
    site.configure("")
    assert [example.labels for example in read_examples(site.settings, site.folder)] == [
        ["ore"]
    ] * 2 + [["water"]] * 2


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory, services):
    with Site(tmp_path_factory.mktemp("loop"), QUICK + without("ocr", "places"), services) as site:
        site.write("well.txt", "Pumping tests show how much groundwater the aquifer yields.")
        write_scan(site.folder / "section.png", ["Section\n[section]"])
        site.serve()
        wait_for(lambda: len(site.paths()) == 2)
        site.await_enrichers()
        yield site


def test_corrected_topics_train_a_model_that_reruns_topics_alone(reviewed):
    key, steps = reviewed.hit("pumping")["id"], reviewed.steps()
    assert "2 documents with unconfirmed" in reviewed.get("/review/topics").text
    page = reviewed.post(
        "/review/topics", document=key, taxonomy="survey", **{"labels:survey": "Geoenergy"}
    )
    assert "1 document with unconfirmed" in page.text
    assert reviewed.json("train", "topics", "--taxonomy", "survey")["examples"] == 1
    wait_for(lambda: reviewed.steps()["topics"] == steps["topics"] + 2)
    assert reviewed.steps() == steps | {"topics": steps["topics"] + 2}
    topics = reviewed.get(f"/api/documents/{key}").json()["topics"]
    assert [(t["label"], t.get("annotated")) for t in topics if t["taxonomy"] == "survey"] == [
        ("Geoenergy", True)
    ]


def test_figures_go_to_cvat_and_come_back_as_a_model_of_other_types(reviewed):
    key = reviewed.hit("section")["id"]
    reviewed.post("/review/figures", document=key, page=1, type=["seismic_profile", ""])
    assert reviewed.paths(figure="seismic_profile") == ["section.png"]
    export = reviewed.root / "cvat"
    reviewed.run("corpus", "figures", export)
    file = export / "annotations.xml"
    assert [box.get("label") for box in etree.parse(file).iter("box")] == ["seismic_profile"]
    file.write_text(file.read_text().replace("seismic_profile", "sketch"))
    archive = shutil.make_archive(str(export), "zip", export)
    assert reviewed.json("train", "figures", archive, "--epochs", 1)["active"]
    result = reviewed.json("evaluate", "figures", export)
    assert (list(result["per_type"]), result["ap50"]) == (["sketch"], 1)
    write_scan(reviewed.folder / "second.png", ["Another\n[section]"])
    wait_for(lambda: reviewed.paths(figure="sketch") == ["second.png"])


def test_coco_and_yolo_exports_give_the_same_boxes(tmp_path):
    for form in ("coco", "yolo"):
        (tmp_path / form / "images").mkdir(parents=True)
        (tmp_path / form / "images/a.png").touch()
    coco = {
        "images": [{"id": 1, "file_name": "a.png", "width": 200, "height": 100}],
        "categories": [{"id": 5, "name": "core"}],
        "annotations": [{"image_id": 1, "category_id": 5, "bbox": [50, 25, 100, 50]}],
    }
    (tmp_path / "coco/set.json").write_text(json.dumps(coco))
    (tmp_path / "yolo/labels").mkdir()
    (tmp_path / "yolo/labels/a.txt").write_text("1 0.5 0.5 0.5 0.5\n")
    (tmp_path / "yolo/data.yaml").write_text("names: [map, core]")
    for form in ("coco", "yolo"):
        assert read_export(tmp_path / form, tmp_path)[0].boxes == [
            ("core", (0.25, 0.25, 0.75, 0.75))
        ]


def test_average_precision_and_confusion():
    truth = [("map", (0, 0, 0.5, 0.5)), ("map", (0.5, 0.5, 1, 1))]
    result = scores(
        [Outcome(truth, [("map", (0, 0, 0.5, 0.36), 0.9), ("photo", (0.6, 0, 1, 0.4), 0.8)])]
    )
    assert (result["ap50"], result["ap75"], result["map"]) == (0.505, 0, 0.2525)
    assert result["confusions"][0]["counts"] == [[1, 0, 1], [0, 0, 0], [0, 1, 0]]
