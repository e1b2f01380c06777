"""Borehole logs against the truth: layers, the values of the heading, made-up holes, and cost."""

import csv
import json
import re
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import numpy as np
from pyproj import Transformer

from enrichers.borehole_logs.heading.names import name_key
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import BoreholeLog, Document, DocumentEnricher, Page, PageEnricher
from outcrop.geo.places import distances_km
from outcrop.settings import load_settings

DEPTH_M, WORDING, POSITION_KM = 0.1 + 1e-6, 0.9, 0.01
OWN = ("log_sheets", "borehole_logs")
Truth = dict[str, Any]
Costs = dict[str, list[float]]


def read_logs(chain: Chain, path: Path, costs: Costs) -> list[BoreholeLog]:
    """The image is rendered before the clock starts, since the chain's enrichers share it."""
    pages, spent = [], []
    with closing(OpenFile(path, chain.readers)) as file:
        for number in range(1, file.page_count + 1):
            page = Page(number, sheet=file.sheet(number))
            _ = page.image
            spent.append(_run(chain, PageEnricher, page))
            pages.append(Page(number, page.values))
        document = Document(pages, {"metadata": file.metadata})
    joining = _run(chain, DocumentEnricher, document) / len(pages)
    logs = document["borehole_logs"]
    logged = {number for log in logs for number in log.pages}
    for number, seconds in enumerate(spent, 1):
        costs["log page" if number in logged else "other page"].append(seconds + joining)
    return logs


def _run(chain: Chain, kind: type, target: Page | Document) -> float:
    spent = 0.0
    for name, enricher in chain.enrichers.items():
        if isinstance(enricher, kind):
            start = time.process_time()
            target.values.update(enricher.enrich(target))  # type: ignore[attr-defined]
            spent += (time.process_time() - start) * (name in OWN)
    return spent


def truths(data: Path, part: str) -> tuple[dict[str, list[Truth]], list[str]]:
    """The holes of each file, and the files that have none."""
    labels = tomllib.loads(
        (Path(__file__).with_name("borehole_labels") / f"{part}.toml").read_text("utf-8")
    )
    holes = defaultdict(list)
    for hole in labels["holes"]:
        holes[hole["file"]].append(hole)
    layers = defaultdict(list)
    with (data / "boreholes/layers.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            layers[row["file"]].append(
                (float(row["from_m"]), float(row["to_m"]), row["description"])
            )
    for folder in sorted(path for path in (data / "boreholes").iterdir() if path.is_dir()):
        for place, path in enumerate(sorted(folder.iterdir())):
            name = f"{folder.name}/{path.name}"
            if (place % 3 == 2) == (part == "unseen") and name in layers:
                own = holes.setdefault(f"boreholes/{name}", [{}])[0]
                own |= {"layers": layers[name], "bottoms": [layer[1] for layer in layers[name]]}
    return holes, labels.get("no_logs", [])


def matched(found: list[Any], wanted: list[Any], fits: Callable[[Any, Any], bool]) -> int:
    left = list(wanted)
    for one in found:
        if (index := next((i for i, w in enumerate(left) if fits(one, w)), None)) is not None:
            del left[index]
    return len(wanted) - len(left)


def levenshtein_ratio(first: str, second: str) -> float:
    """Twice the longest common subsequence over both lengths, as `Levenshtein.ratio` has it."""
    row = [0] * (len(second) + 1)
    for letter in first:
        diagonal = 0
        for j, other in enumerate(second, 1):
            diagonal, row[j] = row[j], diagonal + 1 if letter == other else max(row[j], row[j - 1])
    return 2 * row[-1] / max(len(first) + len(second), 1)


def _is_near(found: float | None, wanted: float) -> bool:
    return found is not None and abs(found - wanted) <= DEPTH_M


def _is_whole(layer: Any, wanted: tuple[float, float, str]) -> bool:
    is_placed = _is_near(layer.from_m, wanted[0]) and _is_near(layer.to_m, wanted[1])
    return is_placed and levenshtein_ratio(layer.description, wanted[2]) >= WORDING


def _is_placed(log: BoreholeLog, truth: Truth) -> bool:
    if log.lon is None:
        return False
    point = Transformer.from_crs(truth.get("system", 4326), 4326, always_xy=True)
    wanted = np.array(point.transform(*truth["position"]))
    return distances_km(wanted, np.array([log.lon, log.lat])).item() <= POSITION_KM


