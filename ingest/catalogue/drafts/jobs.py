"""Starts a draft's preview or import in a process of its own.

A long catalogue then holds up no request, and a file that crashes its reader stops no server.
"""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from subprocess import DEVNULL, run
from typing import IO

from ingest.catalogue.drafts.draft import Draft, Plan
from outcrop.runtime.processes import python_command
from outcrop.runtime.services.service import try_lock
from outcrop.store import Store

_trying = threading.Lock()
"""Asking whether a draft is at work takes its lock for a moment, which must refuse no start."""


def is_working(draft: Draft) -> bool:
    with _trying:
        if lock := try_lock(draft.lock):
            lock.close()
    return lock is None


def start(
    store: Store, draft: Draft, plan: Plan, after_import: Callable[[], None]
) -> threading.Thread | None:
    """The thread ends with the work. None if another request has acted on this revision first."""
    with _trying:
        lock = try_lock(draft.lock)
    if lock is None:
        return None
    if draft.plan().revision != plan.revision:
        lock.close()
        return None
    draft.save_plan(replace(plan, revision=plan.revision + 1))
    then = after_import if plan.importer else None
    thread = threading.Thread(target=_run, args=(store, draft, lock, then), daemon=True)
    thread.start()
    return thread


def _run(store: Store, draft: Draft, lock: IO[bytes], then: Callable[[], None] | None) -> None:
    arguments = map(str, (store.path, draft.folder, os.getpid()))
    with lock:
        run(
            python_command("ingest.catalogue.drafts.work", *arguments),
            stdin=DEVNULL,
            env=os.environ | {"TMPDIR": str(draft.folder.absolute())},  # for what it unpacks
            start_new_session=True,  # it ends with the server, and needs no Ctrl-C of its own
        )
        if then:
            then()
