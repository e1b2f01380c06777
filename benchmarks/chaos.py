"""Changes files and kills processes at random, and compares the index with one clean run's."""

import json
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks.site import MODELS, Site, without
from ingest.samples import write_scan

WORDS = "marl gravel granite fault aquifer borehole moraine gneiss quarry spring slope clay".split()
VICTIMS = {"daemon": "outcrop watch", "worker": "pipeline.worker", "engine": "bootstrap.OpenSearch"}
QUICK = "[watch]\nsettle_seconds = 0.2\nscan_seconds = 0.5\n"


def _change(site: Site, chance: random.Random, scans: bool) -> None:
    files = sorted(path for path in site.folder.rglob("*") if path.is_file())
    action = (
        chance.choice(["add", "add", "copy", "move", "edit", "delete", "folder"])
        if files[4:]
        else "add"
    )
    old = chance.choice(files) if files else site.folder
    new = site.folder / f"box{chance.randrange(4)}" / f"report{chance.randrange(60)}"
    new.parent.mkdir(exist_ok=True)
    pages = [
        " ".join(chance.choices(WORDS, k=12)) + f" {chance.random()}"
        for _ in range(chance.randint(1, 6))
    ]
    if action == "add" and scans and chance.random() < 0.15:
        write_scan(new.with_suffix(".pdf"), [f"Report\n{page}" for page in pages[:2]])
    elif action == "add":
        new.with_suffix(".txt").write_text("\f".join(pages))
    elif action in ("copy", "move") and (new := new.with_suffix(old.suffix)) != old:
        (shutil.copy2 if action == "copy" else shutil.move)(old, new)
    elif action == "edit" and old.suffix == ".txt":
        old.write_text("\f".join([*old.read_text().split("\f")[: chance.randint(0, 3)], pages[0]]))
    elif action == "delete":
        old.unlink()
    elif action == "folder":
        old.parent.rename(site.folder / f"shelf{chance.randrange(10**6)}")


def chaos(
    site: Site, clean: Site, changes: int, kills: list[str], seed: int, *, scans: bool
) -> dict[str, Any]:
    chance, killed = random.Random(seed), Counter[str]()
    due = {changes * (place + 1) // (len(kills) + 1): victim for place, victim in enumerate(kills)}
    daemon, waiting = site.start("watch", site.folder), list[str]()
    step = 0
    while step < changes or waiting:
        _change(site, chance, scans)
        time.sleep(chance.uniform(0, 0.5))
        waiting += [due[step]] if step in due else []
        step += 1
        if waiting and (victims := site.processes(VICTIMS[waiting[0]])):
            with suppress(psutil.Error):
                chance.choice(victims).kill()
            if waiting[0] == "daemon":
                daemon.wait()
                daemon = site.start("watch", site.folder)
            killed[waiting.pop(0)] += 1
    site.stop()
    clean.folder = site.folder
    rows = []
    for one in (site, clean):
        engine = one.engine()
        engine.start()
        one.ingest()
        rows.append(one.index_rows())
        engine.release()
    counts = {kind: len(own) for kind, own in rows[0].items()}
    return {"changes": step, "kills": killed, "rows": counts, "equal": rows[0] == rows[1]}


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    kills = random.Random(seed).sample(["daemon"] * 8 + ["worker"] * 8 + ["engine"] * 4, 20)
    settings = QUICK + without(*set(MODELS) - {"ocr", "embeddings", "language"})
    with tempfile.TemporaryDirectory() as root, Site(Path(root, "chaos"), settings) as site:
        result = chaos(site, Site(Path(root, "clean"), settings), 300, kills, seed, scans=True)
    click.echo(json.dumps(result))


if __name__ == "__main__":
    main()
