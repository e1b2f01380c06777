"""The `outcrop` command. Each package brings its own commands, which load when they are used."""

import functools
import pkgutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from outcrop.errors import OutcropError

COMMANDS = {
    "up": "search_ui.commands:up",
    "demo": "search_ui.commands:demo",
    "watch": "ingest.commands.reading:watch",
    "serve": "search_ui.commands:serve",
    "ingest": "ingest.commands.reading:ingest",
    "enrich": "ingest.commands.reading:enrich",
    "ocr": "ingest.commands.reading:ocr",
    "tables": "search.tables.command:tables",
    "boreholes": "search.boreholes.command:boreholes",
    "search": "search.commands:search",
    "status": "ingest.commands.upkeep:status",
    "retry": "ingest.commands.upkeep:retry",
    "reread": "ingest.commands.upkeep:reread",
    "rerun": "ingest.commands.upkeep:rerun",
    "pause": "ingest.commands.upkeep:pause",
    "resume": "ingest.commands.upkeep:resume",
    "purge": "ingest.commands.upkeep:purge",
    "attach": "ingest.commands.upkeep:attach",
    "backup": "ingest.commands.upkeep:backup",
    "restore": "ingest.commands.upkeep:restore",
    "catalogue": "ingest.commands.catalogue:catalogue",
    "index": "search.tuning.commands:index",
    "users": "outcrop.access.commands:users",
    "access": "ingest.commands.access:access",
    "worker": "ingest.commands.reading:worker",
    "train": "training.commands.train:train",
    "models": "training.commands.models:models",
    "corpus": "training.commands.corpus:corpus",
    "evaluate": "training.commands.evaluate:evaluate",
    "doctor": "ingest.commands.doctor:doctor",
}

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The data folder [default: OUTCROP_DATA, or one in your home].",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_settings(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes the settings as the first argument. `--data` may stand before or after the command."""

    @data_option
    @functools.wraps(command)
    def run(data: Path | None, **arguments: Any) -> Any:
        from outcrop.settings import load_settings

        context = click.get_current_context()
        context.obj = data or context.find_root().params.get("data")
        return command(load_settings(context.obj), **arguments)

    return run


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@data_option
@click.version_option(package_name="outcrop")
def outcrop(data: Path | None) -> None:
    """Makes a folder of geological reports searchable by words, meaning, place and figure."""


def main() -> None:
    # Also where the shell has told a background job to ignore Ctrl-C.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        outcrop(prog_name="outcrop")
    except OutcropError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(error.exit_code)
