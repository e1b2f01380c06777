"""`outcrop doctor`: sets up whatever is missing, and tries each part for real."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from outcrop.cli import with_settings
from outcrop.errors import OutcropError

if TYPE_CHECKING:
    from outcrop.settings import Settings

LEAST_GIGABYTES = 2


def check_store(settings: Settings) -> str:
    from outcrop.store import FORMAT, Store, state

    store = Store.of(settings)
    if verdict := store.damage():
        raise OutcropError(f"The store is damaged: {verdict}.", "Run `outcrop restore`.")
    free = shutil.disk_usage(settings.data).free / 1e9
    if free < LEAST_GIGABYTES:
        raise OutcropError(f"Only {free:.1f} GB are free in {settings.data}.", "Free some space.")
    folder = state.FOLDER.get(store)
    if folder and not Path(folder).is_dir():
        raise OutcropError(f"The watched folder {folder} is not there.", "Mount it.")
    return f"{settings.data}, format {FORMAT}, {free:.0f} GB free"


def check_engine(settings: Settings) -> str:
    from outcrop.runtime.engine import Engine

    engine = Engine(settings)
    engine.start()
    with engine.client() as client:
        version = client.info()["version"]["number"].removesuffix("-SNAPSHOT")
    return f"OpenSearch {version} with k-NN"


def check_chain(settings: Settings) -> str:
    from ingest.loose_files import enrich_files
    from ingest.samples import REPORTS, write_scan
    from outcrop.chain import Chain
    from outcrop.runtime.networks import uses_gpu

    chain = Chain.load(settings)
    with tempfile.TemporaryDirectory() as folder:
        files = [write_scan(Path(folder) / "scan.pdf", REPORTS[0].pages[:1])]
        if any(reader.name == "tika" for reader in chain.readers):
            files.append(Path(folder) / "note.txt")
            files[-1].write_text("A note on marl.")
        for _, stored in enrich_files(settings, chain, iter(files), ()):
            if isinstance(stored, OutcropError):
                raise stored
            for problem in stored.problems:
                raise OutcropError(problem.message.cause, problem.message.remedy)
    device = "GPU" if uses_gpu(settings.device) else "CPU"
    return f"{' → '.join(chain.enrichers)}, with {settings.workers} workers on the {device}"


CHECKS: dict[str, Callable[[Settings], str]] = {
    "store": check_store,
    "engine": check_engine,
    "chain": check_chain,
}


@click.command()
@with_settings
def doctor(settings: Settings) -> None:
    """Download what is missing, and check that every part works."""
    healthy = True
    for name, check in CHECKS.items():
        try:
            click.echo(f"ok      {name}: {check(settings)}")
        except OutcropError as error:
            click.echo(f"FAILED  {name}: {error}")
            healthy = False
    sys.exit(0 if healthy else 1)
