"""The same scans through the local pool, and through two Dask workers of which one is killed."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.site import Site, wait_for
from outcrop.runtime.services.keeper import free_port

SCANS = ("gsq_cr_29695_1.pdf",)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    address = f"tcp://127.0.0.1:{free_port()}"
    options = ["--host", address, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = subprocess.Popen(
        [sys.executable, "-m", "dask", "scheduler", *options], stderr=subprocess.DEVNULL
    )
    seconds, rows = {}, {}
    try:
        for name, settings in (
            ("local", "workers = 2"),
            ("dask", f"workers = 1\ndask.scheduler = '{address}'"),
        ):
            with tempfile.TemporaryDirectory() as root, Site(Path(root), settings) as site:
                for file in SCANS:
                    shutil.copy(data / "archive" / file, site.folder)
                workers = [site.start("worker", address) for _ in range(2 * (name == "dask"))]
                with (engine := site.engine()).client():
                    started, ingest = time.monotonic(), site.start("ingest", site.folder)
                    if workers:
                        wait_for(lambda: site.steps().get("ocr", 0) > 30, 600)
                        workers[0].kill()
                        site.start("worker", address)  # as a supervisor would
                    ingest.wait()
                    seconds[name], rows[name] = (
                        round(time.monotonic() - started, 1),
                        site.index_rows(),
                    )
                engine.release()
    finally:
        scheduler.kill()
    click.echo(json.dumps({"seconds": seconds, "equal": rows["local"] == rows["dask"]}))


if __name__ == "__main__":
    main()
