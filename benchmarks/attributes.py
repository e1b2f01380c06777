"""Places, titles, years, topics and drill logs of `archive/`, from the lines of `outcrop enrich`."""

import csv
import json
import tomllib
from pathlib import Path
from typing import IO, Any

import click
import numpy as np
from pyproj import Transformer

from outcrop.geo.places import distances_km
from outcrop.text.lexicon import squeezed
from training.figures.exports import is_held_out, source_document

LABELS = tomllib.loads(Path(__file__).with_name("archive_labels.toml").read_text("utf-8"))


def _share(marks: list[bool]) -> str:
    return f"{sum(marks)}/{len(marks)}"


def _sites(data: Path, documents: dict[str, Any]) -> dict[str, float | None]:
    errors = {}
    for row in csv.DictReader(
        (data / "archive_sites.tsv").read_text().splitlines(), delimiter="\t"
    ):
        to_degrees = Transformer.from_crs(row["crs"], 4326, always_xy=True)
        site = np.array(to_degrees.transform(float(row["x_or_lon"]), float(row["y_or_lat"])))
        best = [(place["lon"], place["lat"]) for place in documents[row["file"]]["places"][:1]]
        errors[row["file"]] = round(distances_km(site, np.array(best)).item(), 3) if best else None
    return errors


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("lines", type=click.File())
def main(data: Path, lines: IO[str]) -> None:
    documents = {Path(one["paths"][0]).name: one for one in map(json.loads, lines)}
    marks: dict[str, list[bool]] = {}
    for place, name in enumerate(sorted(documents)):
        found, (label,) = documents[name], [label for key, label in LABELS.items() if key in name]
        topics = [topic["label"] for topic in found["topics"] if topic["taxonomy"] == "survey"]
        right = {"topic": [bool(topics) and topics[0] in label["topics"]]}
        if "title" in label:
            right["title"] = [any(squeezed(p) in squeezed(found["title"]) for p in label["title"])]
        if "year" in label:
            right["year"] = [found["year"] == label["year"]]
        logs = {
            f["page"] for f in found["figures"] if f["type"] in ("drilling_profile", "well_log")
        }
        right["log pages"] = [page in logs for page in label.get("logs", [])]
        # The title rules were written on every other file; some files gave figures to train on.
        is_unseen = {"title": place % 2, "year": place % 2}
        is_unseen["log pages"] = is_held_out(source_document(Path(name.split("_", 1)[1])))
        for kind, own in right.items():
            for key in (kind, f"{kind}, unseen files") if is_unseen.get(kind) else (kind,):
                marks.setdefault(key, []).extend(own)
            if not all(own):
                click.echo(
                    f"{name}: {kind} {found.get(kind, topics[:1] if kind == 'topic' else logs)}",
                    err=True,
                )
    errors = _sites(data, documents)
    marks["site within 25 km"] = [km is not None and km <= 25 for km in errors.values()]
    click.echo(
        json.dumps({name: _share(own) for name, own in marks.items()} | {"km": errors}, indent=1)
    )


if __name__ == "__main__":
    main()
