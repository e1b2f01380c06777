"""`outcrop tables`."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings
from outcrop.errors import BadInput
from search.loose_items import LooseFiles, checked_format, deliver, files_and_output

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.tables.sheets import Sheet

FORMATS = ("csv", "tsv", "xlsx", "zip", "json")


@click.command()
@files_and_output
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

    form = checked_format(form, FORMATS, output, paths)
    files = LooseFiles(settings, paths)
    sheets = _read(files, numbers)
    chosen = _only(sheets) if output and form == "csv" else sheets
    deliver(chosen, TABLE_FORMATS[form].write, output, form)
    sys.exit(int(files.has_faults))


def _read(files: LooseFiles, numbers: tuple[int, ...]) -> Iterator[Sheet]:
    """Names each table on standard error."""
    from enrichers.tables.table import TABLES
    from outcrop.model.kinds import table_fields
    from search.tables.sheets import sheets_of

    if TABLES not in table_fields(files.chain.kinds):
        raise BadInput(
            f"No enricher gives `{TABLES}` as rows of cells.",
            f"Switch on [enrichers.{TABLES}], and switch off any plugin that takes its place.",
        )
    for path, stored in files.read_for(TABLES):
        count = len(stored.tables(TABLES))
        if max(numbers, default=0) > count:
            files.blame(path, f"There is no table {max(numbers)}. The file has {count}.")
        elif not count and not stored.problems:
            files.say(path, "No table was found.")
        for sheet in sheets_of(stored, TABLES, numbers or None):
            caption = sheet.head.table.caption
            files.say(path, f"table {sheet.head.number}, p. {sheet.pages}. {caption}")
            yield sheet


def _only(sheets: Iterator[Sheet]) -> Iterator[Sheet]:
    yield from islice(sheets, 1)
    if next(sheets, None):
        raise BadInput(
            "There are several tables, and a CSV file holds one.",
            "Write a .zip or .xlsx file, or choose one with --table.",
        )
