"""Rebuilds a shipped model in place: python -m training topics|figure-types|regions DATA."""

import tempfile
from pathlib import Path

import click

from outcrop.settings import load_settings


@click.command()
@click.argument("model", type=click.Choice(["topics", "figure-types", "regions"]))
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def rebuild(model: str, data: Path) -> None:
    if model == "regions":
        from training.figures.regions import train

        with tempfile.TemporaryDirectory() as work:
            train(data, Path(work))
        return
    from training.heads import train_figure_types, train_topics

    click.echo((train_topics if model == "topics" else train_figure_types)(load_settings(), data))


rebuild()
