"""A document's results in the making: kept as they come, and published all at once."""

from collections.abc import Collection, Iterator
from typing import Any

from outcrop.access.policy import Mark
from outcrop.access.rules import RESTRICTED
from outcrop.chain import Chain
from outcrop.chain.results import OPENING, Result, Step, assemble
from outcrop.model.kinds import field_for
from outcrop.model.messages import Message, Problem
from outcrop.store import Store, state
from outcrop.store.access import marks
from outcrop.store.archive import ledger
from outcrop.store.work import chains, queue, results

POOR_CONFIDENCE = 0.9


class Outdated(Exception):
    """Someone asked for steps to be redone, or purged the document, while it was in work."""


class Drafts:
    def __init__(self, store: Store, chain: Chain, key: int) -> None:
        self._store, self._chain, self._key = store, chain, key
        self._edition = results.edition(store, key)
        self._fingerprints = {OPENING: chain.fingerprints[OPENING]}
        self._opening: dict[str, Any] = {}
        self.done: set[Step] = set()
        for result in self.load([OPENING]):
            self._opened(result)

    @property
    def page_count(self) -> int:
        return self._opening.get("pages", 0)

    def load(
        self, enrichers: Collection[str], pages: Collection[int] | None = None
    ) -> list[Result]:
        """The results that hold under the present chain, in its order."""
        return list(self._iterate(enrichers, pages))

    def save(self, result: Result, pages: float) -> None:
        store, enricher = self._store, result.step.enricher
        with store.transaction():
            self._check_current()
            results.save_draft(store, self._key, result, self._fingerprints[enricher])
            self.done.add(result.step)
            if enricher == OPENING:
                self._opened(result)
                pages = self.page_count
                results.note_page_count(store, self._key, self.page_count)
            chains.add_time(store, enricher, pages, result.seconds)

    def publish(self, *, has_rest: bool) -> results.Status:
        """Serves the new results in place of the old. `has_rest` if further enrichers follow."""
        store, key, outcome = self._store, self._key, self._outcome()
        steps = {name: self._fingerprints.get(name) for name in (OPENING, *self._chain.enrichers)}
        with store.transaction():
            self._check_current()
            results.publish(store, key, chains.register(store, self._chain), steps, outcome)
            if any(_tells_of_a_store(problem.message) for problem in outcome.problems):
                marks.add(store, key, [Mark("a backup", RESTRICTED, state.now(store))])
            if has_rest:
                queue.queue_rest(store, key)
            ledger.note_read(store, key)
        return outcome.status

    def _iterate(
        self, enrichers: Collection[str], pages: Collection[int] | None
    ) -> Iterator[Result]:
        for enricher, fingerprint in self._fingerprints.items():
            if enricher in enrichers:
                yield from results.matching(self._store, self._key, enricher, fingerprint, pages)

    def _opened(self, result: Result) -> None:
        self._opening, own = result.values, self._chain.fingerprints
        if self._opening:
            reader = own.get(self._opening["reader"])
            self._fingerprints = self._fingerprints | {
                name: chains.result_fingerprint(own[name], reader, self.page_count)
                for name in self._chain.enrichers
            }
        self.done = results.steps_done(self._store, self._key, self._fingerprints)

    def _outcome(self) -> results.Outcome:
        notes = (Problem(Message.from_json(note)) for note in self._opening.get("notes", []))
        problems = {(one.page, one.message.cause): one for one in notes}
        confidence = field_for(self._chain.kinds, "confidence") or ""
        raters = [enricher.name for enricher in self._chain.providing("confidence")]
        poor, readable = set(), not self._chain.enrichers
        for result in self._iterate(self._fingerprints, None):
            enricher, stage, number = result.step
            if result.problem:
                page = number if stage == "page" else None
                problem = Problem(result.problem, None if enricher == OPENING else enricher, page)
                problems.setdefault((page, result.problem.cause), problem)
            if stage == "page" and result.data:
                readable = True
                if enricher in raters and result.values.get(confidence, 1) < POOR_CONFIDENCE:
                    poor.add(number)
        return results.Outcome(
            "ok" if not problems else "partial" if readable and self._opening else "failed",
            list(problems.values()), self._opening.get("reader"), self.page_count, sorted(poor),
            self._stamped_page(),
        )  # fmt: skip

    def _stamped_page(self) -> int | None:
        field = field_for(self._chain.kinds, "stamp") or ""
        stamps = self.load([enricher.name for enricher in self._chain.providing("stamp")])
        return assemble(stamps, self.page_count, [field])[field]

    def _check_current(self) -> None:
        if results.edition(self._store, self._key) != self._edition:
            raise Outdated


def _tells_of_a_store(message: Message) -> bool:
    """A packed backup of Outcrop holds all that is restricted, and its original can be fetched."""
    inner = message.parameters.get("problem")
    return "outcrop_store" in (message.code, isinstance(inner, Message) and inner.code)
