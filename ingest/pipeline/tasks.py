"""A task is a path and a few steps; running it gives one result for each step, in order.

It depends on nothing but the files and the chain, so it can run in any process.
"""

import errno
import time
from collections import OrderedDict
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ingest.readers.opening import OpenFile
from ingest.readers.passwords import lending
from ingest.readers.transcripts.opening import TranscribedFile
from outcrop.chain import Chain
from outcrop.chain.results import OPENING, Result, Step, assemble, pack
from outcrop.enricher import (
    DocumentEnricher,
    Enricher,
    Items,
    Page,
    PageEnricher,
    PassageEnricher,
    Sheet,
)
from outcrop.errors import OutcropError, PartlyRead, Unavailable
from outcrop.model.messages import Message
from outcrop.model.paths import signature
from outcrop.model.reasons import reason_of
from outcrop.store.work.queue import Hints

OPEN_FILES = 4
# These say nothing about the file: the share or the disk is in trouble.
PASSING_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ESTALE, errno.EHOSTDOWN, errno.EBUSY}


@dataclass
class Task:
    path: Path
    signature: str
    steps: list[Step]
    known: list[Result] = field(default_factory=list)
    """Earlier results that the steps read."""
    page_count: int = 0
    passages: list[str] = field(default_factory=list)
    hints: dict[int, Hints] = field(default_factory=dict)
    text: str | None = None
    """Of a catalogue record, which has no file."""
    beside: dict[Path, str] = field(default_factory=dict)
    """Its transcripts and companions, in the order in which they are tried, with signatures."""
    passwords: tuple[str, ...] = field(default=(), repr=False)
    """A worker on another machine cannot look them up."""

    @property
    def files(self) -> tuple[tuple[Path, str], ...]:
        return (self.path, self.signature), *self.beside.items()


class FileChanged(Exception):
    """The path no longer holds the content that the task is about."""


class WrongShape(Exception):
    pass


