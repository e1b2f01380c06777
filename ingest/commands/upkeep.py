"""Commands that look at and steer the work. They speak to a running watcher through the store."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import json_option, with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from outcrop.store import Store


def _store(settings: Settings) -> Store:
    from outcrop.store import Store

    return Store.of(settings)


def _announce(settings: Settings, message: str) -> None:
    from ingest.watch.status import lock_path
    from outcrop.runtime.services.service import is_locked

    later = "" if is_locked(lock_path(settings)) else " The next `up`, `watch` or `ingest` does it."
    click.echo(message + later)


@click.command()
@json_option
@with_settings
def status(settings: Settings, as_json: bool) -> None:
    """Show the queue, the speed, failures and duplicates."""
    from ingest.commands.report import report
    from ingest.watch.status import status
    from outcrop.access.viewers import OWNER

    state = status(settings, _store(settings), OWNER)
    if as_json:
        click.echo(json.dumps(state, indent=2))
    else:
        report(state)


@click.command()
@click.argument("documents", nargs=-1)
@with_settings
def retry(settings: Settings, documents: tuple[str, ...]) -> None:
    """Try again what failed, in DOCUMENTS (ids or paths) or in all."""
    from outcrop.store.archive.documents import handle_of
    from outcrop.store.work import queue

    store = _store(settings)
    keys = [handle_of(store, name).key for name in documents] or None
    _announce(settings, f"Queued {queue.retry(store, keys)} documents.")


@click.command()
@click.argument("document", required=False)
@click.argument("page", type=int, required=False)
@click.option("--all", "everything", is_flag=True, help="Every document, behind new files.")
@click.option(
    "--rotation",
    type=click.Choice(["0", "90", "180", "270"]),
    help="Degrees to turn the page clockwise so that it reads upright.",
)
@click.option("--language", help="A Tesseract language, such as rus.")
@with_settings
def reread(
    settings: Settings, document: str | None, page: int | None, everything: bool,
    rotation: str | None, language: str | None,
) -> None:  # fmt: skip
    """Read one page again by OCR, or all files afresh. DOCUMENT is an id or a path."""
    from enrichers.ocr.tesseract import reading_hints
    from outcrop.store.archive.documents import handle_of
    from outcrop.store.work import queue

    if everything and not (document or rotation or language):
        count = queue.reread_all(_store(settings))
        _announce(settings, f"Queued {count} documents. Their old results are served meanwhile.")
        return
    if everything or document is None or page is None:
        raise click.UsageError("Give DOCUMENT and PAGE, or --all alone.")
    store = _store(settings)
    hints = reading_hints(settings, rotation, language)
    queue.reread(store, handle_of(store, document).key, page, hints)
    _announce(settings, f"Queued page {page}.")


@click.command()
@with_settings
def rerun(settings: Settings) -> None:
    """Agree to the long rerun that a changed chain has asked for."""
    from ingest.pipeline.rerun import agree
    from outcrop.store.state import RERUN_HELD

    store = _store(settings)
    if RERUN_HELD.get(store):
        agree(store)
        _announce(settings, "The rerun may start.")
    else:
        click.echo("No rerun is waiting for an answer.")


@click.command()
@with_settings
def pause(settings: Settings) -> None:
    """Stop reading files. Search goes on."""
    from outcrop.store.state import PAUSED

    PAUSED.set(_store(settings), True)
    click.echo("Paused. Continue with `outcrop resume`.")


@click.command()
@with_settings
def resume(settings: Settings) -> None:
    """Go on reading files after a pause."""
    from outcrop.store.state import PAUSED

    PAUSED.set(_store(settings), False)
    _announce(settings, "Reading may go on.")


@click.command()
@click.option("--missing", is_flag=True, help="Also those of unmounted or unreadable folders.")
@with_settings
def purge(settings: Settings, missing: bool) -> None:
    """Forget deleted files for good, with their corrections."""
    from outcrop.runtime.picture_cache import PictureCache
    from outcrop.store.archive import ledger

    store = _store(settings)
    if missing:
        ledger.forget_out_of_sight(store)
    forgotten, corrected = ledger.purge(store)
    PictureCache(settings).clear()
    lost = f", and the corrections of {corrected} of them" if corrected else ""
    click.echo(f"Forgot {forgotten} documents{lost}.")


@click.command()
@click.argument("stray", metavar="ID")
@click.argument("document")
@with_settings
def attach(settings: Settings, stray: str, document: str) -> None:
    """Give the corrections and the link of the gone document ID to DOCUMENT (an id or a path)."""
    from ingest.indexing.projector import index_changes
    from outcrop.access.viewers import OWNER
    from outcrop.store.archive import succession
    from outcrop.store.archive.documents import handle_of

    store = _store(settings)
    succession.attach(store, OWNER, stray, handle_of(store, document).key)
    index_changes(settings, store)
    click.echo("The corrections are attached.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@with_settings
def backup(settings: Settings, file: Path) -> None:
    """Copy the store and the settings to FILE, also while running."""
    from outcrop.store.backup import back_up
    from outcrop.store.state import FOLDER

    back_up(settings, file)
    click.echo(f"Wrote {click.format_filename(file)}.")
    if (folder := FOLDER.get(_store(settings))) and file.resolve().is_relative_to(folder):
        click.echo("It lies in the watched folder. Outcrop does not serve it, but a share may.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_settings
def restore(settings: Settings, file: Path) -> None:
    """Bring back the store from the backup FILE, also while running."""
    from outcrop.store.backup import restore

    if replaced := restore(settings, file):
        click.echo(f"The store that it replaces is kept as {replaced}.")
    _announce(settings, "Restored, and everyone is signed out. The index is rebuilt from it.")
