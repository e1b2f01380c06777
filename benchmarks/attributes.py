"""Sites, titles, authors, years, topics and more of `archive/`, from the lines of `outcrop enrich`."""

import json
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import click
import numpy as np

from benchmarks import descriptions, resources
from benchmarks.sites import count_coordinates, score_site, site_km

LABELS = Path(__file__).with_name("document_labels")
TOPICS = tomllib.loads(Path(__file__).with_name("archive_labels.toml").read_text("utf-8"))


def _kinds(name: str, found: dict[str, Any]) -> dict[str, list[bool]]:
    """Its first topic, and whether its logs are found as figures, if those enrichers ran."""
    if not found.get("topics"):
        return {}
    (label,) = (label for key, label in TOPICS.items() if key in name)
    topics = [topic["label"] for topic in found["topics"] if topic["taxonomy"] == "survey"]
    logs = {f["page"] for f in found["figures"] if f["type"] in ("drilling_profile", "well_log")}
    return {
        "topic": [bool(topics) and topics[0] in label["topics"]],
        "log pages": [page in logs for page in label.get("logs", [])],
    }


@click.command()
@click.argument("part", type=click.Choice(["tuning", "unseen"]))
@click.argument("lines", type=click.File())
def main(part: str, lines: IO[str]) -> None:
    documents = {Path(one["paths"][0]).name: one for one in map(json.loads, lines)}
    marks: dict[str, list[bool]] = defaultdict(list)
    counts: dict[str, Any] = defaultdict(int)
    for path in sorted((LABELS / part).iterdir()):
        found, label = documents[path.stem], tomllib.loads(path.read_text("utf-8"))
        places = found.get("places") or []
        own = score_site(label, places) | descriptions.score(label, found)
        for measure, mark in own.items():
            marks[measure].append(mark)
            if mark == (measure == "far off"):
                value = found.get({"author": "authors"}.get(measure, measure))
                site = [(p["text"], p["precision_km"], site_km(label, places)) for p in places[:1]]
                click.echo(f"{path.stem}: {measure}: {value or site}", err=True)
        for measure, some in _kinds(path.stem, found).items():
            marks[measure] += some
        right, printed, met, true = count_coordinates(label, places)
        if (right, met) != (printed, true):
            click.echo(f"{path.stem}: coordinates: {right}/{printed}, {met}/{true}", err=True)
        pairs = {"coordinates, precision": (right, printed), "coordinates, recall": (met, true)}
        for field, (right, ours, true) in resources.counts(label, found).items():
            pairs |= {f"{field}, precision": (right, ours), f"{field}, recall": (right, true)}
        for measure, pair in pairs.items():
            counts[measure] += np.array(pair)
    shares = {name: (sum(own), len(own)) for name, own in marks.items()} | counts
    click.echo(json.dumps({name: "{}/{}".format(*pair) for name, pair in shares.items()}, indent=1))


if __name__ == "__main__":
    main()
