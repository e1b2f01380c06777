"""When the chain has changed: what reading the archive again would cost, and who agreed to it."""

import json
from dataclasses import dataclass, field

from ingest.pipeline.drafts import chain_key
from ingest.queue import RERUN
from outcrop.chain import OPENING, Chain, digest
from outcrop.settings import Settings
from outcrop.store import Store


@dataclass
class Estimate:
    documents: int = 0
    seconds: float = 0.0
    enrichers: set[str] = field(default_factory=set)
    measured: bool = True
    """False until each of the enrichers has been timed on a few pages."""

    def __str__(self) -> str:
        names = ", ".join(sorted(self.enrichers - {OPENING})) or "the readers"
        cost = f"about {duration(self.seconds)}" if self.measured else "a time not yet measured"
        return f"The chain has changed. Rerunning {names} on {self.documents:,} documents takes {cost}."


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


def queue_outdated(store: Store, chain: Chain) -> None:
    with store.transaction():
        key = chain_key(store, chain)
        store.execute("UPDATE documents SET queue = NULL WHERE queue = ? AND chain = ?", RERUN, key)
        store.execute(
            "UPDATE documents SET queue = ? WHERE queue IS NULL AND chain != ?", RERUN, key
        )
        store.set("chain", digest(chain.fingerprints))
        # Times taken under other settings are kept as a first guess, but soon outweighed.
        store.execute("UPDATE timings SET seconds = seconds * 20 / pages, pages = 20 WHERE pages > 20 "
                      "AND enricher IN (SELECT value FROM json_each(?))",
                      json.dumps(_changed(store.get("fingerprints", {}), chain, None)))  # fmt: skip
        store.set("fingerprints", chain.fingerprints)


def estimate(store: Store, chain: Chain, workers: int) -> Estimate:
    rates = dict(
        map(tuple, store.rows("SELECT enricher, seconds / pages FROM timings WHERE pages"))
    )
    total = Estimate()
    for fingerprints, reader, documents, pages in store.rows(
        "SELECT fingerprints, reader, count(*), total(pages) FROM documents "
        "JOIN chains ON chains.key = chain WHERE queue = ? AND present GROUP BY chain, reader",
        RERUN,
    ):
        changed = _changed(json.loads(fingerprints), chain, reader)
        total.documents += documents
        total.enrichers.update(changed)
        total.seconds += pages * sum(rates.get(name, 0) for name in changed) / workers
        total.measured &= not pages or all(name in rates for name in changed)
    return total


def review(store: Store, chain: Chain, settings: Settings) -> Estimate:
    """Holds a long rerun until someone agrees. A new enricher first runs a little, to be timed."""
    cost = estimate(store, chain, settings.workers)
    agreed = store.get("rerun_agreed") == store.get("chain")
    held = cost.seconds > settings.watch.ask_before_hours * 3600 and not agreed
    if held != store.get("rerun_held", False):
        store.set("rerun_held", held)
    message = f"{cost} The old results are served meanwhile." if cost.documents else None
    if held:
        message = f"{message} Start it with `outcrop rerun` or on the status page."
    if not message or held or not store.value("SELECT 1 FROM notices WHERE topic = 'rerun'"):
        store.notify("rerun", message)
    return cost


def agree(store: Store) -> None:
    with store.transaction():
        store.set("rerun_agreed", store.get("chain"))
        store.set("rerun_held", False)
        store.notify("rerun", None)


def _changed(before: dict[str, str], chain: Chain, reader: str | None) -> list[str]:
    now = chain.fingerprints
    if reader and before.get(reader) != now.get(reader):
        before = {}
    return [name for name in (OPENING, *chain.enrichers) if before.get(name) != now[name]]
