"""`outcrop catalogue`."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from outcrop.cli import json_option, with_settings

if TYPE_CHECKING:
    from ingest.catalogue.report import AccessChange, Fault, ImportReport, Restriction
    from outcrop.settings import Settings

SHOWN = 20
ADVICE = {
    "columns": "Name its columns with options such as --column title=Benennung --column file=Ablage.",
    "crs": "Name the system, as in --crs EPSG:2056.",
    "name": "To keep both, give this one its own --name. To replace them, give --name {name}.",
    "axes": "name the columns with --column x=… --column y=…",
    "date_order": "give --day-first or --month-first",
}


def _pairs(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> Any:
    if any("=" not in value for value in values):
        raise click.BadParameter(f"Write it as {option.metavar}.")
    split = str.partition if option.name == "columns" else str.rpartition
    return {left.strip(): right.strip() for left, _, right in (split(v, "=") for v in values)}


@click.group()
def catalogue() -> None:
    """Bring in an existing catalogue."""


@catalogue.command("import")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Report what would happen, and change nothing.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=COLUMN",
    callback=_pairs,
    help="Which column holds a field.",
)
@click.option(
    "--restriction",
    "restrictions",
    multiple=True,
    metavar="VALUE=RULE",
    callback=_pairs,
    help="What a value means.",
)
@click.option("--crs", help="The coordinates' system, such as EPSG:2056.")
@click.option("--day-first/--month-first", default=None, help="How to read 03/04/1975.")
@click.option(
    "--open-joined",
    is_flag=True,
    help="Also publish the files that public records join without their exact path.",
)
@click.option("--name", help="The catalogue's name [default: the file's].")
@click.option(
    "--separate",
    is_flag=True,
    help="Update no other catalogue, even if this looks like its export.",
)
@click.option(
    "--remove-missing", is_flag=True, help="Remove the catalogue's records that FILE lacks."
)
@json_option
@with_settings
def import_file(
    settings: Settings,
    file: Path,
    dry_run: bool,
    name: str | None,
    as_json: bool,
    open_joined: bool,
    separate: bool,
    remove_missing: bool,
    **chosen: Any,
) -> None:
    """Import FILE: CSV, Excel, a GIS file or ISO 19139. It can be repeated."""
    from enrichers.places.printed.systems import check_grid
    from ingest.catalogue.importing import import_catalogue
    from ingest.catalogue.questions import Unclear
    from ingest.catalogue.rows import Choices
    from ingest.indexing.projector import index_changes
    from outcrop.access.rules import checked_rule
    from outcrop.access.viewers import OWNER
    from outcrop.errors import BadInput
    from outcrop.runtime.console import printable
    from outcrop.store import Store

    for rule in chosen["restrictions"].values():
        checked_rule(rule)
    chosen["crs"] = chosen["crs"] and check_grid(chosen["crs"])
    store = Store.of(settings)
    try:
        report = import_catalogue(
            store, OWNER, file, Choices(**chosen), name=name, dry_run=dry_run,
            open_joined=open_joined, separate=separate, remove_missing=remove_missing,
        )  # fmt: skip
    except Unclear as error:
        advice = ADVICE[error.topic].format(name=shlex.quote(file.resolve().name))
        raise BadInput(error.cause, advice) from error
    lines = [json.dumps(report, indent=2)] if as_json else map(printable, _lines(report))
    click.echo("\n".join(lines))
    if dry_run:
        click.echo("This was a dry run: nothing has changed.", err=True)
    else:
        index_changes(settings, store)


def _lines(report: ImportReport) -> list[str]:
    columns = (f"{field} ← {' + '.join(names)}" for field, names in report["columns"].items())
    lines = [
        "{records} records, {footprints} with a footprint: {new} new, {changed} changed, "
        "{unchanged} unchanged.".format(**report),
        "{joined_records} records are joined to {joined_files} files.".format(**report),
        f"Columns: {', '.join(columns)}. Others are kept and searchable.",
    ]
    for name, count in report["updated"].items():
        lines += [f"This is a new export of {name}, and takes over {count} of its records."]
    for name, count in report["kept_apart"].items():
        lines += [
            f"{name} has {count} of the same identifiers, but does not seem to be this catalogue. "
            f"To update it instead, import with --name {shlex.quote(name)}."
        ]
    if report["removed"]:
        lines += [f"Removed {report['removed']} records that the file lacks."]
    elif report["missing"]:
        lines += [
            f"{len(report['missing'])} stored records are not in the file; see --remove-missing."
        ]
    loose = "Published by" if report["opened"] else "Not published by"
    for entries in (
        [_restriction(one) for one in report["restrictions"] if one["rule"]],
        [_restriction(one) for one in report["restrictions"] if not one["rule"]],
        [f"Skipped {one['where']}: {one['cause']}" for one in report["skipped"]],
        list(map(_problem, report["problems"])),
        [f"No file yet for {one['where']}: {one['name']}" for one in report["unmatched"]],
        [f"{loose} {one['where']}: {one['name']}" for one in report["loosely_joined"]],
        list(map(_access, report["access"])),
    ):
        lines += entries[:SHOWN]
        lines += (
            [f"… and {len(entries) - SHOWN} more; --json lists all."] if entries[SHOWN:] else []
        )
    if report["loosely_joined"] and not report["opened"]:
        lines += [
            "A record publishes only the exact path that it names. If these are the right files, "
            "import again with --open-joined."
        ]
    return lines


def _problem(entry: Fault) -> str:
    advice = f"; {ADVICE[entry['topic']]}" if entry["topic"] else ""
    return f"Check {entry['where']}: {entry['cause']}{advice}"


def _access(entry: AccessChange) -> str:
    return f"Access to {entry['name']}: {entry['before']} → {entry['after']}"


def _restriction(entry: Restriction) -> str:
    if not entry["rule"]:
        return f"Condition of use {entry['value'][:70]!r} restricts nobody: {entry['rows']} rows"
    doubt = "" if entry["understood"] else " (not understood; see --restriction)"
    return f"Restriction {entry['value'][:70]!r} → {entry['rule']}{doubt}: {entry['rows']} rows"


@catalogue.command("list")
@with_settings
def list_catalogues(settings: Settings) -> None:
    """List the imported catalogues."""
    from outcrop.runtime.console import printable
    from outcrop.store import Store
    from outcrop.store.archive import catalogue_overview

    for one in catalogue_overview.imported(Store.of(settings)):
        click.echo(printable(f"{one.name}: {one.records} records"))


@catalogue.command()
@click.argument("name")
@with_settings
def remove(settings: Settings, name: str) -> None:
    """Remove a catalogue's records. Its files keep their restrictions."""
    from ingest.indexing.projector import index_changes
    from outcrop.access.viewers import OWNER
    from outcrop.errors import BadInput
    from outcrop.store import Store
    from outcrop.store.archive import catalogues

    store = Store.of(settings)
    if not (count := catalogues.remove(store, name, OWNER)):
        raise BadInput(f"There is no catalogue {name}.", "See `outcrop catalogue list`.")
    index_changes(settings, store)
    click.echo(f"Removed {count} records.")
