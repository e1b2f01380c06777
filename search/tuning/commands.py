"""`outcrop index`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import json_option, with_settings

if TYPE_CHECKING:
    from ingest.indexing.switching import Plan
    from outcrop.settings import Settings
    from search.tuning.admin import IndexAdmin

candidate_option = click.option(
    "--candidate", is_flag=True, help="With the files in mappings/, before they are applied."
)


def _admin(settings: Settings) -> IndexAdmin:
    from outcrop.runtime.engine import Engine
    from outcrop.store import Store
    from search.tuning.admin import IndexAdmin

    engine = Engine(settings)
    engine.start()
    return IndexAdmin(settings, Store.of(settings), engine)


@contextmanager
def _progress() -> Iterator[Callable[[int], None]]:
    from outcrop.runtime.console import console

    with console.status("Building") as status:
        yield lambda left: status.update(f"Building: {left:,} documents to go")


def _show(plan: Plan) -> None:
    for name, before, after in plan.differences:
        click.echo(f"{name}: {json.dumps(before)} → {json.dumps(after)}")
    size = f" of {plan.documents:,} documents, {plan.pages:,} pages" * (plan.cost == "rebuild")
    click.echo(f"{'' if plan.differences else 'No difference. '}Cost: {plan.cost}{size}.")


@click.group()
def index() -> None:
    """Tune the index through the files in the data folder's mappings/."""


@index.command()
@json_option
@with_settings
def plan(settings: Settings, as_json: bool) -> None:
    """Check the files against the engine, and show the difference and its cost."""
    planned = _admin(settings).switchboard.plan()
    if as_json:
        click.echo(json.dumps(vars(planned), indent=2))
    else:
        _show(planned)


@index.command()
@click.option("--rebuild", is_flag=True, help="Build new indices even if nothing has changed.")
@with_settings
def apply(settings: Settings, rebuild: bool) -> None:
    """Build what the files need beside the live index, and switch to it."""
    switchboard = _admin(settings).switchboard
    planned = switchboard.plan()
    with _progress() as progress:
        switchboard.apply(planned, rebuild=rebuild, progress=progress)
    _show(planned)
    if planned.differences or rebuild:
        click.echo("Applied. `outcrop index rollback` goes back.")


@index.command()
@with_settings
def rollback(settings: Settings) -> None:
    """Go back to the definition before the last switch."""
    with _progress() as progress:
        planned = _admin(settings).switchboard.rollback(progress)
    _show(planned)
    click.echo("Rolled back. The files in mappings/ are as you left them.")


@index.command()
@with_settings
def discard(settings: Settings) -> None:
    """Free the disk space of the previous and the candidate index."""
    click.echo(f"Deleted {_admin(settings).switchboard.discard()} sets of indices.")


@index.command()
@click.argument("text")
@click.option("--field", default="text", help="Of the documents [default: text].")
@candidate_option
@with_settings
def analyze(settings: Settings, text: str, field: str, candidate: bool) -> None:
    """Show the tokens that TEXT becomes."""
    for typed, tokens in _admin(settings).analyze(text, field, candidate=candidate):
        click.echo(f"{typed} → {', '.join(tokens)}")


@index.command()
@click.argument("query")
@click.argument("document", metavar="ID")
@candidate_option
@with_settings
def explain(settings: Settings, query: str, document: str, candidate: bool) -> None:
    """Show why a document (an id or a path) ranks where it does."""
    explanation = _admin(settings).explain(query, document, candidate=candidate)
    click.echo(json.dumps(explanation, indent=2, ensure_ascii=False))


@index.command()
@click.argument(
    "queries", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@json_option
@with_settings
def compare(settings: Settings, queries: Path | None, as_json: bool) -> None:
    """Score the live and the candidate index on QUERIES [default: queries.tsv]."""
    result = _admin(settings).compare(queries)
    if as_json:
        click.echo(json.dumps(result, indent=2, ensure_ascii=False))
        return
    for row in result["queries"]:
        live, candidate = row["live"], row["candidate"]
        judged = f", nDCG@10 {live['ndcg@10']} → {candidate['ndcg@10']}" * (
            live["ndcg@10"] is not None
        )
        click.echo(
            f"{row['query']}: {live['total']} → {candidate['total']} hits, "
            f"{row['shared']} of the first ten the same{judged}"
        )
    if result["ndcg@10"]["live"] is not None:
        click.echo("Mean nDCG@10: live {live}, candidate {candidate}".format(**result["ndcg@10"]))
