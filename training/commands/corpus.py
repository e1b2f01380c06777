"""`outcrop corpus`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from outcrop.cli import with_settings
from training.commands.options import EXISTING

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from outcrop.store.archive.documents import StoredDocument

folder_argument = click.argument(
    "folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path)
)
search_option = click.option(
    "--search", metavar="QUERY", help="Only its matches. A search page's address works too."
)
restricted_option = click.option(
    "--restricted", is_flag=True, help="Also documents that not every reader may see."
)


@click.group()
def corpus() -> None:
    """Turn the archive, or conference files, into training data."""


def _chosen(settings: Settings, search: str | None, restricted: bool) -> Iterator[StoredDocument]:
    from training.corpus.texts import chosen_documents

    return chosen_documents(settings, search, restricted=restricted)


def _fresh(folder: Path) -> Path:
    """Files of an earlier export might be of documents that are restricted by now."""
    if folder.exists() and any(folder.iterdir()):
        raise click.BadParameter("It is not empty. Name a new folder.", param_hint="DIR")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise click.BadParameter(f"{error.strerror}.", param_hint="DIR") from None
    return folder


@corpus.command()
@folder_argument
@search_option
@restricted_option
@click.option(
    "--format", "form", type=click.Choice(["jsonl", "text"]), default="jsonl", show_default=True
)
@click.option(
    "--with",
    "added",
    metavar="STEP,...",
    default="",
    help="Further steps: punctuation, lower, ascii, letters.",
)
@click.option(
    "--without", metavar="STEP,...", default="", help="Steps to leave out; the report lists them."
)
@click.option("--languages", metavar="CODE,...", default="", help="Keep only these, such as en,de.")
@with_settings
def export(
    settings: Settings, folder: Path, search: str | None, restricted: bool, form: str, added: str,
    without: str, languages: str,
) -> None:  # fmt: skip
    """Write the archive's text to DIR, raw and processed."""
    from training.corpus.export import export_corpus
    from training.corpus.steps import Steps

    steps = Steps.choose(
        *(text.replace(",", " ").lower().split() for text in (added, without, languages))
    )
    report = export_corpus(_chosen(settings, search, restricted), steps, _fresh(folder), form)
    click.echo(json.dumps(report, indent=2))


@corpus.command()
@folder_argument
@search_option
@restricted_option
@with_settings
def figures(settings: Settings, folder: Path, search: str | None, restricted: bool) -> None:
    """Write pages with their figures' boxes to DIR, for correction in CVAT."""
    from enrichers.figures.finder import FIGURES, FigureFinder
    from outcrop.chain import Chain
    from outcrop.runtime.trained import Shelf
    from training.figures.archive_pages import page_images, write_cvat

    documents = _chosen(settings, search, restricted)
    pages = page_images(Chain.load(settings), documents, _fresh(folder) / "images", annotated=False)
    types = FigureFinder(settings, Shelf.of(settings, FIGURES).active).head.labels
    click.echo(f"Wrote {write_cvat(pages, types, folder / 'annotations.xml')} pages.")


@corpus.command()
@click.argument("abstracts", type=EXISTING)
@click.argument("programme", type=EXISTING)
@click.argument("out", metavar="OUT.jsonl", type=click.File("w", "utf-8"))
def egu(abstracts: Path, programme: Path, out: IO[str]) -> None:
    """Label EGU ABSTRACTS (PDF or XML) by the saved session pages in PROGRAMME."""
    from training.corpus.egu import labelled_abstracts

    entries, report = labelled_abstracts(abstracts, programme)
    out.writelines(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)
    click.echo(json.dumps(report, indent=2, ensure_ascii=False))
