"""Time and memory of viewing a map of 20,000 by 14,000 pixels, beside Pillow cutting one tile."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import img2pdf
import psutil
import pyvips
from PIL import Image

from benchmarks.site import MODELS, Site, without

WIDTH, HEIGHT, TILES = 20_000, 14_000, 200
PEER = """
import resource, sys, time
from PIL import Image
Image.MAX_IMAGE_PIXELS, start = None, time.monotonic()
Image.open(sys.argv[1]).crop((0, 0, 512, 512))
print(round(time.monotonic() - start, 1), resource.getrusage(0).ru_maxrss // 1000)
"""


def write_maps(picture: Path, folder: Path) -> None:
    """The picture, repeated, with the grain of a scan."""
    one = pyvips.Image.new_from_file(picture).colourspace("srgb")[:3]
    one = (one + pyvips.Image.gaussnoise(one.width, one.height, mean=0, sigma=3)).cast("uchar")
    sheet = one.copy_memory().embed(0, 0, WIDTH, HEIGHT, extend="repeat").copy(xres=16, yres=16)
    sheet.jpegsave(folder / "map.jpg", Q=80)
    sheet.tiffsave(folder / "map.tif", compression="lzw")
    sheet.pngsave(folder / "map.png", compression=1)
    Image.MAX_IMAGE_PIXELS = None
    (folder / "map.pdf").write_bytes(img2pdf.convert(str(folder / "map.jpg")))


def megabytes(server: psutil.Process) -> float:
    """Of the web server and its helpers that draw."""
    total = server.memory_info().rss
    for child in server.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss * ("pictures" in " ".join(child.cmdline()))
    return total / 1e6


def view(site: Site, document: str) -> dict[str, Any]:
    def seconds(path: str) -> float:
        start = time.monotonic()
        site.get(path).raise_for_status()
        return time.monotonic() - start

    first, chance, times = seconds(f"/documents/{document}/pages/1.jpg"), random.Random(0), []
    about = site.get(f"/iiif/{document}/1/info.json").json()
    sides, (tiles,) = (about["width"], about["height"]), about["tiles"]
    for factor in chance.choices(tiles["scaleFactors"], k=TILES):
        step = tiles["width"] * factor
        x, y = (chance.randrange(0, side, step) for side in sides)
        across, down = min(step, sides[0] - x), min(step, sides[1] - y)
        size = f"{-(-across // factor)},{-(-down // factor)}"
        times.append(seconds(f"/iiif/{document}/1/{x},{y},{across},{down}/{size}/0/default.jpg"))
    return {
        "pixels": sides,
        "first_seconds": round(first, 1),
        "tile_median_ms": round(1000 * statistics.median(times)),
        "tile_slowest_ms": round(1000 * max(times)),
        "thumbnail_ms": round(1000 * seconds(f"/documents/{document}/pages/1.jpg?width=160")),
    }


def measured(site: Site, name: str) -> dict[str, Any]:
    """In a new server, once it has loaded its models and is at rest."""
    server = psutil.Process(site.serve("serve").pid)
    site.await_search()
    document = next(hit["id"] for hit in site.search()["hits"] if hit["paths"] == [name])
    while server.cpu_percent(2) > 5:
        pass
    before = peak = megabytes(server)
    with ThreadPoolExecutor() as pool:
        viewing = pool.submit(view, site, document)
        while not viewing.done():
            peak = max(peak, megabytes(server))
            time.sleep(0.05)
    site.stop()
    return viewing.result() | {"idle_mb": round(before), "added_mb": round(peak - before)}


@click.command()
@click.argument("picture", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(picture: Path) -> None:
    """PICTURE is any coloured map, as JPEG, PNG or TIFF."""
    with tempfile.TemporaryDirectory() as root, Site(Path(root), without(*MODELS)) as site:
        write_maps(picture, site.folder)
        site.ingest()
        for path in sorted(site.folder.iterdir()):
            figures = {"file": path.name} | measured(site, path.name)
            if path.suffix != ".pdf":
                peer = subprocess.check_output([sys.executable, "-c", PEER, path], text=True)
                figures |= dict(zip(("pillow_seconds", "pillow_mb"), map(float, peer.split())))
            click.echo(json.dumps(figures))


if __name__ == "__main__":
    main()
