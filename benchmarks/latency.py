"""Search through HTTP at a given number of passages, beside the engine's bare requests."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks.large_archive import LargeArchive
from benchmarks.site import Site
from enrichers.embeddings import TextEncoder
from ingest.indexing.projector import index_changes
from mappings.definition import DEFINITION, define
from outcrop.chain import Chain
from outcrop.store.archive.documents import all_documents
from search.query.area import Area
from search.ranking.meaning import nearest
from search.ranking.scope import Scope
from search.searcher import Searcher
from training.json_lines import json_lines

QUERIES = 40
NARROW = (10, 45, 12, 46)
FILTERS: dict[str, dict[str, str]] = {
    "no filter": {},
    "wide area": {"bbox": "0,40,10,50"},
    "narrow area": {"bbox": ",".join(map(str, NARROW))},
    "topic and years": {"topic": "Hydrology", "year": "1950..1990"},
}


def milliseconds(action: Callable[[Any], object], inputs: list[Any]) -> list[int]:
    """The median and the 95th percentile."""
    times = []
    for one in inputs:
        started = time.perf_counter()
        action(one)
        times.append(1000 * (time.perf_counter() - started))
    return np.percentile(times, [50, 95]).round().astype(int).tolist()


def recall(
    archive: LargeArchive, searcher: Searcher, vectors: list[np.ndarray], filters: list[Any]
) -> float:
    """Of the ten documents with the nearest passages, among those that a search puts first."""
    numbers = {stored.id: int(stored.content) for stored in all_documents(archive.store)}
    scope = Scope.find(searcher.indices, filters)
    keys = scope.keys or list(numbers)
    cosines = np.concatenate(
        [archive.vectors(numbers[key]).astype("f4") @ np.array(vectors).T for key in keys]
    )
    shares = []
    for vector, own in zip(vectors, cosines.T):
        exact = {keys[place] for place in np.argsort(-own.reshape(len(keys), -1).max(axis=1))[:10]}
        found = nearest(searcher.indices, scope, vector).passages
        shares.append(
            len(exact.intersection(sorted(found, key=lambda k: -found[k].score)[:10])) / 10
        )
    return round(float(np.mean(shares)), 3)


def exact_filters(site: Site, titles: list[str]) -> str:
    """How often a filter gives just those matches of the query that pass it."""

    def ids(title: str, **chosen: str) -> set[str]:
        return {point[0] for point in site.get("/api/map", q=title, **chosen).json()["points"]}

    passing = [(chosen, ids("", **chosen)) for chosen in FILTERS.values() if chosen]
    checks = [ids(t, **chosen) == ids(t) & allowed for t in titles for chosen, allowed in passing]
    return f"{sum(checks)}/{len(checks)}"


def measure(site: Site, archive: LargeArchive, titles: list[str], warm: int) -> dict[str, Any]:
    from outcrop.geo.geometry import box, valid_geometry

    searcher, encoder = (
        Searcher(site.settings, site.store, site.engine()),
        TextEncoder.of(site.settings),
    )
    unused = iter(titles)

    def fresh() -> list[str]:
        """No query is asked twice, so that no cache answers."""
        return [next(unused) for _ in range(QUERIES)]

    def bare(query: Any) -> Any:
        return searcher.indices.search("passages", {"query": query, "size": 10})

    for title in titles[len(titles) - warm :]:
        site.search(title)
    vectors = list(map(encoder.encode, fresh()))
    times = {
        "embedding": milliseconds(encoder.encode, fresh()),
        "bare BM25": milliseconds(lambda text: bare({"match": {"text": text}}), fresh()),
        "bare k-NN": milliseconds(
            lambda v: bare({"knn": {"vector": {"vector": v, "k": 200}}}), vectors
        ),
    }
    for mode in ("hybrid", "keyword", "semantic"):
        for name, chosen in FILTERS.items():
            times[f"{mode}, {name}"] = milliseconds(
                partial(site.search, mode=mode, **chosen), fresh()
            )
    narrow = [Area("", valid_geometry(box(*NARROW))).filter]
    recalls = {
        "no filter": recall(archive, searcher, vectors, []),
        "narrow area": recall(archive, searcher, vectors, narrow),
    }
    exact = exact_filters(site, fresh())
    return {"p50_p95_ms": times, "recall@10": recalls, "exact filters": exact}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.argument("passages", type=int)
@click.option("--build-only", is_flag=True)
@click.option("--warm", type=click.IntRange(0, 5000), default=80, help="Searches before timing.")
def main(data: Path, work: Path, passages: int, build_only: bool, warm: int) -> None:
    """WORK keeps the archive, which grows to PASSAGES."""
    with Site(work) as site:
        archive, engine = LargeArchive(site.settings, data), site.engine()
        engine.start()
        archive.grow(passages)
        DEFINITION.set(site.store, define(Chain.load(site.settings), {}))
        index_changes(site.settings, site.store)
        if not build_only:
            site.serve("serve")
            entries = json_lines(data / "topics/agu2015.jsonl.gz")
            titles = [
                " ".join(entry["title"].split()[: 2 + place % 7])
                for place, entry in enumerate(entries)
            ]
            click.echo(json.dumps({"passages": passages} | measure(site, archive, titles, warm)))


if __name__ == "__main__":
    main()