class TaskRunner:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._order = {name: place for place, name in enumerate(chain.fingerprints)}
        self._files: OrderedDict[Hashable, OpenFile] = OrderedDict()
        self._page: Page | None = None

    def run(self, task: Task) -> Iterator[Result]:
        """Raises `FileChanged`, `Unavailable`, or what calls for a fresh process."""
        known, self._page = list(task.known), None
        for step in task.steps:
            started, result = time.perf_counter(), Result(step)
            try:
                try:
                    values = self._step(task, step, known)
                except PartlyRead as partly:
                    values = _checked(self._chain.enrichers[step.enricher], partly.values)
                    result.problem = partly.message
                result.data = None if values is None else pack(values)
            except Unavailable, MemoryError, ChildProcessError:
                raise
            except Exception as error:
                self._check_unchanged(task)
                result.problem = _problem(step, task, error)
            self._check_unchanged(task)
            result.seconds = time.perf_counter() - started
            known.append(result)
            yield result
        self._page = None

    def close_files(self) -> None:
        """An open file would keep a share from being unmounted, or its owner from saving it."""
        while self._files:
            self._files.popitem()[1].close()

    def _step(self, task: Task, step: Step, known: list[Result]) -> dict[str, Any] | None:
        if step.enricher == OPENING and task.text is not None:
            return {"reader": None, "pages": 1, "metadata": {}}
        if step.enricher == OPENING:
            file = self._open(task)
            notes = [problem.as_json() for problem in file.notes]
            found = {"pages": file.page_count, "metadata": file.metadata, "notes": notes}
            return {"reader": file.reader, **found}
        enricher = self._chain.enrichers[step.enricher]
        if isinstance(enricher, PassageEnricher):
            return _checked(enricher, enricher.enrich(task.passages), len(task.passages))
        needs = {OPENING, *self._chain.needs[step.enricher]}
        inputs = [result for result in known if result.step.enricher in needs]
        inputs.sort(key=lambda result: (self._order[result.step.enricher], result.step.number))
        if isinstance(enricher, PageEnricher):
            inputs = [result for result in inputs if result.step.number in (0, step.number)]
            merged = {name: value for result in inputs for name, value in result.values.items()}
            values = {name: merged.get(name) for name in enricher.requires}
            if self._lacks_input(enricher, values, inputs):
                return None
            page = self._load_page(task, step.number)
            page.values = {**values, "image": page.image} if "image" in values else values
            found = _checked(enricher, enricher.enrich(page))
            _check_pages(enricher, found, (None, step.number))
            return found
        assert isinstance(enricher, DocumentEnricher)
        document = assemble(inputs, task.page_count, enricher.requires)
        whole = [result for result in inputs if result.step.stage != "page"]
        if self._lacks_input(enricher, document.values, whole):
            return None
        found = _checked(enricher, enricher.enrich(document))
        _check_pages(enricher, found, range(1, task.page_count + 1))
        return found

    def _lacks_input(
        self, enricher: Enricher, values: Mapping[str, Any], inputs: list[Result]
    ) -> bool:
        failed = {result.step.enricher for result in inputs if result.data is None}
        lost = {name for source in failed for name in self._chain.enrichers[source].provides}
        return any(values[name] is None for name in lost & set(enricher.requires))

    def _load_page(self, task: Task, number: int) -> Page:
        if self._page is None or self._page.number != number:
            self._page = None
            sheet = self._open(task).sheet(number) if task.text is None else Sheet(task.text)
            self._page = Page(number, sheet=sheet, hints=task.hints.get(number, {}))
        return self._page

    def _open(self, task: Task) -> OpenFile:
        key = task.files, task.passwords
        if key not in self._files:
            self._check_unchanged(task)
            with lending(task.passwords):
                self._files[key] = TranscribedFile(task.path, self._chain.readers, [*task.beside])
            if len(self._files) > OPEN_FILES:
                self._files.popitem(last=False)[1].close()
        self._files.move_to_end(key)
        return self._files[key]

    def _check_unchanged(self, task: Task) -> None:
        try:
            unchanged = task.text is not None or all(
                signature(path.stat()) == expected for path, expected in task.files
            )
        except OSError:
            unchanged = False
        if not unchanged:
            self.close_files()
            raise FileChanged


def _checked(enricher: Enricher, values: Any, batch: int | None = None) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise WrongShape(f"{type(values).__name__} in place of a dict of fields")
    checked = {}
    for name, value in values.items():
        if name not in enricher.provides:
            raise WrongShape(f"`{name}`, which is not in its `provides`")
        if value is None:
            continue
        check = enricher.provides[name].check
        try:
            if batch is not None and len(value) != batch:
                raise ValueError(f"{len(value)} values for {batch} passages")
            checked[name] = check(value) if batch is None else [check(item) for item in value]
        except (ValueError, TypeError) as error:
            reason = " ".join(str(error).split("[type")[0].split())[:200]
            raise WrongShape(f"a wrong `{name}` ({reason})") from error
    return checked


def _check_pages(enricher: Enricher, values: dict[str, Any], pages: Collection[int | None]) -> None:
    for name, value in values.items():
        is_items = isinstance(enricher.provides[name], Items)
        if is_items and any(item.get("page") not in pages for item in value):
            raise WrongShape(f"an item in `{name}` without the right `page`")


def _problem(step: Step, task: Task, error: Exception) -> Message:
    if isinstance(error, OutcropError):
        return error.message
    if isinstance(error, OSError) and (
        error.errno in PASSING_ERRORS or str(error.filename) == str(task.path)
    ):
        raise Unavailable.coded("share_trouble", reason=reason_of(error)) from error
    if isinstance(error, WrongShape):
        return Message.of("enricher_returned", enricher=step.enricher, error=str(error)[:300])
    code = "reader_raised" if step.enricher == OPENING else "enricher_raised"
    return Message.of(
        code, enricher=step.enricher, error=f"{type(error).__name__}: {str(error)[:300]}"
    )
