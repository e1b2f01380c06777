"""`outcrop tables`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from outcrop.cli import with_settings
from outcrop.errors import BadInput, UnreadableFile

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.tables.sheets import Sheet

FORMATS = ("csv", "tsv", "xlsx", "zip", "json")


@click.command()
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
@click.option(
    "--format", "form", type=click.Choice(FORMATS),
    help="zip has a CSV file for each table [default: the output's ending, or csv].",
)  # fmt: skip
@click.option(
    "--table", "numbers", type=click.IntRange(1), multiple=True, metavar="N",
    help="Only each file's table with this number.",
)  # fmt: skip
@with_settings
def tables(
    settings: Settings, paths: tuple[Path, ...], output: Path | None, form: str | None,
    numbers: tuple[int, ...],
) -> None:  # fmt: skip
    """Print or write the tables of files, with no index."""
    from search.tables.files import TABLE_FORMATS

    form = _checked_format(form, output, paths)
    faults: list[Path] = []
    sheets = _read(settings, paths, numbers, faults)
    if (first := next(sheets, None)) or form == "json":
        sheets = chain(filter(None, [first]), sheets)
        # The output is not touched until all is read, so that a failure leaves an earlier one.
        with tempfile.TemporaryFile() as whole:
            TABLE_FORMATS[form].write(_only(sheets) if output and form == "csv" else sheets, whole)
            whole.seek(0)
            _deliver(whole, output, form)
    sys.exit(int(bool(faults)))


def _checked_format(form: str | None, output: Path | None, paths: Iterable[Path]) -> str:
    form = form or (output.suffix[1:].lower() if output else "csv")
    if form not in FORMATS:
        raise BadInput(f"{output} names no format.", f"End it in .{', .'.join(FORMATS)}.")
    if not output and form in ("xlsx", "zip") and sys.stdout.isatty():
        raise BadInput(f"A terminal cannot show {form}.", f"Add --output tables.{form}.")
    if output and output.exists() and any(map(output.samefile, paths)):
        raise BadInput("Outcrop does not overwrite an original.", "Name another output file.")
    if output and not os.access(output.parent, os.W_OK):
        raise BadInput(f"{output} cannot be written.", "Check that its folder exists.")
    return form


def _read(
    settings: Settings, paths: tuple[Path, ...], numbers: tuple[int, ...], faults: list[Path]
) -> Iterator[Sheet]:
    """Names each table and each problem on standard error. Adds to `faults` what was not read."""
    from enrichers.tables.table import TABLES
    from ingest.commands.report import describe
    from ingest.loose_files import enrich_files, files_under
    from outcrop.chain import Chain
    from outcrop.model.kinds import table_fields
    from outcrop.model.paths import display_path
    from outcrop.runtime.console import printable
    from search.tables.sheets import sheets_of

    def say(path: Path, message: str) -> None:
        click.echo(printable(f"{display_path(os.fsencode(path))}: {message}"), err=True)

    whole = Chain.load(settings)
    if TABLES not in table_fields(whole.kinds):
        raise BadInput(
            f"No enricher gives `{TABLES}` as rows of cells.",
            f"Switch on [enrichers.{TABLES}], and switch off any plugin that takes its place.",
        )
    names = [name for name, enricher in whole.enrichers.items() if TABLES in enricher.provides]
    files = files_under(paths, settings)
    for path, stored in enrich_files(settings, Chain.load(settings, names), files, names):
        if isinstance(stored, UnreadableFile):
            faults.append(path)
            say(path, str(stored))
            continue
        for problem in stored.problems:
            faults.append(path)
            say(path, describe(problem.as_json()))
        stored.files, count = {os.fsencode(path): ""}, len(stored.tables(TABLES))
        if max(numbers, default=0) > count:
            faults.append(path)
            say(path, f"There is no table {max(numbers)}. The file has {count}.")
        elif not count and not stored.problems:
            say(path, "No table was found.")
        for sheet in sheets_of(stored, TABLES, numbers or None):
            say(path, f"table {sheet.head.number}, p. {sheet.pages}. {sheet.head.table.caption}")
            yield sheet


def _only(sheets: Iterator[Sheet]) -> Iterator[Sheet]:
    yield next(sheets)
    if next(sheets, None):
        raise BadInput(
            "There are several tables, and a CSV file holds one.",
            "Write a .zip or .xlsx file, or choose one with --table.",
        )


def _deliver(whole: IO[bytes], output: Path | None, form: str) -> None:
    from search.showing.exports import BYTE_ORDER_MARK

    if not output:
        whole.seek(len(BYTE_ORDER_MARK) if form == "csv" else 0)
        shutil.copyfileobj(whole, sys.stdout.buffer)
        return
    try:
        with output.open("wb") as file:
            shutil.copyfileobj(whole, file)
    except OSError as error:
        raise BadInput(f"{output} cannot be written: {error.strerror}.", "Name another.") from None
