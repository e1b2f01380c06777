"""Conditions that need attention, which `status` shows: one message for each topic."""

from collections.abc import Mapping

from outcrop.model.messages import Message
from outcrop.runtime.logs import warn
from outcrop.store import Store

UPGRADE = "upgrade"
"""The one topic that outlasts a start of the watcher, once."""


def notify(store: Store, topic: str, message: Message | None) -> None:
    """With None, withdraws the topic's notice."""
    if message == notice(store, topic):
        return
    if message is None:
        store.execute("DELETE FROM notices WHERE topic = ?", topic)
    else:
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
    return list(map(Message.loads, store.column("SELECT message FROM notices ORDER BY topic")))


def start_afresh(store: Store) -> None:
    """At a start of the watcher, which raises again whatever still holds."""
    with store.transaction():
        store.execute("DELETE FROM notices WHERE topic != ?", UPGRADE)
        store.execute("UPDATE notices SET topic = 'upgraded'")
