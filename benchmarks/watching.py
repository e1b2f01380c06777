"""An unchanged tree of 100,000 files: the rescan beside `find`, idle load, and `status`."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import psutil

from benchmarks.large_archive import count_as_read
from benchmarks.site import Site
from ingest.indexing.projector import index_changes
from ingest.watch.scanner import Scanner
from outcrop.chain import Chain
from outcrop.store.archive.ledger import claim_folder
from outcrop.store.work.queue import queued

FILES, IDLE_SECONDS = 100_000, 90


def best_of(runs: int, action: Callable[[], object]) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return round(min(times), 3)


@click.command()
def main() -> None:
    with tempfile.TemporaryDirectory() as root, Site(Path(root)) as site:
        for number in range(FILES):
            site.write(f"{number % 40}/{number % 1000}/report {number}.pdf", str(number))
        store = site.store
        claim_folder(store, site.folder)
        scanner = Scanner(site.settings, store, site.folder)
        scanner.scan()
        while scanner.is_unsettled:
            scanner.scan()
        chain = Chain.load(site.settings)
        with store.transaction():
            for key in queued(store, FILES):
                count_as_read(store, chain, key, 0)
        find = ["find", str(site.folder), "-printf", "%s %T@"]
        result = {
            "find_seconds": best_of(
                5, lambda: subprocess.run(find, stdout=subprocess.DEVNULL, check=True)
            ),
            "rescan_seconds": best_of(5, scanner.scan),
            "status_seconds": best_of(3, lambda: site.run("status")),
        }
        index_changes(site.settings, store)
        daemon = psutil.Process(site.start("watch", site.folder).pid)
        time.sleep(40)
        daemon.cpu_percent()
        time.sleep(IDLE_SECONDS)
        click.echo(json.dumps(result | {"idle_percent_of_a_core": daemon.cpu_percent()}))


if __name__ == "__main__":
    main()
