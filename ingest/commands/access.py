"""`outcrop access`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.access import OWNER, checked_rule
from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings


@click.group()
def access() -> None:
    """Say who may see what. A RULE is public, internal, restricted, "groups: a, b" or "embargo: DATE"."""


@access.command()
@click.argument("folder")
@click.argument("rule")
@with_settings
def folder(settings: Settings, folder: str, rule: str) -> None:
    """Give a RULE to all in FOLDER (within the watched one), or withdraw it with `none`."""
    from ingest.indexing.projector import index_changes
    from outcrop.errors import BadInput
    from outcrop.store import Store
    from outcrop.store.restrictions import set_folder_rule

    store, path = Store.of(settings), Path(folder)
    if path.is_absolute() or ".." in path.parts:
        root = store.get("folder")
        if not root or not path.resolve().is_relative_to(root):
            raise BadInput(f"{folder} is not in the watched folder.", "Give its path from there.")
        path = path.resolve().relative_to(root)
    count = set_folder_rule(store, OWNER, str(path), None if rule == "none" else checked_rule(rule))
    click.echo(f"It holds for {count} documents now, and for all that arrive there.")
    if count:
        index_changes(settings, store)


@access.command()
@click.argument("document")
@click.argument("rule")
@with_settings
def document(settings: Settings, document: str, rule: str) -> None:
    """Set the RULE of one DOCUMENT (an id or a path) by hand."""
    from ingest.indexing.projector import index_changes
    from ingest.queue import find_key
    from outcrop.store import Store
    from outcrop.store.corrections import correct

    store = Store.of(settings)
    ids = store.column("SELECT id FROM documents WHERE key = ?", find_key(store, document))
    correct(store, OWNER, ids, {"access": checked_rule(rule)})
    click.echo(f"It is now {checked_rule(rule)}.")
    index_changes(settings, store)


@access.command("list")
@with_settings
def list_rules(settings: Settings) -> None:
    """List the folders' rules, and count the documents under each rule."""
    from outcrop.runtime.console import printable
    from outcrop.store import Store

    store = Store.of(settings)
    for name, rule in store.rows("SELECT * FROM folder_rules ORDER BY folder"):
        click.echo(printable(f"{name}/: {rule}"))
    for rule, count in store.rows(
        "SELECT rule, count(*) FROM documents WHERE present GROUP BY rule"
    ):
        click.echo(f"{count:,} documents: {rule}")


@access.command()
@with_settings
def log(settings: Settings) -> None:
    """Print all changes of access, and downloads of restricted files."""
    from outcrop.runtime.console import printable
    from outcrop.store import Store

    for time, *rest in Store.of(settings).execute("SELECT * FROM audit ORDER BY rowid"):
        moment = datetime.fromtimestamp(time).astimezone().isoformat(timespec="seconds")
        click.echo("\t".join([moment, *map(printable, rest)]))
