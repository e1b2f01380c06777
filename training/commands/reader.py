"""`outcrop train reader`."""

from __future__ import annotations

import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
MINUTES = click.FloatRange(0)


@click.command()
@click.argument("public_data", type=FOLDER)
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--documents",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Files under PUBLIC_DATA, one a line.  [default: those of the shipped weights]",
)
@click.option("--fonts", type=FOLDER, default="/usr/share/fonts", show_default=True)
@click.option("--recogniser-minutes", type=MINUTES, default=9.5, show_default=True)
@click.option("--detector-minutes", type=MINUTES, default=4.0, show_default=True)
@with_settings
def reader(
    settings: Settings, public_data: Path, out: Path, documents: Path | None, fonts: Path,
    recogniser_minutes: float, detector_minutes: float,
) -> None:  # fmt: skip
    """Train OCR's quick networks, with PP-OCR as their teacher. 0 minutes leaves one out."""
    from enrichers.ocr.students import DOCUMENTS
    from outcrop.errors import BadInput
    from training.reader.fitting import fit
    from training.reader.real_pages import collect_pages
    from training.reader.sources import collect_faces, collect_teacher, collect_words

    names = (documents or DOCUMENTS).read_text().splitlines()
    files = [public_data / name for name in names if name.strip()]
    if missing := [file for file in files if not file.is_file()]:
        raise BadInput(f"{missing[0]} does not exist.", "List your own files with --documents.")
    if detector_minutes and not importlib.util.find_spec("onnxruntime"):
        raise BadInput(
            "The detector's teacher runs on ONNX Runtime, which is not installed.",
            "Install Outcrop with its `gpu` extra.",
        )
    material = out / "material"
    collect_faces(fonts, material)
    collect_words(public_data / "vocab", material)
    collect_teacher(material)
    collect_pages(settings, files, material)
    if not any(material.glob("faces/*.png")):
        raise BadInput(f"{fonts} has no font for Latin script.", "Name another with --fonts.")
    if not any(material.glob("lines/*.json")):
        raise BadInput("The documents show no legible line.", "List scans of 150 dpi or more.")
    for name, minutes in (("recogniser", recogniser_minutes), ("detector", detector_minutes)):
        if minutes:
            fit(name, material, out, minutes)
            click.echo(f"Saved {out / name}.safetensors.")
