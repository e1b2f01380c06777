"""Times the commands, pages and API routes on a data folder that has an index."""

import json
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks.site import Site


def seconds(action: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return round(statistics.median(times), 3)


@click.command()
@click.argument("work", type=click.Path(exists=True, path_type=Path))
def main(work: Path) -> None:
    """WORK holds the data folder as `data`."""
    with Site(work) as site:
        times = {"serve, until it answers": seconds(lambda: site.serve("serve"), 1)}
        times["first search"] = seconds(lambda: site.search("groundwater in gravel"), 1)
        document = site.search("fault", sort="-pages")["hits"][0]["id"]
        paths = [
            "/", "/?q=groundwater+in+gravel", "/figures", "/status", "/admin", "/review/topics", "/metrics",
            "/api/map", "/tiles/5/16/11.png", f"/documents/{document}?q=fault", f"/api/documents/{document}",
            f"/documents/{document}/pages/1.jpg", f"/documents/{document}/text",
            *(f"/api/export.{ending}" for ending in ("csv", "geojson", "gpkg", "bib")),
        ]  # fmt: skip
        for path in paths:
            if site.get(path).ok:
                times[path.replace(document, "ID")] = seconds(partial(site.get, path))
        for command in ("--help", "status", "search fault", "index plan"):
            times[f"outcrop {command}"] = seconds(partial(site.run, *command.split()))
        if site.search()["total"] < 2000:
            times["outcrop index apply --rebuild"] = seconds(
                lambda: site.run("index", "apply", "--rebuild"), 1
            )
    click.echo(json.dumps(times, indent=1))


if __name__ == "__main__":
    main()
