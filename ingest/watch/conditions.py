"""What the watcher is doing, and which of its notices still hold."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from outcrop.access.rules import conditions_of
from outcrop.model.messages import Message
from outcrop.model.paths import spelled
from outcrop.store import Store, state
from outcrop.store.access.folders import folder_rules
from outcrop.store.archive import ledger
from outcrop.store.work import indexing, notices, queue, scans

Activity = Literal[
    "not_watching", "folder_away", "held_up", "paused", "reading", "indexing", "looking",
    "files_wait", "rerun_held", "up_to_date",
]  # fmt: skip
OF_FOLDERS = ("folder_unreadable", "folder_unmounted")
OF_RERUNS = ("rerun", "rerun_untimed", "rerun_held")
OF_THE_WATCHER = ("keeps_trying", "settings_changed", "settings_unreadable")
"""These end with it."""


def activity(store: Store, *, running: bool) -> Activity:
    """The first that holds, so that all is up to date only if nothing else is true."""
    holds: dict[Activity, object] = {
        "not_watching": not running,
        "folder_away": state.OUT_OF_SIGHT.get(store),
        "held_up": any(one.code == "keeps_trying" for one in notices.notices(store)),
        "paused": state.PAUSED.get(store),
        "reading": queue.queued(store, 1),
        "indexing": indexing.unindexed(store),
        "looking": scans.is_due(store),
        "files_wait": ledger.waiting_files(store, 0)[0],
        "rerun_held": queue.has_outdated(store),
    }
    return next((name for name, is_so in holds.items() if is_so), "up_to_date")


def standing_notices(store: Store, *, running: bool) -> dict[str, Message]:
    """By topic. A cause may have ended while no watcher ran, or since it last looked."""
    return {t: one for t, one in notices.by_topic(store).items() if _holds(store, one, running)}


def is_news(notice: Message) -> bool:
    """Whether it tells of something that happened, and so may be dismissed once it is read."""
    return notice.code not in (*OF_FOLDERS, *OF_RERUNS, *OF_THE_WATCHER)


def dismiss(store: Store, topic: str) -> None:
    if (notice := notices.notice(store, topic)) and is_news(notice):
        notices.notify(store, topic, None)


def _holds(store: Store, notice: Message, running: bool) -> bool:
    if notice.code in OF_THE_WATCHER:
        return running
    if notice.code in OF_RERUNS:
        return queue.has_outdated(store)
    if notice.code in OF_FOLDERS:
        return running or not _has_entries(str(notice.parameters["folder"]))
    if notice.code == "folder_renamed":
        name, rule = (str(notice.parameters[key]) for key in ("new", "rule"))
        rules = {one.folder: conditions_of(one.rule) for one in folder_rules(store)}
        is_there = os.path.isdir(Path(state.FOLDER.get(store) or "", name))
        return is_there and conditions_of(rule) <= rules.get(spelled(name), set())
    return True


def _has_entries(folder: str) -> bool:
    with suppress(OSError), os.scandir(folder) as entries:
        return any(entries)
    return False
