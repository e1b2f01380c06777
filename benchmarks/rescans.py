"""Whether a good scan is known for the report that a poor one showed, and for no other report.

One page of each PDF is saved at 72 dpi in black and white, and at 200 dpi shifted and askew.
"""

import json
import random
import tempfile
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import click
import pypdfium2 as pdfium
from PIL import Image

from ingest.loose_files import enrich_files
from outcrop.chain import Chain
from outcrop.errors import UnreadableFile
from outcrop.model.likeness import Version, is_same_report
from outcrop.settings import load_settings
from outcrop.store.archive.succession import version_of

LONGEST_SIDE = 2339


def write_scans(source: Path, folder: Path, number: int) -> Iterator[Path]:
    document, chance = pdfium.PdfDocument(source), random.Random(number)
    page = document[len(document) // 3]
    image = page.render(LONGEST_SIDE / max(page.get_size())).to_pil().convert("L")
    small = image.resize([round(side * 0.36) for side in image.size], Image.Resampling.LANCZOS)
    poor = small.convert("1") if number % 2 else small.point(lambda grey: 255 * (grey > 150), "1")
    shift = chance.uniform(-40, 40), chance.uniform(-40, 40)
    good = image.rotate(
        chance.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, translate=shift, fillcolor=255
    )
    for name, scan in (("poor", poor), ("good", good)):
        scan.save(path := folder / f"{number}-{name}.png")
        yield path


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        settings, versions = load_settings(Path(scratch, "data")), []
        scans = [
            scan for n, file in enumerate(files) for scan in write_scans(file, Path(scratch), n)
        ]
        for _, stored in enrich_files(
            settings, Chain.load(settings, ["ocr"]), iter(scans), ["ocr"]
        ):
            if isinstance(stored, UnreadableFile):
                raise stored
            read = version_of(stored)
            versions.append(Version(read.texts, {1: read.scan(1)}.__getitem__))
    poor, good = versions[::2], versions[1::2]
    pairs = list(permutations(range(len(files)), 2))
    result = {
        "reports": len(files),
        "not_known_again": [
            f.name for f, a, b in zip(files, poor, good) if not is_same_report(a, b)
        ],
        "pairs_of_different_reports": 2 * len(pairs),
        "taken_for_the_same": [
            [kind, files[a].name, files[b].name]
            for kind, olds in (("poor", poor), ("good", good))
            for a, b in pairs
            if is_same_report(olds[a], good[b])
        ],
    }
    click.echo(json.dumps(result))


if __name__ == "__main__":
    main()
