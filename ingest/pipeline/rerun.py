"""When the chain has changed: what reading the archive again would cost, and who agreed to it."""

from dataclasses import dataclass, field

from outcrop.chain import Chain, digest
from outcrop.chain.results import OPENING
from outcrop.model.messages import Message
from outcrop.model.phrases import phrase
from outcrop.settings import Settings
from outcrop.store import Store, state
from outcrop.store.work import chains, notices, queue


@dataclass
class Estimate:
    documents: int = 0
    seconds: float = 0.0
    enrichers: set[str] = field(default_factory=set)
    measured: bool = True
    """False until each of the enrichers has been timed on a few pages."""


def queue_outdated(store: Store, chain: Chain) -> None:
    with store.transaction():
        chains.adopt_format_1_results(store, chain)
        queue.queue_outdated(store, chains.register(store, chain))
        state.CHAIN.set(store, digest(chain.fingerprints))
        chains.discount_times(store, _changed(state.FINGERPRINTS.get(store), chain, None))
        state.FINGERPRINTS.set(store, chain.fingerprints)


def estimate(store: Store, chain: Chain, workers: int) -> Estimate:
    rates = {name: t.seconds / t.pages for name, t in chains.timings(store).items() if t.pages}
    total = Estimate()
    for fingerprints, reader, documents, pages in queue.outdated(store):
        changed = _changed(fingerprints, chain, reader)
        total.documents += documents
        total.enrichers.update(changed)
        total.seconds += pages * sum(rates.get(name, 0) for name in changed) / workers
        total.measured &= not pages or all(name in rates for name in changed)
    return total


def review(store: Store, chain: Chain, settings: Settings) -> Estimate:
    """Holds a long rerun until someone agrees. A new enricher first runs a little, to be timed."""
    cost = estimate(store, chain, settings.workers)
    agreed = state.RERUN_AGREED.get(store) == state.CHAIN.get(store)
    held = cost.seconds > settings.watch.ask_before_hours * 3600 and not agreed
    if held != state.RERUN_HELD.get(store):
        state.RERUN_HELD.set(store, held)
    message = Message.of(
        "rerun_held" if held else "rerun" if cost.measured else "rerun_untimed",
        enrichers=", ".join(sorted(cost.enrichers - {OPENING})) or phrase("the readers"),
        documents=cost.documents,
        seconds=round(cost.seconds),
    )
    notices.notify(store, "rerun", message if cost.documents else None)
    return cost


def agree(store: Store) -> None:
    with store.transaction():
        state.RERUN_AGREED.set(store, state.CHAIN.get(store))
        state.RERUN_HELD.set(store, False)
        notices.notify(store, "rerun", None)


def _changed(before: dict[str, str], chain: Chain, reader: str | None) -> list[str]:
    now = chain.fingerprints
    if reader and before.get(reader) != now.get(reader):
        before = {}
    return [name for name in (OPENING, *chain.enrichers) if before.get(name) != now[name]]
