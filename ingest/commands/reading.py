"""Commands that read files: watch, ingest, enrich and ocr."""

import contextlib
import json
import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings

if TYPE_CHECKING:
    from ingest.watch.daemon import Daemon
    from outcrop.settings import Settings

folder_argument = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
moved_option = click.option(
    "--moved", is_flag=True, help="The archive of this data folder now lies in FOLDER."
)


def start_daemon(settings: Settings, folder: Path, moved: bool) -> Daemon:
    from ingest.pipeline import rerun
    from ingest.watch.daemon import Daemon
    from outcrop.runtime.logs import start_logging
    from outcrop.store.state import RERUN_HELD

    start_logging(settings)
    daemon = Daemon(settings, folder, moved=moved)
    is_asked = RERUN_HELD.get(daemon.store) and sys.stdin.isatty()
    if is_asked and click.confirm("Start it now?", err=True):
        rerun.agree(daemon.store)
    return daemon


@click.command()
@folder_argument
@moved_option
@with_settings
def watch(settings: Settings, folder: Path, moved: bool) -> None:
    """Keep the index in step with FOLDER, without the web UI."""
    with contextlib.suppress(KeyboardInterrupt):
        daemon = start_daemon(settings, folder, moved)
        click.echo(f"Watching {click.format_filename(folder)}. Ctrl-C stops.", err=True)
        daemon.run()


@click.command()
@folder_argument
@moved_option
@with_settings
def ingest(settings: Settings, folder: Path, moved: bool) -> None:
    """Index FOLDER once. Exits with 1 if a file failed."""
    from rich.progress import MofNCompleteColumn, Progress

    from ingest.commands.report import report_problems, report_questions, summary
    from ingest.watch.status import status
    from outcrop.access.viewers import OWNER
    from outcrop.runtime.console import console
    from outcrop.store.state import OUT_OF_SIGHT
    from outcrop.store.work.queue import backlog

    daemon = start_daemon(settings, folder, moved)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
        words, rest = (bar.add_task(name, total=None) for name in ("Pages read", "Documents done"))
        shown, most = 0.0, 0

        def show(pages_read: int) -> None:
            nonlocal shown, most
            if time.monotonic() - shown > 1:
                shown, (documents, left) = time.monotonic(), backlog(daemon.store)
                most = max(most, documents)
                bar.update(words, completed=pages_read, total=pages_read + left)
                bar.update(rest, completed=most - documents, total=most)

        pages = daemon.run(once=True, each_turn=show)
        bar.update(words, completed=pages, total=pages)
        bar.update(rest, completed=most, total=most)
    state = status(settings, daemon.store, OWNER)
    click.echo(summary(state))
    report_problems(state)
    report_questions(state)
    if state["paused"]:
        click.echo("Reading is paused. Continue with `outcrop resume`.")
    counts = state["documents"]
    unread = counts["queued"] or state["waiting_count"] or OUT_OF_SIGHT.get(daemon.store)
    sys.exit(1 if counts["failed"] or counts["partial"] or unread else 0)


@click.command()
@click.argument("address")
@with_settings
def worker(settings: Settings, address: str) -> None:
    """Lend this machine's cores to the Dask scheduler at ADDRESS."""
    from ingest.pipeline.cluster import join

    with contextlib.suppress(KeyboardInterrupt):
        join(settings, address)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", metavar="NAME,...", default="", help="Only these, and what they require.")
@with_settings
def enrich(settings: Settings, paths: tuple[Path, ...], only: str) -> None:
    """Print one line of JSON for each file, with no index."""
    from ingest.loose_files import enrich_files, files_under
    from outcrop.chain import Chain
    from outcrop.errors import UnreadableFile
    from outcrop.model.messages import Problem
    from outcrop.model.paths import display_path
    from outcrop.store.archive.json_form import document_json, unread_json

    names = [name.strip() for name in only.split(",") if name.strip()]
    chain, failed = Chain.load(settings, names), False
    for path, stored in enrich_files(settings, chain, files_under(paths, settings), names):
        if isinstance(stored, UnreadableFile):
            shown = [display_path(os.fsencode(path))]
            document = unread_json(chain.kinds, shown, [Problem(stored.message)])
        else:
            stored.files = {os.fsencode(path): ""}
            document = document_json(stored)
        failed |= document["status"] == "failed"
        click.echo(json.dumps(document, ensure_ascii=False).encode(errors="replace"))
    sys.exit(int(failed))


@click.command()
@click.argument(
    "source", metavar="IN", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.argument("target", metavar="OUT.pdf", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--text", type=click.Path(dir_okay=False, path_type=Path), help="Also as plain text.")
@with_settings
def ocr(settings: Settings, source: Path, target: Path, text: Path | None) -> None:
    """Make a searchable PDF of a scan."""
    from ingest.commands.report import describe
    from ingest.loose_files import enrich_files
    from ingest.searchable import write_searchable_pdf
    from outcrop.chain import Chain
    from outcrop.errors import BadInput, UnreadableFile

    for output in filter(None, (target, text)):
        if output.exists() and output.samefile(source):
            raise BadInput("Outcrop does not overwrite an original.", "Name another output file.")
        if not os.access(output.parent, os.W_OK):
            raise BadInput(f"{output} cannot be written.", "Check that its folder exists.")
    names = ["ocr", "hyphens"]
    chain = Chain.load(settings, names)
    for _, stored in enrich_files(settings, chain, iter([source]), names):
        if isinstance(stored, UnreadableFile):
            raise stored
        if stored.status == "failed":
            raise UnreadableFile(
                stored.problems[0].message.cause, stored.problems[0].message.remedy
            )
        if text:
            text.write_text(stored.plain_text(), "utf-8")
        if warning := write_searchable_pdf(chain, source, stored, target):
            click.echo(f"Warning: {warning}", err=True)
        for problem in stored.problems:
            click.echo(describe(problem.as_json()), err=True)
        if stored.problems:
            sys.exit(1)
