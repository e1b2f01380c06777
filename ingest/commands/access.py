"""`outcrop access`."""

from datetime import datetime
from functools import cache, partial
from typing import TYPE_CHECKING

import click

from outcrop.access.rules import checked_rule
from outcrop.access.viewers import OWNER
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
    from outcrop.store import Store
    from outcrop.store.access.folders import relative_folder, set_rule
    from outcrop.store.work.indexing import has_changes

    store = Store.of(settings)
    path = relative_folder(store, folder)
    count = set_rule(store, OWNER, path, None if rule == "none" else checked_rule(rule))
    click.echo(f"It holds for {count} documents now, and for all that arrive there.")
    if has_changes(store):
        index_changes(settings, store)


@access.command()
@click.argument("document")
@click.argument("rule")
@with_settings
def document(settings: Settings, document: str, rule: str) -> None:
    """Set the RULE of one DOCUMENT (an id or a path) by hand."""
    from ingest.indexing.projector import index_changes
    from outcrop.store import Store
    from outcrop.store.archive.corrections import correct
    from outcrop.store.archive.documents import handle_of

    store = Store.of(settings)
    correct(store, OWNER, [handle_of(store, document).id], {"access": checked_rule(rule)})
    click.echo(f"It is now {checked_rule(rule)}.")
    index_changes(settings, store)


@access.command("list")
@with_settings
def list_rules(settings: Settings) -> None:
    """List the folders' rules, and count the documents under each rule."""
    from outcrop.runtime.console import printable
    from outcrop.store import Store
    from outcrop.store.access.folders import folder_rules
    from outcrop.store.access.visibility import rule_counts

    store = Store.of(settings)
    for name, rule, _ in folder_rules(store):
        click.echo(printable(f"{name}/: {rule}"))
    for rule, count in rule_counts(store).items():
        click.echo(f"{count:,} documents: {rule}")


@access.command()
@with_settings
def log(settings: Settings) -> None:
    """Print all changes of access, and who has read or downloaded restricted documents."""
    from outcrop.runtime.console import printable
    from outcrop.store import Store
    from outcrop.store.access.audit import OF_DOCUMENTS, document_name, events

    store = Store.of(settings)
    name_of = cache(partial(document_name, store))
    for event in reversed(events(store)):
        moment = datetime.fromtimestamp(event.time).astimezone().isoformat(timespec="seconds")
        name = name_of(event.subject) if event.action in OF_DOCUMENTS else ""
        cells = event.who, event.action, event.subject, event.detail, name
        click.echo("\t".join([moment, *map(printable, cells)]))