def _is_read(log: BoreholeLog, truth: Truth) -> bool:
    digits = re.sub(r"\D", "", log.coordinates or "")
    return _is_placed(log, truth) or all(str(int(abs(n))) in digits for n in truth["position"])


def _values(log: BoreholeLog | None, truth: Truth) -> Iterator[tuple[str, bool]]:
    if "name" in truth:
        plain = [
            re.sub(r"[\W_]", "", n or "").casefold() for n in (log and log.name, truth["name"])
        ]
        yield "name", plain[0] == plain[1]
    if "position" in truth:
        yield "position, read", bool(log and _is_read(log, truth))
        if "system" in truth or abs(truth["position"][0]) <= 180:
            yield "position, within 10 m", bool(log and _is_placed(log, truth))
    for key in ("elevation_m", "depth_m"):
        if key in truth:
            yield key, bool(log and _is_near(getattr(log, key), truth[key]))


def _pairs(logs: list[BoreholeLog], holes: list[Truth]) -> list[tuple[BoreholeLog | None, Truth]]:
    """Each hole with the log of its name, or else of its pages. Other logs pair with nothing."""

    def fit(log: BoreholeLog, hole: Truth) -> float:
        shared = len(set(log.pages) & set(hole.get("pages", log.pages)))
        return shared + 100 * (name_key(log.name or "?") == name_key(hole.get("name", "")))

    taken: dict[int, int] = {}
    fits = [(fit(log, hole), i, j) for i, hole in enumerate(holes) for j, log in enumerate(logs)]
    for worth, i, j in sorted(fits, key=lambda entry: -entry[0]):
        if worth and i not in taken and j not in taken.values():
            taken[i] = j
    pairs = [(logs[taken[i]] if i in taken else None, hole) for i, hole in enumerate(holes)]
    return pairs + [(log, {"bottoms": []}) for j, log in enumerate(logs) if j not in taken.values()]


def report(data: Path, part: str, read: Callable[[Path], list[BoreholeLog]]) -> dict[str, Any]:
    holes, empty = truths(data, part)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    marks: dict[str, list[bool]] = defaultdict(list)
    by_file = []
    for file, own in sorted(holes.items()):
        source = file.split("/")[-2]
        source = source if source in ("archive", "hk_bachy", "adapazari") else "other sources"
        total = Counter[str]()
        for log, truth in _pairs(read(data / file), own):
            layers = [layer for layer in log.layers if layer.to_m is not None] if log else []
            if "bottoms" in truth:
                found, wanted = [layer.to_m for layer in layers], truth["bottoms"]
                right = matched(found, wanted, _is_near)
                total.update(found=len(found), wanted=len(wanted), right=right)
                if not right == len(found) == len(wanted):
                    extra = [d for d in found if not any(_is_near(d, w) for w in wanted)]
                    lost = [w for w in wanted if not any(_is_near(d, w) for d in found)]
                    click.echo(f"{file} {log and log.pages[:4]}: {extra=} {lost=}", err=True)
            if source == "adapazari" and "layers" in truth:
                right = matched(layers, truth["layers"], _is_whole)
                counts["whole layers, adapazari"].update(
                    found=len(layers), wanted=len(truth["layers"]), right=right
                )
            for key, is_right in _values(log, truth):
                marks[key].append(is_right)
                if not is_right:
                    click.echo(f"{file} {truth.get('name')}: wrong {key}", err=True)
        counts[f"bottoms, {source}"].update(total)
        by_file += [_f1(total)] if source == "archive" and total["wanted"] else []
    made_up = {file: len(logs) for file in empty if (logs := read(data / file))}
    return {
        "F1": {name: [_f1(count), dict(count)] for name, count in sorted(counts.items())},
        "F1 of bottoms, mean of the files of archive": round(float(np.mean(by_file or [0])), 3),
        "values": {key: f"{sum(own)}/{len(own)}" for key, own in marks.items()},
        f"made up in {len(empty)} documents": made_up,
    }


def _f1(count: Counter[str]) -> float:
    return round(2 * count["right"] / max(count["found"] + count["wanted"], 1), 3)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("part", type=click.Choice(["tuning", "unseen"]))
def main(data: Path, part: str) -> None:
    chain, costs = (
        Chain.load(load_settings(), ["borehole_logs"]),
        defaultdict[str, list[float]](list),
    )
    chain.prepare()
    figures = report(data, part, lambda path: read_logs(chain, path, costs))
    figures["core-seconds"] = {kind: round(float(np.mean(own)), 4) for kind, own in costs.items()}
    click.echo(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
