"""Peak memory of all processes while one file of 200, and one of 2,000 scanned pages is ingested."""

import io
import json
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import img2pdf
import psutil

from benchmarks.site import Site
from ingest.samples import typed_page


def scan(number: int) -> bytes:
    """A full-size page with few words, so that the run is short."""
    page, data = typed_page(f"Sample {number} is marl"), io.BytesIO()
    page.point(lambda level: 255 * (level > 128)).convert("1").save(
        data, "TIFF", compression="group4", dpi=(200, 200)
    )
    return data.getvalue()


def peak_megabytes(site: Site) -> int:
    ingest, peak = site.start("ingest", site.folder), 0
    while ingest.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(process.memory_info().rss for process in site.processes()))
        time.sleep(0.5)
    if ingest.returncode:
        raise click.ClickException(site.output().read_text())
    return round(peak / 1e6)


@click.command()
def main() -> None:
    for pages in (200, 2000):
        with tempfile.TemporaryDirectory() as root, Site(Path(root)) as site:
            site.write("scan.pdf", img2pdf.convert(list(map(scan, range(pages)))))
            click.echo(json.dumps({"pages": pages, "peak_megabytes": peak_megabytes(site)}))


if __name__ == "__main__":
    main()
