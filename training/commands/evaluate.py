"""`outcrop evaluate`."""

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from outcrop.cli import json_option, with_settings
from training.commands.options import EXISTING, report_option, taxonomy_option, type_field_option

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.query.request import Mode


@click.group()
def evaluate() -> None:
    """Score a part of Outcrop on labelled data."""


@evaluate.command("search")
@click.argument(
    "folder", metavar="SET", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--mode", type=click.Choice(["hybrid", "keyword", "semantic"]), default="hybrid")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the set's index in this folder, for the next run.",
)
@json_option
@with_settings
def evaluate_search(
    settings: Settings, folder: Path, mode: Mode, keep: Path | None, as_json: bool
) -> None:
    """Index a BEIR-style folder apart from the archive, and report nDCG@10."""
    import hashlib

    from rich.progress import Progress

    from ingest.watch.daemon import Daemon
    from outcrop.runtime.console import console
    from search.searcher import Searcher
    from training.search_sets import SearchSet, settings_for_sets, summary

    judged = SearchSet.load(folder)
    with ExitStack() as stack:
        root = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="outcrop-")))
        root = root.resolve() / hashlib.sha256(json.dumps(judged.corpus).encode()).hexdigest()[:12]
        root.mkdir(parents=True, exist_ok=True)
        judged.write_files(root / "files")
        apart = settings_for_sets(settings, root / "data")
        daemon = Daemon(apart, root / "files")
        stack.callback(daemon.engine.release)
        bar = stack.enter_context(Progress(console=console, transient=True))
        reading = bar.add_task("Documents", total=len(judged.corpus))
        daemon.run(once=True, each_turn=lambda pages: bar.update(reading, completed=pages))
        asking = bar.add_task("Queries", total=len(judged.judgements))
        searcher = Searcher(apart, daemon.store, daemon.engine)
        result = summary(judged.scores(searcher, mode, lambda: bar.advance(asking)))
    plain = f"nDCG@10 {result['ndcg@10']:.3f} over {result['queries']} queries"
    click.echo(json.dumps(result) if as_json else plain)


@evaluate.command("places")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@json_option
@with_settings
def evaluate_places(settings: Settings, files: tuple[Path, ...], as_json: bool) -> None:
    """Find and locate the place names in FILES (JSON Lines, or folders of them)."""
    from enrichers.places.names.gazetteer import Gazetteer
    from training.place_sets import load_texts, score_places

    paths = [
        p for file in files for p in (sorted(file.glob("*.jsonl*")) if file.is_dir() else [file])
    ]
    if not paths:
        raise click.BadParameter("It holds no .jsonl file.", param_hint="FILES")
    gazetteer = Gazetteer.of(settings)
    scores = {
        path.name.partition(".")[0]: score_places(load_texts(path), gazetteer) for path in paths
    }
    lines = (
        f"{name}: " + ", ".join(f"{k} {v}" for k, v in s.items()) for name, s in scores.items()
    )
    click.echo(json.dumps(scores) if as_json else "\n".join(lines))


def _show(result: dict[str, Any], rows: str, as_json: bool) -> None:
    from outcrop.runtime.console import printable

    if as_json:
        click.echo(json.dumps(result))
        return
    click.echo(
        ", ".join(
            f"{name} {value}" for name, value in result.items() if isinstance(value, int | float)
        )
    )
    for label, row in result[rows].items():
        click.echo(
            printable(
                f"  {label:<26}" + "  ".join(f"{name} {value}" for name, value in row.items())
            )
        )


@evaluate.command("topics")
@click.argument("file", type=EXISTING)
@taxonomy_option
@click.option(
    "--folds", type=click.IntRange(2), help="Cross-validate default training on FILE instead."
)
@report_option
@json_option
@with_settings
def evaluate_topics(
    settings: Settings,
    file: Path,
    taxonomy: str,
    folds: int | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Score a taxonomy's active model on the labelled FILE."""
    from enrichers.topics import topics_enricher
    from outcrop.errors import BadInput
    from training.reports import write_report
    from training.topics.examples import read_examples
    from training.topics.recipe import Recipe
    from training.topics.scoring import doubts, predict, scores
    from training.topics.training import trials_of, with_knowledge

    enricher, examples = topics_enricher(settings), read_examples(settings, file)
    if folds:
        recipe = with_knowledge(Recipe(settings), taxonomy, from_shipped=False)
        predictions = recipe.cross_validate(examples, folds)
    elif taxonomy in enricher.folders:
        predictions = predict(settings, enricher.model(taxonomy), examples)
    else:
        raise BadInput(
            f"There is no taxonomy {taxonomy}.", f"Choose from {', '.join(enricher.folders)}."
        )
    result, trials = scores(predictions), trials_of(enricher.folders.get(taxonomy))
    report = report or settings.private_folder("reports") / "topics.html"
    write_report(
        report, "topics", name=taxonomy, scores=result, trials=trials, doubts=doubts(predictions)
    )
    _show(result, "per_class", as_json)
    click.echo(f"Report: {report}", err=True)


@evaluate.command("figures")
@click.argument("export", type=EXISTING)
@type_field_option
@click.option("--subset", help="Only COCO images with this `subset`.")
@click.option(
    "--held-out", is_flag=True, help="Only the documents that training keeps for its test."
)
@report_option
@json_option
@with_settings
def evaluate_figures(
    settings: Settings, export: Path, type_field: str | None, subset: str | None, held_out: bool,
    report: Path | None, as_json: bool,
) -> None:  # fmt: skip
    """Score the active figure model on a CVAT, COCO or YOLO EXPORT."""
    from enrichers.figures.finder import FIGURES, FigureFinder
    from outcrop.errors import BadInput
    from outcrop.runtime.trained import Shelf
    from training.figures.exports import read_export
    from training.figures.scoring import outcomes, scores
    from training.reports import write_report

    with tempfile.TemporaryDirectory() as scratch:
        pages = [
            page
            for page in read_export(export, Path(scratch), type_field)
            if subset in (None, page.about.get("subset")) and (page.is_held_out or not held_out)
        ]
        if not any(page.boxes for page in pages):
            raise BadInput("None of these pages has a box.", "Check the export, and --subset.")
        result = scores(outcomes(FigureFinder(settings, Shelf.of(settings, FIGURES).active), pages))
    report = report or settings.private_folder("reports") / "figures.html"
    write_report(report, "figures", name=export.name, scores=result, trials=[])
    _show(result, "per_type", as_json)
    click.echo(f"Report: {report}", err=True)


@evaluate.command("words")
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--model",
    help="A file of word vectors, or a Transformers model [default: the trained vectors].",
)
@json_option
@with_settings
def evaluate_words(settings: Settings, tests: Path, model: str | None, as_json: bool) -> None:
    """Score word vectors on the analogy, relatedness and clustering tables in TESTS."""
    from outcrop.runtime.networks import hub_model
    from training.language.word_tests import WordTests
    from training.language.word_vectors import FILE_NAME, encoder_vectors, load_vectors

    suite, path = WordTests.load(tests), Path(model or settings.data / "words")
    path = path / FILE_NAME if (path / FILE_NAME).exists() else path
    if model and not path.is_file():
        vectors = encoder_vectors(hub_model(settings.cache, model), suite.words)
    else:
        vectors = load_vectors(path)
    result = suite.scores(vectors)
    plain = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in result.items())
    click.echo(json.dumps(result) if as_json else "\n".join(plain))
