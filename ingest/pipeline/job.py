"""One document's way through the chain: which steps are still to do, and the tasks for them."""

import itertools
import math
import os
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from ingest.pipeline.drafts import Drafts
from ingest.pipeline.pool import Lost
from ingest.pipeline.tasks import Task
from outcrop.chain import Chain
from outcrop.chain.results import OPENING, PASSAGE_BATCH, Result, Step, assemble
from outcrop.enricher import DocumentEnricher, PageEnricher
from outcrop.model.messages import Message
from outcrop.settings import Limits
from outcrop.store import Store
from outcrop.store.archive import catalogues, ledger
from outcrop.store.work import queue

TASK_SECONDS = 1.0
TASK_PAGES = 8
# A worker may be killed from outside, or be bloated by earlier pages; a hang would only repeat.
ATTEMPTS = {"crash": 3, "memory": 2, "time": 1}
FindBeside = Callable[[Store, int], Mapping[bytes, str]]
"""Gives the path and signature of each transcript and companion of a document."""


class Job:
    def __init__(
        self, store: Store, chain: Chain, folder: Path, key: int, *, words_first: bool,
        find_beside: FindBeside, passwords: tuple[str, ...],
    ) -> None:  # fmt: skip
        self.key, self._passwords = key, passwords
        with store.transaction():
            queue.begin_reading(store, key)
            self.place = queue.place_of(store, key) or queue.NEW
            # What is served already stays whole until all its new results are there.
            self._chain = (
                chain.first_pass() if words_first and queue.is_unread(store, key) else chain
            )
            self.has_rest = self._chain is not chain
            file = ledger.file_of(store, key)
            self._text = None if file else _record_text(store, key)
            self.drafts = Drafts(store, self._chain, key)
            self._hints = queue.hints_for(store, key)
            found = find_beside(store, key)
        by_name = sorted(found, key=lambda path: (os.path.basename(path).lower(), path))
        self._beside = {folder / os.fsdecode(path): found[path] for path in by_name}
        self.path = folder / os.fsdecode(file.path) if file else Path(f"record {key}")
        self._signature = file.signature if file else ""
        self._phases = self._plan()
        self._waiting: deque[list[Step]] = deque()
        self._running = 0
        self.has_advanced = False
        self._losses: Counter[tuple[Step, str]] = Counter()
        self._passages: list[str] = []
        self._page_seconds = TASK_SECONDS

    @property
    def is_running(self) -> bool:
        return self._running > 0

    def is_finished(self) -> bool:
        while not self._waiting and not self._running:
            phase = next(self._phases, None)
            if phase is None:
                return True
            undone = ([step for step in group if step not in self.drafts.done] for group in phase)
            self._waiting.extend(filter(None, undone))
        return False

    def next_task(self) -> Task | None:
        """None while the steps that are out must come back first."""
        if self.is_finished() or not self._waiting:
            return None
        steps = self._waiting.popleft()
        stage, number = steps[0].stage, steps[0].number
        if stage == "page":
            # Short tasks let a new file in quickly, and the end of a document use every core.
            more = min(int(TASK_SECONDS / self._page_seconds), TASK_PAGES, len(self._waiting) // 4)
            steps = steps + [step for _ in range(more - 1) for step in self._waiting.popleft()]
        self._running += len(steps)
        task = Task(
            self.path, self._signature, steps, page_count=self.drafts.page_count, text=self._text
        )
        task.beside, task.passwords = self._beside, self._passwords
        if stage == "passages":
            task.passages = self._passages[(number - 1) * PASSAGE_BATCH : number * PASSAGE_BATCH]
        elif steps[0].enricher != OPENING:
            needs = {OPENING}.union(*(self._chain.needs[step.enricher] for step in steps))
            pages = {step.number for step in steps} if stage == "page" else None
            task.known = self.drafts.load(needs, pages)
            task.hints = {page: self._hints[page] for page in pages or () if page in self._hints}
        return task

    def accept(self, result: Result) -> None:
        self._running -= 1
        self.has_advanced = True
        self.drafts.save(result, self._pages_in(result.step))
        if result.step.stage == "page":
            share = 1 / len(self._page_enrichers())
            self._page_seconds += 0.3 * (result.seconds - share * self._page_seconds)

    def is_page_done(self, step: Step) -> bool:
        siblings = (step._replace(enricher=name) for name in self._page_enrichers())
        is_reading = step.stage == "page" and self.place != queue.REST
        return is_reading and self.drafts.done.issuperset(siblings)

    def recover(self, lost: Lost, limits: Limits) -> None:
        """Blames the step that was running, and lets all the others run again."""
        culprit, others = lost.steps[0], lost.steps[1:]
        self._running -= len(others)
        self._losses[culprit, lost.reason] += 1
        if self._losses[culprit, lost.reason] < ATTEMPTS[lost.reason]:
            self._running -= 1
            others = lost.steps
        else:
            self.accept(Result(culprit, problem=_explain(culprit, lost.reason, limits)))
        if others:
            self._waiting.appendleft(others)

    def _plan(self) -> Iterator[list[list[Step]]]:
        """Phases, one after the other; within a phase, groups of steps can run side by side."""
        yield [[Step(OPENING)]]
        if not self.drafts.page_count:
            return
        pages = range(1, self.drafts.page_count + 1)
        yield [[Step(name, "page", page) for name in self._page_enrichers()] for page in pages]
        rest = [e for e in self._chain.enrichers.values() if not isinstance(e, PageEnricher)]
        for whole, group in itertools.groupby(rest, lambda e: isinstance(e, DocumentEnricher)):
            if whole:
                yield [[Step(enricher.name) for enricher in group]]
                continue
            names = [enricher.name for enricher in group]
            inputs = self.drafts.load(self._chain.needs[names[0]])
            passages = assemble(inputs, len(pages), ["passages"])["passages"] or []
            self._passages = [passage["text"] for passage in passages]
            batches = range(1, math.ceil(len(passages) / PASSAGE_BATCH) + 1)
            yield [[Step(name, "passages", batch) for name in names] for batch in batches]

    def _page_enrichers(self) -> list[str]:
        return [name for name, e in self._chain.enrichers.items() if isinstance(e, PageEnricher)]

    def _pages_in(self, step: Step) -> float:
        """The pages' worth of work in a step, so that every enricher has a time for a page."""
        if step.stage == "passages":
            return self.drafts.page_count / math.ceil(len(self._passages) / PASSAGE_BATCH)
        return 1 if step.stage == "page" else self.drafts.page_count


def _record_text(store: Store, key: int) -> str:
    """What the chain reads of a record that has no scan."""
    if (data := catalogues.data_of(store, key)) is None:
        raise LookupError("the document has neither a file nor a record")
    parts = [data.get("title"), data.get("description"), "; ".join(data.get("keywords", []))]
    return "\n\n".join(filter(None, parts))


def _explain(step: Step, reason: str, limits: Limits) -> Message:
    return Message.of(
        f"{'reader' if step.enricher == OPENING else 'enricher'}_{reason}",
        enricher=step.enricher, seconds=limits.step_seconds, megabytes=limits.worker_megabytes,
    )  # fmt: skip
