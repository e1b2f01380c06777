"""Rebuilds a shipped model in place: python -m training NAME DATA."""

import random
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
import numpy as np
from PIL import Image

from enrichers.figures.encoder import ImageEncoder
from enrichers.figures.finder import REGIONS, SHIPPED, TYPES
from enrichers.ocr.students import DOCUMENTS, WEIGHTS
from enrichers.tables.finding.network import WEIGHTS as FINDER
from enrichers.topics.taxonomies import descriptions, shipped_model
from outcrop.chain import Chain
from outcrop.settings import Settings, load_settings
from outcrop.text.tables import text_rows
from training.figures.compose import Composer
from training.figures.sources import typed_figures
from training.figures.types import fit_types
from training.tables.pages import examples_of, labelled_pages, read_page
from training.topics.examples import Example, read_examples
from training.topics.recipe import Recipe

SHIPPED_FEATURES, AGU_FOR_A_GROUP, COMPOSED_PAGES = 30_000, 40, 5000
MODELS = ["survey", "egu", "figure-types", "regions", "tables", "recogniser", "detector"]
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _agu_as_egu(settings: Settings, topics: Path) -> list[Example]:
    """Abstracts, since the EGU's own texts describe sessions."""
    groups = {row[0]: row[2] for _, row in text_rows((topics / "agu_labels.tsv").read_bytes(), "")}
    abstracts = read_examples(settings, topics / "agu2014.jsonl.gz")
    random.Random(0).shuffle(abstracts)
    return [
        replace(example, labels=[group])
        for group in descriptions("egu")
        for example in [e for e in abstracts if groups[e.labels[0]] == group][:AGU_FOR_A_GROUP]
    ]


def _topics(settings: Settings, taxonomy: str, topics: Path) -> None:
    names = {"survey": "tib_swisslike", "egu": "egu25_sessions"}
    examples = read_examples(settings, topics / f"{names[taxonomy]}.jsonl.gz")
    examples += _agu_as_egu(settings, topics) if taxonomy == "egu" else []
    recipe = Recipe(
        settings, descriptions(taxonomy), parameters={"most_features": SHIPPED_FEATURES}
    )
    recipe.fit(examples).save(Path(str(shipped_model(taxonomy))))


def _quick_network(
    settings: Settings, name: str, data: Path, fonts: Path, minutes: float, resume: bool
) -> None:
    from training.reader.fitting import fit
    from training.reader.real_pages import collect_pages
    from training.reader.sources import collect_faces, collect_words

    with tempfile.TemporaryDirectory() as work:
        collect_faces(fonts, material := Path(work))
        collect_words(data / "vocab", material)
        collect_pages(settings, [data / n for n in DOCUMENTS.read_text().splitlines()], material)
        fit(name, material, WEIGHTS, minutes, resume=resume)


def _table_finder(settings: Settings, data: Path) -> None:
    from training.tables.fitting import fit

    chain = Chain.load(settings, ["layout"])
    chain.prepare()
    with tempfile.TemporaryDirectory() as scans:
        pages = list(labelled_pages(data, Path(scans)))
        fit(*examples_of(pages, partial(read_page, chain)), FINDER)


@click.command()
@click.argument("model", type=click.Choice(MODELS))
@click.argument("data", type=FOLDER)
@click.option("--fonts", type=FOLDER, default="/usr/share", help="For recogniser and detector.")
@click.option("--minutes", default=45.0, help="How long to train the recogniser or the detector.")
@click.option("--resume", is_flag=True, help="Train those two on from their present weights.")
def rebuild(model: str, data: Path, fonts: Path, minutes: float, resume: bool) -> None:
    settings = load_settings()
    if model in ("recogniser", "detector"):
        _quick_network(settings, model, data, fonts, minutes, resume)
    elif model == "tables":
        _table_finder(settings, data)
    elif model == "regions":
        from training.figures.regions import train_regions

        composer = Composer(data, seed=1)
        with tempfile.TemporaryDirectory() as work:
            pages = (composer.page() for _ in range(COMPOSED_PAGES))
            train_regions(pages, Path(work), SHIPPED / REGIONS, None)
    elif model == "figure-types":
        paths, encoder = typed_figures(data), ImageEncoder.of(settings)
        pictures = np.array([encoder.encode(Image.open(path)) for path in paths])
        fit_types(pictures, [path.parent.name for path in paths]).save(SHIPPED / TYPES)
    else:
        _topics(settings, model, data / "topics")


rebuild()
