"""What the commands share that write the items of files, such as tables, with no index."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from outcrop.errors import BadInput, UnreadableFile

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from outcrop.store.archive.documents import StoredDocument

BINARY = ("xlsx", "zip", "gpkg")


def files_and_output(command: Callable[..., Any]) -> Callable[..., Any]:
    files, target = (
        click.Path(exists=True, path_type=Path),
        click.Path(dir_okay=False, path_type=Path),
    )
    command = click.option("-o", "--output", type=target, help="Write to this file.")(command)
    return click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=files)(command)


def checked_format(
    form: str | None, formats: Sequence[str], output: Path | None, paths: Iterable[Path]
) -> str:
    form = form or (output.suffix[1:].lower() if output else "csv")
    if form not in formats:
        raise BadInput(f"{output} names no format.", f"End it in .{', .'.join(formats)}.")
    if not output and form in BINARY and sys.stdout.isatty():
        name = click.get_current_context().info_name
        raise BadInput(f"A terminal cannot show {form}.", f"Add --output {name}.{form}.")
    if output and output.exists() and any(_holds(path, output, form) for path in paths):
        raise BadInput("Outcrop does not overwrite an original.", "Name another output file.")
    if output and not os.access(output.parent, os.W_OK):
        raise BadInput(f"{output} cannot be written.", "Check that its folder exists.")
    return form


def _holds(path: Path, output: Path, form: str) -> bool:
    """An AGS file in a folder that is read is one of its originals."""
    is_inside = output.resolve().is_relative_to(path.resolve())
    return output.samefile(path) or (is_inside and form == "ags")


class LooseFiles:
    """Reads files, and names each problem on standard error."""

    def __init__(self, settings: Settings, paths: Sequence[Path]) -> None:
        from outcrop.chain import Chain

        self._settings, self._paths = settings, paths
        self.chain, self.has_faults = Chain.load(settings), False

    def read_for(self, field: str) -> Iterator[tuple[Path, StoredDocument]]:
        """With only the enrichers that this field needs."""
        from ingest.commands.report import describe
        from ingest.loose_files import enrich_files, files_under
        from outcrop.chain import Chain

        names = [name for name, one in self.chain.enrichers.items() if field in one.provides]
        needed, files = Chain.load(self._settings, names), files_under(self._paths, self._settings)
        for path, stored in enrich_files(self._settings, needed, files, names):
            if isinstance(stored, UnreadableFile):
                self.blame(path, str(stored))
                continue
            for problem in stored.problems:
                self.blame(path, describe(problem.as_json()))
            stored.files = {os.fsencode(path): ""}
            yield path, stored

    def say(self, path: Path, message: str) -> None:
        from outcrop.model.paths import display_path
        from outcrop.runtime.console import printable

        click.echo(printable(f"{display_path(os.fsencode(path))}: {message}"), err=True)

    def blame(self, path: Path, message: str) -> None:
        self.has_faults = True
        self.say(path, message)


def deliver[One](
    items: Iterator[One], write: Callable[[Iterable[One], IO[bytes]], None], output: Path | None,
    form: str,
) -> None:  # fmt: skip
    """Where nothing is found, only JSON is written."""
    from search.showing.exports import BYTE_ORDER_MARK

    if not (first := next(items, None)) and form != "json":
        return
    # The output is not touched until all is read, so that a failure leaves an earlier one.
    with tempfile.TemporaryFile() as whole:
        write(chain(filter(None, [first]), items), whole)
        whole.seek(len(BYTE_ORDER_MARK) if form == "csv" and not output else 0)
        if not output:
            shutil.copyfileobj(whole, sys.stdout.buffer)
            return
        try:
            with output.open("wb") as file:
                shutil.copyfileobj(whole, file)
        except OSError as error:
            cause = f"{output} cannot be written: {error.strerror}."
            raise BadInput(cause, "Name another.") from None
