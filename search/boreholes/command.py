"""`outcrop boreholes`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings
from outcrop.errors import BadInput
from search.loose_items import LooseFiles, checked_format, deliver, files_and_output

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.boreholes.rows import CitedLog

FORMATS = ("csv", "xlsx", "gpkg", "ags", "geojson", "json")


@click.command()
@files_and_output
@click.option(
    "--format", "form", type=click.Choice(FORMATS),
    help="csv has a row for each layer [default: the output's ending, or csv].",
)  # fmt: skip
@with_settings
def boreholes(
    settings: Settings, paths: tuple[Path, ...], output: Path | None, form: str | None
) -> None:
    """Print or write the borehole logs of files, with no index."""
    from search.boreholes.files import LOG_FORMATS

    form = checked_format(form, FORMATS, output, paths)
    files = LooseFiles(settings, paths)
    deliver(_read(files), LOG_FORMATS[form].write, output, form)
    sys.exit(int(files.has_faults))


def _read(files: LooseFiles) -> Iterator[CitedLog]:
    """Names each hole on standard error."""
    from outcrop.model.kinds import log_fields
    from search.boreholes.rows import BOREHOLE_LOGS, CitedLog

    if BOREHOLE_LOGS not in log_fields(files.chain.kinds):
        raise BadInput(
            f"No enricher gives `{BOREHOLE_LOGS}` as logs with layers.",
            f"Switch on [enrichers.{BOREHOLE_LOGS}], and switch off any plugin that takes its place.",
        )
    for path, stored in files.read_for(BOREHOLE_LOGS):
        if not (holes := stored.holes(BOREHOLE_LOGS)) and not stored.problems:
            files.say(path, "No borehole log was found.")
        for number, _, log, _ in holes:
            files.say(path, f"{log.name or 'Unnamed'}, p. {log.page}, layers: {len(log.layers)}")
            yield CitedLog.of(log, number, stored, None)
