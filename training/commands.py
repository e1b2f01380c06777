"""`outcrop evaluate`."""

from __future__ import annotations

import json
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.request import Mode

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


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

    from ingest.daemon import Daemon
    from outcrop.console import console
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
    from enrichers.places.gazetteer import Gazetteer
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
