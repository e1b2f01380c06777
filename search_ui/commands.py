"""Commands that serve the web UI: up, serve and demo."""

import contextlib
import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ingest.commands.reading import folder_argument, moved_option, start_daemon
from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="[default: 8000]"
)
host_option = click.option(
    "--host", default="localhost", help="Any other than localhost needs accounts."
)


def _run_all(settings: Settings, folder: Path, host: str, port: int, moved: bool) -> None:
    from outcrop.runtime.services.engine import start_early

    start_early(settings)
    from search_ui.server import listen, serving

    with contextlib.suppress(KeyboardInterrupt):
        daemon = start_daemon(settings, folder, moved)
        with serving(settings, listen(settings, host, port)) as address:
            click.echo(f"Watching {click.format_filename(folder)}. Open {address} (Ctrl-C stops).")
            daemon.run()


@click.command()
@folder_argument
@port_option
@host_option
@moved_option
@with_settings
def up(settings: Settings, folder: Path, host: str, port: int, moved: bool) -> None:
    """Watch FOLDER and serve the web UI."""
    _run_all(settings, folder, host, port, moved)


@click.command()
@port_option
@host_option
@with_settings
def serve(settings: Settings, port: int, host: str) -> None:
    """Serve the web UI, without watching a folder."""
    from outcrop.runtime.services.engine import start_early

    start_early(settings)
    from search_ui.server import listen, serving

    listener = listen(settings, host, port)
    with contextlib.suppress(KeyboardInterrupt), serving(settings, listener) as address:
        click.echo(f"Open {address} (Ctrl-C stops).")
        while True:
            signal.pause()


@click.command()
@port_option
@with_settings
def demo(settings: Settings, port: int) -> None:
    """Try Outcrop on a few sample scans, apart from your own archive."""
    from ingest.samples import write_samples
    from outcrop.settings import load_settings

    home = settings.private_folder("demo")
    write_samples(home / "scans")
    own = load_settings(home / "data").model_copy(update={"cache": settings.cache})
    _run_all(own, home / "scans", "localhost", port, moved=True)
