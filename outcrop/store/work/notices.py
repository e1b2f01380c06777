"""Conditions that need attention, which `status` shows: one message for each topic."""

from collections.abc import Mapping

from outcrop.model.messages import Message
from outcrop.runtime.logs import warn
from outcrop.store import Store

UPGRADE = "upgrade"
"""The one topic that outlasts a start of the watcher, once."""


def notify(store: Store, topic: str, message: Message | None) -> None:
    """With None, withdraws the topic's notice."""
    if message == (before := notice(store, topic)):
        return
    if message is None:
        store.execute("DELETE FROM notices WHERE topic = ?", topic)
    else:
        if not before or before.code != message.code:  # a figure that changes is not logged again
            warn(topic, str(message))
        store.execute("REPLACE INTO notices VALUES (?, ?)", topic, message.dumps())


def notify_group(store: Store, prefix: str, messages: Mapping[str, Message]) -> None:
    """Makes these the only notices whose topics begin so."""
    before = store.column("SELECT substr(topic, ?) FROM notices WHERE instr(topic, ?) = 1",
                          len(prefix) + 1, prefix)  # fmt: skip
    for name in {*before, *messages}:
        notify(store, prefix + name, messages.get(name))


def notice(store: Store, topic: str) -> Message | None:
    text = store.value("SELECT message FROM notices WHERE topic = ?", topic)
    return Message.loads(text) if text else None


def notices(store: Store) -> list[Message]:
    return list(by_topic(store).values())


def by_topic(store: Store) -> dict[str, Message]:
    rows = store.execute("SELECT topic, message FROM notices ORDER BY topic")
    return {topic: Message.loads(text) for topic, text in rows}


def forget_passing(store: Store) -> None:
    store.execute("DELETE FROM notices WHERE topic != ?", UPGRADE)


def start_afresh(store: Store) -> None:
    """At a start of the watcher, which raises again whatever still holds."""
    with store.transaction():
        forget_passing(store)
        store.execute("UPDATE notices SET topic = 'upgraded'")
