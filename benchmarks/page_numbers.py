"""The share of numbers read exactly, on scanned tables, logs and forms of `archive/`."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import click

from benchmarks.reading import numbers
from outcrop.chain import Chain
from outcrop.settings import load_settings
from training.tables.pages import read_page

LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("part", type=click.Choice(list(LABELS)))
def main(data: Path, part: str) -> None:
    chain, totals = Chain.load(load_settings(), ["hyphens"]), Counter[str]()
    chain.prepare()
    for name, printed in LABELS[part].items():
        file, number = name.split("@")
        wanted, found = (
            numbers(printed),
            numbers(read_page(chain, data / "archive" / file, int(number)).text),
        )
        counts = {
            "printed": wanted.total(),
            "read": found.total(),
            "right": (wanted & found).total(),
        }
        click.echo(json.dumps({name: counts}), err=True)
        totals.update(counts)
    right = totals["right"]
    shares = {"recall": right / totals["printed"], "precision": right / totals["read"]}
    click.echo(json.dumps({"pages": len(LABELS[part]), **totals, **shares}))


if __name__ == "__main__":
    main()
