"""Tries a password on a locked document, and keeps it if it fits."""

import os
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ingest.pipeline.pool import Pool
from ingest.pipeline.tasks import Task
from outcrop.chain.results import OPENING, Result, Step
from outcrop.errors import BadInput, Unavailable
from outcrop.model.messages import Message
from outcrop.settings import Settings
from outcrop.store import state
from outcrop.store.archive import ledger
from outcrop.store.archive.documents import StoredDocument
from outcrop.store.work import passwords

TRIAL_SECONDS = 120


def is_locked(problem: Message) -> bool:
    """Whether the file is a PDF that needs a password, or holds one."""
    inner = problem.parameters.get("problem")
    return is_locked(inner) if isinstance(inner, Message) else problem.code == passwords.LOCKED


def unlock(settings: Settings, document: StoredDocument, password: str) -> int:
    """Gives the number of documents that are read again, since others may have it too."""
    if not (locks := _locks(problem.message for problem in document.problems)):
        raise BadInput("This file needs no password any more.", "Reload the page.")
    if not password or "\0" in password or locks <= _locks(_problems(settings, document, password)):
        raise BadInput("That is not the file's password.", "Mind capitals and spaces.")
    return passwords.add(document.store, password)


def _locks(problems: Iterable[Message]) -> set[str]:
    return {problem.cause for problem in problems if is_locked(problem)}


def _problems(settings: Settings, document: StoredDocument, password: str) -> list[Message]:
    """Those with which the file opens. A worker tries it, since a file may crash PDFium."""
    event = None
    if file := ledger.file_of(document.store, document.key):
        path = Path(state.FOLDER.get(document.store) or "", os.fsdecode(file.path))
        limits = settings.limits.model_copy(update={"step_seconds": TRIAL_SECONDS})
        own = settings.model_copy(update={"workers": 1, "limits": limits})
        with (
            tempfile.TemporaryDirectory(dir=settings.private_folder("run")) as scratch,
            closing(Pool(own, Path(scratch))) as pool,
        ):
            (event,) = pool.run(Task(path, file.signature, [Step(OPENING)], passwords=(password,)))
    if isinstance(event, Unavailable):
        raise event
    if not isinstance(event, Result):
        raise BadInput(
            "The password cannot be checked, since the file cannot be opened just now.",
            "See that the file is in the folder, and try again.",
        )
    return [event.problem] if event.problem else list(map(Message.from_json, event.values["notes"]))
