"""`outcrop train`."""

import json
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from outcrop.cli import json_option, with_settings
from training.commands.models import card_lines
from training.commands.options import (
    EXISTING,
    corrections_option,
    taxonomy_option,
    trials_option,
    type_field_option,
)

if TYPE_CHECKING:
    from outcrop.settings import Settings

POSITIVE = click.IntRange(1)
corpus_argument = click.argument("corpus", nargs=-1, type=EXISTING)
out_option = click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="[default: in the data folder]"
)


@click.group()
def train() -> None:
    """Train models on your own labels and texts."""


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _conclude(
    settings: Settings, name: str, card: dict[str, Any], activate: bool, as_json: bool
) -> None:
    from outcrop.runtime.trained import Shelf

    shelf = Shelf.of(settings, name)
    version = shelf.versions[-1]
    if is_active := activate or len(shelf.versions) == 1:
        shelf.activate(version)
    if as_json:
        click.echo(json.dumps(card | {"version": version, "active": is_active}))
        return
    click.echo("\n".join(card_lines(card)))
    then = (
        "It is active; `outcrop models rollback {0}` goes back."
        if is_active
        else "Use it with `outcrop models activate {0} {1}`."
    )
    click.echo(f"Saved in {shelf.folder / str(version)}. {then.format(name, version)}")


activate_option = click.option(
    "--activate", is_flag=True, help="Use it at once, as a first model always is."
)


@train.command()
@click.argument("file", required=False, type=EXISTING)
@taxonomy_option
@corrections_option
@click.option("--base", metavar="MODEL", help="Fine-tune this Transformers encoder.")
@click.option("--epochs", type=POSITIVE, help="Of fine-tuning [default: 3].")
@click.option("--augment", is_flag=True, help="Add altered copies to small classes.")
@click.option("--two-step", is_flag=True, help='Frequent classes and "rest" first, then the rest.')
@trials_option
@click.option("--folds", type=click.IntRange(2), default=5, help="For each trial [default: 5].")
@activate_option
@json_option
@with_settings
def topics(
    settings: Settings, file: Path | None, taxonomy: str, corrections: bool, base: str | None,
    epochs: int | None, augment: bool, two_step: bool, trials: int, folds: int, activate: bool,
    as_json: bool,
) -> None:  # fmt: skip
    """Learn a taxonomy from FILE: JSON Lines, CSV, or folders named by class."""
    from outcrop.errors import BadInput
    from outcrop.runtime.networks import hub_model
    from outcrop.store import Store
    from training.topics.examples import corrected_examples, read_examples
    from training.topics.recipe import Recipe
    from training.topics.training import train_topics, with_knowledge

    if epochs and not base:
        raise click.UsageError("--epochs needs --base.")
    examples = read_examples(settings, file) if file else []
    examples += corrected_examples(Store.of(settings), taxonomy) if corrections or not file else []
    if not examples:
        raise BadInput("There are no examples.", "Give a FILE, or confirm topics under Review.")
    folder = hub_model(settings.cache, base) if base else None
    recipe = Recipe(settings, {}, folder, augment, two_step, parameters=_given({"epochs": epochs}))
    recipe = with_knowledge(recipe, taxonomy, from_shipped=corrections or not file)
    _conclude(
        settings,
        taxonomy,
        train_topics(recipe, taxonomy, examples, trials, folds),
        activate,
        as_json,
    )


@train.command()
@click.argument("export", required=False, type=EXISTING)
@corrections_option
@type_field_option
@click.option(
    "--epochs", type=click.IntRange(0), default=20, help="0 learns only the types [default: 20]."
)
@trials_option
@activate_option
@json_option
@with_settings
def figures(
    settings: Settings, export: Path | None, corrections: bool, type_field: str | None, epochs: int,
    trials: int, activate: bool, as_json: bool,
) -> None:  # fmt: skip
    """Learn figures from a CVAT, COCO or YOLO EXPORT with its images."""
    from enrichers.figures.finder import FIGURES
    from outcrop.chain import Chain
    from outcrop.store import Store
    from outcrop.store.archive.documents import all_documents
    from training.figures.archive_pages import page_images
    from training.figures.exports import read_export
    from training.figures.training import FigureOptions, train_figures

    with tempfile.TemporaryDirectory(dir=settings.private_folder("run")) as scratch:
        work = Path(scratch)
        pages = read_export(export, work, type_field) if export else []
        if corrections or not export:
            documents = all_documents(Store.of(settings))
            pages += page_images(Chain.load(settings), documents, work / "pages", annotated=True)
        card = train_figures(settings, pages, FigureOptions(epochs), trials, work)
    _conclude(settings, FIGURES, card, activate, as_json)


@train.command()
@corpus_argument
@out_option
@click.option("--from", "start", type=EXISTING, help="Vectors to continue from.")
@click.option("--dimensions", type=POSITIVE, help="[default: 300]")
@click.option("--window", type=POSITIVE, help="[default: 15]")
@click.option("--min-count", type=POSITIVE, help="[default: 5]")
@click.option("--passes", type=POSITIVE, help="[default: 15]")
@click.option("--x-max", type=click.FloatRange(0, min_open=True), help="[default: 10]")
@click.option("--alpha", type=click.FloatRange(0), help="[default: 0.75]")
@with_settings
def words(
    settings: Settings,
    corpus: tuple[Path, ...],
    out: Path | None,
    start: Path | None,
    **options: Any,
) -> None:
    """Train GloVe vectors on CORPUS (text or JSON Lines) [default: the archive]."""
    from training.corpus.texts import corpus_texts
    from training.language.glove import GloveOptions, train_glove
    from training.language.word_vectors import load_vectors, save_vectors

    begun = load_vectors(start) if start else None
    vectors = train_glove(corpus_texts(settings, corpus), GloveOptions(**_given(options)), begun)
    file = save_vectors(vectors, out or settings.private_folder("words"))
    click.echo(f"Saved {len(vectors):,} words in {file}.")


@train.command("language-model")
@corpus_argument
@out_option
@click.option(
    "--base", metavar="MODEL", default="distilbert/distilbert-base-uncased", show_default=True
)
@click.option("--new-tokens", type=click.IntRange(0), help="[default: 500]")
@click.option("--learning-rate", type=click.FloatRange(0, min_open=True), help="[default: 5e-5]")
@click.option("--batch", type=POSITIVE, help="[default: 48]")
@click.option("--tokens", type=click.IntRange(16, 512), help="In a sequence [default: 128].")
@click.option("--epochs", type=click.FloatRange(0, min_open=True), help="[default: 1]")
@click.option("--steps", type=POSITIVE, help="Stop after so many.")
@with_settings
def language_model(
    settings: Settings, corpus: tuple[Path, ...], out: Path | None, base: str, **options: Any
) -> None:
    """Teach a BERT or DistilBERT the words of CORPUS [default: the archive]. It resumes."""
    from outcrop.runtime.networks import hub_model
    from training.corpus.texts import corpus_texts
    from training.language.masked import MaskedOptions, train_masked

    out = out or settings.private_folder("language-model")
    texts = list(corpus_texts(settings, corpus))
    result = train_masked(
        texts, hub_model(settings.cache, base), MaskedOptions(**_given(options)), out
    )
    click.echo(json.dumps(result | {"folder": str(out)}, indent=2))
